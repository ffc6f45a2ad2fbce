#pragma once

#include "core/base/geometry.h"
#include "core/base/money.h"
#include "core/model/keys.h"

namespace spinewright {

// The floor is seen from above and measured in metres from its top left corner. North is up.

enum class MediaPolicy { Auto, Optical };
constexpr auto namesOf(MediaPolicy)
{
    return nameList("auto", "optical");
}

/// Where a cabinet's front looks, in clockwise order.
enum class Facing { North, East, South, West };
constexpr auto namesOf(Facing)
{
    return nameList("north", "east", "south", "west");
}

/// Whether cabinets that face this way stand side by side from west to east.
constexpr bool runsAcross(Facing facing)
{
    return facing == Facing::North || facing == Facing::South;
}

/// Where the user has put a rack or a CDU.
struct RackSpot {
    RackKey rack;
    Point corner; ///< Of its outline, nearest the origin.
    Facing facing = Facing::North;
    bool withRow = false; ///< Its whole row was moved, so racks that join the row later follow it.
    UnknownKeys unknown;
    bool operator==(const RackSpot&) const = default;
};

/// Where the user has put a device.
struct DevicePin {
    ItemId group{};
    DeviceAddress device;
    RackKey rack;
    int u = 1;             ///< 0 for any slot of the rack.
    bool isListed = false; ///< A list of what is built puts it there, so it has no slot in the automatic layout.
    UnknownKeys unknown;
    bool operator==(const DevicePin&) const = default;
};

/// What the site calls a rack or a CDU.
struct RackName {
    RackKey rack;
    std::string name;
    UnknownKeys unknown;
    bool operator==(const RackName&) const = default;
};

/// Floor that no cabinet may stand on: a column, a door, a ramp.
struct KeepOut {
    ItemId id{};
    std::string name;
    Box area;
    UnknownKeys unknown;
    bool operator==(const KeepOut&) const = default;
};

/// How racks are fitted out, laid out and run. The defaults are assumptions; docs/hall.md gives the reasoning.
struct Hall {
    std::string rack = "generic-rack-48u";
    std::string pdu = "generic-pdu";
    int pdusPerRack = 3; ///< Where no feeds are stated.
    Kilograms cablingPerCage{0.25};
    std::optional<int> racksPerRow;
    Metres coldAisle{1.2};
    Metres hotAisle{1.2};
    Metres trayAboveRack{0.3};
    Metres slack{0.5};
    MediaPolicy media = MediaPolicy::Auto;
    std::optional<AirDirection> switchAir; ///< Absent for the one that all the switches come in.
    Metres tile{0.6};
    Metres crossTrayPitch{3.6};

    bool hasCdus = true;          ///< False where the building supplies the racks' coolant.
    std::string cdu;              ///< Empty for the one that suits the load.
    std::optional<int> cduCount;  ///< Absent for N+1.
    std::string rearDoor;         ///< Empty for none.
    bool doorsOnAllRacks = false; ///< Otherwise only racks of nodes have one.
    double coolantRise = 10;      ///< In kelvin.
    Kilograms coolantPerKilowatt{0.3};

    double typicalShare = 1; ///< Of its design power, for a part that has no typical figure.
    std::optional<double> pue;
    std::optional<Money> tariff; ///< For a kilowatt-hour.
    std::string currency;        ///< Of the tariff.
    std::optional<double> wue;   ///< Litres for each kilowatt-hour of IT energy.

    UnknownKeys unknown;
    bool operator==(const Hall&) const = default;
};

} // namespace spinewright
