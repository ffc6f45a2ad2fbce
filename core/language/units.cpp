#include "core/language/units.h"

#include "core/language/text.h"

#include <algorithm>
#include <atomic>

namespace spinewright {
namespace {

struct UnitOfMeasure {
    std::string_view symbol;
    std::string_view base; ///< The unit that amounts of its kind are held in.
    double size = 1;       ///< In the base unit.
    std::string_view aliases;
    double zero = 0; ///< What it reads at the base unit's 0.
    bool isUs = false;
};

constexpr double pound = 0.45359237;
constexpr double foot = 0.3048;
constexpr double gallon = 3.785411784;

constexpr std::array<UnitOfMeasure, 30> units{{
    {"kW", "kW"},
    {"W", "kW", 0.001},
    {"MW", "kW", 1000},
    {"BTU/h", "kW", 1 / 3412.0, "btu/hr btuh"},
    {"tons", "kW", 3.517, "ton"},
    {"kg", "kg"},
    {"lb", "kg", pound, "lbs", 0, true},
    {"g", "kg", 0.001},
    {"oz", "kg", pound / 16},
    {"m", "m"},
    {"mm", "m", 0.001},
    {"cm", "m", 0.01},
    {"ft", "m", foot, "feet foot '", 0, true},
    {"in", "m", foot / 12, "inch inches \""},
    {"m²", "m²"},
    {"ft²", "m²", foot* foot, "sqft", 0, true},
    {"kg/m²", "kg/m²", 1, "kg/sqm"},
    {"lb/ft²", "kg/m²", pound / (foot * foot), "psf lbs/ft2 lb/sqft lbs/sqft", 0, true},
    {"kN/m²", "kg/m²", 1000 / 9.80665, "kpa"},
    {"°C", "°C"},
    {"°F", "°C", 5 / 9.0, "", 32, true},
    {"K", "K", 1, "c"},
    {"Δ°F", "K", 5 / 9.0, "f frise", 0, true},
    {"L/min", "L/min", 1, "lpm"},
    {"gal/min", "L/min", gallon, "gpm", 0, true},
    {"m³", "m³"},
    {"gal", "m³", gallon / 1000, "", 0, true},
    {"kN", "kg", 1000 / 9.80665},
    {"CFM", "CFM"},
    {"m³/h", "CFM", 1 / (foot * foot * foot * 60)},
}};

std::atomic<UnitSystem> chosenSystem = UnitSystem::Metric;
std::atomic<char> chosenMark = '.';

/// As it can be typed on any keyboard.
std::string spelling(std::string_view unit)
{
    std::string plain = lowerCased(unit);
    for (const auto& [sign, typed] : {std::pair("²", "2"), {"³", "3"}, {"°", ""}, {"^", ""}, {" ", ""}})
        for (std::size_t at = plain.find(sign); at != std::string::npos; at = plain.find(sign))
            plain.replace(at, std::string_view(sign).size(), typed);
    return plain;
}

/// Among those of one base, if that is given: "F" is a temperature in one field and a difference in another.
const UnitOfMeasure* unitNamed(std::string_view name, std::string_view base = {})
{
    const auto* exact = std::ranges::find(units, name, &UnitOfMeasure::symbol);
    if (exact != units.end() && (base.empty() || exact->base == base))
        return exact;
    const std::string plain = spelling(name);
    for (const UnitOfMeasure& unit : units)
        if (!plain.empty() && (base.empty() || unit.base == base) &&
            (spelling(unit.symbol) == plain ||
             (' ' + std::string(unit.aliases) + ' ').find(' ' + plain + ' ') != std::string::npos))
            return &unit;
    return nullptr;
}

} // namespace

void setUnitSystem(UnitSystem system)
{
    chosenSystem = system;
}

UnitSystem unitSystem()
{
    return PlainWording::isOn() ? UnitSystem::Metric : chosenSystem.load();
}

void setDecimalMark(char mark)
{
    chosenMark = mark;
}

char decimalMark()
{
    return PlainWording::isOn() ? '.' : chosenMark.load();
}

std::string_view shownUnit(std::string_view unit)
{
    if (unitSystem() == UnitSystem::Us)
        for (const UnitOfMeasure& candidate : units)
            if (candidate.isUs && candidate.base == unit)
                return candidate.symbol;
    return unit;
}

double inShownUnit(double amount, std::string_view unit)
{
    return convertAmount(amount, unit, shownUnit(unit)).value_or(amount);
}

std::optional<double> convertAmount(double amount, std::string_view from, std::string_view to)
{
    if (from == to || spelling(from) == spelling(to))
        return amount;
    const UnitOfMeasure* target = unitNamed(to);
    const UnitOfMeasure* source = target ? unitNamed(from, target->base) : nullptr;
    if (!source)
        return std::nullopt;
    return ((amount - source->zero) * source->size / target->size) + target->zero;
}

std::string otherUnits(std::string_view unit)
{
    const UnitOfMeasure* own = unitNamed(unit);
    std::string list;
    for (const UnitOfMeasure& other : units)
        if (own && other.base == own->base && &other != own)
            list.append(list.empty() ? "" : ", ").append(other.symbol);
    return list;
}

} // namespace spinewright
