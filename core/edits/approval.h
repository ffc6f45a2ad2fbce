#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Approving freezes the plan, and any other status lets it be derived again.
Edit setStatus(ReviewStatus status);

} // namespace spinewright
