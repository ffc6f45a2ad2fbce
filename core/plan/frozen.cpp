#include "core/plan/frozen.h"

#include "core/base/cancellation.h"
#include "core/base/strings.h"
#include "core/model/structure.h"
#include "core/plan/cabling/cable_numbers.h"
#include "core/plan/cabling/routes.h"
#include "core/plan/stages.h"

namespace spinewright {

namespace {

std::string idOf(const Part* part)
{
    return part ? part->id : "";
}

std::optional<int> ifAny(int index)
{
    return index == noIndex ? std::nullopt : std::optional(index);
}

FrozenLink freeze(const Plan& plan, const Link& link, int number)
{
    stopIfCancelled();
    const LinkMedia media = link.media == noIndex ? LinkMedia() : plan.linkMedia[link.media];
    const Cords cords = link.trunk == noIndex ? Cords() : plan.cords[link.cords];
    const auto endOf = [](const LinkEnd& end, const Part* module, Metres cord) {
        return FrozenEnd{end.device, end.port.cage, end.port.slot, end.port.ways, idOf(module), cord};
    };
    return {plan.design.connections[link.connection].id,
            number,
            endOf(link.lower, media.lowerModule, cords[0]),
            endOf(link.upper, media.upperModule, cords[1]),
            link.gbps,
            link.route,
            link.length,
            idOf(media.cable),
            ifAny(link.trunk),
            ifAny(link.assembly),
            link.leg};
}

void restoreDevices(Plan& plan, const FrozenPlan& frozen)
{
    plan.devices.edit().resize(plan.equipmentCount());
    plan.devices.edit().resize(frozen.devices.size());
    for (std::size_t id = 0; id < frozen.devices.size(); ++id) {
        const FrozenDevice& kept = frozen.devices[id];
        Device& device = plan.devices[id];
        if (!kept.part.empty())
            device = {.part = &plan.design.part(kept.part),
                      .role = kept.role,
                      .heightU = kept.heightU,
                      .power = kept.power,
                      .weight = kept.weight};
        device.name = kept.name;
        device.u = kept.u;
        device.serial = kept.serial.value_or(
            kept.part.empty() ? static_cast<int>(id) - plan.groups[device.group].devices.begin : 0);
    }
}

Supply restoredSupply(const Design& design, const FrozenCabinet& kept)
{
    Supply supply{kept.paths.empty() ? noIndex : systemServing(design, kept.hall, kept.use == RackUse::Cooling),
                  kept.feeds, kept.circuits};
    if (supply.system != noIndex)
        std::ranges::transform(kept.paths, supply.paths.begin(), [&](int path) {
            return static_cast<std::uint8_t>(path % design.powerSystems[supply.system].paths());
        });
    return supply;
}

/// Why a rack was closed, and whether it was moved, are not frozen. They come from today's rack of that key.
void restoreCabinets(Plan& plan, const FrozenPlan& frozen)
{
    std::map<std::tuple<int, RackUse, int>, Rack> derived;
    for (int id = 0; id < plan.cabinetCount(); ++id)
        derived[{plan.cabinet(id).scope, plan.cabinet(id).use, plan.cabinet(id).number}] = plan.cabinet(id);
    plan.racks.edit().clear();
    plan.cdus.clear();
    for (const FrozenCabinet& kept : frozen.cabinets) {
        const Rack& today = derived[{kept.scope, kept.use, kept.number}];
        const Part& part = plan.design.part(kept.part);
        (kept.use == RackUse::Cooling ? plan.cdus : plan.racks.edit())
            .push_back({.name = kept.name,
                        .part = &part,
                        .cabinet = part.cabinet.value_or(Cabinet{}),
                        .use = kept.use,
                        .scope = kept.scope,
                        .devices = kept.devices,
                        .stop = today.stop,
                        .row = kept.row,
                        .x = Metres(kept.corner.x),
                        .y = Metres(kept.corner.y),
                        .facing = kept.facing,
                        .number = kept.number,
                        .doorDepth = kept.doorDepth,
                        .standsApart = today.standsApart,
                        .isMoved = today.isMoved,
                        .was = today.was,
                        .hall = kept.hall,
                        .supply = restoredSupply(plan.design, kept)});
        int fittings = 0;
        for (const int id : kept.devices) {
            const Device& first = plan.devices[kept.devices.front()];
            Device& device = plan.devices[id];
            device.rack = countOf(plan.racks) - 1;
            if (!frozen.devices[id].part.empty())
                std::tie(device.group, device.scope, device.index, device.fitting) =
                    std::tuple(first.group, first.scope, first.index, ++fittings);
        }
    }
    gatherRows(plan);
}

void restoreLinks(Plan& plan, const FrozenPlan& frozen)
{
    const Design& design = plan.design;
    const auto partWith = [&](const std::string& id) { return id.empty() ? nullptr : &design.part(id); };
    const auto endOf = [](const FrozenEnd& end) { return LinkEnd{end.device, portOf(end)}; };
    for (const FrozenTrunk& kept : frozen.trunks)
        plan.trunks.edit().push_back({partWith(kept.part),
                                      indexOf<Fabric>(design, kept.fabric),
                                      {kept.racks[0], kept.racks[1]},
                                      kept.route,
                                      kept.length,
                                      0,
                                      {kept.firstPorts[0], kept.firstPorts[1]},
                                      kept.number});

    plan.links.edit().clear();
    for (const FrozenLink& kept : frozen.links) {
        stopIfCancelled();
        const int connection = indexOf<Connection>(design, kept.connection);
        Link& link = plan.links.edit().emplace_back(
            Link{.connection = connection,
                 .fabric = indexOf<Fabric>(design, design.connections[connection].fabric),
                 .lower = endOf(kept.lower),
                 .upper = endOf(kept.upper),
                 .gbps = kept.gbps,
                 .route = kept.route,
                 .length = kept.length,
                 .trunk = kept.trunk.value_or(noIndex),
                 .leg = kept.leg,
                 .assembly = kept.assembly.value_or(noIndex),
                 .number = kept.number});
        if (kept.trunk) {
            ++plan.trunks[*kept.trunk].legs;
            plan.addCords(link, {kept.lower.cord, kept.upper.cord});
        }
        if (kept.cable.empty())
            continue;
        const LinkMedia media{partWith(kept.cable), partWith(kept.lower.module), partWith(kept.upper.module)};
        link.medium = media.cable->media->medium;
        link.media = plan.numberOf(media);
    }
    layTrays(plan);
}

} // namespace

FrozenPlan freeze(const Plan& plan)
{
    FrozenPlan frozen;
    for (int id = 0; id < plan.cabinetCount(); ++id) {
        const Rack& rack = plan.cabinet(id);
        frozen.cabinets.push_back(
            {rack.name,
             rack.part->id,
             rack.use,
             rack.scope,
             rack.number,
             rack.row,
             {rack.x.value, rack.y.value},
             rack.facing,
             rack.doorDepth,
             rack.devices,
             rack.hall,
             rack.supply.feeds,
             rack.supply.circuits,
             {rack.supply.paths.begin(),
              rack.supply.paths.begin() + (rack.supply.system == noIndex ? 0 : rack.supply.feeds)}});
    }
    for (const Device& device : plan.devices) {
        const bool isInPlace =
            device.fitting > 0 || device.serial == countOf(frozen.devices) - plan.groups[device.group].devices.begin;
        frozen.devices.push_back(device.fitting == 0 ? FrozenDevice{device.name, device.u}
                                                     : FrozenDevice{device.name, device.u, device.part->id, device.role,
                                                                    device.heightU, device.power, device.weight});
        frozen.devices.back().serial = isInPlace ? std::nullopt : std::optional(device.serial);
    }
    frozen.links.resize(plan.links.size());
    for (const auto& [link, number] : numberCables(plan))
        frozen.links[link] = freeze(plan, plan.links[link], number);
    for (const Trunk& trunk : plan.trunks)
        frozen.trunks.push_back({trunk.part->id,
                                 plan.design.fabrics[trunk.fabric].id,
                                 {trunk.racks[0], trunk.racks[1]},
                                 {trunk.firstPorts[0], trunk.firstPorts[1]},
                                 trunk.route,
                                 trunk.length,
                                 trunk.number});
    frozen.lastCable = plan.lastCable;
    frozen.lastTrunk = plan.lastTrunk;
    return frozen;
}

void restoreFrozen(Plan& plan)
{
    const FrozenPlan& frozen = **plan.design.frozen;
    restoreDevices(plan, frozen);
    restoreCabinets(plan, frozen);
    restoreLinks(plan, frozen);
    countRacksOfGroups(plan);
}

} // namespace spinewright
