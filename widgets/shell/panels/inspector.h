#pragma once

#include "widgets/forms/pages.h"

#include <QFrame>

#include <set>

class QScrollArea;
class QVBoxLayout;

namespace spinewright {

class SourceList;
class WhyPanel;

/// The selection's settings and data sheet, and under them why a figure is what it is.
class Inspector : public QFrame {
    Q_OBJECT
public:
    explicit Inspector(Document& document, QWidget* parent = nullptr);

    void explain(FigureKind figure);
    void focusMainField() const;
    /// Shows the design's own page, with this section alone open.
    void openSection(const QString& title);

signals:
    /// The selection is a limit that bears on this figure.
    void limitSelected(spinewright::FigureKind figure);
    /// The field that has the focus is about to go.
    void focusFreed();

private:
    void sync();
    void changeFigures();
    void showPage(Page page);
    void refresh();
    std::vector<Form*> forms() const;

    Document& m_document;
    std::optional<Selection> m_shown;
    std::optional<DeviceKey> m_shownDevice;
    std::vector<RackKey> m_shownRacks;
    std::set<QString> m_openSections;
    Page m_page;
    FigureKind m_figure = FigureKind::Bisection;
    QScrollArea* m_area;
    QLabel* m_title;
    QLabel* m_subtitle;
    QVBoxLayout* m_forms;
    QWidget* m_dataSheetSection;
    SourceList* m_dataSheet;
    WhyPanel* m_why;
};

} // namespace spinewright
