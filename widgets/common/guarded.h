#pragma once

#include "core/base/result.h"

#include <functional>
#include <optional>

namespace spinewright {

/// Runs the work, and turns whatever it throws into words for the user. Only Cancelled passes through.
std::optional<Error> failureOf(const std::function<void()>& work);

} // namespace spinewright
