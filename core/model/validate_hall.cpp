#include "core/model/validate_hall.h"

#include "core/base/indexing.h"
#include "core/language/tr_format.h"
#include "core/model/validate.h"

#include <cmath>

namespace spinewright {
namespace {

constexpr double extent = size_limits::floorMetres;

template <class Suits>
void checkPartChoice(Checker& check, const Design& design, std::string_view key, const std::string& id,
                     std::string_view what, Suits suits)
{
    const SharedPart* part = design.parts.find(id);
    if (!part)
        check.require(false, key, tr("the part \"{}\" is not among the design's parts", id));
    else if (!suits(**part))
        check.require(false, key, tr("{} is not {}", (*part)->name, what));
}

void checkSettings(Checker& check, const Design& design)
{
    const Hall& hall = design.hall;
    check.at("/hall");
    checkPartChoice(check, design, "rack", hall.rack, tr("a rack"),
                    [](const Part& part) { return part.category == Category::Rack; });
    checkPartChoice(check, design, "pdu", hall.pdu, "a PDU",
                    [](const Part& part) { return part.category == Category::Power && !part.accessory; });
    if (!hall.cdu.empty())
        checkPartChoice(check, design, "cdu", hall.cdu, "a CDU",
                        [](const Part& part) { return part.is(Accessory::Kind::Cdu); });
    if (!hall.rearDoor.empty())
        checkPartChoice(check, design, "rear_door", hall.rearDoor, tr("a rear door"),
                        [](const Part& part) { return part.is(Accessory::Kind::RearDoor); });
    check.range("pdus_per_rack", hall.pdusPerRack, 0, 12);
    check.range("cabling_kg_per_cage", hall.cablingPerCage, 0, 20);
    check.range("racks_per_row", hall.racksPerRow, 1, 1000);
    check.range("cold_aisle_m", hall.coldAisle, 0.3, 20);
    check.range("hot_aisle_m", hall.hotAisle, 0.3, 20);
    check.range("tray_above_rack_m", hall.trayAboveRack, 0, 20);
    check.range("slack_m", hall.slack, 0, 50);
    check.range("tile_m", hall.tile, 0.2, 2);
    check.range("cross_tray_pitch_m", hall.crossTrayPitch, 0.3, 200);
    check.range("cdu_count", hall.cduCount, 1, 10'000);
    check.range("coolant_rise_k", hall.coolantRise, 1, 40);
    check.range("coolant_kg_per_kw", hall.coolantPerKilowatt, 0, 10);
    check.range("typical_share", hall.typicalShare, 0.01, 1);
    check.range("pue", hall.pue, 1, 5);
    check.range("wue_l_per_kwh", hall.wue, 0, 50);
    check.require(hall.tariff <= Money{10'000 * Money::perUnit}, "tariff_per_kwh", tr("a tariff is at most 10,000"));
}

void checkFeeds(Checker& check, const Feeds& feeds)
{
    check.range("feeds/count", feeds.count, 1, 8);
    check.range("feeds/circuits", feeds.circuits, 1, 8);
    check.require(feeds.phases == 1 || feeds.phases == 3, "feeds/phases", tr("a feed has 1 or 3 phases"));
    check.range("feeds/volts", feeds.volts, 12, 1500);
    check.range("feeds/power_factor", feeds.powerFactor, 0.5, 1);
    check.range("feeds/derating", feeds.derating, 0.1, 1);
    check.range("feeds/busway_a", feeds.buswayAmperes, 1, 10'000);
}

} // namespace

void checkHall(Checker& check, const Design& design)
{
    checkSettings(check, design);
    for (int i = 0; i < countOf(design.pins); ++i) {
        const DevicePin& pin = design.pins[i];
        check.at("/pins", i);
        check.require(findItem<Group>(design, pin.group), "group", tr("there is no group with this id"));
        check.require(pin.rack.use != RackUse::Cooling, "rack/use", tr("a CDU holds no devices"));
        check.range("rack/number", pin.rack.number, 1, size_limits::devices);
        check.range("u", pin.u, pin.isListed ? 0 : 1, 100);
    }
    for (int i = 0; i < countOf(design.rackNames); ++i) {
        constexpr std::size_t longest = 100;
        const std::string& name = design.rackNames[i].name;
        check.at("/rack_names", i);
        check.require(!name.empty() && name.size() <= longest &&
                          std::ranges::none_of(name, [](unsigned char c) { return c < ' '; }),
                      "name", tr("a rack's name has 1 to 100 characters, on one line"));
    }
    for (int i = 0; i < countOf(design.spots); ++i) {
        check.at("/spots", i);
        check.range("x_m", design.spots[i].corner.x, -extent, extent);
        check.range("y_m", design.spots[i].corner.y, -extent, extent);
    }
}

ValueRange rangeOf(LimitKind kind)
{
    switch (kind) {
    case LimitKind::HallLiquid:
        return {0, size_limits::limitValue};
    case LimitKind::Feeds:
        return {1, 10'000};
    case LimitKind::AirTemperature:
    case LimitKind::CoolantTemperature:
        return {-20, 80};
    case LimitKind::HallSize:
        return {1, extent};
    case LimitKind::MaxHeight:
        return {1, 100};
    default:
        return {0.1, size_limits::limitValue};
    }
}

void checkLimitFields(Checker& check, const Limit& limit)
{
    const bool isSize = limit.kind == LimitKind::HallSize;
    check.range("value", limit.value, rangeOf(limit.kind).least, rangeOf(limit.kind).most);
    check.require(limit.kind != LimitKind::MaxHeight || limit.value == std::floor(limit.value), "value",
                  tr("a rack's height is a whole number of units"));
    check.range("row", limit.row, 1, size_limits::rows);
    check.require(!limit.row || !limit.rack, "row", tr("a limit is on a row or on a rack, not on both"));
    check.require(!isSize || (!limit.row && !limit.rack), "kind",
                  tr("a hall size limit cannot apply to a row or a rack"));
    check.require(isSize == limit.depth.has_value(), "depth_m",
                  tr("a hall's size has a depth, and no other limit does"));
    check.range("depth_m", limit.depth, 1, extent);
    check.require((limit.kind == LimitKind::Feeds) == limit.feeds.has_value(), "feeds",
                  tr("a \"feeds\" limit must describe its feeds, and no other limit may"));
    if (limit.feeds)
        checkFeeds(check, *limit.feeds);
}

void checkKeepOut(Checker& check, const KeepOut& keepOut)
{
    check.range("x_m", keepOut.area.x, -extent, extent);
    check.range("y_m", keepOut.area.y, -extent, extent);
    check.range("length_m", keepOut.area.width, 0.1, extent);
    check.range("depth_m", keepOut.area.height, 0.1, extent);
}

} // namespace spinewright
