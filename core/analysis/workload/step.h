#pragma once

#include "core/analysis/workload/machine.h"

namespace spinewright {

/// docs/workloads.md gives the method, and says which published runs set the first four.
namespace step_model {
inline constexpr double matmulShare = 0.7;   ///< Of the peak rate, that very wide matrices reach.
inline constexpr double halfRateWidth = 4;   ///< The width at which they reach half of that, in FLOPs a byte of memory.
inline constexpr double bytesPerElement = 4; ///< Moved through memory by the operations between the products.
inline constexpr double linkShare = 0.8;     ///< Of a link's rate, that a collective gets.
inline constexpr double hiddenGradients = 0.5; ///< Of their all-reduce, behind the backward pass.
inline constexpr double usableMemory = 0.95;
inline constexpr double weightAndGradientBytes = 4;
inline constexpr double optimizerBytes = 12;
} // namespace step_model

struct Split {
    int tensor = 1;
    int pipeline = 1;
    int data = 1;
    int microBatch = 1;
    int interleave = 1;
    Recompute recompute = Recompute::Selective;

    int accelerators() const { return tensor * pipeline * data; }
};

/// One step of training. Times are in seconds.
struct Step {
    Split split;
    double compute = 0;
    double communication = 0; ///< That computing does not hide.
    double bubble = 0;
    double tflopsEach = 0; ///< With recomputation.
    double mfu = 0;        ///< Without.
    double stateGb = 0;    ///< Weights, gradients and optimizer, on the fullest accelerator.
    double activationsGb = 0;
    bool shardsOptimizer = false; ///< Over the data-parallel ranks, as it would not fit otherwise.
    bool fits = false;

    double seconds() const { return compute + communication + bubble; }
    double memoryGb() const { return stateGb + activationsGb; }
};

/// The fastest split that fits, within what the workload has fixed; if none fits, the one that divides the model most.
/// The error says why there is no split at all.
Result<Step, Obstacle> estimateStep(const Machine& machine, const Workload& workload);
/// The same, where there is a step and it fits in memory.
std::optional<Step> stepThatFits(const Machine& machine, const Workload& workload);
/// Of uninterrupted training.
double daysOf(const Step& step, const Workload& workload);

} // namespace spinewright
