#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/workload/calibration.h"

namespace spinewright {

/// The kinds of traffic in a step of training.
enum class Talk { Tensor, Context, Experts, Gradients, ExpertGradients, Pipeline };
constexpr auto namesOf(Talk)
{
    return nameList("tensor", "context", "expert", "data", "expert-data", "pipeline");
}

/// A number for each kind.
using Paces = std::array<double, namesOf(Talk{}).size()>;
constexpr std::size_t placeOf(Talk talk)
{
    return static_cast<std::size_t>(talk);
}

/// What a job sees of a cluster. Rates are for one accelerator, in one direction.
struct Machine {
    std::vector<std::string> accelerators; ///< Their models.
    bool isTpu = false;
    bool runsCuda = true;
    int count = 0;  ///< That one training job can use.
    int inAll = 0;  ///< Also those that no network joins to the rest.
    int domain = 1; ///< How many are joined by scale-up links, or share a host.
    double memoryGb = 0;
    GigabytesPerSecond memoryRate;
    double bf16Tflops = 0;
    std::optional<double> fp8Tflops;
    std::optional<double> fp4Tflops;
    GigabytesPerSecond scaleUp;
    GigabytesPerSecond nic;     ///< Of the weakest node.
    GigabytesPerSecond network; ///< The lesser of that and its share of the bisection.
    int fabric = noIndex;
    int perNode = 1;
    Paces slowdown{1, 1, 1, 1, 1, 1}; ///< Against an ideal fabric, as flows have shown it for a like split.
    TrainingConstants training;
    ServingConstants serving;
    enum Basis { Unstated, WeakestNode, Bisection, LargestPart, OneAxis };
    Basis networkBasis = Unstated; ///< What sets that rate.
    std::string networkName;       ///< The fabric's, or the slice's kind.

    std::optional<double> tflopsIn(Precision precision) const
    {
        return std::array<std::optional<double>, 3>{bf16Tflops, fp8Tflops, fp4Tflops}.at(
            static_cast<std::size_t>(precision));
    }
};

/// The workload's own, or else FP8 where there is that, and for serving FP4.
Precision precisionOn(const Machine& machine, const Workload& workload);

/// Why there is no estimate.
struct Obstacle {
    enum Kind {
        NoAccelerators,
        UnknownFigures,
        NoChipsLeft,
        NoSuchPrecision,
        TensorSplit,
        ExpertSplit,
        TooManyAsked,
        TooFewLayers,
        TooFewAccelerators,
        MicroBatch,
        NoSplit
    };
    Kind kind = NoAccelerators;
    const Part* part = nullptr; ///< Whose figures are unknown.
};

/// Between GPUs that have no scale-up links: 16 lanes of PCIe 5.
inline constexpr GigabytesPerSecond pcieRate{63};

/// The design's working nodes, at the pace of the slowest, or else its largest TPU slice. The error says what is
/// lacking.
Result<Machine, Obstacle> machineOf(const Plan& plan, const Analysis& analysis);
/// So many nodes of a part on a 1:1 fabric.
Result<Machine, Obstacle> machineOf(const Part& node, int nodes);
Result<Machine, Obstacle> machineOf(const Part& tpu, const SliceAnalysis& slice);

} // namespace spinewright
