#include "widgets/views/workload/renting_view.h"

#include "core/io/design/reference_files.h"
#include "core/wording/cloud_facts.h"
#include "widgets/common/controls.h"
#include "widgets/common/sheet_card.h"
#include "widgets/document/document.h"
#include "widgets/document/study_runner.h"
#include "widgets/forms/form.h"
#include "widgets/render/charts/chart_card.h"
#include "widgets/render/charts/study_charts.h"
#include "widgets/views/workload/page_columns.h"
#include "widgets/views/workload/workload_forms.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>

namespace spinewright {

RentingView::RentingView(ViewHost& host)
    : m_document(host.document), m_runner(new StudyRunner(this)), m_form(rentingForm(m_document)),
      m_hint(makeParagraph(tr("Add nodes or describe a workload to compare owning with renting."), "muted")),
      m_sheets(new SheetRow), m_costs(new ChartCard)
{
    setAccessibleName(tr("Renting"));
    const auto [settings, results] = addPageColumns(*this);
    settings->addWidget(m_form);
    settings->addStretch(1);
    for (QWidget* part : std::initializer_list<QWidget*>{m_hint, m_sheets, m_costs})
        results->addWidget(part);
    results->addStretch(1);

    connect(m_runner, &StudyRunner::failed, this, [this](const QString& reason) {
        emit m_document.refused(tr("The costs of renting are out of date, because %1.").arg(reason));
    });
    connect(&m_document, &Document::changed, this, [this] {
        if (isVisible())
            m_form->refresh();
    });
    connect(&m_document, &Document::evaluated, this, &RentingView::refresh);
}

void RentingView::showEvent(QShowEvent*)
{
    refresh();
}

void RentingView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, &RentingView::refresh, Qt::QueuedConnection);
}

void RentingView::refresh()
{
    if (!isVisible())
        return;
    m_form->refresh();
    m_runner->study(
        "renting", m_document.sharedEvaluation(),
        [](const Evaluation& of) { return studyCloud(of, builtInReference()); },
        [this](const Evaluation& of, const std::optional<CloudStudy>& study) {
            const Renting& renting = of.plan.design.renting;
            m_hint->setVisible(!study);
            m_sheets->setSheets(study ? cloudFacts(*study, renting, builtInReference()) : std::vector<FactSheet>());
            m_costs->setChart(study ? costChart(study->costs, renting.months) : ChartData());
        });
}

} // namespace spinewright
