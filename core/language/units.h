#pragma once

#include "core/base/enum_names.h"

#include <optional>
#include <string>

namespace spinewright {

// Amounts are held, saved and exported in metric units. The unit system changes only what people read and type.

enum class UnitSystem { Metric, Us };
constexpr auto namesOf(UnitSystem)
{
    return nameList("metric", "us");
}

/// For the whole process, as a locale is. Text that was worded earlier stays as it was.
void setUnitSystem(UnitSystem system);
UnitSystem unitSystem();

/// The same for the mark in numbers that people read: a point or a comma. The other one groups thousands.
void setDecimalMark(char mark);
char decimalMark();

/// What a metric unit is shown as: "lb" for "kg" in US units, and else the unit itself.
std::string_view shownUnit(std::string_view unit);
double inShownUnit(double amount, std::string_view unit);
/// Absent where either unit is unknown, or they measure different things. Case, spaces and ² against 2 do not matter.
std::optional<double> convertAmount(double amount, std::string_view from, std::string_view to);
/// "lb, t", for a message that says what else may be typed.
std::string otherUnits(std::string_view unit);

} // namespace spinewright
