#pragma once

#include "core/analysis/workload/machine.h"

namespace spinewright {

/// How one replica runs at some number of requests.
struct ServingPoint {
    int requests = 0;             ///< At once.
    double tokensEach = 0;        ///< Output tokens in a second, for each accelerator.
    double firstTokenSeconds = 0; ///< With no queue.
    double betweenTokensSeconds = 0;
};

struct Serving {
    Precision precision = Precision::Bf16;
    double weightsGb = 0; ///< Of a replica, with the copies that data-parallel attention needs.
    double cacheGb = 0;   ///< Of keys and values, for a replica's requests at full length.
    int tensor = 1;
    int expert = 1;
    int perReplica = 1;
    int replicas = 0;
    bool fits = false;    ///< In one domain.
    ServingPoint fullest; ///< At the greatest throughput.
    ServingPoint chosen;  ///< The same within the latency targets, or else as near to them as it gets.
    bool meetsLatency = true;
    int replicasNeeded = 0;
    int nodesNeeded = 0; ///< In whole scale-up domains, where they fit.
    std::optional<double> loadSeconds;

    double tokensPerSecondEach() const { return chosen.tokensEach * perReplica; }
};

/// With a demand, the layout of a replica that serves most for each accelerator within the targets. Without one, the
/// smallest that holds the workload's requests.  Nothing fits a machine that lacks the precision.
Serving estimateServing(const Machine& machine, const Workload& workload);

} // namespace spinewright
