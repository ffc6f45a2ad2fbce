#include "widgets/views/workload/workload_view.h"

#include "core/edits/hall_edits.h"
#include "core/edits/review_edits.h"
#include "core/io/design/reference_files.h"
#include "core/language/text.h"
#include "core/wording/recommend.h"
#include "widgets/common/controls.h"
#include "widgets/common/sheet_card.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/sizer_dialog.h"
#include "widgets/document/part_library.h"
#include "widgets/document/progress.h"
#include "widgets/document/study_runner.h"
#include "widgets/render/charts/chart_card.h"
#include "widgets/render/charts/study_charts.h"
#include "widgets/views/workload/page_columns.h"
#include "widgets/views/workload/workload_forms.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>

namespace spinewright {

namespace {

struct WorkloadStudy {
    std::vector<ScalingPoint> scaling;
    std::optional<Recommendation> recommended; ///< For a workload that has no hardware yet.
    std::string refusal;                       ///< Why there is none.
};

bool lacksHardware(const Evaluation& evaluation)
{
    const std::optional<Estimate>& estimated = evaluation.report.workload;
    return estimated && estimated->obstacle && estimated->obstacle->kind == Obstacle::NoAccelerators &&
           evaluation.plan.design.groups.empty();
}

QString describeHardware(const Evaluation& evaluation)
{
    const Totals& totals = evaluation.report.totals;
    return totals.accelerators == 0 ? QString()
                                    : Words::tr("This design has %1. Describe a workload to see what they do with it.")
                                          .arg(qs(counted(totals.accelerators, "accelerator")));
}

WorkloadStudy studyWorkload(const Evaluation& evaluation, const PartList& catalog)
{
    WorkloadStudy study;
    if (lacksHardware(evaluation)) {
        TRY_OR(study.recommended, recommend(evaluation.plan.design, catalog, builtInReference()),
               return {.refusal = error.message});
    }
    const Evaluation& used = study.recommended && study.recommended->sized ? *study.recommended->sized : evaluation;
    if (const std::optional<Estimate>& estimated = used.report.workload; estimated && estimated->training)
        study.scaling = scalingOf(*estimated, *used.plan.design.workload);
    return study;
}

} // namespace

WorkloadView::WorkloadView(ViewHost& host)
    : m_host(host), m_document(host.document), m_runner(new StudyRunner(this)), m_workloadForms(new QWidget),
      m_start(makeButton(tr("Describe a workload"), "primary",
                         [this] { m_document.edit(tr("Add a workload"), startWorkload()); })),
      m_hint(makeParagraph(tr("Describe a workload to see whether this design runs it and how fast, or to have a "
                              "design recommended for it."),
                           "muted")),
      m_estimates(new SheetRow), m_steps(new ChartCard), m_scaling(new ChartCard),
      m_remark(makeParagraph({}, "heading"))
{
    setAccessibleName(tr("Workload"));
    const auto [settings, results] = addPageColumns(*this);
    addSettings(settings);
    addResults(results);
    connect(m_runner, &StudyRunner::failed, this, [this](const QString& reason) {
        emit m_document.refused(tr("The estimates are out of date, because %1.").arg(reason));
    });
    connect(&m_document, &Document::changed, this, &WorkloadView::refreshForms);
    connect(&m_document, &Document::evaluated, this, &WorkloadView::noteDays);
    connect(&m_document, &Document::wasReset, this, [this] { m_days.reset(); });
    connect(&m_document, &Document::evaluated, this, &WorkloadView::refresh);
}

void WorkloadView::addSettings(QVBoxLayout* column)
{
    QVBoxLayout* sections = makeColumn(m_workloadForms, 0, 6);
    for (const auto& [title, form] : workloadSections(m_document)) {
        m_forms.push_back(form);
        if (title.isEmpty())
            sections->addWidget(form);
        else
            addFoldingSection(sections, title, form, false);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(tr("Recommend a design…"), "action", [this] { offerRecommendation(); }), 1);
    buttons->addWidget(makeButton(tr("Remove"), "action", [this] {
        m_document.edit(tr("Remove the workload"), changeDesign([](Design& design) { design.workload.reset(); }));
    }));
    sections->insertLayout(0, buttons);

    column->addWidget(m_start);
    column->addWidget(m_hint);
    column->addWidget(m_workloadForms);

    column->addStretch(1);
}

void WorkloadView::addResults(QVBoxLayout* column)
{
    auto* charts = new QHBoxLayout;
    charts->addWidget(m_steps, 1);
    charts->addWidget(m_scaling, 1);

    column->addWidget(m_remark);
    column->addWidget(m_estimates);
    column->addLayout(charts);
    column->addStretch(1);
}

void WorkloadView::showEvent(QShowEvent*)
{
    refresh();
}

void WorkloadView::changeEvent(QEvent* event)
{
    // Queued, since Qt is going through a list of all widgets, of which this would delete some.
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, &WorkloadView::refresh, Qt::QueuedConnection);
}

void WorkloadView::refreshForms()
{
    if (!isVisible())
        return;
    const bool hasWorkload = m_document.design().workload.has_value();
    m_workloadForms->setVisible(hasWorkload);
    m_start->setVisible(!hasWorkload);
    m_hint->setVisible(!hasWorkload);
    for (Form* form : m_forms)
        form->refresh();
}

void WorkloadView::refresh()
{
    if (!isVisible())
        return;
    refreshForms();
    const Evaluation& evaluation = m_document.evaluation();
    const auto showFacts = [this](const Evaluation& of, const QString& remark) {
        m_estimates->setVisible(of.report.workload.has_value());
        m_estimates->setSheets(of.report.workload ? workloadFacts(*of.plan.design.workload, *of.report.workload)
                                                  : std::vector<FactSheet>());
        m_remark->setText(remark);
        m_remark->setVisible(!remark.isEmpty());
    };
    if (!lacksHardware(evaluation))
        showFacts(evaluation, evaluation.report.workload ? changeInDays() : describeHardware(evaluation));
    m_runner->study(
        "workload", m_document.sharedEvaluation(),
        [catalog = availableParts()](const Evaluation& of) { return studyWorkload(of, catalog); },
        [this, showFacts](const Evaluation& of, const WorkloadStudy& study) {
            m_steps->setChart(stepChart(study.scaling));
            m_scaling->setChart(scalingChart(study.scaling, of.plan.design.workload.value_or(Workload())));
            if (const std::optional<Recommendation>& found = study.recommended; found && found->sized)
                showFacts(*found->sized,
                          tr("The design has no hardware yet, so this is estimated on a recommended one: %1 of %2.")
                              .arg(qs(counted(found->nodes, "node")), qs(found->node->name)));
            else if (lacksHardware(of))
                showFacts(of, study.refusal.empty() ? QString()
                                                    : tr("Nothing can be recommended: %1.").arg(qs(study.refusal)));
        });
}

void WorkloadView::noteDays()
{
    const auto& [plan, report] = m_document.evaluation();
    if (!report.workload || !report.workload->training || !report.workload->training->step.fits)
        return;
    const Workload& job = *plan.design.workload;
    const double days = report.workload->training->daysInAll;
    if (!m_days || m_days->job.model != job.model || m_days->job.tokens != job.tokens)
        m_days = {job, days};
    else
        m_days = {job, days, m_days->now};
}

QString WorkloadView::changeInDays() const
{
    const std::optional<Training>& training = m_document.evaluation().report.workload.value().training;
    if (!m_days || !m_days->before || !training || !training->step.fits)
        return {};
    if (describeDays(m_days->now) == describeDays(*m_days->before))
        return tr("The last change leaves it at %1.").arg(qs(describeDays(m_days->now)));
    const double change = m_days->now - *m_days->before;
    return (change > 0 ? tr("The last change costs %1: %2 in place of %3.")
                       : tr("The last change saves %1: %2 in place of %3."))
        .arg(qs(describeDays(std::abs(change))), qs(describeDays(m_days->now)), qs(describeDays(*m_days->before)));
}

void WorkloadView::offerRecommendation()
{
    const std::optional<Recommendation> found =
        makeWithProgress<Recommendation>(this, {tr("Trying systems in the hall…"), tr("Nothing can be recommended")},
                                         [design = m_document.design(), catalog = availableParts()] {
                                             return recommend(design, catalog, builtInReference());
                                         });
    if (!found)
        return;
    QString text = WorkloadView::tr("%1: %2 of %3")
                       .arg(qs(found->systemClass), qs(counted(found->nodes, "node")), qs(found->node->name));
    text += found->meetsNeed ? "\n" : tr(", which falls short") + '\n';
    for (const std::string& reason : found->reasons)
        text += "\n• " + qs(reason) + '.';
    if (!found->neighbours.empty())
        text += "\n";
    for (const std::string& neighbour : found->neighbours)
        text += '\n' + qs(neighbour) + '.';
    if (!m_document.design().groups.empty())
        text += "\n\n" +
                tr("It replaces the equipment on the canvas, and keeps the hall. Undo brings the present design back.");
    if (!confirm(this, text, tr("Size the fabric…")))
        return;

    const Design bare = startFrom(*found, m_document.design());
    SizerDialog sizer(bare, bare.groups.front().id, window());
    sizer.setReserveOnly(!found->needsFabric);
    if (sizer.exec() != QDialog::Accepted)
        return;
    const auto build = [&](const Design& design) {
        const Design emptied = startFrom(*found, design);
        return sizeFabricFor(emptied.groups.front().id, sizer.chosen(), availableParts())(emptied);
    };
    if (m_document.edit(tr("Size for the workload"), build))
        emit m_host.topologyAsked(true);
}

} // namespace spinewright
