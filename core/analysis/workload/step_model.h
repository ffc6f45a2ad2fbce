#pragma once

#include "core/analysis/traffic/collectives.h"
#include "core/analysis/workload/machine.h"
#include "core/analysis/workload/model.h"

namespace spinewright {

/// The assumptions. docs/workloads.md gives the method.
namespace step_model {
inline constexpr double hiddenGradients = 0.5; ///< Of their all-reduce, behind the backward pass.
inline constexpr double hiddenExchange = 0.5;  ///< Of the experts' all-to-alls, and of a gated model's tensor traffic.
inline constexpr double hiddenPrefetch = 0.9;  ///< Of FSDP's weights and the context's keys, which are fetched ahead.
inline constexpr double usableMemory = 0.95;
inline constexpr double weightAndGradientBytes = 4;
inline constexpr double optimizerBytes = 12;
} // namespace step_model

/// Ranks count through tensor, context, data and pipeline, in that order. Experts are shared among consecutive ranks.
struct Split {
    int tensor = 1;
    int pipeline = 1;
    int data = 1;
    int microBatch = 1;
    int interleave = 1;
    Recompute recompute = Recompute::Selective;
    int context = 1;
    int expert = 1;
    bool isFullySharded = false;

    int inStage() const { return tensor * context * data; }
    int accelerators() const { return inStage() * pipeline; }
    RankGroups groupsOf(Talk talk) const;
    bool operator==(const Split&) const = default;
};

/// One step of training. Times are in seconds.
struct Step {
    Split split;
    double compute = 0;
    double communication = 0; ///< That computing does not hide.
    double bubble = 0;
    Precision precision = Precision::Bf16;
    Paces talking{};       ///< The parts of `communication`.
    Paces bytes{};         ///< That a rank sends in a step, before any stay in its domain.
    double tokensEach = 0; ///< In a second, for each accelerator.
    double tflopsEach = 0; ///< With recomputation.
    double mfu = 0;        ///< Without.
    double stateGb = 0;    ///< Weights, gradients and optimizer, on the fullest accelerator.
    double activationsGb = 0;
    bool shardsOptimizer = false; ///< Over the data-parallel ranks, as it would not fit otherwise.
    bool fits = false;

    double seconds() const { return compute + communication + bubble; }
    double memoryGb() const { return stateGb + activationsGb; }
};

/// The seconds that the network takes for each byte that every rank sends, if it is 1:1 and perfectly balanced.
Paces idealPaces(const Machine& machine, const Split& split);

/// The share of the domains beyond its own that a token is sent to, against sending it once for each expert there.
double shareAfterMerging(int perToken, double domains);

class StepModel {
public:
    /// Both must outlive it, and the machine must have the workload's precision.
    StepModel(const Machine& machine, const Workload& workload);

    /// At the machine's slowdown.
    Step run(const Split& split) const;
    Step run(const Split& split, const Paces& paces) const;

private:
    double productSeconds(double tokens, double parameters) const;
    /// For one micro-batch through all the layers, on one rank of each stage.
    double layersSeconds(const Split& split, double tokens) const;
    /// The same, of each kind, but for the gradients.
    Paces microBatchBytes(const Split& split, double tokens) const;
    double secondsToSend(Talk talk, const Split& split, double bytes, const Paces& paces) const;
    double flopsOfToken(Recompute recompute) const;
    double keptBytes(const Split& split) const;
    void addMemory(Step& step, double tokens, double microBatches) const;
    /// The parameters that the fullest rank holds: those that all tokens use, and its experts'.
    std::pair<double, double> heldBy(const Split& split) const;

    const Machine& m_machine;
    const ModelShape& m_model;
    const TrainingConstants& m_constants;
    ModelSizes m_sizes;
    Precision m_precision;
    double m_batch;
    double m_imbalance;
    double m_hidden;
    double m_peak;
    double m_matmulRate;
    double m_memoryRate;
};

} // namespace spinewright
