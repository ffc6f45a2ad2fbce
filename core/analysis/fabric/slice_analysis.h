#pragma once

#include "core/catalog/slice_shape.h"
#include "core/plan/plan.h"

namespace spinewright {

struct SliceAnalysis {
    SliceShape shape;        ///< Smaller than the slice's own where cubes have failed and no spare is left.
    std::vector<bool> wraps; ///< By axis.
    int chips = 0;
    int links = 0;
    int linksCut = 0;
    int cutAxis = 0;
    Gbps linkSpeed;
    Gbps lower; ///< Proven: no split has less.

    int cubes = 0;
    int spareCubes = 0;           ///< The rest of the pod, which its optical circuit switches can take in.
    std::vector<int> failedCubes; ///< From 0.
    int swappedCubes = 0;

    Gbps bisection() const { return linkSpeed * linksCut; }
    bool isTorus() const { return !contains(wraps, false); }
    /// "torus", "mesh" or "part torus".
    const char* kind() const;
    /// Which half of the bisection a chip is in. Chips count along the last axis first.
    bool isInFirstHalf(int chip) const;
};

/// Builds the graph of the chips, and cuts it in half across each axis.
SliceAnalysis analyseShape(const Torus& torus, const SliceShape& shape, bool isMesh = false);
SliceAnalysis analyseSlice(const Plan& plan, int slice);

} // namespace spinewright
