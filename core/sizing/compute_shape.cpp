#include "core/sizing/compute_shape.h"

#include "core/edits/connect.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/plan/stages.h"
#include "core/sizing/clos.h"

namespace spinewright {
namespace {

std::optional<Error> addPods(ComputeShape& shape, const Requirements& wanted, int ports)
{
    const int podLeaves = mostDownlinks(ports, wanted.podOversubscription);
    shape.unitsPerPod = podLeaves / shape.leavesPerUnit;
    const int mostUnits = std::max(ports / shape.leavesPerUnit, ports * shape.unitsPerPod);
    shape.reach = static_cast<int>(std::min(1'000'000'000LL, static_cast<long long>(mostUnits) * shape.perUnit));
    if (shape.units > mostUnits)
        return Error{
            tr("three tiers of this switch reach {}; choose one with more ports", counted(shape.reach, "node"))};
    shape.tiers = 3;
    shape.pods = divideRoundingUp(shape.units, shape.unitsPerPod);
    shape.spinesPerPod = shape.uplinks;
    shape.spineUplinks = uplinksFor(shape.unitsPerPod * shape.leavesPerUnit, wanted.podOversubscription);
    shape.cores =
        shape.spinesPerPod * switchesAbove(shape.pods, shape.spineUplinks, ports).value_or(shape.spineUplinks);
    return std::nullopt;
}

std::optional<Error> addUpperTiers(ComputeShape& shape, const Requirements& wanted, const Part& node,
                                   const PortPools& pools, int nodesPerRack)
{
    const int ports = pools.upper.size();
    // The ratio is one of capacity, and a leaf's ports may be faster than the NICs.
    const double portRatio = wanted.oversubscription * (pools.upper.gbps / pools.gbps);
    const int most = mostDownlinks(ports, portRatio) / shape.railsPerLeaf;
    const int usual = wanted.shape == FabricShape::TopOfRack ? std::min(most, nodesPerRack) : most;
    shape.perUnit = wanted.perUnit.value_or(usual - (usual % node.nodesPerItem()));
    if (shape.perUnit == 0 || shape.perUnit > usual)
        return Error{tr("a leaf of this switch holds at most {} at {} with {} a leaf, and a unit needs {}",
                        counted(usual, "node"), formatRatio(wanted.oversubscription),
                        counted(shape.railsPerLeaf, "rail"), std::max(shape.perUnit, node.nodesPerItem()))};
    shape.units = divideRoundingUp(wanted.nodes, shape.perUnit);
    shape.uplinks = uplinksFor(shape.perUnit * shape.railsPerLeaf, portRatio);
    const std::optional<int> spines = switchesAbove(shape.units * shape.leavesPerUnit, shape.uplinks, ports);
    if (!spines)
        return addPods(shape, wanted, ports);
    shape.tiers = 2;
    shape.spinesPerPod = *spines;
    shape.reach = ports / shape.leavesPerUnit * shape.perUnit;
    return std::nullopt;
}

void addOptionsFor(std::vector<SizingOption>& options, Requirements wanted, const SharedPart& node,
                   const SharedPart& fabricSwitch, const Design& context)
{
    const bool isTopOfRack = wanted.shape == FabricShape::TopOfRack;
    const int nodesPerRack = isTopOfRack ? nodesBesideSwitches(context, node, fabricSwitch, wanted.planes) : 0;
    const auto tryOption = [&] {
        TRY_OR(const ComputeShape shape, computeShape(wanted, *node, *fabricSwitch, nodesPerRack), return );
        options.push_back(
            {wanted, shape,
             fabricSwitch->designPower ? std::optional(*fabricSwitch->designPower * shape.switches) : std::nullopt});
    };
    const auto first = static_cast<std::ptrdiff_t>(options.size());
    const PortBank* bank = hostBank(*node, FabricRole::Compute);
    const int rails = bank && !isTopOfRack ? nicCount(*bank) : 1;
    wanted.fabricSwitch = fabricSwitch->id;
    for (wanted.railsPerLeaf = 1; wanted.railsPerLeaf < std::max(rails, 2); ++wanted.railsPerLeaf)
        tryOption();
    if (wanted.shape == FabricShape::RailAligned) {
        wanted.shape = FabricShape::OneSwitch;
        tryOption();
    }
    std::stable_sort(options.begin() + first, options.end(),
                     [](const SizingOption& a, const SizingOption& b) { return a.shape.switches < b.shape.switches; });
}

} // namespace

Result<ComputeShape> computeShape(const Requirements& wanted, const Part& node, const Part& fabricSwitch,
                                  int nodesPerRack)
{
    TRY(const PortPools pools, matchPorts(node, fabricSwitch, {.planes = wanted.planes}));
    const int ports = pools.upper.size();
    const int rails = nicCount(*pools.lower.bank);
    if (wanted.shape == FabricShape::TopOfRack && nodesPerRack == 0)
        return Error{
            tr("the rack of a {} has no room for {} × {}; choose another shape, or a switch of fewer rack units",
               node.name, wanted.planes, fabricSwitch.name)};
    const bool takesAllRails = wanted.shape == FabricShape::TopOfRack || wanted.shape == FabricShape::OneSwitch;
    ComputeShape shape{.perUnit = wanted.nodes, .railsPerLeaf = takesAllRails ? rails : wanted.railsPerLeaf};
    if (rails % shape.railsPerLeaf != 0)
        return Error{tr("the {} rails of a {} do not divide into {} a leaf", rails, node.name, shape.railsPerLeaf)};
    shape.leavesPerUnit = rails / shape.railsPerLeaf;
    if (wanted.shape == FabricShape::RailOnly || wanted.shape == FabricShape::OneSwitch) {
        shape.reach = ports / shape.railsPerLeaf;
        if (wanted.nodes > shape.reach)
            return Error{tr("without spines, a {} with {} reaches {}", fabricSwitch.name,
                            counted(shape.railsPerLeaf, "rail"), counted(shape.reach, "node"))};
    } else if (std::optional<Error> error = addUpperTiers(shape, wanted, node, pools, nodesPerRack)) {
        return *error;
    }
    const long long leaves = static_cast<long long>(shape.units) * shape.leavesPerUnit;
    const long long spines = static_cast<long long>(shape.pods) * shape.spinesPerPod;
    shape.switches = static_cast<int>(wanted.planes * (leaves + spines + shape.cores));
    shape.links = wanted.planes * ((static_cast<long long>(wanted.nodes) * rails) + (leaves * shape.uplinks) +
                                   (spines * shape.spineUplinks));
    return shape;
}

int nodesBesideSwitches(Design design, const SharedPart& node, const SharedPart& fabricSwitch, int switches)
{

    design.groups.clear();
    design.connections.clear();
    const ItemId nodes = addGroup(design, node, {.count = node->nodesPerItem()});
    const ItemId leaves = addGroup(design, fabricSwitch, {.role = Role::Leaf, .count = switches});
    design.connections.push_back({.id = design.takeId(),
                                  .fabric = ensureFabric(design, FabricRole::Compute),
                                  .lower = nodes,
                                  .upper = leaves,
                                  .pattern = Pattern::TopOfRack,
                                  .switchesPerRack = switches});
    Plan plan{.design = std::move(design)};
    expand(plan);
    place(plan);
    if (node->rackScale)
        return plan.topOf(plan.racks.front()) > plan.racks.front().cabinet.heightU ? 0 : node->nodesPerItem();
    return std::max(1, plan.groups.front().fitInRack);
}

std::vector<SizingOption> sizingOptions(const Requirements& wanted, const SharedPart& node, int growTo,
                                        const Design& context, const PartList& catalog)
{
    std::vector<SizingOption> options;
    if (const SharedPart* chosen = catalog.find(wanted.fabricSwitch))
        addOptionsFor(options, wanted, node, *chosen, context);
    for (const SharedPart& other : catalog.all()) {
        if (other->category != Category::Switch || other->id == wanted.fabricSwitch || other->id.starts_with("generic"))
            continue;
        // A suitable switch runs the NICs at their full speed, and no faster.
        TRY_OR(const PortPools pools, matchPorts(*node, *other, {.planes = wanted.planes}), continue);
        if (pools.upper.gbps != pools.lower.gbps)
            continue;
        std::vector<SizingOption> its;
        addOptionsFor(its, wanted, node, other, context);
        if (!its.empty())
            options.push_back(its[preferredOption(its, other->id, growTo)]);
    }
    return options;
}

int preferredOption(const std::vector<SizingOption>& options, const std::string& fabricSwitch, int growTo)
{
    int best = noIndex;
    for (int index = 0; index < countOf(options) && options[index].requirements.fabricSwitch == fabricSwitch; ++index)
        if (best == noIndex ||
            std::min(options[index].shape.reach, growTo) > std::min(options[best].shape.reach, growTo))
            best = index;
    return best;
}

} // namespace spinewright
