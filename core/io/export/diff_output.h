#pragma once

#include "core/wording/comparison.h"

namespace spinewright {

std::string diffText(const ComparedSide& before, const ComparedSide& after);
std::string diffJson(const ComparedSide& before, const ComparedSide& after);

} // namespace spinewright
