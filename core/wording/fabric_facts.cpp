#include "core/wording/fabric_facts.h"

#include "core/language/text.h"
#include "core/language/translation.h"
#include "core/model/structure.h"

#include <fmt/format.h>

namespace spinewright {
namespace {

constexpr auto none = "–";

std::string perTier(const FabricAnalysis& fabric, const std::array<int, 3>& counts)
{
    std::string text = formatNumber(counts[0]);
    if (fabric.spines + fabric.cores > 0)
        text += " / " + formatNumber(counts[1]);
    return fabric.cores > 0 ? text + " / " + formatNumber(counts[2]) : text;
}

std::string stated(const std::string& setting)
{
    return setting.empty() ? tr("not stated") : setting;
}

std::string describeScaleUp(const Design& design)
{
    std::vector<std::string> kinds;
    for (const Group& group : design.groups) {
        const Part& part = design.partOf(group);
        if (!part.accelerators)
            continue;
        const int size = part.acceleratorCount() * part.nodesPerItem();
        addOnce(kinds, part.accelerators->scaleUp
                           ? counted(size, "GPU") + tr(" at ") + display(part.accelerators->scaleUp)
                           : tr("none, PCIe only"));
    }
    return kinds.empty() ? tr("unknown") : summariseNames(kinds);
}

std::string describeBisection(const FabricAnalysis& fabric)
{
    if (!fabric.bisection)
        return none;
    return displayRange(fabric.bisection->lower, fabric.bisection->cut) +
           (fabric.bisection->exact() ? tr(", exact") : "");
}

std::string perAccelerator(const FabricAnalysis& fabric, Gbps total)
{
    return fabric.accelerators > 0 ? formatNumber(total.value / fabric.accelerators, 2) + " Gb/s" : tr("unknown");
}

std::string storagePerAccelerator(const FabricAnalysis& fabric)
{
    if (!fabric.storage)
        return none;
    const std::optional<GigabytesPerSecond> rate = fabric.storage->deliverable();
    return rate && fabric.accelerators > 0 ? display(*rate / fabric.accelerators) : tr("unknown");
}

std::string hopsOf(const FabricAnalysis& fabric)
{
    const std::string switches = counted(fabric.worstHops.value_or(0), "switch", "switches");
    return fabric.betweenRails && fabric.betweenRails->carried == Gbps() ? tr("{}; no path between rails", switches)
                                                                         : switches;
}

} // namespace

std::string displayRange(Gbps lower, Gbps upper)
{
    return lower == upper ? display(upper) : display(lower) + tr(" to ") + display(upper);
}

std::vector<FabricFact> describeFabric(const Evaluation& evaluation, int fabric)
{
    const Design& design = evaluation.plan.design;
    const Fabric& settings = design.fabrics[fabric];
    const FabricAnalysis& found = evaluation.report.fabrics[fabric];
    const std::optional<Oversubscription>& worst = found.oversubscription();
    const std::string transport = fmt::format("{}{}", titleOf(transportOf(design, settings)),
                                              settings.planes > 1 ? ", " + counted(settings.planes, "plane") : "");
    return {
        {tr("Transport"), settings.reserved ? tr("reserved, not built") : transport,
         tr("Set it on any of the fabric's connections.")},
        {tr("Loss model"), stated(settings.lossModel), tr("For the record only; it does not affect any result.")},
        {tr("Congestion control"), stated(settings.congestionControl),
         tr("For the record only; it does not affect any result.")},
        {tr("Load balancing; MTU"),
         stated(settings.loadBalancing) + (settings.mtu ? "; " + std::to_string(*settings.mtu) : ""),
         tr("For the record only; it does not affect any result.")},
        {tr("Leaves / spines / cores"), perTier(found, {found.leaves, found.spines, found.cores}),
         tr("Over all planes.")},
        {tr("Uplinks, by tier"),
         perTier(found, {found.nodeLeaf.count + found.otherLeaf.count, found.leafSpine.count, found.spineCore.count}),
         tr("From hosts / from leaves / from spines.")},
        {tr("Spare ports, by tier"), perTier(found, found.sparePorts),
         tr("On leaves / spines / cores, at the speed in use.")},
        {tr("Oversubscription"),
         worst ? formatRatio(worst->ratio()) + (found.podIsWorse() ? tr(", between pods") : "") : none,
         tr("At the worst leaf or pod.")},
        {tr("Bisection"), describeBisection(found),
         tr("The lowest bandwidth between any two halves of the nodes, in one direction. A range runs from the proven "
            "lower bound to the worst split found.")},
        {tr("Bottleneck"), found.bottleneck ? std::string(shownName(*found.bottleneck)) : none,
         tr("The tier of links that most limits the bisection.")},
        {tr("NIC bandwidth per GPU"), found.nodes > 0 ? perAccelerator(found, found.nodeLeaf.capacity) : none,
         tr("The bandwidth of the nodes' links, divided by their GPUs.")},
        {tr("Bisection per GPU"),
         found.bisection ? perAccelerator(found, found.bisection->cut * found.nodes / countOf(found.bisection->side))
                         : none,
         tr("The bisection, divided among the GPUs of the sending half.")},
        {tr("Between rails"), found.betweenRails ? display(found.betweenRails->carried) : none,
         tr("The bandwidth from the first half of every node's rails to the second half, without passing through a "
            "node.")},
        {tr("Scale-up domain"), settings.role == FabricRole::Compute ? describeScaleUp(design) : none,
         tr("The GPUs joined by scale-up links such as NVLink, and each GPU's bidirectional bandwidth. It is not "
            "counted in any fabric.")},
        {tr("Worst hop count"), found.worstHops ? hopsOf(found) : none,
         tr("The most switches on the shortest path between two nodes. On the compute fabric, paths between rails "
            "count too.")},
        {tr("Storage to nodes"), found.storage ? display(inBytes(found.storage->network)) : none,
         tr("The most that the network can carry from all storage to all nodes.")},
        {tr("Storage read rate"), found.storage ? display(found.storage->read) : none,
         tr("The combined read throughput of the storage appliances.")},
        {tr("Storage rate per GPU"), storagePerAccelerator(found),
         tr("The lower of the network's rate and the storage read rate, divided by the GPUs.")},
    };
}

std::string describeProof(const Bisection& bisection)
{
    if (bisection.proof == ProofEnd::NotTried)
        return {};
    if (bisection.exact())
        return tr("A longer search has proven that the bisection is exactly {}.", display(bisection.cut));
    const std::string range = tr("The bisection is proven to within {}%.",
                                 formatNumber(std::ceil(1e4 * (1 - (bisection.lower / bisection.cut))) / 100, 2));
    if (bisection.proof == ProofEnd::TooLarge)
        return range + tr(" Too many nodes are wired in ways of their own for a longer search to fit in memory.");
    return range + (bisection.proof == ProofEnd::OutOfTime
                        ? tr(" The search ran out of time while the range was still narrowing.")
                        : tr(" The rest would take trying every split, and there are too many."));
}

} // namespace spinewright
