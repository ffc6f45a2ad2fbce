#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Gives the group another part, and its listed links the ports of that part that correspond: by their cages where
/// their names give those, and else in natural order. The error says what the part has too few of.
Edit mapToPart(ItemId group, const SharedPart& part);

/// The same for every tier of a fabric.
Edit mapSwitchesTo(ItemId fabric, const SharedPart& part);

} // namespace spinewright
