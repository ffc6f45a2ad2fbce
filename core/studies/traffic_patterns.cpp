#include "core/studies/traffic_patterns.h"

#include "core/analysis/workload/step_on_fabric.h"
#include "core/base/partition.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"

#include <algorithm>
#include <map>
#include <set>

namespace spinewright {

namespace {

using namespace collective_model;

PatternTraffic listedTraffic(const TrafficNetwork& network, const std::vector<ListedFlow>& flows)
{
    const auto keyOf = [](const LinkEnd& end) { return std::tuple(end.device, end.port.cage, end.port.slot); };
    std::map<decltype(keyOf({})), int> links;
    for (int id = 0; id < countOf(network.plan().links); ++id)
        if (network.isOfHost(id))
            links.emplace_hint(links.end(), keyOf(network.plan().links[id].lower), id);
    const auto linkAt = [&](const LinkEnd& end) {
        const auto found = links.find(keyOf(end));
        return found == links.end() ? noIndex : found->second;
    };
    PatternTraffic made;
    for (const ListedFlow& flow : flows)
        made.traffic.flows.push_back({linkAt(flow.from), linkAt(flow.to)});
    return made;
}

/// Within each plane, and to another leaf and another node wherever there is one.
PatternTraffic permutationOf(const TrafficNetwork& network, const JobRanks& job, int planes, std::uint64_t seed)
{
    const Plan& plan = network.plan();
    std::vector<std::vector<int>> byPlane(planes);
    PatternTraffic made{.ranks = job.size()};
    std::vector<bool> isTaken(plan.links.size());
    for (int rank = 0; rank < job.size(); ++rank) {
        for (const int link : job.linksOf(rank)) {
            if (link == noIndex) {
                made.traffic.flows.emplace_back();
            } else if (!isTaken[link]) {
                isTaken[link] = true;
                byPlane[plan.planeOf(network.leafOf(link), planes)].push_back(link);
            }
        }
    }
    const auto nearness = [&](int from, int to) {
        return (network.leafOf(from) == network.leafOf(to) ? 1 : 0) +
               (plan.links[from].lower.device == plan.links[to].lower.device ? 2 : 0) + (from == to ? 4 : 0);
    };
    for (const std::vector<int>& senders : byPlane) {
        std::vector<int> receivers = senders;
        shuffleBy(receivers, ++seed * planes);
        constexpr std::uint64_t mostTries = 200;
        for (std::size_t own = 0; own < senders.size(); ++own) {
            for (std::uint64_t attempt = 0; attempt < mostTries && nearness(senders[own], receivers[own]) > 0;
                 ++attempt) {
                const std::size_t other = scrambled(scrambled(seed + own) + attempt) % senders.size();
                if (nearness(senders[own], receivers[other]) + nearness(senders[other], receivers[own]) <
                    nearness(senders[own], receivers[own]) + nearness(senders[other], receivers[other]))
                    std::swap(receivers[own], receivers[other]);
            }
        }
        for (std::size_t own = 0; own < senders.size(); ++own)
            made.traffic.flows.push_back({senders[own], receivers[own]});
    }
    return made;
}

/// Each node shares what its ranks write among its ports, and each port stripes that over the storage that it reaches.
std::vector<Exchange> stripesOf(const TrafficNetwork& network, const JobRanks& job, int fabric)
{
    const Plan& plan = network.plan();
    Partition islands(countOf(plan.devices));
    for (int id = 0; id < countOf(plan.links); ++id)
        if (const Link& link = plan.links[id]; link.fabric == fabric && !network.isOfHost(id))
            islands.join(link.lower.device, link.upper.device);
    std::map<int, Exchange> exchanges;
    std::map<int, Gbps> capacities;
    std::map<int, std::vector<int>> ports;
    for (int id = 0; id < countOf(plan.links); ++id) {
        if (const Link& link = plan.links[id];
            link.fabric == fabric && plan.devices[link.lower.device].role == Role::Storage) {
            exchanges[islands.root(link.upper.device)].receivers.push_back({id, noIndex, link.gbps.value});
            capacities[islands.root(link.upper.device)] += link.gbps;
        }
    }
    for (int id = 0; id < countOf(plan.links); ++id)
        if (const Link& link = plan.links[id];
            link.fabric == fabric && exchanges.contains(islands.root(link.upper.device)))
            ports[link.lower.device].push_back(id);
    std::map<int, double> written;
    for (int rank = 0; rank < job.size(); ++rank)
        ++written[job.deviceOf(rank)];
    std::vector<Exchange> all;
    for (const auto& [node, amount] : written) {
        if (ports[node].empty())
            all.push_back({{{noIndex, node}}, {{noIndex, noIndex}}});
        for (const int link : ports[node]) {
            const int island = islands.root(network.leafOf(link));
            exchanges[island].senders.push_back({link, node, amount / countOf(ports[node]) / capacities[island].value});
        }
    }
    for (auto& [island, exchange] : exchanges)
        all.push_back(std::move(exchange));
    return all;
}

PatternTraffic checkpointOf(const Evaluation& evaluation, const TrafficNetwork& network, const JobRanks& job,
                            int fabric)
{
    const Total<GigabytesPerSecond> write =
        evaluation.report.fabrics[fabric].storage.value_or(StorageThroughput()).write;
    const double writing = write.incomplete || write.known.value == 0 ? 0 : job.size() / write.known.value / 1e9;
    return {{{}, stripesOf(network, job, fabric)}, job.size(), false, [writing](double seconds) {
                const double sending = seconds / networkShare;
                return CollectiveTime{.secondsPerByte = std::max(sending, writing),
                                      .limit = writing > sending ? CollectiveTime::Storage : CollectiveTime::Network};
            }};
}

/// A whole step's traffic of every kind at once.
PatternTraffic workloadOf(const Evaluation& evaluation, const TrafficNetwork& network, const TrafficRequest& request)
{
    Workload workload = evaluation.plan.design.workload.value();
    workload.placement = request.placement;
    const Estimate& estimated = evaluation.report.workload.value();
    const Machine& machine = estimated.machine.value();
    const Step& step = estimated.training.value().step;
    const JobRanks job = JobOnFabric(network, evaluation.report, machine, workload).ranksFor(step.split, request.seed);
    PatternTraffic made{{}, job.size(), false, [](double seconds) { return CollectiveTime{seconds / networkShare}; }};
    for (const Talk talk : allOf<Talk>()) {
        double bytes = step.bytes.at(placeOf(talk));
        if (talk == Talk::Experts && workload.model.experts)
            bytes *= shareAfterMerging(workload.model.experts->perToken,
                                       std::max(1.0, 1.0 * step.split.expert / machine.domain));
        if (bytes > 0)
            addTalk(job, step.split, talk, bytes, made.traffic);
    }
    return made;
}

/// The network and the scale-up links work at once.
CollectiveTime slowerOf(double network, double scaleUp)
{
    return {.secondsPerByte = std::max(network, scaleUp),
            .limit = scaleUp > network ? CollectiveTime::ScaleUp : CollectiveTime::Network};
}

class Collective {
public:
    Collective(const Evaluation& evaluation, const JobRanks& job)
        : m_job(job), m_all{job.size(), job.size()}, m_ranks(job.size())
    {
        std::map<int, int> sizes;
        for (int rank = 0; rank < job.size(); ++rank)
            m_largest = std::max(m_largest, ++sizes[job.domainOf(rank)]);
        m_domains = countOf(sizes);
        TRY_OR(const Machine machine, machineOf(evaluation.plan, evaluation.report), return );
        m_scaleUp = m_largest > 1 ? 1 / (machine.scaleUp.value * 1e9) : 0;
        // NVLink's switches sum from Hopper on, which is also the first of NVIDIA's with FP8.
        m_canSum = machine.runsCuda && machine.fp8Tflops && machine.scaleUp != pcieRate;
    }

    PatternTraffic ring(double trips) const
    {
        const double bus = trips * (m_ranks - 1) / m_ranks;
        PatternTraffic made = timed(
            bus, trips, [inner = bus * m_scaleUp / scaleUpShare](double network) { return slowerOf(network, inner); });
        addRings(m_job, m_all, bus, made.traffic);
        return made;
    }

    PatternTraffic allToAll() const
    {
        PatternTraffic made = timed((m_ranks - 1) / m_ranks, 1,
                                    [inner = m_scaleUp / scaleUpShare * (m_largest - 1) / m_largest](double network) {
                                        return slowerOf(network, inner);
                                    });
        made.areFlowsAlike = false;
        addAllToAll(m_job, m_all, 1, made.traffic);
        return made;
    }

    /// The domains' switches sum, and then the domains swap their sums. Only two can without the fabric's help.
    std::optional<PatternTraffic> summed(bool byFabric) const
    {
        if (!m_canSum || (m_domains > 2 && !byFabric))
            return std::nullopt;
        PatternTraffic made =
            timed(2 * (m_ranks - 1) / m_ranks, 2, [byFabric, inner = m_scaleUp / reducingShare](double network) {
                CollectiveTime time = slowerOf(network, inner);
                time.secondsPerByte = byFabric ? time.secondsPerByte : network + inner;
                time.isSummedBySwitches = true;
                return time;
            });
        addRings(m_job, m_all, 1, made.traffic, m_largest);
        return made;
    }

private:
    template <class Bandwidth>
    PatternTraffic timed(double bus, double trips, Bandwidth bandwidth) const
    {
        return {{}, m_job.size(), true, [=, latency = trips * (m_ranks - 1) * stepSeconds](double network) {
                    CollectiveTime time = bandwidth(network / networkShare);
                    std::tie(time.latency, time.busFactor) = std::pair(latency, bus);
                    return time;
                }};
    }

    const JobRanks& m_job;
    RankGroups m_all;
    double m_ranks;
    int m_domains = 1;
    int m_largest = 1;
    double m_scaleUp = 0; ///< Seconds for each byte, or 0 where it is unknown or not used.
    bool m_canSum = false;
};

std::vector<PatternTraffic> collectiveWays(const Evaluation& evaluation, const JobRanks& job,
                                           const TrafficRequest& request)
{
    const Collective collective(evaluation, job);
    if (request.pattern == TrafficPattern::AllToAll)
        return {collective.allToAll()};
    const bool reduces = request.pattern == TrafficPattern::AllReduce;
    std::vector ways{collective.ring(reduces ? 2 : 1)};
    if (std::optional<PatternTraffic> summed = reduces && request.reduction != Reduction::None
                                                   ? collective.summed(request.reduction == Reduction::Fabric)
                                                   : std::nullopt)
        ways.push_back(*std::move(summed));
    return ways;
}

} // namespace

Result<int> fabricFor(const Evaluation& evaluation, const TrafficRequest& request)
{
    const auto& [plan, report] = evaluation;
    if (!request.flows.empty()) {
        for (const Link& link : plan.links)
            if (link.lower.device == request.flows.front().from.device &&
                link.lower.port == request.flows.front().from.port)
                return link.fabric;
    } else if (request.pattern == TrafficPattern::Checkpoint) {
        const auto found = std::ranges::find_if(
            report.fabrics, [](const FabricAnalysis& fabric) { return fabric.storage.has_value(); });
        if (found == report.fabrics.end())
            return Error{tr("no fabric joins the nodes to storage")};
        return static_cast<int>(found - report.fabrics.begin());
    } else if (request.pattern == TrafficPattern::Workload) {
        if (!report.workload || !report.workload->training || report.workload->machine->fabric == noIndex)
            return Error{tr("the design has no workload that trains over a fabric")};
        return report.workload->machine->fabric;
    }
    for (const FabricRole role : {FabricRole::Compute, FabricRole::FrontEnd})
        if (const Fabric* fabric = fabricWithRole(plan.design, role); fabric && !fabric->reserved)
            return indexOf<Fabric>(plan.design, fabric->id);
    return Error{plan.design.slices.empty() ? tr("no compute or front-end fabric joins the nodes")
                                            : tr("traffic on the links of a TPU slice is not simulated")};
}

Result<std::vector<PatternTraffic>> waysOf(const Evaluation& evaluation, const TrafficNetwork& network,
                                           const TrafficRequest& request, int fabric)
{
    if (!request.flows.empty())
        return std::vector{listedTraffic(network, request.flows)};
    if (request.pattern == TrafficPattern::Workload)
        return std::vector{workloadOf(evaluation, network, request)};
    const Fabric& used = evaluation.plan.design.fabrics[fabric];
    if (request.pattern == TrafficPattern::AllReduce && request.reduction == Reduction::Fabric &&
        transportOf(evaluation.plan.design, used) != Transport::InfiniBand)
        return Error{tr("only InfiniBand switches are known to sum, and the {} fabric has none", used.name)};
    const JobRanks job(evaluation.plan, {fabric, request.accelerators, request.placement, request.seed});
    if (job.size() < request.accelerators)
        return Error{tr("the job asks for {}, and the {} fabric has {} that work",
                        counted(*request.accelerators, "GPU"), used.name, formatNumber(job.size()))};
    if (request.pattern == TrafficPattern::Checkpoint)
        return std::vector{checkpointOf(evaluation, network, job, fabric)};
    if (job.size() < 2)
        return Error{tr("this pattern needs at least two GPUs")};
    if (request.pattern == TrafficPattern::Permutation)
        return std::vector{permutationOf(network, job, used.planes, request.seed)};
    return collectiveWays(evaluation, job, request);
}

} // namespace spinewright
