#pragma once

#include "core/studies/phase_study.h"
#include "widgets/views/view.h"

#include <QScrollArea>

class QHBoxLayout;
class QLabel;

namespace spinewright {

class ChartCard;
class Document;
class Form;
class StudyRunner;
class SheetCard;
class Table;

/// A column for each phase, with what it builds and its gate, over the growth chart and what to buy when.
class PhasesView : public QScrollArea, public View {
    Q_OBJECT

public:
    explicit PhasesView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refreshForms();
    QWidget* makeColumnFor(int phase);
    Form* makeCounts(int phase);
    Form* makeGate(ItemId phase);
    void startStudy();
    void showStudies(const Design& design, const std::vector<PhaseStudy>& studies);

    Document& m_document;
    StudyRunner* m_runner;
    QLabel* m_hint;
    QHBoxLayout* m_columns;
    ChartCard* m_growth;
    QWidget* m_purchases;
    Table* m_table = nullptr;
    std::vector<Form*> m_forms;
    std::vector<SheetCard*> m_cards;
    std::string m_built; ///< What the columns were made for.
};

} // namespace spinewright
