#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// Fronts that are this near to one line belong to one row.
inline constexpr double rowTolerance = 0.3;

/// Where the front is: a y for a cabinet that faces north or south, and else an x.
double frontLine(const Box& outline, Facing facing);
Facing opposite(Facing facing);
/// The strip of this depth that lies against one side of the outline.
Box stripBeside(const Box& outline, Facing side, Metres depth);
/// The cold aisle before the outline and the hot aisle behind it.
std::array<Box, 2> aislesOf(const Box& outline, Facing facing, const Hall& hall);
/// The hall's walls if it has a size, joined with all the cabinets, their aisles and the keep-outs.
Box floorExtent(const Plan& plan);

} // namespace spinewright
