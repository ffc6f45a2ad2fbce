#include "core/studies/traffic_study.h"

#include "core/base/cancellation.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/studies/traffic_patterns.h"

#include <algorithm>
#include <numeric>

namespace spinewright {

namespace {

/// One way of a pattern, under one seed.
class TrafficRun {
public:
    TrafficRun(const TrafficNetwork& network, const TrafficRequest& request, const PatternTraffic& pattern,
               Routing routing)
        : m_network(network), m_request(request),
          m_pattern(pattern), m_choice{routing, request.queuePairs, request.seed}
    {
    }

    TrafficStudy run()
    {
        std::tie(m_study.seed, m_study.routing, m_study.ranks) =
            std::tuple(m_choice.seed, m_choice.routing, m_pattern.ranks);
        // A plain flow would take its NIC's whole rate, or its part of that.
        Traffic offered = m_pattern.timeOf ? Traffic() : m_pattern.traffic;
        std::vector<int> sharing(m_network.plan().links.size());
        for (const Flow& flow : offered.flows)
            if (flow.from != noIndex)
                ++sharing[flow.from];
        for (Flow& flow : offered.flows)
            flow.amount = flow.from == noIndex ? 0 : capacityOf(upArc(flow.from)) / sharing[flow.from];
        const Loads loads = loadsOf(m_network, m_pattern.timeOf ? m_pattern.traffic : offered, m_choice);
        std::tie(m_study.pathless, m_study.isStatistical) = std::pair(loads.pathless, loads.isStatistical);
        if (m_pattern.timeOf && loads.pathless == 0)
            m_study.time = m_pattern.timeOf(loads.seconds(m_network));
        addLoads(loads);
        if (m_pattern.areFlowsAlike)
            addFairShares();
        else
            addSharesOfNics(loads);
        if (!m_study.shares.empty()) {
            m_study.meanShare = std::reduce(m_study.shares.begin(), m_study.shares.end()) / countOf(m_study.shares);
            m_study.worstShare = loads.pathless > 0 ? 0 : std::ranges::min(m_study.shares);
        }
        return std::move(m_study);
    }

private:
    double capacityOf(int arc) const { return m_network.capacities()[arc]; }

    void addLoads(const Loads& loads)
    {
        constexpr std::size_t mostNamed = 10;
        // The busiest sending NIC is full.
        double pace = 0;
        for (int link = 0; link < countOf(m_network.plan().links); ++link)
            pace = m_network.isOfHost(link) &&
                           m_network.plan().devices[m_network.plan().links[link].lower.device].role != Role::Storage
                       ? std::max(pace, loads.amounts[upArc(link)] / capacityOf(upArc(link)))
                       : pace;
        m_study.loads.resize(loads.amounts.size());
        for (int arc = 0; arc < countOf(loads.amounts) && pace > 0; ++arc) {
            constexpr double steps = 1e4;
            m_study.loads[arc] =
                static_cast<float>(std::round(steps * loads.amounts[arc] / capacityOf(arc) / pace) / steps);
            if (m_study.loads[arc] > 0)
                m_study.hottest.push_back(arc);
        }
        std::vector<int>& arcs = m_study.hottest;
        const auto end = arcs.begin() + static_cast<std::ptrdiff_t>(std::min(mostNamed, arcs.size()));
        std::ranges::partial_sort(
            arcs, end, {}, [&](int arc) { return std::tuple(-m_study.loads[arc], m_network.isOfHost(arc / 2), arc); });
        arcs = {arcs.begin(), end};
    }

    void addFairShares()
    {
        const std::vector<Flow>& flows = m_pattern.traffic.flows;
        const Routes routes = routesOf(m_network, flows, m_choice);
        const std::vector<double> rates = fairRates(routes, m_network.capacities());
        for (int id = 0; id < countOf(flows); ++id) {
            const std::span own =
                std::span(rates).subspan(static_cast<std::size_t>(id) * routes.perFlow, routes.perFlow);
            const double rate = std::reduce(own.begin(), own.end());
            m_study.shares.push_back(rate == 0 ? 0 : rate / capacityOf(upArc(flows[id].from)));
            if (rate == 0 && flows[id].from != noIndex)
                m_study.pathlessSenders.push_back(m_network.plan().links[flows[id].from].lower.device);
            if (!m_request.flows.empty())
                m_study.rates.emplace_back(rate);
            if (m_request.keepsPaths && m_choice.routing == Routing::Ecmp)
                addPaths(routes, id);
        }
        std::ranges::sort(m_study.pathlessSenders);
        const auto repeats = std::ranges::unique(m_study.pathlessSenders);
        m_study.pathlessSenders.erase(repeats.begin(), repeats.end());
    }

    void addPaths(const Routes& routes, int flow)
    {
        std::vector<std::vector<int>>& paths = m_study.paths.emplace_back(routes.perFlow);
        for (int pair = 0; pair < routes.perFlow; ++pair)
            std::ranges::transform(routes.of((flow * routes.perFlow) + pair), std::back_inserter(paths[pair]),
                                   &Routes::Step::resource);
    }

    /// All go at the pace of the fullest link, and none finishes if a flow has no path.
    void addSharesOfNics(const Loads& loads)
    {
        const double longest = loads.seconds(m_network) * 1e9 / 8;
        for (int link = 0; link < countOf(m_network.plan().links); ++link)
            if (const double own = loads.amounts[upArc(link)] / capacityOf(upArc(link));
                m_network.isOfHost(link) && own > 0)
                m_study.shares.push_back(loads.pathless > 0 ? 0 : own / longest);
    }

    const TrafficNetwork& m_network;
    const TrafficRequest& m_request;
    const PatternTraffic& m_pattern;
    RoutingChoice m_choice;
    TrafficStudy m_study;
};

/// Less is better.
std::pair<double, double> costOf(const TrafficDraw& draw, double bytes)
{
    return {draw.time ? draw.time->seconds(bytes) : std::numeric_limits<double>::max(), -draw.meanShare};
}

Result<TrafficStudy> drawOf(const Evaluation& evaluation, const TrafficNetwork& network, const TrafficRequest& request,
                            int fabric, Routing routing)
{
    TRY(const std::vector<PatternTraffic> ways, waysOf(evaluation, network, request, fabric));
    std::optional<TrafficStudy> best;
    for (const PatternTraffic& way : ways) {
        if (routing == Routing::Ecmp && 1LL * countOf(way.traffic.flows) * request.queuePairs > mostRoutes)
            return Error{tr("{} of {} each pass the limit of {} in all", counted(countOf(way.traffic.flows), "flow"),
                            counted(request.queuePairs, "queue pair"), formatNumber(mostRoutes))};
        TrafficStudy study = TrafficRun(network, request, way, routing).run();
        std::tie(study.fabric, study.bytes) =
            std::pair(fabric, request.pattern == TrafficPattern::Workload ? 1 : request.bytes);
        if (!best || costOf(study, study.bytes) < costOf(*best, study.bytes))
            best = std::move(study);
    }
    return std::move(best).value_or(TrafficStudy());
}

} // namespace

Result<TrafficStudy> studyTraffic(const Evaluation& evaluation, const TrafficRequest& request)
{
    TRY(const int fabric, fabricFor(evaluation, request));
    const Design& design = evaluation.plan.design;
    const Routing routing = request.routing.value_or(routingOf(design, design.fabrics[fabric]));
    const bool isDrawn =
        routing == Routing::Ecmp || (request.flows.empty() && (request.placement == Placement::Scattered ||
                                                               request.pattern == TrafficPattern::Permutation));
    const TrafficNetwork network(evaluation.plan);
    std::vector<TrafficStudy> studies;
    TrafficRequest next = request;
    for (int draw = 0; draw < (isDrawn ? request.draws : 1); ++draw, ++next.seed) {
        reportProgress(draw, request.draws);
        TRY(studies.emplace_back(), drawOf(evaluation, network, next, fabric, routing));
    }
    std::ranges::stable_sort(studies, {}, [](const TrafficStudy& study) { return costOf(study, study.bytes); });
    std::vector<TrafficDraw> draws(studies.begin(), studies.end());
    TrafficStudy& middle = studies[studies.size() / 2];
    middle.draws = std::move(draws);
    return std::move(middle);
}

std::vector<float> loadsByLink(const Plan& healthy, const Plan& left, const TrafficStudy& study)
{
    std::vector<float> loads(healthy.links.size());
    // A failure leaves the other links in their order.
    for (int id = 0, next = 0; id < countOf(loads) && next < countOf(left.links); ++id) {
        const LinkEnd& end = healthy.links[id].lower;
        if (end.device != left.links[next].lower.device || end.port != left.links[next].lower.port)
            continue;
        loads[id] = std::max(study.loads[upArc(next)], study.loads[downArc(next)]);
        ++next;
    }
    return loads;
}

std::pair<LinkEnd, LinkEnd> endsOfArc(const Plan& plan, int arc)
{
    const Link& link = plan.links[arc / 2];
    return arc == upArc(arc / 2) ? std::pair(link.lower, link.upper) : std::pair(link.upper, link.lower);
}

} // namespace spinewright
