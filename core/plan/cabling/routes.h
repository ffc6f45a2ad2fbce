#pragma once

#include "core/plan/plan.h"

namespace spinewright {

// A tray runs over each row. Cross trays join the rows, one at each multiple of the hall's pitch that a cable uses.

/// The corners of the way along the trays from one rack to another. Some may be the same point.
using TrayPath = std::array<Point, 4>;
TrayPath trayPath(const Plan& plan, const Rack& from, const Rack& to);
Metres lengthOf(const TrayPath& path);

Metres trayHeightOf(const Plan& plan);
Metres portHeight(const Device& device);

/// Gives each link its route: up to the tray, along the trays, down, and slack; within a rack, straight up or down and
/// slack.
void routeLinks(Plan& plan);
/// The same for the links of racks that stand elsewhere than in `earlier`, which is alike in all else. Returns those
/// whose routes changed.
std::vector<int> rerouteLinks(Plan& plan, const Plan& earlier);
/// Records the trays that the links run along.
void layTrays(Plan& plan);

} // namespace spinewright
