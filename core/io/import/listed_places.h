#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

#include <optional>
#include <string>
#include <vector>

namespace spinewright {

/// Where a list says that a device stands.
struct ListedPlace {
    std::string device;
    std::string rack;
    int u = 0; ///< 0 if the list does not say.
};

/// The lowest unit of "14", "U14", "RU 14" or "14-21".
std::optional<int> parseRackUnit(const std::string& cell);

/// The rack and the unit of a cell that has both, such as "B11-U14". Any other cell is a rack's name alone.
ListedPlace parseRackCell(const std::string& cell);

/// "3", "3 m", "0,5" or "10 ft". `unit` holds for a bare number, and is a unit's name or a heading that has one.
std::optional<Metres> parseCableLength(const std::string& cell, const std::string& unit);

/// By words such as DAC, AOC, OM4 or single-mode. The first of the media where it has none.
Medium mediumNamedIn(const std::string& cell);

/// Pins an imported design's devices to racks that have the list's names.
Result<Design> withPlaces(Design design, const std::vector<ListedPlace>& places);

} // namespace spinewright
