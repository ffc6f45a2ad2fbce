#include "core/studies/cloud.h"

#include "core/edits/slice_edits.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/format.h>

namespace spinewright {

namespace {

const Option* firstThatHolds(const Topic& topic, const Tags& tags)
{
    const auto found =
        std::ranges::find_if(topic.options, [&](const Option& option) { return holds(option.when, tags); });
    return found == topic.options.end() ? nullptr : &*found;
}

/// The part with most of the design's accelerators, or null.
const Part* mainPartOf(const Plan& plan, const Analysis& analysis)
{
    const auto most = std::ranges::max_element(analysis.groups, {}, &GroupTotals::accelerators);
    if (most != analysis.groups.end() && most->accelerators > 0)
        return &plan.design.partOf(plan.design.groups[most - analysis.groups.begin()]);
    return plan.design.slices.empty() ? nullptr : &plan.design.part(plan.design.slices.front().part);
}

void sizeSlices(CloudAdvice& advice, const Part& tpu, const Workload& workload)
{
    long long tried = 0;
    for (const SliceShape& shape : validShapes(*tpu.torus)) {
        if (std::exchange(tried, chipsIn(shape)) == chipsIn(shape))
            continue;
        TRY_OR(const Machine machine, machineOf(tpu, analyseShape(*tpu.torus, shape)), continue);
        const bool isServing = workload.job == Job::Serving;
        const Serving serving = isServing ? estimateServing(machine, workload) : Serving();
        if (!(isServing ? serving.fits && serving.meetsLatency : suffices(machine, workload)))
            continue;
        advice.shape = shape;
        advice.accelerators =
            machine.count * (isServing ? divideRoundingUp(serving.replicasNeeded, serving.replicas) : 1);
        return;
    }
}

void sizeForWorkload(CloudAdvice& advice, const Workload& workload)
{
    if (!advice.series->part) {
        advice.countBasis = tr("The catalog has no figures for {}, so it cannot be sized", advice.series->accelerator);
        return;
    }
    const Part& part = **advice.series->part;
    if (part.torus)
        sizeSlices(advice, part, workload);
    else if (const std::optional<int> nodes = nodesNeeded(part, workload))
        advice.accelerators = *nodes * part.acceleratorCount();
    const std::string goal = workload.job == Job::Serving
                                 ? tr("meets the peak of demand")
                                 : tr("meets the {}-day training deadline", formatNumber(workload.days, 1));
    advice.countBasis = fmt::format(fmt::runtime(advice.accelerators ? tr("The smallest size that {} (estimated)")
                                                                     : tr("No single cluster or slice {} (estimated)")),
                                    goal);
}

void count(CloudAdvice& advice, const Plan& plan, const Analysis& analysis, bool isLikeForLike)
{
    const Design& design = plan.design;
    if (design.workload && !isLikeForLike) {
        sizeForWorkload(advice, *design.workload);
        return;
    }
    const Totals& totals = analysis.totals;
    advice.accelerators =
        totals.accelerators > totals.tpuChips ? totals.accelerators - totals.tpuChips : totals.tpuChips;
    advice.countBasis =
        isLikeForLike
            ? tr("As many as the design has")
            : tr("As many as the design has, though they are of another kind; describe the workload to size them");
    if (!advice.series->part || !(*advice.series->part)->torus)
        return;
    const SliceShape own = design.slices.empty() ? SliceShape{*advice.accelerators} : design.slices.front().shape;
    advice.shape = isLikeForLike ? own : nearestShape(*(*advice.series->part)->torus, own);
}

Access accessTo(const CapacityWay& way, const CloudSeries& series, double days)
{
    const auto isTagged = [&](const std::string& tag) { return tag == series.id || contains(series.tags, tag); };
    const std::string needed = formatNumber(days, 1);
    if (days > way.mostDays.value_or(days))
        return {&way, Access::Closed,
                tr("It lasts up to {} days, but you need {}", formatNumber(*way.mostDays), needed)};
    if (days < way.leastDays.value_or(days))
        return {&way, Access::Closed,
                tr("It is for {} days or more, but you need only {}", formatNumber(*way.leastDays), needed)};
    if (isTagged("tpu"))
        return {&way, Access::Unknown, tr("Not known for TPUs; ask Google. For GPU series: ") + way.terms};
    if (std::ranges::any_of(way.closedTo, isTagged) || std::ranges::none_of(way.openTo, isTagged))
        return {&way, Access::Closed, tr("Google does not offer it for the {} series", series.name)};
    return {&way, Access::Open, capitalised(way.terms)};
}

/// The rented machines are taken to have a 1:1 fabric.
std::optional<Machine> rentedMachine(const Part* part, const CloudAdvice& advice)
{
    if (!part || !advice.accelerators || !part->accelerators || (part->torus && advice.shape.empty()))
        return std::nullopt;
    TRY_OR(Machine machine,
           part->torus ? machineOf(*part, analyseShape(*part->torus, advice.shape))
                       : machineOf(*part, divideRoundingUp(*advice.accelerators, part->acceleratorCount())),
           return std::nullopt);
    machine.inAll = *advice.accelerators;
    return machine;
}

/// The user's, or else as long as training takes there, or else the months that are compared.
double daysOfRental(const Design& design, const std::optional<Machine>& machine)
{
    if (design.renting.days)
        return *design.renting.days;
    if (!design.workload || design.workload->job == Job::Serving)
        return design.renting.months * 365.0 / 12;
    const std::optional<Step> step = machine ? stepThatFits(*machine, *design.workload) : std::nullopt;
    return step ? std::ceil(trainingOf(*step, *design.workload).daysInAll) : design.workload->days;
}

void choose(CloudAdvice& advice, const Reference& reference, Tags tags)
{
    tags.insert(tags.end(), advice.series->tags.begin(), advice.series->tags.end());
    for (const Topic& topic : reference.topics) {
        for (const Option& option : topic.options) {
            if (!holds(option.when, tags))
                continue;
            advice.choices.emplace_back(&topic, &option);
            tags.push_back(option.id);
            if (!topic.takesAll)
                break;
        }
    }
}

} // namespace

std::optional<int> CloudAdvice::units() const
{
    const std::optional<int> each = shape.empty() ? series->perMachine : static_cast<int>(chipsIn(shape));
    return accelerators && each ? std::optional(divideRoundingUp(*accelerators, *each)) : std::nullopt;
}

bool CloudAdvice::chose(std::string_view option) const
{
    return std::ranges::any_of(choices, [&](const auto& choice) { return choice.second->id == option; });
}

std::optional<CloudAdvice> adviseOnCloud(const Plan& plan, const Analysis& analysis, const Reference& reference)
{
    const Design& design = plan.design;
    const Part* drawn = mainPartOf(plan, analysis);
    const Tags tags = tagsOf(design, reference);
    const Option* suited = firstThatHolds(reference.seriesForWorkload, tags);
    if ((!drawn && !design.workload) || !suited)
        return std::nullopt;

    const std::string model = drawn ? drawn->accelerators->model : "";
    CloudAdvice advice{.series = reference.seriesWith(design.renting.series), .why = tr("Your choice")};
    if (const auto same = std::ranges::find(reference.series, model, &CloudSeries::accelerator);
        !advice.series && same != reference.series.end())
        advice = {.series = &*same, .why = tr("It has the same accelerator as the design: ") + model};
    else if (!advice.series)
        advice = {.series = reference.seriesWith(suited->id),
                  .why = (drawn ? tr("No series has ") + model + ". " : "") + suited->why};
    if (design.workload && reference.seriesWith(suited->id)->accelerator != advice.series->accelerator)
        advice.forWorkload = suited;

    count(advice, plan, analysis, advice.series->accelerator == model);
    const Part* rented = advice.series->part ? &**advice.series->part : nullptr;
    if (!design.renting.provider.empty() && drawn && !drawn->torus) {
        advice.accelerators = analysis.totals.accelerators - analysis.totals.tpuChips;
        rented = drawn;
    }
    advice.machine = rentedMachine(rented, advice);
    advice.days = daysOfRental(design, advice.machine);
    advice.ways.resize(reference.ways.size());
    std::ranges::transform(reference.ways, advice.ways.begin(),
                           [&](const CapacityWay& way) { return accessTo(way, *advice.series, advice.days); });
    choose(advice, reference, tags);
    return advice;
}

} // namespace spinewright
