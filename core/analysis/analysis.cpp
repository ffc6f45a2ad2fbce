#include "core/analysis/analysis.h"

#include "core/base/background.h"
#include "core/model/structure.h"

#include <span>

namespace spinewright {

Analysis analyseFacility(const Plan& plan)
{
    Analysis analysis{.totals = sumTotals(plan), .halls = sumHalls(plan), .loops = analyseLoops(plan)};
    analysis.power = analysePower(plan, analysis.totals);
    for (const Limit& limit : plan.design.limits)
        analysis.limits.push_back(checkLimit(plan, limit));
    return analysis;
}

bool areWiredAlike(const Plan& a, const Plan& b)
{
    const auto equipment = [](const Plan& plan) { return std::span(plan.devices.read()).first(plan.equipmentCount()); };
    const auto device = [](const Device& each) {
        return std::tuple(each.part, each.role, each.group, each.scope, each.state);
    };
    const auto link = [](const Link& each) {
        return std::tuple(each.connection, each.lower.device, each.lower.port, each.upper.device, each.upper.port,
                          each.gbps);
    };
    return a.design.fabrics == b.design.fabrics && a.design.connections == b.design.connections &&
           std::ranges::equal(equipment(a), equipment(b), {}, device, device) &&
           (&a.links.read() == &b.links.read() || std::ranges::equal(a.links, b.links, {}, link, link));
}

Analysis analyse(const Plan& plan, const std::vector<FabricAnalysis>* knownFabrics)
{
    auto fabrics = inBackground(knownFabrics ? 0 : plan.links.size(),
                                [&] { return knownFabrics ? *knownFabrics : analyseFabrics(plan); });
    auto orderAndLosses =
        inBackground(plan.devices.size(), [&] { return std::pair(makeBom(plan), opticalLossesOf(plan)); });
    Analysis analysis = analyseFacility(plan);
    analysis.groups = sumGroups(plan);
    std::tie(analysis.bom, analysis.opticalLosses) = orderAndLosses.get();
    for (const Slice& slice : plan.design.slices) {
        const SliceAnalysis& first = analysis.slices.emplace_back(analyseSlice(plan, countOf(analysis.slices)));
        // Chips forward, so each is a node. Only the first of several slices can have failed cubes.
        const auto chips =
            static_cast<int>(first.chips + ((sliceCount(plan.design, slice) - 1) * chipsIn(slice.shape)));
        analysis.totals.nodes += chips;
        analysis.totals.accelerators += chips;
        analysis.totals.tpuChips += chips;
    }
    analysis.fabrics = fabrics.get();
    return analysis;
}

Analysis reanalyse(const Plan& plan, const Design& earlierDesign, Analysis earlier)
{
    const Design& design = plan.design;
    const Procurement& buying = design.procurement;
    const auto areSame = [](const SharedPart& a, const SharedPart& b) { return &*a == &*b; };
    if (design.hall != earlierDesign.hall || design.halls != earlierDesign.halls ||
        design.slices != earlierDesign.slices ||
        !std::ranges::equal(design.parts.all(), earlierDesign.parts.all(), areSame) ||
        buying.licences != earlierDesign.procurement.licences || buying.addOns != earlierDesign.procurement.addOns ||
        buying.extras != earlierDesign.procurement.extras)
        return analyse(plan, &earlier.fabrics);
    for (std::size_t index = 0; index < design.limits.size(); ++index)
        if (design.limits[index] != earlierDesign.limits[index])
            earlier.limits[index] = checkLimit(plan, design.limits[index]);
    if (design.powerSystems != earlierDesign.powerSystems)
        earlier.power = analysePower(plan, earlier.totals);
    earlier.bom = repriced(std::move(earlier.bom), buying);
    return earlier;
}

} // namespace spinewright
