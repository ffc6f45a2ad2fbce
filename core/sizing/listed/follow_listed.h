#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

namespace spinewright {

/// Wires the hosts that an edit has added to listed fabrics as the others are wired, and unwires those that it has
/// taken away. Switches come and go with them. The error says why a fabric can grow no further.
Result<Design> followListed(const Design& before, Design after);

} // namespace spinewright
