#include "core/plan/racks/rack_filler.h"

#include "core/model/structure.h"
#include "core/plan/racks/circuits.h"
#include "core/plan/racks/hall_shares.h"
#include "core/plan/racks/measure.h"
#include "core/plan/racks/rack_slots.h"

namespace spinewright {
namespace {

/// The most that modules could add to a device: the hungriest that fits, in every cage.
Watts moduleAllowance(const Design& design, const Part& part)
{
    Watts total;
    if (part.powerIncludesOptics)
        return total;
    for (const PortBank& bank : part.ports) {
        Watts most;
        for (const SharedPart& candidate : design.parts.all()) {
            const auto fits = [&](const std::optional<Plug>& plug) {
                return plug && plug->form == bank.form &&
                       std::ranges::find(bank.modes, plug->ports, &PortMode::ports) != bank.modes.end();
            };
            if (candidate->media && (fits(candidate->media->plug) || fits(candidate->media->legPlug)))
                most = std::max(most, candidate->designPower.value_or(Watts()));
        }
        total += most * bank.cages;
    }
    return total;
}

/// A connection within one unit that holds nodes stays in that unit's hall.
bool mayBeTrunked(const Design& design, const Connection& connection)
{
    if (connection.trunked || design.halls.size() < 2)
        return connection.trunked;
    const ItemId unit = itemOf<Group>(design, connection.lower).unit;
    return unit != itemOf<Group>(design, connection.upper).unit ||
           std::ranges::any_of(design.hallChoices, [&](const HallChoice& choice) {
               return !choice.isWholeUnit && choice.rack.unit == unit;
           });
}

/// The ports of one device that trunks could start from: all those of each bank that a trunked connection uses.
int patchAllowance(const Design& design, const Group& group)
{
    const Part& part = design.partOf(group);
    std::map<const PortBank*, int> ports;
    for (const Connection& connection : design.connections) {
        if (!mayBeTrunked(design, connection) || (connection.lower != group.id && connection.upper != group.id))
            continue;
        const Fabric& fabric = itemOf<Fabric>(design, connection.fabric);
        const PortBank* bank = isSwitch(group.role) ? switchBank(part, false) : bankJoining(part, fabric.role);
        if (!bank || bank->form == CageForm::Rj45)
            continue;
        const int twinCages = bank->form == CageForm::Osfp ? 2 * bank->cages : 0;
        ports[bank] = isSwitch(group.role) ? std::max(nicCount(*bank), twinCages) : nicCount(*bank) * fabric.planes;
    }
    int total = 0;
    for (const auto& [bank, count] : ports)
        total += count;
    // Few links join any two racks of different halls, and a trunk's spare legs take ports too.
    return design.halls.size() > 1 && isSwitch(group.role) ? 2 * total : total;
}

/// The power and the weight of the management switches in one rack of a rack-scale system.
std::pair<Watts, Kilograms> ownSwitchesOf(const Design& design, const Group& nodes)
{
    for (const Connection& connection : design.connections) {
        if (connection.lower != nodes.id || !joinsOwnSwitches(design, connection))
            continue;
        const Part& part = design.partOf(itemOf<Group>(design, connection.upper));
        return {part.designPower.value_or(Watts()) * connection.switchesPerRack,
                part.weight.value_or(Kilograms()) * connection.switchesPerRack};
    }
    return {};
}

} // namespace

RackUse useFor(Role role)
{
    if (role == Role::Node)
        return RackUse::Compute;
    return isSwitch(role) ? RackUse::Network : RackUse::Storage;
}

std::vector<const Connection*> topOfRackConnections(const Design& design, const Group& group)
{
    std::vector<const Connection*> found;
    for (const Connection& connection : design.connections)
        if (connection.lower == group.id && isHost(group.role) &&
            (connection.pattern == Pattern::TopOfRack || connection.inHostRacks))
            found.push_back(&connection);
    return found;
}

RackFiller::RackFiller(Plan& plan, const RowHints& hints)
    : m_plan(plan), m_design(plan.design), m_hints(hints), m_panel(accessoryOf(plan.design, Accessory::Kind::Panel))
{
    plan.leeways.assign(m_design.limits.size(), {});
    for (const Group& group : m_design.groups)
        m_allowances.push_back({moduleAllowance(m_design, m_design.partOf(group)), patchAllowance(m_design, group)});
}

int RackFiller::open(int opener, int scope, RackUse use, std::optional<int> number)
{
    const Device first = m_plan.devices[opener];
    const Part& part = first.part->rackScale ? *first.part : m_design.part(m_design.hall.rack);
    std::vector<int>& siblings = m_racks[{scope, use}];
    Rack rack{.part = &part, .cabinet = part.cabinet.value_or(Cabinet{}), .use = use, .scope = scope};
    rack.number = number.value_or(siblings.empty() ? 1 : m_plan.racks[siblings.back()].number + 1);
    rack.hall = hallFor(m_plan, rack);
    const auto hint = m_hints.find({scope, use, rack.number});
    rack.limits = limitsOn(m_plan, rack, hint == m_hints.end() ? std::vector<int>() : hint->second);

    const int id = countOf(m_plan.racks);
    siblings.insert(
        std::ranges::upper_bound(siblings, rack.number, {}, [&](int other) { return m_plan.racks[other].number; }), id);
    m_plan.racks.edit().push_back(std::move(rack));
    addFittings(id, first);
    return id;
}

void RackFiller::addFittings(int rack, const Device& opener)
{
    Device fitting{.part = opener.part, .group = opener.group};
    const auto add = [&](int count, const std::string& stem) {
        for (int number = 1; number <= count; ++number) {
            ++fitting.fitting;
            fitting.name = stem + std::to_string(number);
            m_plan.devices.edit().push_back(fitting);
            mount(rack, countOf(m_plan.devices) - 1);
        }
    };
    const auto addParts = [&](const std::string& id, Role role, int count, const std::string& stem) {
        fitting.part = &m_design.part(id);
        fitting.role = role;
        fitting.heightU = fitting.part->heightU;
        fitting.power = fitting.part->designPower;
        fitting.weight = fitting.part->weight;
        add(count, stem);
    };

    const Hall& hall = m_design.hall;
    if (opener.part->rackScale) {
        auto [power, weight] = ownSwitchesOf(m_design, m_plan.groupOf(opener));
        for (const Fitting& kind : opener.part->rackScale->fittings) {
            // The system's figures cover its management switches, so those come out of the fittings' assumed shares.
            const Watts lessPower = std::min(power, kind.power * kind.count);
            const Kilograms lessWeight = std::min(weight, kind.weight * kind.count);
            std::tie(power, weight) = std::pair(power - lessPower, weight - lessWeight);
            fitting.role = kind.role;
            fitting.heightU = kind.heightU;
            fitting.power = kind.power - (lessPower / kind.count);
            fitting.weight = kind.weight - (lessWeight / kind.count);
            add(kind.count, kind.name);
        }
    } else {
        // Packing keeps room for as many as it could need. finish() leaves those that it does.
        const std::optional<CircuitOffer> offer = circuitsOffered(m_plan, m_plan.racks[rack]);
        addParts(hall.pdu, Role::Power,
                 offer ? offer->feeds.count * (offer->isLimit ? offer->feeds.circuits : 2) : hall.pdusPerRack, "pdu");
    }
    if (!hall.rearDoor.empty() && (hall.doorsOnAllRacks || m_plan.racks[rack].use == RackUse::Compute)) {
        addParts(hall.rearDoor, Role::Cooling, 1, "door");
        m_plan.racks[rack].doorDepth = fitting.part->depth.value_or(Metres());
    }
}

void RackFiller::addLoad(RackLoad& load, const Device& device) const
{
    const Hall& hall = m_design.hall;
    if (device.fitting > 0) {
        load.add(device, Kilograms());
        return;
    }
    load.add(device, hall.cablingPerCage * device.part->cageCount(), hall.coolantPerKilowatt);
    load.patchedPorts += m_allowances[device.group].patchedPorts;
    if (device.power)
        load.addAirHeat(m_allowances[device.group].modules);
}

void RackFiller::mount(int rack, int device)
{
    m_plan.devices[device].rack = rack;
    m_plan.racks[rack].devices.push_back(device);
    addLoad(m_plan.racks[rack].load, m_plan.devices[device]);
}

void RackFiller::unmount(int device)
{
    Rack& rack = m_plan.racks[std::exchange(m_plan.devices[device].rack, noIndex)];
    std::erase(rack.devices, device);
    rack.load = {};
    for (const int id : rack.devices)
        addLoad(rack.load, m_plan.devices[id]);
}

std::optional<RackStop> RackFiller::passedBy(const RackLoad& load, const Rack& rack) const
{
    Rack trial{.part = rack.part, .cabinet = rack.cabinet, .load = load};
    if (m_panel && load.patchedPorts > 0) {
        const int panels = divideRoundingUp(load.patchedPorts, m_panel->accessory->ports.value_or(1));
        trial.load.usedU += panels * m_panel->heightU;
        trial.load.contents.add(m_panel->weight.value_or(Kilograms()) * panels);
    }
    for (const int index : rack.limits) {
        const Limit& limit = m_design.limits[index];
        if (!infoOf(limit.kind).packs())
            continue;
        const double amount = measure(limit.kind, trial, m_design.hall).amount;
        LimitLeeway& leeway = m_plan.leeways[index];
        if (exceeds(amount, limit.allowed())) {
            leeway.leastRefused = std::min(leeway.leastRefused, amount);
            return RackStop{RackStop::FacilityLimit, index};
        }
        leeway.mostAllowed = std::max(leeway.mostAllowed, amount);
    }
    if (trial.load.usedU > rack.cabinet.heightU)
        return RackStop{RackStop::Height};
    if (rack.cabinet.staticLoad && exceeds(trial.load.contents.known.value, rack.cabinet.staticLoad->value))
        return RackStop{RackStop::StaticRating};
    return std::nullopt;
}

int RackFiller::countOfPart(const Rack& rack, const Part* part) const
{
    return static_cast<int>(std::ranges::count_if(
        rack.devices, [&](int id) { return m_plan.devices[id].part == part && m_plan.devices[id].fitting == 0; }));
}

std::optional<RackStop> RackFiller::stopFor(const Rack& rack, const Device& device) const
{
    const int already = countOfPart(rack, device.part);
    const auto stopAt = [already](std::optional<int> most, RackStop::Cause cause) {
        return most && already >= *most ? std::optional(RackStop{cause}) : std::nullopt;
    };
    if (device.part->rackScale)
        return stopAt(device.part->nodesPerItem(), RackStop::RackScaleSystem);
    if (const std::optional<int> pinned = m_plan.groupOf(device).perRack)
        return stopAt(pinned, RackStop::Pinned);
    RackLoad load = rack.load;
    addLoad(load, device);
    const std::optional<RackStop> passed = passedBy(load, rack);
    return passed ? passed : stopAt(device.part->maxPerRack, RackStop::VendorMaximum);
}

std::optional<RackStop> RackFiller::overload(const Rack& rack) const
{
    if (const std::optional<RackStop> passed = passedBy(rack.load, rack))
        return passed;
    for (const int id : rack.devices)
        if (const Part* part = m_plan.devices[id].part; part->maxPerRack && countOfPart(rack, part) > *part->maxPerRack)
            return RackStop{RackStop::VendorMaximum};
    return std::nullopt;
}

int RackFiller::roomFor(const Rack& rack, const Device& device) const
{
    constexpr int enough = 100;
    RackLoad load = rack.load;
    int count = 0;
    for (; count < device.part->maxPerRack.value_or(enough); ++count) {
        addLoad(load, device);
        if (passedBy(load, rack))
            break;
    }
    return count;
}

/// A rack has one for each circuit. Fittings are numbered in the order in which the rack holds them.
bool RackFiller::fitPdus()
{
    bool hasDropped = false;
    for (Rack& rack : m_plan.racks) {
        rack.supply = supplyNeeded(m_plan, rack);
        const auto isPdu = [&](int id) { return m_plan.devices[id].role == Role::Power; };
        const int wanted = rack.supply.feeds * rack.supply.circuits;
        const int held = static_cast<int>(std::ranges::count_if(rack.devices, isPdu));
        if (rack.part->rackScale || wanted == 0 || wanted == held)
            continue;
        const auto end = std::ranges::find_if(rack.devices, isPdu) + held;
        if (wanted < held) {
            rack.devices.erase(end - (held - wanted), end);
            hasDropped = true;
        } else {
            Device pdu = m_plan.devices[*(end - 1)];
            pdu.u = pdu.heightU > 0 ? noSlot : 1;
            const auto added = rack.devices.insert(end, wanted - held, 0);
            for (int more = 0; more < wanted - held; ++more) {
                pdu.name = "pdu" + std::to_string(held + more + 1);
                added[more] = countOf(m_plan.devices);
                m_plan.devices.edit().push_back(pdu);
            }
            slotWaitingDevices(m_plan, rack);
        }
        int number = 0;
        for (const int id : rack.devices)
            if (m_plan.devices[id].fitting > 0)
                m_plan.devices[id].fitting = ++number;
    }
    return hasDropped;
}

void RackFiller::dropWhatIsUnused(bool hasLooseFittings)
{
    const auto isEmpty = [&](const Rack& rack) {
        return std::ranges::all_of(rack.devices, [&](int id) { return m_plan.devices[id].fitting > 0; });
    };
    if (!hasLooseFittings && std::ranges::none_of(m_plan.racks, isEmpty))
        return;
    // Fittings follow all the groups' devices, so only their ids change.
    const int firstFitting = m_plan.equipmentCount();
    std::erase_if(m_plan.racks.edit(), isEmpty);
    std::vector<Device> fittings;
    for (int rack = 0; rack < countOf(m_plan.racks); ++rack) {
        for (int& id : m_plan.racks[rack].devices) {
            m_plan.devices[id].rack = rack;
            if (id >= firstFitting)
                fittings.push_back(m_plan.devices[std::exchange(id, firstFitting + countOf(fittings))]);
        }
    }
    m_plan.devices.edit().resize(firstFitting);
    m_plan.devices.edit().insert(m_plan.devices.end(), fittings.begin(), fittings.end());
}

void RackFiller::finish()
{
    dropWhatIsUnused(fitPdus());
    for (Rack& rack : m_plan.racks) {
        std::ranges::stable_sort(rack.devices, {}, [&](int id) {
            const Device& device = m_plan.devices[id];
            return std::pair(device.fitting > 0, useFor(device.role) != rack.use && device.fitting == 0);
        });
        const Device& first = m_plan.devices[rack.devices.front()];
        std::map<int, int> perGroup;
        for (const int id : rack.devices) {
            Device& device = m_plan.devices[id];
            if (device.fitting == 0)
                ++perGroup[device.group];
            else
                std::tie(device.group, device.scope, device.index) = std::tuple(first.group, first.scope, first.index);
        }
        for (const auto& [group, count] : perGroup) {
            ++m_plan.groups[group].racks;
            m_plan.groups[group].mostInRack = std::max(m_plan.groups[group].mostInRack, count);
        }
    }
}

} // namespace spinewright
