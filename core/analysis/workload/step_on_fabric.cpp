#include "core/analysis/workload/step_on_fabric.h"

#include <algorithm>
#include <bit>

namespace spinewright {

JobOnFabric::JobOnFabric(const TrafficNetwork& network, const Analysis& analysis, const Machine& machine,
                         const Workload& workload)
    : m_network(network), m_analysis(analysis), m_machine(machine), m_workload(workload)
{
}

JobRanks JobOnFabric::ranksFor(const Split& split, std::uint64_t seed) const
{
    const int innermost = std::max(split.tensor * split.context, split.expert);
    const int domain = m_machine.domain;
    // What should not straddle two domains: a stage if there are several, and else the innermost group.
    const int whole = split.pipeline > 1 ? split.inStage() : innermost;
    int together = static_cast<int>(std::bit_floor(static_cast<unsigned>(domain)));
    if (whole <= domain)
        together = whole;
    else if (whole % domain == 0 && domain % innermost == 0)
        together = domain;
    return {m_network.plan(),
            {m_machine.fabric, split.accelerators(), m_workload.placement, seed, together,
             m_analysis.fabrics[m_machine.fabric].strandedHosts}};
}

RoutingChoice JobOnFabric::routingFor(std::uint64_t seed) const
{
    const Design& design = m_network.plan().design;
    return {m_workload.routing.value_or(routingOf(design, design.fabrics[m_machine.fabric])), m_workload.queuePairs,
            seed};
}

std::optional<Paces> JobOnFabric::pacesOf(const Split& split) const
{
    // One draw of a small job may be lucky. A large one has so many flows that draws differ little.
    constexpr int ranksWorthDraws = 16'384;
    const bool isDrawn = routingFor(1).routing == Routing::Ecmp || m_workload.placement == Placement::Scattered;
    const int draws = isDrawn ? std::clamp(ranksWorthDraws / split.accelerators() / m_workload.queuePairs, 1, 8) : 1;
    Paces paces{};
    for (int seed = 1; seed <= draws; ++seed) {
        const JobRanks job = ranksFor(split, seed);
        for (const Talk talk : allOf<Talk>()) {
            Traffic traffic;
            if (talk != Talk::ExpertGradients || m_workload.model.experts)
                addTalk(job, split, talk, 1, traffic);
            if (traffic.flows.empty() && traffic.exchanges.empty())
                continue;
            const Loads loads = loadsOf(m_network, traffic, routingFor(seed));
            if (loads.pathless > 0)
                return std::nullopt;
            paces.at(placeOf(talk)) += loads.seconds(m_network) / draws;
        }
    }
    return paces;
}

void addTalk(const JobRanks& job, const Split& split, Talk talk, double bytes, Traffic& traffic)
{
    if (talk == Talk::Experts)
        addAllToAll(job, split.groupsOf(talk), bytes, traffic);
    else if (talk == Talk::Pipeline)
        // A stage in the middle sends half of its bytes each way, and one at an end all of them one way.
        addNeighbours(job, split.groupsOf(talk), split.pipeline > 2 ? bytes / 2 : bytes, traffic);
    else
        addRings(job, split.groupsOf(talk), bytes, traffic);
}

Result<StepOnFabric, Obstacle> estimateStep(const Plan& plan, const Analysis& analysis, const Machine& machine,
                                            const Workload& workload)
{
    TRY(Step candidate, estimateStep(machine, workload));
    StepOnFabric best{candidate, std::nullopt, candidate.seconds()};
    if (machine.fabric == noIndex)
        return best;
    const TrafficNetwork network(plan);
    const JobOnFabric job(network, analysis, machine, workload);
    const StepModel model(machine, workload);
    Machine knowing = machine;
    std::vector<Split> tried;
    constexpr int ranksWorthRounds = 65'536;
    const int rounds = std::clamp(ranksWorthRounds / machine.count, 2, 5);
    while (countOf(tried) < rounds && !contains(tried, candidate.split)) {
        const Split split = tried.emplace_back(candidate.split);
        const std::optional<Paces> paces = job.pacesOf(split);
        if (!paces)
            break;
        const Paces ideal = idealPaces(machine, split);
        for (std::size_t talk = 0; talk < ideal.size(); ++talk)
            if (ideal.at(talk) > 0 && paces->at(talk) > 0)
                knowing.slowdown.at(talk) = paces->at(talk) / ideal.at(talk);
        if (const Step step = model.run(split, *paces); !best.slowdown || isBetter(step, best.step))
            std::tie(best.step, best.slowdown) = std::pair(step, knowing.slowdown);
        TRY(candidate, estimateStep(knowing, workload));
    }
    return best;
}

} // namespace spinewright
