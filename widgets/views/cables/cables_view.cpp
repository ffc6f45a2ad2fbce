#include "widgets/views/cables/cables_view.h"

#include "core/analysis/bring_up/pulling_order.h"
#include "core/language/text.h"
#include "core/language/translation.h"
#include "widgets/common/controls.h"
#include "widgets/common/lazy_table.h"
#include "widgets/common/text.h"
#include "widgets/document/selection.h"
#include "widgets/document/study_runner.h"
#include "widgets/render/charts/bar_chart.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace spinewright {
namespace {

QStringList cellsOf(const Plan& plan, const SoftwareNames& names, const CableRun& run)
{
    const auto end = [&](const CableEnd& at) { return qs(at.device->name + ' ' + portLabelOf(plan, names, run, at)); };
    const auto place = [&](const CableEnd& at) {
        return qs(plan.racks[at.device->rack].name + " U" + std::to_string(at.device->u));
    };
    const QString kind =
        run.kind == CableRun::Cord || run.kind == CableRun::Bundle ? ", " + qs(shownName(run.kind)) : QString();
    const QString medium =
        run.medium ? qs(shownName(*run.medium)).replace('-', ' ') + kind : CablesView::tr("none fits");
    QStringList parts;
    for (const Part* part : {run.part, run.from.module, run.to.module})
        if (part)
            parts << qs(part->name);
    return {qs(run.number),
            end(run.from),
            end(run.to),
            run.part ? qs(displayStocked(run.length)) : QString(),
            medium,
            qs(displayIn("m", run.route.value, 1)),
            place(run.from),
            place(run.to),
            qs(plan.design.fabrics[run.fabric].name),
            parts.join(", ")};
}

} // namespace

CablesView::CablesView(ViewHost& host)
    : m_document(host.document), m_runner(new StudyRunner(this)), m_summary(makeLabel({}, "small")),
      m_filter(makeSearchField(tr("Device or rack"))), m_chart(new BarChart),
      m_table(new LazyTable({{tr("Cable"), 78},
                             {tr("From"), 176},
                             {tr("To"), 164},
                             {tr("Length"), 62, true},
                             {tr("Medium"), 160},
                             {tr("Route"), 66, true},
                             {tr("From rack"), 120},
                             {tr("To rack"), 120},
                             {tr("Fabric"), 96},
                             {tr("Cable and modules"), 340}}))
{
    setProperty("look", "card");
    m_table->setAccessibleName(tr("Cable schedule"));
    m_chart->setFixedHeight(150);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(8, 4, 4, 0);
    header->addWidget(makeLabel(tr("Cables by stocked length, m"), "heading"));
    header->addSpacing(8);
    header->addWidget(m_summary, 1);
    header->addWidget(m_filter);
    header->addWidget(
        makeButton(tr("Export as CSV…"), "action", [&host] { host.exportAction("cables-csv")->trigger(); }));
    QVBoxLayout* column = makeColumn(this, 6, 4);
    column->addLayout(header);
    column->addWidget(m_chart);
    column->addWidget(m_table, 1);

    connect(&m_document, &Document::evaluated, this, &CablesView::refresh);
    connect(m_runner, &StudyRunner::failed, m_summary, &QLabel::setText);
    connect(m_filter, &QLineEdit::textChanged, this, &CablesView::showRows);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CablesView::selectCable);
    connect(m_table, &LazyTable::clicked, this, &CablesView::selectCable);
    connect(m_table, &LazyTable::activated, &host, [&host] { emit host.viewAsked("topology"); });
}

void CablesView::selectCable(const QModelIndex& index)
{
    if (!index.isValid() || !m_schedule)
        return;
    const Plan& plan = m_shown->plan;
    const CableRun run = m_schedule->at(m_rows[index.row()]);
    if (run.link == noIndex) {
        m_document.selectRacks(
            {plan.keyOf(plan.racks[run.from.device->rack]), plan.keyOf(plan.racks[run.to.device->rack])});
        return;
    }
    const LinkEnd& end = plan.links[run.link].lower;
    m_document.selectLink({plan.keyOf(end.device), end.port.cage, end.port.slot});
}

void CablesView::showEvent(QShowEvent*)
{
    refresh();
}

void CablesView::refresh()
{
    if (!isVisible())
        return;
    const std::shared_ptr<const Evaluation> shown = m_document.healthyEvaluation();
    m_runner->study(
        "cables", shown, [](const Evaluation& evaluation) { return CableSchedule(evaluation.plan); },
        [this, shown](const Evaluation&, const CableSchedule& schedule) {
            m_shown = shown;
            m_schedule = schedule;
            m_chart->setChart(makeChart(ChartKind::Cables, *m_shown));
            showRows();
        });
}

void CablesView::showRows()
{
    if (!m_schedule)
        return;
    const Plan& plan = m_shown->plan;
    const std::string wanted = lowerCased(m_filter->text().trimmed().toStdString());
    m_rows = indices(m_schedule->size());
    if (!wanted.empty()) {
        std::vector<bool> matches;
        matches.reserve(plan.devices.size());
        for (const Device& device : plan.devices)
            matches.push_back(lowerCased(device.name + ' ' + plan.racks[device.rack].name).find(wanted) !=
                              std::string::npos);
        std::erase_if(m_rows, [&](int row) {
            return std::ranges::none_of(m_schedule->devicesAt(row),
                                        [&](const Device* device) { return matches[device - &plan.devices.front()]; });
        });
    }
    m_table->setRows(countOf(m_rows), [this, names = SoftwareNames(plan)](int row) {
        return cellsOf(m_shown->plan, names, m_schedule->at(m_rows[row]));
    });

    long long cables = 0;
    Metres total;
    for (const LengthCount& count : countLengths(plan)) {
        cables += count.quantity;
        total += count.length * count.quantity;
    }
    int uncabled = 0;
    for (const Wiring& wiring : plan.wirings)
        uncabled += wiring.uncabled;
    QString summary = qs(counted(cables, "cable") + " · " + displayIn("m", total.value, 0));
    if (uncabled > 0)
        summary = tr("%1, and %2 without a cable").arg(summary, qs(counted(uncabled, "link")));
    m_summary->setText(wanted.empty() ? summary : qs(counted(countOf(m_rows), "row")));
}

} // namespace spinewright
