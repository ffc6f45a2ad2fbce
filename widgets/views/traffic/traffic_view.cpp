#include "widgets/views/traffic/traffic_view.h"

#include "core/io/import/flow_list.h"
#include "core/language/text.h"
#include "core/studies/failure.h"
#include "core/wording/traffic_facts.h"
#include "widgets/common/controls.h"
#include "widgets/common/sheet_card.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/study_runner.h"
#include "widgets/render/charts/chart_card.h"
#include "widgets/render/charts/study_charts.h"
#include "widgets/views/network/network_view.h"
#include "widgets/views/traffic/traffic_settings.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace spinewright {

struct TrafficView::Outcome {
    TrafficRequest request;
    std::string refusal;
    std::vector<FactSheet> sheets;
    std::shared_ptr<const TrafficStudy> study;
    std::shared_ptr<const LinkLoads> loads;
    std::weak_ptr<const Evaluation> healthy;
    std::weak_ptr<const Evaluation> shown; ///< With its failures.
    bool hasBefore = false;
    bool hasFailures = false;

    /// It is compared with the healthy fabric if something has failed, and else with `last` if that is of like traffic.
    std::optional<Error> workOut(const Evaluation& whole, const Evaluation& left, const QString& flows,
                                 const Outcome* last)
    {
        // Enough seeds to show their spread, in about the time that one takes on the largest fabrics.
        constexpr int linksWorthDraws = 200'000;
        request.draws = std::clamp(linksWorthDraws / (countOf(left.plan.links) + 1) / request.queuePairs, 3, 9) | 1;
        if (!flows.isEmpty()) {
            TRY(request.flows, readFlowList(flows.toStdString(), whole.plan));
        }
        TRY(TrafficStudy now, studyTraffic(left, request));
        std::shared_ptr<const TrafficStudy> before;
        hasFailures = left.plan.hasFailures;
        if (hasFailures) {
            TRY(TrafficStudy unfailed, studyTraffic(whole, request));
            before = std::make_shared<const TrafficStudy>(std::move(unfailed));
        } else if (last && last->request.pattern == request.pattern &&
                   last->request.flows.size() == request.flows.size()) {
            before = last->study;
        }
        sheets = trafficFacts(left.plan, request, now, before.get());
        hasBefore = std::ranges::any_of(sheets.front().lines,
                                        [](const WhyLine& line) { return line.value.find("→") != std::string::npos; });
        loads = std::make_shared<const LinkLoads>(loadsByLink(whole.plan, left.plan, now));
        study = std::make_shared<const TrafficStudy>(std::move(now));
        return std::nullopt;
    }
};

TrafficView::TrafficView(ViewHost& host)
    : m_document(host.document), m_runner(new StudyRunner(this)), m_settings(new TrafficSettings(m_document)),
      m_drawing(new NetworkView(m_document)), m_remark(makeParagraph({}, "muted")), m_figures(new SheetCard),
      m_hottest(new SheetCard), m_shares(new ChartCard), m_bandwidth(new ChartCard)
{
    setAccessibleName(tr("Traffic"));
    m_drawing->setAccessibleName(tr("Links by load"));
    m_drawing->setAcceptDrops(false);
    auto* charts = new QHBoxLayout;
    for (ChartCard* card : {m_shares, m_bandwidth}) {
        card->setChartHeight(145);
        charts->addWidget(card, 1);
    }
    auto* middle = new QVBoxLayout;
    middle->addWidget(m_drawing, 1);
    middle->addLayout(charts);
    QHBoxLayout* row = makeRow(this, 0, 8);
    row->addWidget(makeSide());
    row->addLayout(middle, 1);
    row->addStretch();

    connect(m_settings, &TrafficSettings::changed, this, &TrafficView::run);
    connect(&m_document, &Document::evaluated, this, &TrafficView::run);
    connect(&m_document, &Document::wasReset, this, [this] { m_outcome.reset(); });
    connect(m_runner, &StudyRunner::failed, this, [this](const QString& reason) {
        m_outcome = std::make_shared<const Outcome>(Outcome{.refusal = reason.toStdString()});
        present();
    });
}

QWidget* TrafficView::makeSide()
{
    m_waiting = new QWidget;
    QHBoxLayout* waiting = makeRow(m_waiting, 0, 6);
    waiting->addWidget(new QProgressBar, 1);
    waiting->addWidget(makeButton(tr("Cancel"), "action", [this] {
        m_runner->cancel();
        m_outcome = std::make_shared<const Outcome>(Outcome{.refusal = tr("it was cancelled").toStdString()});
        present();
    }));
    m_waiting->hide();
    QFrame* settings = makeFrame("card");
    QVBoxLayout* inside = makeColumn(settings, 10, 6);
    inside->addWidget(m_settings);
    inside->addWidget(m_waiting);
    inside->addWidget(m_remark);

    auto* area = new QScrollArea;
    area->setFixedWidth(350);
    QVBoxLayout* column = scrollColumn(area, 0, 8);
    for (QWidget* card : std::initializer_list<QWidget*>{settings, m_figures, m_hottest})
        column->addWidget(card);
    column->addStretch(1);
    return area;
}

void TrafficView::showEvent(QShowEvent*)
{
    if (!m_outcome || m_outcome->shown.lock() != m_document.sharedEvaluation())
        run();
}

void TrafficView::hideEvent(QHideEvent*)
{
    if (m_runner->isBusy())
        m_outcome.reset();
    m_runner->cancel();
}

void TrafficView::changeEvent(QEvent* event)
{
    // Queued, since Qt is going through a list of all widgets, of which this would delete some.
    if (event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(this, &TrafficView::present, Qt::QueuedConnection);
}

void TrafficView::run()
{
    if (!isVisible())
        return;
    m_settings->refresh();
    m_runner->start([this, request = m_settings->request(), flows = m_settings->flowsPath(),
                     whole = m_document.healthyEvaluation(), left = m_document.sharedEvaluation(), last = m_outcome] {
        const auto outcome = std::make_shared<Outcome>(Outcome{.request = request, .healthy = whole, .shown = left});
        if (const std::optional<Error> error = outcome->workOut(*whole, *left, flows, last.get()))
            outcome->refusal = error->text();
        return [this, outcome] {
            m_outcome = outcome;
            present();
        };
    });
    constexpr int patience = 300;
    QTimer::singleShot(patience, this, &TrafficView::showProgress);
}

void TrafficView::showProgress()
{
    constexpr int interval = 100;
    m_waiting->setVisible(m_runner->isBusy());
    if (!m_runner->isBusy())
        return;
    m_waiting->findChild<QProgressBar*>()->setValue(qRound(100 * std::max(0.0, m_runner->progress())));
    QTimer::singleShot(interval, this, &TrafficView::showProgress);
}

void TrafficView::present()
{
    if (!m_outcome)
        return;
    const Outcome& outcome = *m_outcome;
    const std::shared_ptr<const Evaluation> healthy = outcome.healthy.lock();
    m_waiting->hide();
    const QString before = outcome.hasFailures ? tr("Arrows lead from the healthy fabric to the failed one.")
                                               : tr("Arrows lead from the figures before the last change.");
    m_remark->setText(outcome.hasBefore ? before : tr("The failure changes none of these figures."));
    if (!outcome.study)
        m_remark->setText(tr("No traffic was run: %1.").arg(qs(outcome.refusal)));
    m_remark->setVisible(!outcome.study || outcome.hasBefore || outcome.hasFailures);
    m_drawing->setVisible(!m_document.evaluation().plan.devices.empty());
    m_figures->setVisible(outcome.study != nullptr);
    m_hottest->setVisible(outcome.study != nullptr);
    m_shares->setChart(outcome.study ? shareChart(*outcome.study) : ChartData());
    m_bandwidth->setChart(outcome.study ? bandwidthChart(*outcome.study) : ChartData());
    m_drawing->setLoads(outcome.study ? healthy : nullptr, outcome.loads);
    if (!outcome.study || !healthy)
        return;
    m_figures->setSheet(outcome.sheets.front());
    m_hottest->setSheet(outcome.sheets.back());
    if (fabricAt(healthy->plan.design, m_drawing->place()) != outcome.study->fabric)
        m_drawing->goTo({placeNameOf(healthy->plan.design, outcome.study->fabric)});
}

} // namespace spinewright
