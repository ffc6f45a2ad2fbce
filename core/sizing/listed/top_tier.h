#pragma once

#include "core/base/result.h"
#include "core/sizing/listed/listed_fabric.h"

namespace spinewright {

/// Finds ports for the wires that wait for one on the top tier. Where that is full it gets more switches, and as few
/// uplinks move as will spread them evenly. The error says that it would need another tier.
std::optional<Error> seatOnTopTier(ListedFabric& fabric);

} // namespace spinewright
