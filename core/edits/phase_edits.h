#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Adds a last phase, with the usual items to tick. The first call adds two, as one alone would divide nothing.
Edit addPhase();
/// What it built falls to the next phase, or for the last to the one before.
Edit removePhase(ItemId phase);
/// Earlier phases are lowered and later ones raised where they must be.
Edit setBuiltBy(ItemId item, int phase, int count);
/// All of the item is built in this phase.
Edit putInPhase(ItemId item, int phase);

} // namespace spinewright
