#include "core/model/structure.h"

#include "core/base/indexing.h"
#include "core/base/strings.h"
#include "core/catalog/describe.h"
#include "core/catalog/ports.h"
#include "core/catalog/slice_shape.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/items.h"
#include "core/model/name_pattern.h"

#include <fmt/format.h>

#include <limits>

namespace spinewright {
namespace {

// Saturates, so that a design can be measured before it is known to be of a sane size.
constexpr long long countCeiling = std::numeric_limits<int>::max();

long long repeated(long long copies, int count, const std::optional<int>& total)
{
    return std::min<long long>({copies * count, total.value_or(countCeiling), countCeiling});
}

long long copiesIn(const Design& design, ItemId unit, ItemId scope)
{
    if (unit == scope)
        return 1;
    const Unit& frame = itemOf<Unit>(design, unit);
    return repeated(copiesIn(design, frame.unit, scope), frame.count, frame.total);
}

std::string defaultStem(const Design& design, const Group& group)
{
    if (group.role == Role::Node)
        return "gpu";
    if (design.partOf(group).isSubnetManager)
        return "fm";
    if (!isSwitch(group.role))
        return std::string(nameOf(group.role));
    const Fabric* fabric = fabricOf(design, group);
    constexpr auto prefixes = nameList("", "storage-", "fe-", "oob-");
    return fmt::format("{}{}", fabric ? prefixes.at(static_cast<std::size_t>(fabric->role)) : "", nameOf(group.role));
}

} // namespace

std::vector<ItemId> unitChain(const Design& design, ItemId unit)
{
    std::vector<ItemId> chain;
    for (; unit != ItemId::None; unit = itemOf<Unit>(design, unit).unit)
        chain.push_back(unit);
    return chain;
}

bool isWithin(const Design& design, ItemId unit, ItemId outer)
{
    return outer == ItemId::None || contains(unitChain(design, unit), outer);
}

ItemId commonUnit(const Design& design, ItemId a, ItemId b)
{
    for (const ItemId unit : unitChain(design, a))
        if (isWithin(design, b, unit))
            return unit;
    return ItemId::None;
}

long long copiesOf(const Design& design, ItemId unit)
{
    return copiesIn(design, unit, ItemId::None);
}

long long deviceCount(const Design& design, const Group& group)
{
    return deviceCountIn(design, group, ItemId::None);
}

int deviceCountIn(const Design& design, const Group& group, ItemId scope)
{
    return static_cast<int>(repeated(copiesIn(design, group.unit, scope), group.count, group.total));
}

const Fabric* fabricOf(const Design& design, const Group& switches)
{
    if (!isSwitch(switches.role))
        return nullptr;
    for (const Connection& connection : design.connections)
        if (connection.upper == switches.id || (connection.lower == switches.id && !connection.management))
            return findItem<Fabric>(design, connection.fabric);
    return nullptr;
}

const Fabric* fabricWithRole(const Design& design, FabricRole role)
{
    const auto found = std::ranges::find(design.fabrics, role, &Fabric::role);
    return found == design.fabrics.end() ? nullptr : &*found;
}

bool joins(const Design& design, const Group& group, FabricRole role)
{
    return std::ranges::any_of(design.connections, [&](const Connection& connection) {
        return connection.lower == group.id && itemOf<Fabric>(design, connection.fabric).role == role;
    });
}

const Connection* uplinkOf(const Design& design, ItemId group)
{
    for (const Connection& connection : design.connections)
        if (connection.lower == group && !connection.management)
            return &connection;
    return nullptr;
}

bool hasUplink(const Design& design, const Group& group)
{
    return uplinkOf(design, group.id) != nullptr;
}

bool startsAtHosts(const Design& design, const Connection& connection)
{
    return connection.management || isHost(itemOf<Group>(design, connection.lower).role);
}

bool carriesCompute(const Design& design, const Connection& connection)
{
    return itemOf<Group>(design, connection.lower).role == Role::Node &&
           itemOf<Fabric>(design, connection.fabric).role == FabricRole::Compute;
}

int usualHostLinks(const Design& design, const Connection& connection, const PortBank& bank)
{
    // A bank that two fabrics share is split between them, if the hosts join both.
    const Group& hosts = itemOf<Group>(design, connection.lower);
    const bool isConverged = itemOf<Fabric>(design, connection.fabric).role == FabricRole::FrontEnd &&
                             !joins(design, hosts, FabricRole::Storage);
    return nicsForOneFabric(bank, isConverged || hosts.role != Role::Node);
}

Transport transportOf(const Design& design, const Fabric& fabric)
{
    if (fabric.transport)
        return *fabric.transport;
    const auto first = std::ranges::find(design.connections, fabric.id, &Connection::fabric);
    if (first != design.connections.end()) {
        const std::vector<PortBank>& ports = design.partOf(itemOf<Group>(design, first->upper)).ports;
        if (!ports.empty() && !contains(ports.front().protocols, Protocol::Ethernet))
            return Transport::InfiniBand;
    }
    return fabric.role == FabricRole::Compute || fabric.role == FabricRole::Storage ? Transport::RoceV2
                                                                                    : Transport::Ethernet;
}

std::string_view titleOf(Transport transport)
{
    return std::array{"InfiniBand", "RoCEv2", "Ultra Ethernet", "Ethernet, no RDMA"}.at(
        static_cast<std::size_t>(transport));
}

int controlPlaneHosts(const std::vector<Scheduler>& schedulers)
{
    int hosts = 0;
    for (const Scheduler scheduler : allOf<Scheduler>())
        if (contains(schedulers, scheduler))
            hosts += scheduler == Scheduler::Kubernetes ? 3 : 2;
    return hosts;
}

std::vector<ItemId> switchIsland(const Design& design, ItemId switches)
{
    std::vector<ItemId> island{switches};
    for (std::size_t next = 0; next < island.size(); ++next) {
        for (const Connection& connection : design.connections) {
            if (startsAtHosts(design, connection))
                continue;
            if (connection.lower == island[next])
                addOnce(island, connection.upper);
            else if (connection.upper == island[next])
                addOnce(island, connection.lower);
        }
    }
    return island;
}

std::vector<ItemId> withContents(const Design& design, const std::vector<ItemId>& items)
{
    std::vector<ItemId> all = items;
    forEachPlaced(design, [&](const auto& item) {
        if (std::ranges::any_of(unitChain(design, item.unit), [&](ItemId unit) { return contains(items, unit); }))
            addOnce(all, item.id);
    });
    return all;
}

bool hasItem(const Design& design, ItemId id)
{
    return anyItem(design, id).has_value();
}

bool isListed(const Design& design, const Fabric& fabric)
{
    return fabric.planes == 1 && std::ranges::all_of(design.connections, [&](const Connection& each) {
               return each.fabric != fabric.id ||
                      (each.pattern == Pattern::Explicit && itemOf<Group>(design, each.lower).unit == ItemId::None &&
                       itemOf<Group>(design, each.upper).unit == ItemId::None);
           });
}

bool hasExplicitLinks(const Design& design)
{
    return std::ranges::find(design.connections, Pattern::Explicit, &Connection::pattern) != design.connections.end();
}

std::string titleOf(const Design& design, const Group& group)
{
    const Part& part = design.partOf(group);
    const int count = std::min(group.count, group.total.value_or(group.count));
    if (count % part.nodesPerItem() != 0)
        return tr("{} of {}", counted(count, "tray"), part.name);
    const int items = count / part.nodesPerItem();
    return fmt::format("{} × {}", formatNumber(items), part.name);
}

std::string labelOf(const Design& design, const Group& group)
{
    if (!group.label.empty())
        return group.label;
    if (group.role == Role::Storage)
        return "storage";
    const Noun noun = nounFor(group.role);
    const std::string_view word = deviceCount(design, group) == 1 ? noun.one : noun.many;
    const Fabric* fabric = fabricOf(design, group);
    return fabric ? fmt::format("{} {}", fabric->name, word) : std::string(word);
}

std::string labelOf(const Design& design, const Connection& connection)
{
    return tr("{} to {}", labelOf(design, itemOf<Group>(design, connection.lower)),
              labelOf(design, itemOf<Group>(design, connection.upper)));
}

std::string namePatternOf(const Design& design, const Group& group)
{
    if (!group.names.empty())
        return group.names;
    std::string stem = defaultStem(design, group);
    const auto earlier = std::ranges::count_if(design.groups, [&](const Group& other) {
        return other.id < group.id && other.role == group.role && other.names.empty() &&
               defaultStem(design, other) == stem;
    });
    if (earlier >= 26)
        stem += fmt::format("-{}-", earlier + 1);
    else if (earlier > 0)
        stem += fmt::format("-{}", static_cast<char>('a' + earlier));
    return withUsualName(design.bringUp.naming.devices, stem + (group.role == Role::Node ? "{nn}" : "{n}"));
}

bool namesUse(const Design& design, std::string_view field)
{
    const Naming& naming = design.bringUp.naming;
    return usesField(naming.devices, field) || usesField(naming.racks, field) ||
           std::ranges::any_of(design.groups, [&](const Group& group) { return usesField(group.names, field); });
}

SwitchSoftware softwareOf(const Design& design, const Fabric& fabric)
{
    const bool isInfiniBand = transportOf(design, fabric) == Transport::InfiniBand;
    const std::optional<SwitchSoftware> chosen = design.bringUp.setupOf(fabric.id).software;
    return chosen && isForInfiniBand(*chosen) == isInfiniBand ? *chosen : usualSoftwareOf(design, fabric);
}

SwitchSoftware usualSoftwareOf(const Design& design, const Fabric& fabric)
{
    using enum SwitchSoftware;
    const bool isInfiniBand = transportOf(design, fabric) == Transport::InfiniBand;
    const auto first = std::ranges::find(design.connections, fabric.id, &Connection::fabric);
    if (first == design.connections.end())
        return isInfiniBand ? MlnxOs : Cumulus;
    const Part& part = design.partOf(itemOf<Group>(design, first->upper));
    // NVOS came with the 800G generation.
    if (isInfiniBand)
        return fastestSpeed(part.ports.front()) >= Gbps(800) ? Nvos : MlnxOs;
    for (const auto& [maker, software] : {std::pair("arista", Eos), {"cisco", NxOs}, {"juniper", Junos}})
        if (lowerCased(part.vendor).starts_with(maker))
            return software;
    return Cumulus;
}

bool joinsOwnSwitches(const Design& design, const Connection& connection)
{
    const Part& part = design.partOf(itemOf<Group>(design, connection.lower));
    return part.rackScale && part.rackScale->managementSwitches == connection.switchesPerRack &&
           connection.pattern == Pattern::TopOfRack &&
           itemOf<Fabric>(design, connection.fabric).role == FabricRole::OutOfBand;
}

std::string systemHolding(const Design& design, const Group& switches)
{
    for (const Connection& connection : design.connections)
        if (connection.upper == switches.id && joinsOwnSwitches(design, connection))
            return itemOf<Group>(design, connection.lower).part;
    return {};
}

const Part* accessoryOf(const Design& design, Accessory::Kind kind)
{
    for (const SharedPart& part : design.parts.all())
        if (part->is(kind))
            return &*part;
    return nullptr;
}

std::optional<Box> hallBounds(const Design& design, int hall)
{
    std::optional<Box> bounds;
    for (const Limit& limit : design.limits) {
        if (!limit.depth || !limit.holdsIn(design.hallId(hall)))
            continue;
        const Box other = bounds.value_or(Box{0, 0, limit.value, limit.depth->value});
        bounds = {0, 0, std::min(limit.value, other.width), std::min(limit.depth->value, other.height)};
    }
    return bounds;
}

std::vector<KeepOut> keepOutsIn(const Design& design, int hall)
{
    std::vector<KeepOut> found;
    std::ranges::copy_if(design.keepOuts, std::back_inserter(found),
                         [&](const KeepOut& each) { return design.hallIndex(each.hall) == hall; });
    return found;
}

std::optional<int> racksPerRowIn(const Design& design, int hall)
{
    return !design.halls.empty() && design.halls[hall].racksPerRow ? design.halls[hall].racksPerRow
                                                                   : design.hall.racksPerRow;
}

bool areLaidOutAlike(const Design& a, const Design& b)
{
    const auto settings = [](Hall hall) {
        std::tie(hall.typicalShare, hall.pue, hall.tariff, hall.currency, hall.wue) =
            std::tuple(1, std::nullopt, std::nullopt, "", std::nullopt);
        std::tie(hall.pathways, hall.plant.longestPipe, hall.plant.handlerRating, hall.plant.handlers) =
            std::tuple(Pathways(), Metres(), std::nullopt, std::nullopt);
        return hall;
    };
    const auto room = [](const DataHall& hall) {
        return std::tie(hall.id, hall.name, hall.route, hall.racksPerRow, hall.units);
    };
    const auto circuits = [](const PowerSystem& system) {
        return std::tuple(system.id, system.hall, system.redundancy, system.trains, system.isForCooling, system.feeds(),
                          system.amperes);
    };
    return settings(a.hall) == settings(b.hall) && a.keepOuts == b.keepOuts && a.hallChoices == b.hallChoices &&
           std::ranges::equal(a.halls, b.halls, {}, room, room) &&
           std::ranges::equal(a.powerSystems, b.powerSystems, {}, circuits, circuits);
}

int systemServing(const Design& design, int hall, bool isCooling)
{
    int best = noIndex;
    const auto closeness = [&](int index) {
        return std::pair(design.powerSystems[index].isForCooling, design.powerSystems[index].hall);
    };
    for (int index = 0; index < countOf(design.powerSystems); ++index)
        if (const PowerSystem& system = design.powerSystems[index];
            (isCooling || !system.isForCooling) &&
            (system.hall == ItemId::None || system.hall == design.hallId(hall)) &&
            (best == noIndex || closeness(index) > closeness(best)))
            best = index;
    return best;
}

long long sliceCount(const Design& design, const Slice& slice)
{
    return slice.count * copiesOf(design, slice.unit);
}

std::string nameOf(const Design& design, const Slice& slice)
{
    return fmt::format("slice{}", indexOf<Slice>(design, slice.id) + 1);
}

std::string titleOf(const Design& design, const Slice& slice)
{
    const std::string one = design.part(slice.part).name + ' ' + shapeText(slice.shape);
    return slice.count == 1 ? one : formatNumber(slice.count) + " × " + one;
}

} // namespace spinewright
