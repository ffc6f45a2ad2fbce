#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// What an installer must do to one link to get from one plan to another.
struct CableChange {
    enum Kind { Add, Remove, Move, Replace };
    Kind kind = Add;
    int before = noIndex; ///< Into each plan's links.
    int after = noIndex;
};
constexpr auto namesOf(CableChange::Kind)
{
    return nameList("add", "remove", "move", "replace");
}

/// Whether any of its parts is still an import's placeholder, with the port names of the file that it came from.
bool hasPlaceholders(const Design& design);

/// For each of the plan's fabrics, whether it is compared: against an import, only the kinds that the import has are.
std::vector<bool> comparedFabrics(const Plan& plan, const Plan& other);

/// Links are matched by their devices and their ports, and devices by name or, once renamed, by key. One that keeps one
/// end, or both devices, has moved. One that keeps both ends is replaced if its speed, cable or length differs. Where
/// an import names ports in its own way, a switch's ports are all alike, and a node's are matched by their order.
std::vector<CableChange> compareCables(const Plan& before, const Plan& after);

} // namespace spinewright
