#pragma once

#include "core/base/result.h"

#include <optional>
#include <string>
#include <string_view>

namespace spinewright {

// Digits with points and commas among them, as people of any country write a number.

/// The decimal mark that the number's own shape proves, if it proves one. "1,250" does not.
std::optional<char> provenMark(std::string_view number);

/// No number with an exponent is grouped, so its separator is its decimal mark.
std::optional<char> markBeforeExponent(std::string_view number);

enum class NumberFault { Ambiguous, Malformed };
/// "1.250,50" gives "1250.50". `usualMark` is the decimal mark where the number proves none.
Result<std::string, NumberFault> plainNumber(std::string_view number, std::optional<char> usualMark);

} // namespace spinewright
