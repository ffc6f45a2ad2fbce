#pragma once

#include "core/model/workload.h"
#include "widgets/views/view.h"

#include <QWidget>
#include <vector>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace spinewright {

class ChartCard;
class Document;
class Form;
class SheetRow;
class StudyRunner;

/// The workload's settings beside its estimates on the design.
class WorkloadView : public QWidget, public View {
    Q_OBJECT

public:
    explicit WorkloadView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void addSettings(QVBoxLayout* column);
    void addResults(QVBoxLayout* column);
    void refreshForms();
    void refresh();
    void noteDays();
    QString changeInDays() const;
    void offerRecommendation();

    ViewHost& m_host;
    Document& m_document;
    StudyRunner* m_runner;
    std::vector<Form*> m_forms;
    QWidget* m_workloadForms;
    QPushButton* m_start;
    QLabel* m_hint;
    SheetRow* m_estimates;
    ChartCard* m_steps;
    ChartCard* m_scaling;
    QLabel* m_remark;
    /// The days to train the present job, and the same before the design last changed them.
    struct Days {
        Workload job;
        double now = 0;
        std::optional<double> before;
    };
    std::optional<Days> m_days;
};

} // namespace spinewright
