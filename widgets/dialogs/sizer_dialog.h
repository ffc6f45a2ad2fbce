#pragma once

#include "core/evaluation/evaluation.h"
#include "core/sizing/compute_shape.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace spinewright {

class StudyRunner;
class RequirementsForm;
class Table;

/// Sizes a fabric from requirements, with the ways to build it side by side and a preview of the one chosen.
class SizerDialog : public QDialog {
    Q_OBJECT
public:
    /// For the `nodes` of `design`, or with ItemId::None for a new design.
    SizerDialog(Design design, ItemId nodes, QWidget* parent);

    void setReserveOnly(bool isReserved);

    /// The design as previewed. There is one whenever the dialog is accepted.
    const Design& sized() const;
    const Requirements& chosen() const { return m_chosen; }

private:
    class Preview;

    void listOptions();
    void preview();
    void showOutcome(const std::shared_ptr<const Evaluation>& evaluation, const QString& words);

    Design m_design;
    ItemId m_nodes;
    Requirements m_chosen;
    RequirementsForm* m_form;
    Table* m_table;
    Preview* m_preview;
    QLabel* m_summary;
    QPushButton* m_confirm;
    StudyRunner* m_runner;
    std::optional<std::pair<Requirements, int>> m_listed; ///< What the options are for, with the size to grow to.
    std::vector<SizingOption> m_options;
    std::shared_ptr<const Evaluation> m_evaluation;
};

} // namespace spinewright
