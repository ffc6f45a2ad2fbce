#pragma once

#include "core/analysis/workload/step.h"

namespace spinewright {

inline constexpr double checkpointBytes = 14;       ///< For each parameter.
inline constexpr double hoursBetweenStops = 50'700; ///< Accelerator-hours: Llama 3's 419 stops in 54 days on 16,384.
inline constexpr double decodingMemoryShare = 0.7;  ///< Of the memory's rate, that decoding gets. An assumption.

/// The most of the time between checkpoints that one should take. An assumption.
inline constexpr double mostCheckpointShare = 0.1;

struct Training {
    Step step;
    double days = 0;      ///< Uninterrupted.
    double daysInAll = 0; ///< With the work that stops lose and, where they are known, the pauses for checkpoints.
    double stops = 0;
    double checkpointGb = 0;
    std::optional<double> checkpointSeconds;
    std::optional<GigabytesPerSecond> datasetRate; ///< That reads the data set once in the run.
    std::optional<Total<double>> kilowattHours;    ///< Absent for what is rented.
};

struct Serving {
    double weightsGb = 0;
    double cacheGb = 0; ///< Of keys and values, for a replica's requests at full length.
    int perReplica = 1;
    int replicas = 0;
    bool fits = false;              ///< In one domain.
    double tokensPerSecondEach = 0; ///< Of a replica.
    std::optional<double> loadSeconds;
};

/// What all of a design's storage gives its nodes. A rate is absent where it is unknown.
struct StorageReach {
    bool exists = false;
    std::optional<GigabytesPerSecond> read;
    std::optional<GigabytesPerSecond> write;
    std::optional<double> terabytes;
};

struct Estimate {
    std::optional<Machine> machine;
    std::optional<Training> training;
    std::optional<Serving> serving;
    StorageReach storage;
    std::optional<Obstacle> obstacle; ///< Why there is neither.

    /// At full load. 0 where the model does not fit.
    double tokensPerHour(const Workload& workload) const;
};

Serving estimateServing(const Machine& machine, const Workload& workload);
Training trainingOf(const Step& step, const Workload& workload, const StorageReach& storage = {});
Estimate estimate(const Plan& plan, const Analysis& analysis, const Workload& workload);

/// Whether the machine holds the model, and trains it in the days or has the replicas that are asked for.
bool suffices(const Machine& machine, const Workload& workload);
/// The fewest nodes of a part that suffice, among the usual sizes of cluster.
std::optional<int> nodesNeeded(const Part& node, const Workload& workload);

struct ScalingPoint {
    int accelerators = 0;
    std::optional<Step> step; ///< Absent where the model does not fit.
};
/// From an eighth of the machine to eight times as much, with the same rates for each accelerator.
std::vector<ScalingPoint> scalingOf(const Machine& machine, const Workload& workload);

} // namespace spinewright
