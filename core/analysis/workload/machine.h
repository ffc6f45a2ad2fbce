#pragma once

#include "core/analysis/analysis.h"

namespace spinewright {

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
    GigabytesPerSecond scaleUp;
    GigabytesPerSecond network;
    enum Basis { Unstated, WeakestNode, Bisection, LargestPart, OneAxis };
    Basis networkBasis = Unstated; ///< What sets that rate.
    std::string networkName;       ///< The fabric's, or the slice's kind.
};

/// Why there is no estimate.
struct Obstacle {
    enum Kind {
        NoAccelerators,
        UnknownFigures,
        NoChipsLeft,
        NoFp8,
        TensorSplit,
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
