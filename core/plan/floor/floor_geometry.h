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
/// A hall's walls if it has a size, joined with all its cabinets, their aisles and its keep-outs.
Box floorExtent(const Plan& plan, int hall);
/// Within its walls, or its extent if it has no size.
Box floorOf(const Plan& plan, int hall);
/// Where each hall's corner lies in a drawing of them all. They stand in a grid, which says nothing of their distances.
std::vector<Point> hallCorners(const Plan& plan);

} // namespace spinewright
