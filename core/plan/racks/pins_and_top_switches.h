#pragma once

#include "core/plan/racks/rack_filler.h"

namespace spinewright {

/// Whether the group's switches are spread over the racks of the nodes, and so take no racks of their own.
bool ridesOnNodeRacks(const Plan& plan, const Group& group);

/// Before the racks are filled, opens those of a list of what is built and puts its devices in them. The first
/// `keptRacks` are a baseline's.
void mountListed(Plan& plan, RackFiller& filler, int keptRacks);

/// Once the racks are filled, brings in those switches and the pinned devices. Where that passes a limit, devices
/// that are free to go make way; nothing else moves.
void mountPinsAndTopSwitches(Plan& plan, RackFiller& filler);

} // namespace spinewright
