#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

namespace spinewright {

/// Wires the hosts of a listed connection from `firstNew` on, counted from 1, as most of the others are wired: to
/// switches that have room, and else to copies of those. No tier gets a worse ratio than it mostly has.
Result<Design> wireLikeTheRest(const Design& design, int connection, int firstNew);

} // namespace spinewright
