#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spinewright {

/// What is wrong with a pattern for device names, if anything.
std::optional<std::string> namePatternFault(std::string_view pattern);

/// Where a device stands, counting from 1.
struct NameNumbers {
    int unit = 1;
    int inUnit = 1;
    int overall = 1;
};

/// {unit} is the unit's number. {n}, {nn} and so on are the device's number, padded to that many digits:
/// within its unit where the pattern has {unit}, else through the whole design.
std::string expandNamePattern(std::string_view pattern, NameNumbers numbers);

} // namespace spinewright
