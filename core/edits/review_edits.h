#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Adds the note with the design's next id.
Edit addNote(Note note);
/// "compute leaves", or "the canvas" for ItemId::None.
std::string describeItem(const Design& design, ItemId item);
/// "Draft", "In review" or "Approved".
std::string_view titleOf(ReviewStatus status);

/// Whether the two have the same things, in the same hall: all that a plan is derived from.
bool planAlike(const Design& a, const Design& b);
/// Whether the two add the same to a plan's own needs, and take the same off. Prices may differ.
bool orderAlike(const Design& a, const Design& b);
/// The design as a draft, whose plan is derived again.
Design thawed(Design design);

} // namespace spinewright
