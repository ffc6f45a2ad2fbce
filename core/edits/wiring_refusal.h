#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// Why the connection cannot be made in full: "needs 16 ports on each leaf, 8 are free".
std::string describeFault(const Design& design, const Connection& connection, const WiringFault& fault);

} // namespace spinewright
