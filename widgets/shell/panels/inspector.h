#pragma once

#include "widgets/forms/pages.h"
#include "widgets/views/view_table.h"

#include <QFrame>

#include <map>
#include <set>

class QScrollArea;
class QPushButton;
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
    /// It shows only what bears on this view.
    void setView(const ViewRow& view);
    /// Differs for each page, and is empty for that of the design.
    std::string nameOfSubject() const;
    /// Opens the section that holds the first of these fields that the page has. False if it has none.
    bool focusField(const QStringList& names);

signals:
    /// The selection is a limit that bears on this figure.
    void limitSelected(spinewright::FigureKind figure);
    /// The field that has the focus is about to go.
    void focusFreed();
    void foldAsked();
    void viewAsked(const QString& view);

private:
    void sync();
    Page pageForSelection();

    void changeFigures();
    void showPage(Page page);
    void refresh();

    Document& m_document;
    const ViewRow* m_view = &viewTable().front();
    std::optional<std::string> m_shown; ///< Names what the page is of.
    std::map<Form*, QPushButton*> m_headings;
    std::set<QString> m_openSections;
    Page m_page;
    FigureKind m_figure = FigureKind::Bisection;
    QScrollArea* m_area;
    QLabel* m_title;
    QLabel* m_subtitle;
    QVBoxLayout* m_forms;
    QWidget* m_dataSheetSection;
    SourceList* m_dataSheet;
    QWidget* m_whySection;
    WhyPanel* m_why;
    QWidget* m_prove = nullptr;
};

} // namespace spinewright
