#include "core/wording/comparison.h"

#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/wording/bom_words.h"
#include "core/wording/cloud_facts.h"
#include "core/wording/figure.h"
#include "core/wording/findings.h"
#include "core/wording/workload_facts.h"

#include <fmt/ranges.h>

#include <set>

namespace spinewright {
namespace {

std::string arrowed(double difference, const std::string& size)
{
    if (difference == 0)
        return {};
    return (difference > 0 ? "▲ " : "▼ ") + size;
}

FigureChange countChange(const char* label, int was, int now)
{
    return {label, formatNumber(was), formatNumber(now), arrowed(now - was, formatNumber(std::abs(now - was)))};
}

template <class Q>
FigureChange totalChange(const char* label, const Total<Q>& was, const Total<Q>& now)
{
    const double difference = (now.known - was.known).value;
    const bool isTold = !was.incomplete && !now.incomplete && std::abs(difference) > 1e-3;
    return {label, display(was), display(now), isTold ? arrowed(difference, display(Q(std::abs(difference)))) : ""};
}

FigureChange costChange(const Cost& was, const Cost& now)
{
    FigureChange change{tr("Cost"), describeCost(was), describeCost(now)};
    if (!was.sum || !now.sum || was.sum == now.sum || was.currency != now.currency)
        return change;
    const long long difference = now.sum->millionths - was.sum->millionths;
    change.change = arrowed(difference > 0 ? 1 : -1, display(Money{std::abs(difference)}, now.currency)) +
                    (was.isPartial() || now.isPartial() ? tr(" on priced lines") : "");
    return change;
}

int switchesIn(const Plan& plan)
{
    return static_cast<int>(std::ranges::count_if(plan.devices, [](const Device& device) {
        return isSwitch(device.role) && device.state != DeviceState::Reserved;
    }));
}

void addWorkloads(std::vector<FigureChange>& figures, const std::optional<Estimate>& was,
                  const std::optional<Estimate>& now)
{
    if (!was && !now)
        return;
    const auto trained = [](const std::optional<Estimate>& each) {
        return each && each->training && each->training->step.fits ? &*each->training : nullptr;
    };
    FigureChange& headline = figures.emplace_back(
        FigureChange{tr("Workload estimate"), was ? headlineOf(*was) : "none", now ? headlineOf(*now) : "none"});
    if (!trained(was) || !trained(now))
        return;
    const double days = trained(now)->daysInAll - trained(was)->daysInAll;
    headline.change =
        arrowed(headline.before == headline.after ? 0 : days, formatNumber(std::abs(days), 1) + tr(" days"));
    figures.push_back(
        {tr("MFU estimate"), formatPercent(trained(was)->step.mfu), formatPercent(trained(now)->step.mfu)});
}

void addClouds(std::vector<FigureChange>& figures, const std::optional<CloudStudy>& was,
               const std::optional<CloudStudy>& now)
{
    if (!was || !now)
        return;
    figures.push_back({tr("To rent instead"), describeRental(was->advice), describeRental(now->advice)});
    if (was->costs.rent || now->costs.rent)
        figures.push_back({tr("Owning breaks even"), describeBreakEven(was->costs), describeBreakEven(now->costs)});
}

void addRails(std::vector<FigureChange>& figures, const Evaluation& before, const Evaluation& after)
{
    const std::optional<Gbps> was = betweenComputeRails(before.plan, before.report);
    const std::optional<Gbps> now = betweenComputeRails(after.plan, after.report);
    if (was && now)
        figures.push_back(totalChange(tr("Between rails"), Total<Gbps>{*was}, Total<Gbps>{*now}));
    else if (was || now)
        figures.push_back({tr("Between rails"), was ? display(*was) : "–", now ? display(*now) : "–"});
}

std::vector<FigureChange> compareFigures(const Evaluation& before, const Evaluation& after, const Reference& reference)
{
    const Report& was = before.report;
    const Report& now = after.report;
    std::vector<FigureChange> figures{countChange(tr("Nodes"), was.totals.nodes, now.totals.nodes),
                                      countChange("GPUs", was.totals.accelerators, now.totals.accelerators),
                                      countChange(tr("Switches"), switchesIn(before.plan), switchesIn(after.plan)),
                                      countChange(tr("Links"), countOf(before.plan.links), countOf(after.plan.links)),
                                      countChange(tr("Racks"), was.totals.racks, now.totals.racks),
                                      totalChange(tr("IT power"), was.totals.power, now.totals.power),
                                      totalChange(tr("Weight"), was.totals.weight, now.totals.weight)};
    for (const FigureKind kind : engineeringFigures) {
        const Figure first = explain(before, kind);
        const Figure second = explain(after, kind);
        figures.push_back({std::string(shownName(kind)), first.fullText(), second.fullText(),
                           first.atLeast || second.atLeast ? "" : describeChange(first, second)});
        if (kind == FigureKind::Bisection)
            addRails(figures, before, after);
    }
    figures.push_back(costChange(costOf(before.plan.design, was.bom), costOf(after.plan.design, now.bom)));
    addWorkloads(figures, was.workload, now.workload);
    addClouds(figures, studyCloud(before, reference), studyCloud(after, reference));
    figures.push_back({tr("Findings"), summariseFindings(was), summariseFindings(now)});
    return figures;
}

/// A list knows nothing of GPUs, racks or power, and its roles may be guesses, so it is held only to these.
std::vector<FigureChange> compareWiredCounts(const Plan& before, const Plan& after)
{
    const auto count = [](const Plan& plan, const Plan& other) {
        const std::vector<bool> isCompared = comparedFabrics(plan, other);
        std::vector<bool> isWired(plan.devices.size());
        int links = 0;
        for (const Link& link : plan.links) {
            if (isCompared[link.fabric]) {
                isWired[link.lower.device] = isWired[link.upper.device] = true;
                ++links;
            }
        }
        int switches = 0;
        for (std::size_t id = 0; id < isWired.size(); ++id)
            switches += isWired[id] && isSwitch(plan.devices[id].role) ? 1 : 0;
        return std::array{static_cast<int>(std::ranges::count(isWired, true)) - switches, switches, links};
    };
    const std::array was = count(before, after);
    const std::array now = count(after, before);
    return {countChange(tr("Hosts"), was[0], now[0]), countChange(tr("Switches"), was[1], now[1]),
            countChange(tr("Links"), was[2], now[2])};
}

} // namespace

std::string_view Comparison::wordFor(CableChange::Kind kind) const
{
    const std::array asBuilt{tr("unplanned"), tr("missing"), tr("miswired"), tr("wrong speed")};
    return isAsBuilt ? asBuilt.at(kind) : shownName(kind);
}

std::string Comparison::cableSummary() const
{
    std::vector<std::string> parts;
    for (const CableChange::Kind kind : allOf<CableChange::Kind>())
        if (const auto count = static_cast<int>(std::ranges::count(cables, kind, &CableChange::kind)); count > 0)
            parts.push_back(fmt::format(fmt::runtime(isAsBuilt ? "{0} {1}" : tr("{0} to {1}")), formatNumber(count),
                                        wordFor(kind)));
    return parts.empty() ? tr("The cables are the same") : tr("Cables: {}", fmt::to_string(fmt::join(parts, ", ")));
}

Comparison compare(const ComparedSide& before, const ComparedSide& after, const Reference& reference)
{
    const Evaluation& was = *before.evaluation;
    const Evaluation& now = *after.evaluation;
    const bool wasImported = before.isList || hasPlaceholders(was.plan.design);
    const bool isImported = after.isList || hasPlaceholders(now.plan.design);
    Comparison comparison{.cables = compareCables(was.plan, now.plan),
                          .isAsBuilt = isImported && (!wasImported || (after.isList && !before.isList))};
    if (!before.isList && !after.isList && !comparison.isAsBuilt) {
        comparison.figures = compareFigures(was, now, reference);
        comparison.items = compareItems(was.plan, now.plan);
        comparison.bom = compareBoms(was.report.bom, now.report.bom);
        return comparison;
    }
    comparison.figures = compareWiredCounts(was.plan, now.plan);
    comparison.scope =
        before.lacksSpeeds || after.lacksSpeeds
            ? tr("Only links are compared, and only for the fabrics in the file. Where it gives no speed, "
                 "the design's is assumed.")
            : tr("Only links are compared, and only for the fabrics in the file.");
    return comparison;
}

std::string describeLink(const Plan& plan, int link)
{
    if (link == noIndex)
        return {};
    const Link& own = plan.links[link];
    return fmt::format("{}:{} – {}:{}, {}{}", plan.devices[own.lower.device].name, plan.portName(own.lower),
                       plan.devices[own.upper.device].name, plan.portName(own.upper), formatSpeed(own.gbps),
                       own.medium ? fmt::format(", {} {}", displayStocked(own.length), nameOf(*own.medium)) : "");
}

} // namespace spinewright
