#include "core/wording/cloud_facts.h"

#include "core/analysis/workload/model.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/ranges.h>

namespace spinewright {

namespace {

FactSheet rentalSheet(const CloudAdvice& advice, const Reference& reference)
{
    const CloudSeries& series = *advice.series;
    FactSheet sheet{tr("On Google Cloud: ") + describeRental(advice),
                    {{tr("Machine series"),
                      series.name == series.accelerator ? series.name : series.name + ", " + series.accelerator,
                      WhyLine::Sum, advice.why},
                     {tr("Accelerators"), advice.accelerators ? formatNumber(*advice.accelerators) : tr("unknown"),
                      WhyLine::Term, advice.countBasis}},
                    tr("Google Cloud as of {}. It changes fast: check before you order.", reference.asOf)};
    if (contains(series.tags, "x-series"))
        sheet.lines.push_back({tr("Uptime that Google guarantees"), tr("none"), WhyLine::Bad});
    if (advice.forWorkload)
        sheet.lines.push_back({tr("Suggested for this workload"), reference.seriesWith(advice.forWorkload->id)->name,
                               WhyLine::Term, advice.forWorkload->why});
    for (const auto& [topic, option] : advice.choices)
        sheet.lines.push_back({topic->name, option->name, WhyLine::Term, option->why});
    return sheet;
}

FactSheet costSheet(const CloudStudy& study, const Renting& renting)
{
    const OwnOrRent& costs = study.costs;
    const auto amount = [&](double value, bool isLeast, bool isRate) {
        const std::string number =
            isRate ? grouped(fmt::format("{:.{}f}", value, value < 0.1 ? 4 : 2)) : formatNumber(value);
        return (isLeast ? tr("at least ") : "") + number + (costs.currency.empty() ? "" : ' ' + costs.currency);
    };
    FactSheet sheet{tr("Owning versus renting, over ") + counted(renting.months, "month")};
    for (const auto& [name, outlay, isLeast] :
         {std::tuple(std::string(tr("Owning")), costs.own, costs.isOwnIncomplete),
          {renting.provider.empty() ? tr("Renting") : tr("Renting from {}", renting.provider), costs.rent, false}}) {
        if (!outlay) {
            sheet.lines.push_back({name, tr("unknown"), WhyLine::Sum});
            continue;
        }
        sheet.lines.push_back(
            {name, amount(outlay->after(renting.months), isLeast, false), WhyLine::Sum,
             (outlay->upFront > 0 ? amount(outlay->upFront, false, false) + tr(" up front, then ") : "") +
                 amount(outlay->monthly, false, false) + tr(" a month")});
        sheet.lines.push_back({tr("Cost per accelerator-hour used"), amount(outlay->perUsedHour, isLeast, true)});
        sheet.lines.push_back({tr("Cost per million tokens"), outlay->perMillionTokens
                                                                  ? amount(*outlay->perMillionTokens, isLeast, true)
                                                                  : tr("unknown")});
    }
    sheet.lines.push_back({tr("Owning breaks even"), describeBreakEven(costs), WhyLine::Sum});
    if (costs.rentForWorkload)
        sheet.lines.push_back(
            {tr("Renting for this workload only"), amount(*costs.rentForWorkload, false, false), WhyLine::Sum,
             tr("{} for {} days, around the clock", counted(study.advice.accelerators.value_or(0), "accelerator"),
                formatNumber(study.advice.days, 1))});
    if (costs.daysToTrain && exceeds(*costs.daysToTrain, study.advice.days * 1.001))
        sheet.lines.push_back({tr("The rental is too short for the job"),
                               tr("{} days are needed", formatNumber(*costs.daysToTrain, 1)), WhyLine::Bad});
    if (costs.rent && !renting.paysWhenIdle)
        sheet.method =
            tr("Idle hours are not counted here, but a reservation or a capacity block is billed for them too. ");
    for (const std::string& missing : costs.missing)
        sheet.method += missing + ". ";
    sheet.method +=
        tr("Estimates at {} utilisation. Owning assumes typical power all year. Renting covers {}, but not storage or "
           "data transfer, and assumes that no fabric or storage holds them up. Neither includes interest or resale "
           "value.",
           formatPercent(renting.utilisation),
           renting.paysWhenIdle ? tr("the accelerators for every hour") : tr("the accelerators for the hours used"));
    return sheet;
}

} // namespace

std::string describeRental(const CloudAdvice& advice)
{
    const CloudSeries& series = *advice.series;
    if (!advice.units())
        return series.name;
    return formatNumber(*advice.units()) + " × " +
           (advice.shape.empty() ? series.machineType : series.name + ' ' + shapeText(advice.shape));
}

std::string describeBreakEven(const OwnOrRent& costs)
{
    if (!costs.breakEvenMonth)
        return costs.own && costs.rent ? tr("never") : tr("unknown");
    return tr("month {}{}", formatNumber(*costs.breakEvenMonth), costs.isOwnIncomplete ? tr(" or later") : "");
}

std::vector<FactSheet> cloudFacts(const CloudStudy& study, const Renting& renting, const Reference& reference)
{
    if (!renting.provider.empty())
        return {costSheet(study, renting)};
    FactSheet ways{tr("Ways to get {} for {} days", study.advice.series->name, formatNumber(study.advice.days, 1))};
    ways.lines.reserve(study.advice.ways.size());
    for (const Access& access : study.advice.ways)
        ways.lines.push_back(
            {access.way->name,
             std::string(std::array{tr("available"), tr("not available"), tr("unknown")}.at(access.state)),
             access.state == Access::Open ? WhyLine::Sum : WhyLine::Term, access.why});
    return {costSheet(study, renting), rentalSheet(study.advice, reference), ways};
}

} // namespace spinewright
