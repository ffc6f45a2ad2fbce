#include "core/plan/plan.h"

#include "core/base/strings.h"
#include "core/model/structure.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace spinewright {

void RackLoad::add(const Device& device, Kilograms itsCabling, Kilograms coolantPerKilowatt)
{
    if (device.part->sharesUnits()) {
        run = std::exchange(lastPart, device.part) == device.part ? run + 1 : 1;
        usedU += unitsOfStack(*device.part, run) - unitsOfStack(*device.part, run - 1);
    } else {
        usedU += device.heightU;
        lastPart = nullptr;
    }
    power.add(device.power);
    power.incomplete = power.incomplete || device.modulePower.incomplete;
    liquid += device.toLiquid();
    if (device.part->is(Accessory::Kind::RearDoor))
        doorCapacity = device.part->accessory->heat.value_or(Watts());
    addAirHeat({});

    // A rack-scale system's weight is taken as filled.
    const Kilograms itsCoolant = coolantPerKilowatt * (device.part->rackScale ? 0 : kilowatts(device.toLiquid()));
    contents.add(device.weight);
    contents.add(itsCabling + itsCoolant);
    cabling += itsCabling;
    coolant += itsCoolant;
}

void RackLoad::addAirHeat(Watts heat)
{
    power.add(heat);
    const Watts taken = std::min(doorCapacity - doorHeat, power.known - liquid);
    doorHeat += taken;
    liquid += taken;
}

Box Rack::outline() const
{
    const double depth = (cabinet.depth + doorDepth).value;
    return runsAcross(facing) ? Box{x.value, y.value, cabinet.width.value, depth}
                              : Box{x.value, y.value, depth, cabinet.width.value};
}

Plan Plan::lent() const
{
    Plan copy{.design = design,
              .scopes = scopes,
              .groups = groups,
              .wirings = wirings,
              .renamed = renamed,
              .cdus = cdus,
              .rows = rows,
              .trays = trays,
              .linkMedia = linkMedia,

              .idlePins = idlePins,
              .phase = phase,
              .failedCubes = failedCubes,
              .failedPower = failedPower,
              .hasFailures = hasFailures,
              .leeways = leeways,
              .laidOutRows = laidOutRows,
              .built = built,
              .lastCable = lastCable,
              .lastTrunk = lastTrunk,
              .recabled = recabled};
    copy.devices.borrow(devices);
    copy.trunks.borrow(trunks);
    copy.cords.borrow(cords);
    copy.nextInSet.borrow(nextInSet);
    copy.racks.borrow(racks);
    copy.links.borrow(links);
    copy.media.borrow(media);
    copy.laidOut.borrow(laidOut);
    copy.devicePhases.borrow(devicePhases);
    return copy;
}

RackKey Plan::keyOf(const Rack& rack) const
{
    return {unitOf(rack.scope), pathTo(rack.scope), rack.use, rack.number};
}

std::vector<int> Plan::cabinetsWith(const std::vector<RackKey>& keys) const
{
    std::multimap<std::tuple<int, RackUse, int>, std::size_t> wanted;
    for (std::size_t i = 0; i < keys.size(); ++i)
        wanted.emplace(std::tuple(scopeAt(keys[i].unit, keys[i].path), keys[i].use, keys[i].number), i);
    std::vector<int> found(keys.size(), noIndex);
    for (int id = 0; id < cabinetCount() && !keys.empty(); ++id) {
        const Rack& rack = cabinet(id);
        for (auto [match, end] = wanted.equal_range({rack.scope, rack.use, rack.number}); match != end; ++match)
            found[match->second] = id;
    }
    return found;
}

int Plan::topOf(const Rack& rack) const
{
    int top = 0;
    for (const int id : rack.devices)
        top = std::max(top, devices[id].u + devices[id].heightU - 1);
    return top;
}

Total<Kilograms> Rack::weight() const
{
    Total<Kilograms> total = load.contents;
    total.add(part->emptyWeight());
    return total;
}

ItemId Plan::unitOf(int scope) const
{
    return scope == 0 ? ItemId::None : design.units[scopes[scope].unit].id;
}

std::vector<int> Plan::scopesOf(ItemId unit) const
{
    std::vector<int> found;
    for (int scope = 0; scope < countOf(scopes); ++scope)
        if (unitOf(scope) == unit)
            found.push_back(scope);
    return found;
}

std::string Plan::scopeName(int scope) const
{
    return scope == 0 ? "" : design.units[scopes[scope].unit].prefix + std::to_string(scopes[scope].ordinal);
}

int Plan::outermost(int scope) const
{
    while (scopes[scope].parent > 0)
        scope = scopes[scope].parent;
    return scope;
}

std::string Plan::placeName(int scope) const
{
    if (scope > 0)
        return scopeName(scope);
    return design.halls.size() > 1 ? "site" : "hall";
}

DeviceRange Plan::devicesOf(ItemId group, int scope) const
{
    const DeviceRange all = groups[indexOf<Group>(design, group)].devices;
    const auto firstFrom = [&](int wanted) {
        const auto found = std::ranges::lower_bound(devices.begin() + all.begin, devices.begin() + all.end, wanted, {},
                                                    &Device::scope);
        return static_cast<int>(found - devices.begin());
    };
    return {firstFrom(scope), firstFrom(scopes[scope].end)};
}

DeviceKey Plan::keyOf(int device) const
{
    const Device& found = devices[device];
    return {groupOf(found).id, {pathTo(found.scope), found.index + 1}, found.fitting};
}

std::vector<UnitCopy> Plan::pathTo(int scope) const
{
    std::vector<UnitCopy> path;
    for (; scope != 0; scope = scopes[scope].parent)
        if (scopes[scope].copy > 1)
            path.insert(path.begin(), {unitOf(scope), scopes[scope].copy});
    return path;
}

int Plan::scopeAt(ItemId unit, const std::vector<UnitCopy>& path) const
{
    if (unit != ItemId::None && !findItem<Unit>(design, unit))
        return noIndex;
    const std::vector<ItemId> units = unitChain(design, unit);
    if (!std::ranges::all_of(path, [&](const UnitCopy& step) { return contains(units, step.unit); }))
        return noIndex;
    int scope = 0;
    for (int level = countOf(units) - 1; level >= 0; --level) {
        const auto step = std::ranges::find(path, units[level], &UnitCopy::unit);
        const int copy = step == path.end() ? 1 : step->copy;
        const int end = scopes[scope].end;
        ++scope;
        while (scope < end && (unitOf(scope) != units[level] || scopes[scope].copy != copy))
            scope = scopes[scope].end;
        if (scope == end)
            return noIndex;
    }
    return scope;
}

int Plan::deviceAt(ItemId group, const DeviceAddress& address) const
{
    const int scope = scopeAt(itemOf<Group>(design, group).unit, address.path);
    if (scope == noIndex)
        return noIndex;
    const DeviceRange range = devicesOf(group, scope);
    // A phase can leave gaps among the indices.
    const auto end = devices.begin() + range.end;
    const auto found = std::ranges::lower_bound(devices.begin() + range.begin, end, address.index, {},
                                                [](const Device& device) { return device.index + 1; });
    return found != end && found->index + 1 == address.index ? static_cast<int>(found - devices.begin()) : noIndex;
}

int Plan::numberOf(const LinkMedia& bought)
{
    const auto number = static_cast<int>(std::ranges::find(linkMedia, bought) - linkMedia.begin());
    if (number == countOf(linkMedia))
        linkMedia.push_back(bought);
    return number;
}

void Plan::addCords(Link& link, const Cords& lengths)
{
    link.cords = countOf(cords);
    cords.edit().push_back(lengths);
}

int Plan::deviceNamed(std::string_view name) const
{
    const auto found = std::ranges::find(devices, name, &Device::name);
    return found == devices.end() ? noIndex : static_cast<int>(found - devices.begin());
}

int Plan::deviceWith(const DeviceKey& key) const
{
    return key.fitting == 0 && findItem<Group>(design, key.group) ? deviceAt(key.group, key.address) : noIndex;
}

std::vector<Link> Plan::linksAt(int device) const
{
    std::vector<Link> found;
    for (const Link& link : links) {
        if (link.lower.device != device && link.upper.device != device)
            continue;
        Link& copy = found.emplace_back(link);
        if (copy.upper.device == device)
            std::swap(copy.lower, copy.upper);
    }
    std::ranges::sort(found, {},
                      [](const Link& link) { return std::pair(link.lower.port.cage, link.lower.port.slot); });
    return found;
}

std::optional<Link> Plan::linkAt(const PortKey& port) const
{
    for (const Link& link : linksAt(deviceWith(port.device)))
        if (link.lower.port.cage == port.cage && link.lower.port.slot == port.lane)
            return link;
    return std::nullopt;
}

std::vector<std::string> Plan::deviceNames(const std::vector<int>& ids) const
{
    std::vector<std::string> names(ids.size());
    std::ranges::transform(ids, names.begin(), [&](int id) { return devices[id].name; });
    return names;
}

std::vector<std::string> Plan::rackNames(const std::vector<int>& ids) const
{
    std::vector<std::string> names(ids.size());
    std::ranges::transform(ids, names.begin(), [&](int id) { return cabinet(id).name; });
    return names;
}

std::string Plan::portName(const LinkEnd& end) const
{
    return spinewright::portName(*devices[end.device].part, end.port);
}

int Plan::planeOf(int device, int planes) const
{
    const Device& found = devices[device];
    return found.index / divideRoundingUp(groupOf(found).count, planes);
}

std::vector<int> cabinetsByName(const Plan& plan)
{
    std::vector<int> ids = indices(plan.cabinetCount());
    std::ranges::sort(ids, [&](int a, int b) { return naturalLess(plan.cabinet(a).name, plan.cabinet(b).name); });
    return ids;
}

int unitsOfStack(const Part& part, int count)
{
    return static_cast<int>(std::ceil(divideRoundingUp(count, part.isHalfWidth ? 2 : 1) * part.exactHeightU()));
}

std::string rowName(int row)
{
    return fmt::format("row {}", row + 1);
}

void sumRackLoads(Plan& plan)
{
    for (Rack& rack : plan.racks) {
        rack.load = {};
        for (const int id : rack.devices)
            rack.load.add(plan.devices[id], plan.design.hall.cablingPerCage * plan.devices[id].usedCages,
                          plan.design.hall.coolantPerKilowatt);
    }
}

} // namespace spinewright
