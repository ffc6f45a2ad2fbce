#include "core/studies/own_or_rent.h"

#include "core/analysis/power.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/currency.h"

namespace spinewright {

namespace {

Outlay outlayOf(double upFront, double monthly, const Renting& renting, int accelerators, double tokensPerHour)
{
    Outlay outlay{upFront, monthly};
    const double usedHours = renting.months * hoursPerMonth * renting.utilisation;
    outlay.perUsedHour = outlay.after(renting.months) / usedHours / accelerators;
    if (tokensPerHour > 0)
        outlay.perMillionTokens = outlay.after(renting.months) / usedHours / tokensPerHour * 1e6;
    return outlay;
}

/// The rented machines are taken to have storage that does not hold them up.
double rentedTokensPerHour(const Workload& workload, const CloudAdvice& advice)
{
    if (!advice.machine)
        return 0;
    const Machine& machine = *advice.machine;
    Estimate rented;
    if (workload.job == Job::Serving) {
        rented.serving = estimateServing(machine, workload);
    } else {
        TRY_OR(const Step step, estimateStep(machine, workload), return 0);
        rented.training = trainingOf(step, workload);
    }
    return rented.tokensPerHour(workload);
}

void addOwning(OwnOrRent& result, const Plan& plan, const Analysis& analysis, double tokensPerHour)
{
    const Design& design = plan.design;
    const Cost cost = costOf(design, analysis.bom);
    const int gpus = analysis.totals.accelerators - analysis.totals.tpuChips;
    if (gpus == 0 || !cost.sum || !cost.unconverted.empty()) {
        const std::string_view lack = cost.hasPrices()
                                          ? tr("The BOM has prices in a currency that has no exchange rate yet")
                                          : tr("The BOM has no prices");
        result.missing.emplace_back(gpus == 0 ? tr("The design has no GPUs to own") : lack);
        return;
    }
    const std::string& currency = cost.currency;
    result.currency = currency;
    if (cost.unpriced > 0)
        result.missing.push_back(
            tr("The cost of owning excludes {} of the BOM", counted(cost.unpriced, "unpriced line")));
    std::optional<double> energy = energyOf(design.hall, analysis.totals).cost;
    if (!energy)
        result.missing.emplace_back(tr("The cost of owning excludes energy, as the hall has no tariff"));
    const std::optional<double> rate =
        rateBetween(design.procurement, currencyMeant(design.hall.currency, currency), currency);
    if (energy && !rate)
        result.missing.push_back(
            tr("The cost of owning excludes energy, as the tariff is in {} and the BOM is not", design.hall.currency));
    energy = energy && rate ? std::optional(*energy * *rate) : std::nullopt;
    if (energy && !design.hall.pue)
        result.missing.emplace_back(tr("The cost of owning excludes cooling energy, as the hall has no PUE"));
    if (energy && analysis.totals.power.incomplete)
        result.missing.emplace_back(tr("The cost of owning excludes energy for parts whose power is unknown"));
    if (!design.renting.monthlyCosts)
        result.missing.emplace_back(tr("The cost of owning excludes staff, space and support"));
    result.isOwnIncomplete = !result.missing.empty();
    if (cost.hasIndicative || cost.hasMadeUp)
        result.missing.emplace_back(cost.hasMadeUp ? tr("The cost of owning rests on made-up prices")
                                                   : tr("The cost of owning rests on indicative prices"));
    result.own = outlayOf(cost.sum->approximate(),
                          (energy.value_or(0) / 12) + design.renting.monthlyCosts.value_or(Money()).approximate(),
                          design.renting, gpus, tokensPerHour);
}

} // namespace

OwnOrRent compareOwnAndRent(const Plan& plan, const Analysis& analysis, const std::optional<Estimate>& estimated,
                            const CloudAdvice& advice)
{
    const Design& design = plan.design;
    const Renting& renting = design.renting;
    OwnOrRent result{.currency = renting.currency};
    addOwning(result, plan, analysis, estimated ? estimated->tokensPerHour(*design.workload) : 0);

    const std::string meant = currencyMeant(renting.currency, result.currency);
    const std::string wanted = currencyMeant(result.currency, result.currency);
    const std::optional<double> rate =
        meant == wanted ? std::optional(1.0) : rateBetween(design.procurement, meant, wanted);
    if (!renting.hourlyPrice || !advice.accelerators) {
        result.missing.emplace_back(renting.hourlyPrice ? tr("The number of accelerators to rent is unknown")
                                                        : tr("Renting has no hourly price"));
    } else if (!rate) {
        result.missing.push_back(tr(
            "The hourly price is in {}, so type its exchange rate in the inspector, under “Currency, discount and tax”",
            renting.currency));
    } else {
        const double hourly = renting.hourlyPrice->approximate() * *rate * *advice.accelerators;
        if (design.workload)
            result.rentForWorkload = hourly * 24 * advice.days;
        const double hours = hoursPerMonth * (renting.paysWhenIdle ? 1 : renting.utilisation);
        const double tokensPerHour = design.workload ? rentedTokensPerHour(*design.workload, advice) : 0;
        if (design.workload && design.workload->job != Job::Serving && tokensPerHour > 0)
            result.daysToTrain = design.workload->tokens / tokensPerHour / 24;
        result.rent = outlayOf(0, hourly * hours, renting, *advice.accelerators, tokensPerHour);
    }
    if (result.own && result.rent && result.rent->monthly > result.own->monthly)
        result.breakEvenMonth = static_cast<int>(
            std::clamp(std::ceil(result.own->upFront / (result.rent->monthly - result.own->monthly)), 1.0, 1e6));
    return result;
}

std::optional<CloudStudy> studyCloud(const Evaluation& evaluation, const Reference& reference)
{
    const auto& [plan, report] = evaluation;
    const std::optional<CloudAdvice> advice = adviseOnCloud(plan, report, reference);
    return advice ? std::optional(CloudStudy{*advice, compareOwnAndRent(plan, report, report.workload, *advice)})
                  : std::nullopt;
}

} // namespace spinewright
