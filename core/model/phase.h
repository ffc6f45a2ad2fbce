#pragma once

#include "core/model/keys.h"

namespace spinewright {

/// How many of a unit's copies, or of a group's devices, stand by the end of a phase.
struct PhaseCount {
    ItemId item{};
    int count = 0;
    UnknownKeys unknown;
    bool operator==(const PhaseCount&) const = default;
};

/// Something that a person confirms before the next phase starts.
struct GateItem {
    std::string text;
    bool isDone = false;
    UnknownKeys unknown;
    bool operator==(const GateItem&) const = default;
};

/// A stage of the build. The last phase has all of the design.
struct Phase {
    ItemId id{};
    std::string name;
    std::vector<PhaseCount> counts; ///< An item with none is built as far as the later phases allow.
    double bandwidthToKeep = 0.5;   ///< With a leaf or a plane down, as a share of the bisection.
    std::vector<GateItem> checklist;
    UnknownKeys unknown;
    bool operator==(const Phase&) const = default;
};

} // namespace spinewright
