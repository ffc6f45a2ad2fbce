#include "core/sizing/sizer.h"

#include "core/base/indexing.h"
#include "core/catalog/ports.h"
#include "core/edits/canvas_layout.h"
#include "core/edits/connect.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/items.h"
#include "core/model/structure.h"
#include "core/model/validate.h"
#include "core/sizing/compute_shape.h"
#include "core/sizing/side_fabrics.h"

#include <utility>

namespace spinewright {
namespace {

/// What goes when the nodes get a new compute fabric.
struct Outgoing {
    std::vector<ItemId> items;
    bool hasFabricManagers = false;
    bool hasOutOfBand = false;
};

/// The nodes' compute connections, the switches that served only those, and what was sized around those switches.
Outgoing outgoingFor(const Design& design, ItemId nodes)
{
    Outgoing going;
    for (const Connection& connection : design.connections) {
        if (connection.lower != nodes || itemOf<Fabric>(design, connection.fabric).role != FabricRole::Compute)
            continue;
        going.items.push_back(connection.id);
        const std::vector<ItemId> island = switchIsland(design, connection.upper);
        const bool isShared = std::ranges::any_of(design.connections, [&](const Connection& other) {
            return contains(island, other.upper) && other.lower != nodes &&
                   itemOf<Group>(design, other.lower).role == Role::Node;
        });
        if (!isShared)
            going.items.insert(going.items.end(), island.begin(), island.end());
    }
    for (const Connection& connection : design.connections) {
        going.hasOutOfBand = going.hasOutOfBand || (connection.management && contains(going.items, connection.lower));
        if (!contains(going.items, connection.upper) ||
            !design.partOf(itemOf<Group>(design, connection.lower)).isSubnetManager)
            continue;
        going.hasFabricManagers = true;
        going.items.push_back(connection.lower);
    }
    for (const Group& group : design.groups)
        if (const Fabric* fabric = fabricOf(design, group);
            going.hasOutOfBand && fabric && fabric->role == FabricRole::OutOfBand)
            going.items.push_back(group.id);
    return going;
}

/// Takes away the frames around the nodes, and returns what else the innermost one held.
std::vector<ItemId> unframe(Design& design, ItemId nodes)
{
    const std::vector<ItemId> frames = unitChain(design, itemOf<Group>(design, nodes).unit);
    std::vector<ItemId> companions;
    forEachPlaced(design, [&](const auto& item) {
        if (!frames.empty() && item.unit == frames.front() && item.id != nodes)
            companions.push_back(item.id);
    });
    for (const ItemId frame : frames)
        design = withoutFrame(std::move(design), frame);
    return companions;
}

void addComputeFabric(Design& design, ItemId nodes, const Requirements& wanted, const ComputeShape& shape,
                      const SharedPart& fabricSwitch)
{
    const ItemId fabric = ensureFabric(design, FabricRole::Compute);
    const auto totalIfPartFilled = [](int total, int each) {
        return total % each == 0 ? std::nullopt : std::optional(total);
    };
    const ItemId pod =
        shape.pods > 1 ? addUnit(design, {.name = tr("Pod"), .prefix = "pod", .count = shape.pods}) : ItemId::None;
    ItemId unit = ItemId::None;
    if (shape.units > 1) {
        const int copies = shape.pods > 1 ? shape.unitsPerPod : shape.units;
        unit = addUnit(design, {.unit = pod,
                                .name = wanted.shape == FabricShape::TopOfRack ? tr("Rack") : "",
                                .count = copies,
                                .total = totalIfPartFilled(shape.units, copies)});
    }
    Group& group = itemOf<Group>(design, nodes);
    group.unit = unit;
    group.count = std::min(shape.perUnit, wanted.nodes);
    group.total = totalIfPartFilled(wanted.nodes, group.count);

    ItemId below = nodes;
    const auto addTier = [&](Role role, ItemId in, int count, Connection connection) {
        connection.upper = addGroup(design, fabricSwitch, {.unit = in, .role = role, .count = count * wanted.planes});
        connection.lower = std::exchange(below, connection.upper);
        connection.id = design.takeId();
        connection.fabric = fabric;
        design.connections.push_back(std::move(connection));
    };
    if (wanted.shape == FabricShape::TopOfRack)
        addTier(Role::Leaf, unit, 1, {.pattern = Pattern::TopOfRack});
    else
        addTier(Role::Leaf, unit, shape.leavesPerUnit,
                {.pattern = Pattern::RailAligned, .railsPerLeaf = shape.railsPerLeaf});
    if (shape.tiers >= 2)
        addTier(Role::Spine, pod, shape.spinesPerPod, {.linksEach = shape.uplinks});
    if (shape.tiers == 3)
        addTier(Role::Core, ItemId::None, shape.cores,
                {.pattern = Pattern::RailAligned, .linksEach = shape.spineUplinks});

    Fabric& settings = itemOf<Fabric>(design, fabric);
    settings = {.id = fabric,
                .name = settings.name,
                .planes = wanted.planes,
                .transport = wanted.transport,
                .reserved = wanted.reserveOnly};
    stateUsualSettings(settings, transportOf(design, settings));
    settings.subnetManagerOnSwitch = transportOf(design, settings) == Transport::InfiniBand;
}

Result<Design> sizeAround(Design design, ItemId nodes, const Requirements& wanted, const PartList& catalog)
{
    TRY(const SharedPart fabricSwitch, partIn(catalog, wanted.fabricSwitch, Category::Switch));
    const bool isInfiniBand = contains(fabricSwitch->ports.front().protocols, Protocol::InfiniBand);
    if (wanted.transport && (wanted.transport == Transport::InfiniBand) != isInfiniBand)
        return Error{tr("a {} does not carry {}", fabricSwitch->name, titleOf(*wanted.transport))};
    const SharedPart node = *design.parts.find(itemOf<Group>(design, nodes).part);
    const int nodesPerRack =
        wanted.shape == FabricShape::TopOfRack ? nodesBesideSwitches(design, node, fabricSwitch, wanted.planes) : 0;
    TRY(const ComputeShape shape, computeShape(wanted, *node, *fabricSwitch, nodesPerRack));

    const bool hasOtherNetworks =
        std::ranges::any_of(design.fabrics, [](const Fabric& fabric) { return fabric.role != FabricRole::Compute; });
    addComputeFabric(design, nodes, wanted, shape, fabricSwitch);
    if (std::optional<Error> error = validate(design))
        return Error{error->message};
    if (!wanted.computeOnly && !hasOtherNetworks)
        addSideFabrics(design, nodes, wanted, catalog);
    tidy(design);
    return validated(std::move(design));
}

} // namespace

Result<SharedPart> partIn(const PartList& catalog, const std::string& id, Category category)
{
    const SharedPart* part = catalog.find(id);
    if (part && (*part)->category == category)
        return *part;
    std::string known;
    for (const SharedPart& candidate : catalog.all())
        if (candidate->category == category)
            known += (known.empty() ? "" : ", ") + candidate->id;
    return Error{tr("there is no {} part \"{}\"; choose from {}", nameOf(category), id, known)};
}

int nodesForAccelerators(const Part& node, int accelerators)
{
    return divideRoundingUp(accelerators, std::max(1, node.acceleratorCount()) * node.nodesPerItem()) *
           node.nodesPerItem();
}

Result<SharedPart> nodePartFor(const Requirements& requirements, const PartList& catalog)
{
    TRY(const SharedPart node, partIn(catalog, requirements.node, Category::Node));
    if (requirements.nic.empty())
        return node;
    TRY(const SharedPart nic, partIn(catalog, requirements.nic, Category::Nic));
    if (!contains(node->nicChoices, requirements.nic))
        return Error{tr("a {} cannot be ordered with {} NICs", node->name, nic->name)};
    return SharedPart(withNic(*node, *nic));
}

Result<Design> sizeDesign(const Requirements& requirements, const PartList& catalog)
{
    TRY(const SharedPart node, nodePartFor(requirements, catalog));
    Design design = emptyDesign(catalog);
    const ItemId nodes = addGroup(design, node, {.count = requirements.nodes});
    design.title = titleOf(design, design.groups.front());
    design.hall.media = requirements.media;
    if (requirements.rackPower)
        addLimit(design, {.kind = LimitKind::RackPower, .value = kilowatts(*requirements.rackPower)});
    if (requirements.floorLoad)
        addLimit(design, {.kind = LimitKind::FloorLoad, .value = requirements.floorLoad->value});
    if (requirements.noLiquid)
        addLimit(design, {.kind = LimitKind::HallLiquid});
    if (std::optional<Error> error = validate(design))
        return Error{error->message};
    return sizeAround(std::move(design), nodes, requirements, catalog);
}

Edit sizeFabricFor(ItemId nodes, Requirements requirements, const PartList& catalog)
{
    return [nodes, requirements = std::move(requirements), catalog](Design design) -> Result<Design> {
        const Group* group = findItem<Group>(design, nodes);
        if (!group || group->role != Role::Node)
            return Error{tr("select the nodes to size a fabric for")};
        Requirements wanted = requirements;
        wanted.nodes = static_cast<int>(deviceCount(design, *group));
        const Outgoing going = outgoingFor(design, nodes);
        design = withoutItems(std::move(design), going.items);
        const std::vector<ItemId> companions = unframe(design, nodes);
        TRY(design, sizeAround(std::move(design), nodes, wanted, catalog));
        // What each unit had beside its nodes, each new unit has too.
        forEachPlaced(design, [&, unit = itemOf<Group>(design, nodes).unit](auto& item) {
            if (contains(companions, item.id))
                item.unit = unit;
        });
        if (going.hasFabricManagers)
            addComputeFabricManagers(design, nodes, wanted, catalog);
        if (going.hasOutOfBand)
            addOutOfBandFabric(design, nodes, wanted, catalog);
        tidy(design);
        return design;
    };
}

} // namespace spinewright
