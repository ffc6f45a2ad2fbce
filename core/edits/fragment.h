#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// A design of the items alone, with what their units hold and the connections among them: what Copy takes.
Design extractFragment(const Design& design, const std::vector<ItemId>& items);

/// Adds the fragment's items with new ids, to the right of what the design has.
Edit pasteFragment(Design fragment);

} // namespace spinewright
