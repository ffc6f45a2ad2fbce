#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

namespace spinewright {

/// How many copies of a unit, or devices of a group, the whole design has.
int wholeCount(const Design& design, ItemId item);
/// How many of those its own setting lets stand by the end of a phase, given by its index.
int builtBy(const Design& design, ItemId item, int phase);
/// The index of the first phase that has any of it.
int firstPhaseOf(const Design& design, ItemId item);
/// The index of the phase with this name, whatever its case. The error lists the names.
Result<int> phaseNamed(const Design& design, std::string_view name);

} // namespace spinewright
