#pragma once

#include "core/base/geometry.h"
#include "core/model/keys.h"
#include "core/model/limit_kind.h"

namespace spinewright {

enum class Distribution { Whips, Busway };
constexpr auto namesOf(Distribution)
{
    return nameList("whips", "busway");
}

/// The independent sources that reach a rack. A circuit's amperes are its limit's value.
struct Feeds {
    int count = 3;
    int circuits = 1; ///< From each feed to each rack.
    int phases = 3;
    double volts = 415; ///< Line to line, for three phases.
    double powerFactor = 0.95;
    double derating = 0.8;
    bool redundant = true; ///< Racks must survive the loss of any one feed.
    Distribution distribution = Distribution::Whips;
    double buswayAmperes = 800; ///< Of each feed's run along a row.
    UnknownKeys unknown;

    bool mustSurviveLoss() const { return redundant && count > 1; }
    /// The feeds whose power may be counted on: redundant ones do not add.
    int carrying() const { return mustSurviveLoss() ? count - 1 : count; }
    /// What a conductor of this rating carries, before derating.
    Watts rating(double amperes) const;
    bool operator==(const Feeds&) const = default;
};

/// Something that the facility offers or forbids. It holds for a rack, a row, each copy of a unit, a hall or all halls.
struct Limit {
    ItemId id{};
    ItemId unit{};
    LimitKind kind = LimitKind::RackPower;
    double value = 0; ///< In the kind's own unit, as the user entered it.
    Point position;
    std::optional<int> row; ///< From 1.
    std::optional<RackKey> rack;
    std::optional<Feeds> feeds;  ///< For LimitKind::Feeds.
    std::optional<Metres> depth; ///< For LimitKind::HallSize, whose value is the length along the rows.
    ItemId hall{};               ///< None for all of them: a sum is then over the site.
    UnknownKeys unknown;

    bool holdsIn(ItemId dataHall) const { return hall == ItemId::None || hall == dataHall; }
    /// What a load is compared with: the value, or for feeds the kilowatts that a rack may draw from them.
    double allowed() const;
    /// For feeds: what one circuit may carry for hours.
    Watts circuitPower() const;
    /// What a row may draw under this limit, if it bears on rows.
    std::optional<Watts> rowPower() const;
    bool operator==(const Limit&) const = default;
};

/// "Power per rack ≤ 40 kW", "3 feeds of 60 A at 415 V".
std::string titleOf(const Limit& limit);

} // namespace spinewright
