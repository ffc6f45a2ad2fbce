#pragma once

#include "core/analysis/workload/serving.h"
#include "core/analysis/workload/step.h"

namespace spinewright {

inline constexpr double checkpointBytes = 14;       ///< For each parameter.
inline constexpr double hoursBetweenStops = 50'700; ///< Accelerator-hours: Llama 3's 419 stops in 54 days on 16,384.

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
    std::optional<Routing> routing; ///< Absent where the communication is not from flows on a drawn fabric.
    double idealDays = 0;           ///< Uninterrupted, on a 1:1 fabric that is perfectly balanced.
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

Training trainingOf(const Step& step, const Workload& workload, const StorageReach& storage = {});
Estimate estimate(const Plan& plan, const Analysis& analysis, const Workload& workload);

/// Whether the machine holds the model, and trains it in the days or has the replicas that are asked for.
bool suffices(const Machine& machine, const Workload& workload);
/// The fewest nodes of a part that suffice on an ideal fabric.
std::optional<int> nodesNeeded(const Part& node, const Workload& workload);

struct ScalingPoint {
    int accelerators = 0;
    std::optional<Step> step; ///< Absent where the model does not fit.
    bool isPresent = false;
};
/// From an eighth of the machine to eight times as much, on a fabric that slows it alike. It takes an estimate of
/// training.
std::vector<ScalingPoint> scalingOf(const Estimate& estimated, const Workload& workload);

} // namespace spinewright
