#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Wires two groups, given in either order, with the fabric and pattern that they call for. The connection is the
/// last in the design's list. The error says why the groups cannot be wired.
Edit connectGroups(ItemId first, ItemId second);

/// Moves a connection to another kind of fabric, together with all that is wired to the same switches.
Edit moveToFabric(ItemId connection, FabricRole role);

/// The design's fabric with this role, which is added if there is none.
ItemId ensureFabric(Design& design, FabricRole role);

/// The groups that a new or unwired group would most likely be wired to: at most one for each job it has to do.
std::vector<ItemId> likelyPartners(const Design& design, ItemId group);
/// Wires the group to each of its likely partners.
Edit connectToLikelyPartners(ItemId group);

} // namespace spinewright
