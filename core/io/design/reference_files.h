#pragma once

#include "core/studies/reference.h"

namespace spinewright {

/// The facts that ship inside the program, read on first use.
const Reference& builtInReference();

} // namespace spinewright
