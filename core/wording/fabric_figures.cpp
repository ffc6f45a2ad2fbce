#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"
#include "core/wording/fabric_facts.h"
#include "core/wording/figure.h"
#include "core/wording/slice_facts.h"

#include <fmt/format.h>

namespace spinewright {
namespace {

const FabricAnalysis* computeFabric(const Plan& plan, const Analysis& analysis)
{
    const Fabric* fabric = fabricWithRole(plan.design, FabricRole::Compute);
    return fabric && !fabric->reserved ? &analysis.fabrics[indexOf<Fabric>(plan.design, fabric->id)] : nullptr;
}

bool hasWiringFault(const Plan& plan)
{
    return std::ranges::any_of(plan.design.connections, [&](const Connection& connection) {
        return itemOf<Fabric>(plan.design, connection.fabric).role == FabricRole::Compute &&
               !plan.wirings[indexOf<Connection>(plan.design, connection.id)].faults.empty();
    });
}

void citePorts(Figure& figure, const Design& design)
{
    for (const Connection& connection : design.connections) {
        if (itemOf<Fabric>(design, connection.fabric).role != FabricRole::Compute)
            continue;
        for (const ItemId end : {connection.lower, connection.upper}) {
            const Group& group = itemOf<Group>(design, end);
            const Part& part = design.partOf(group);
            const PortBank* bank = isHost(group.role) ? hostBank(part, FabricRole::Compute) : switchBank(part, false);
            if (bank)
                figure.cite(part, bank->name.empty() ? "ports" : "ports/" + bank->name,
                            fmt::format("{} × {}", nicCount(*bank), formatSpeed(bank->modes.front().gbps)));
        }
    }
}

void addRatioLines(Figure& figure, const std::string& where, const Oversubscription& worst)
{
    figure.why.push_back({tr("Downlink bandwidth of ") + where, display(worst.down)});
    figure.why.push_back({tr("Its uplink bandwidth"), display(worst.up)});
    figure.why.push_back(
        {fmt::format("{} ÷ {}", display(worst.down), display(worst.up)), formatRatio(worst.ratio()), WhyLine::Sum});
}

} // namespace

std::optional<Gbps> betweenComputeRails(const Plan& plan, const Analysis& analysis)
{
    const FabricAnalysis* fabric = computeFabric(plan, analysis);
    return fabric && fabric->betweenRails ? std::optional(fabric->betweenRails->carried) : std::nullopt;
}

Figure explainBisection(const Plan& plan, const Analysis& analysis)
{
    Figure figure{.kind = FigureKind::Bisection};
    figure.method =
        tr("Split the compute nodes into two halves in the worst way. The bisection is the most that one half "
           "can then send to the other, in one direction: a max-flow over the real links.");
    const FabricAnalysis* fabric = computeFabric(plan, analysis);
    if (!fabric && !analysis.slices.empty())
        return explainSliceBisection(plan, analysis);
    if (!fabric || !fabric->bisection) {
        figure.caption = fabric ? tr("needs two wired nodes") : tr("no compute fabric");
        return figure;
    }
    const Bisection& bisection = *fabric->bisection;
    const int half = countOf(bisection.side);
    const double fraction = fabric->fullBisection.value > 0 ? bisection.cut / fabric->fullBisection : 0;
    const bool isFull = !exceeds(1, fraction);
    figure.value = bisection.cut.value;
    figure.text = display(bisection.cut);
    figure.gauge = fraction;
    figure.status = isFull && bisection.exact() ? Status::Good : Status::Warning;
    if (bisection.exact())
        figure.caption = (isFull ? tr("full") : formatPercent(fraction) + tr(" of full")) + tr(" · exact");
    else
        figure.caption = tr("{} to {}", display(bisection.lower), display(bisection.cut));

    if (fabric->betweenRails && fabric->hasLessBetweenRails()) {
        figure.caption = tr("{} between rails", display(fabric->betweenRails->carried));
        figure.gauge = fraction * (fabric->betweenRails->carried / bisection.cut);
        figure.status = Status::Warning;
        figure.method +=
            tr(" It lets traffic change rails inside a node. The fabric alone carries less between rails.");
    }
    if (hasWiringFault(plan)) {
        figure.caption = tr("wiring has errors");
        figure.status = Status::Warning;
    }
    if (const int unwired = analysis.totals.hostNodes() - fabric->nodes; unwired > 0) {
        figure.caption =
            tr("covers {} of {}", formatNumber(fabric->nodes), counted(analysis.totals.hostNodes(), "node"));
        figure.status = Status::Warning;
        figure.method +=
            tr(" It leaves out {} not on this fabric.", counted(unwired, "node that is", "nodes that are"));
    }
    figure.why = {
        {tr("Worst split found, {} against {}", counted(half, "node"), formatNumber(fabric->nodes - half)),
         summariseNames(plan.deviceNames(bisection.side))},
        {tr("Node links crossing the split"), display(bisection.cutAtNodes)},
        {tr("Switch links crossing the split"), display(bisection.cut - bisection.cutAtNodes)},
        {tr("Bisection"), display(bisection.cut), WhyLine::Sum},
        {bisection.everySplitTried ? tr("Lower bound, from trying every split")
                                   : tr("Proven lower bound for any split"),
         display(bisection.lower)},
        {tr("Full bisection: {} × {}", formatNumber(half), display(fabric->fullBisection / half)),
         display(fabric->fullBisection)},
    };
    if (fabric->betweenRails)
        figure.why.push_back({tr("Bandwidth between rails"), display(fabric->betweenRails->carried),
                              fabric->hasLessBetweenRails() ? WhyLine::Caution : WhyLine::Term});
    if (!isFull)
        figure.why.push_back(
            {tr("Shortfall from full bisection"), display(fabric->fullBisection - bisection.cut), WhyLine::Caution});
    if (isFull && fabric->worstLeaf && exceeds(fabric->worstLeaf->ratio(), 1))
        figure.method += tr(" It is full although the leaves are oversubscribed, because both halves meet on the same "
                            "leaves and need no uplink.");
    if (bisection.proof != ProofEnd::NotTried)
        figure.method += ' ' + describeProof(bisection);
    citePorts(figure, plan.design);
    return figure;
}

Figure explainOversubscription(const Plan& plan, const Analysis& analysis)
{
    Figure figure{.kind = FigureKind::Oversubscription};
    figure.method = tr("The capacity that faces the hosts divided by the capacity upwards, at the worst leaf or pod of "
                       "the compute fabric. At 1:1 or less, all hosts can send upwards at once.");
    const FabricAnalysis* fabric = computeFabric(plan, analysis);
    const std::optional<Oversubscription> worst = fabric ? fabric->oversubscription() : std::nullopt;
    if (!fabric || !worst) {
        figure.caption = fabric ? tr("no uplinks") : tr("no compute fabric");
        if (!fabric && !analysis.slices.empty())
            figure.caption = tr("TPUs have no leaves");
        return figure;
    }
    figure.value = worst->ratio();
    figure.text = formatRatio(worst->ratio());
    figure.gauge = std::min(1.0, 1 / worst->ratio());
    figure.status = exceeds(worst->ratio(), 1) ? Status::Warning : Status::Good;
    const bool atPod = fabric->podIsWorse();
    if (worst->worst == worst->of)
        figure.caption = atPod ? tr("between pods") : tr("every leaf");
    else if (figure.status == Status::Good)
        figure.caption = tr("worst case");
    else
        figure.caption = tr("{} of {}", formatNumber(worst->worst),
                            atPod ? counted(worst->of, "pod") : counted(worst->of, "leaf", "leaves"));
    if (const std::optional<FabricRequest>& asked = fabricWithRole(plan.design, FabricRole::Compute)->asked;
        asked && figure.status == Status::Warning &&
        !exceeds(worst->ratio(), asked->ratio * (atPod ? asked->podRatio : 1)) && !plan.hasFailures) {
        figure.status = Status::Good;
        figure.gauge = 1;
        figure.caption = atPod ? tr("between pods, as asked") : tr("as asked");
    }
    if (const int stuck = fabric->worstLeaf.value_or(Oversubscription{}).withoutUplinks; stuck > 0) {
        figure.atLeast = true;
        figure.gauge = 0;
        figure.status = Status::Warning;
        figure.caption = tr("no uplinks on ") + counted(stuck, "leaf", "leaves");
        figure.why.push_back({tr("Leaves with hosts and no uplinks"), formatNumber(stuck), WhyLine::Caution});
    }
    if (fabric->worstLeaf)
        addRatioLines(figure, plan.devices[fabric->worstLeaf->device].name, *fabric->worstLeaf);
    if (fabric->worstPod)
        addRatioLines(figure, tr("the pod of ") + plan.devices[fabric->worstPod->device].name, *fabric->worstPod);
    citePorts(figure, plan.design);
    return figure;
}

} // namespace spinewright
