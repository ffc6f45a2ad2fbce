#pragma once

#include "core/catalog/checker.h"
#include "core/catalog/part.h"

namespace spinewright {

/// Checks everything that later stages take for granted of a part. `place` is the part's JSON pointer.
void checkPart(Checker& check, const Part& part, const std::string& place);

} // namespace spinewright
