#pragma once

#include "core/plan/cabling/tray_paths.h"

namespace spinewright {

Metres trayHeightOf(const Plan& plan);
Metres portHeight(const Device& device);

/// Where a device is. Work on every link reads this, which stays in the processor's cache as a Device does not.
struct Mount {
    int rack = noIndex;
    int hall = 0;
    Metres portHeight;
};
/// For each of the groups' devices.
std::vector<Mount> mountsOf(const Plan& plan);

/// Gives each link its route: up to the tray, along the trays, down, and slack; within a rack, straight up or down and
/// slack. Lays the trays too.
void routeLinks(Plan& plan);

struct Rerouted {
    int link = noIndex;
    Metres route;
};
/// For a plan whose racks stand elsewhere than in `earlier`, which is alike in all else: the links that must be cabled
/// again. It lays the plan's trays, and leaves its links alone.
std::vector<Rerouted> newRoutes(Plan& plan, const Plan& earlier);
/// Records the trays that the links run along.
void layTrays(Plan& plan);

} // namespace spinewright
