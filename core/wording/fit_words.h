#pragma once

#include "core/studies/what_fits.h"

namespace spinewright {

/// "64 nodes", "at most 3 racks", "none" or "no limit".
std::string amountOf(const Fit& fit);
/// What stops one more.
std::string reasonFor(const Fit& fit);

} // namespace spinewright
