#pragma once

#include "core/edits/hall_edits.h"
#include "core/plan/plan.h"

namespace spinewright {

// What the user's drags in the floor plan and the elevations come to.

/// The cabinets' spots after a shift. With `snaps` it goes by half tiles, or to the row or the neighbour that the
/// first of them comes near.
std::vector<RackSpot> shiftedSpots(const Plan& plan, const std::vector<int>& cabinets, Point shift, bool snaps);
/// Their spots after a quarter turn clockwise, together, about their middle.
std::vector<RackSpot> turnedSpots(const Plan& plan, const std::vector<int>& cabinets);

/// The key that one more rack like this one would have.
RackKey nextRackAfter(const Plan& plan, const Rack& rack);

/// Pins the device with its lowest unit at `u`, or says why it cannot go there. Dropped squarely on another of its
/// height, the two change places.
Result<std::vector<DevicePin>> pinsForMove(const Plan& plan, int device, const RackKey& rack, int u);

} // namespace spinewright
