#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/workload/step.h"

namespace spinewright {

/// A training job on the drawn fabric.
class JobOnFabric {
public:
    /// All must outlive it. The machine is the plan's, and has a fabric.
    JobOnFabric(const TrafficNetwork& network, const Analysis& analysis, const Machine& machine,
                const Workload& workload);

    JobRanks ranksFor(const Split& split, std::uint64_t seed) const;
    RoutingChoice routingFor(std::uint64_t seed) const;

    /// As idealPaces(), from the flows. Absent if some of them have no path.
    std::optional<Paces> pacesOf(const Split& split) const;

private:
    const TrafficNetwork& m_network;
    const Analysis& m_analysis;
    const Machine& m_machine;
    const Workload& m_workload;
};

/// Adds what crosses the network when every rank sends so many bytes of one kind.
void addTalk(const JobRanks& job, const Split& split, Talk talk, double bytes, Traffic& traffic);

struct StepOnFabric {
    Step step;
    std::optional<Paces>
        slowdown;            ///< Against an ideal fabric. Absent where the flows were not run, or some had no path.
    double idealSeconds = 0; ///< Of the best split on an ideal fabric.
};

/// Searches the splits as if the fabric were ideal, runs the best one's flows, and searches again knowing what they
/// met.
Result<StepOnFabric, Obstacle> estimateStep(const Plan& plan, const Analysis& analysis, const Machine& machine,
                                            const Workload& workload);

} // namespace spinewright
