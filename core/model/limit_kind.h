#pragma once

#include "core/base/enum_names.h"

#include <string>

namespace spinewright {

enum class LimitKind {
    RackPower,
    HallPower,
    RackAir,
    HallAir,
    HallLiquid,
    FloorLoad,
    FloorUniform,
    FloorPoint,
    FloorRolling,
    RowPower,
    Feeds,
    AirTemperature,
    CoolantTemperature,
    HallSize,
    MaxHeight
};
/// These are also the ids of the rules that check the limits.
constexpr auto namesOf(LimitKind)
{
    return nameList("rack-power", "hall-power", "rack-air", "hall-air", "hall-liquid", "floor-load", "floor-uniform",
                    "floor-point", "floor-rolling", "row-power", "feeds", "air-temperature", "coolant-temperature",
                    "hall-size", "max-height");
}

enum class LimitFamily { Power, Cooling, Floor, Space };

struct LimitInfo {
    LimitFamily family;
    bool perRack; ///< Bears on each rack; otherwise on the sum over a row, a unit or the hall.
    std::string_view title;
    std::string_view unit;
    std::string_view meaning;
    bool isCapacity = true; ///< A load uses it up. Otherwise it is a condition, which a rack meets or does not.

    bool packs() const { return perRack && isCapacity; }
};

const LimitInfo& infoOf(LimitKind kind);
/// A load against the kind of limit: "40.8 kW", "1,220 kg/m²". A load on feeds is in kilowatts.
std::string displayAmount(LimitKind kind, double amount);
/// The same, with as many decimals as it takes to tell it from the limit that it passes.
std::string displayAgainst(LimitKind kind, double amount, double limit);

} // namespace spinewright
