#include "core/wording/facility_facts.h"

#include "core/analysis/power.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/units.h"
#include "core/plan/floor/coolant.h"
#include "core/plan/racks/measure.h"
#include "core/wording/findings.h"
#include "core/wording/rack_facts.h"

#include "core/wording/site_facts.h"
#include <map>

namespace spinewright {
namespace {

std::string atLeastIf(bool incomplete, const std::string& amount)
{
    return incomplete ? tr("at least ") + amount : amount;
}

std::string typicalPowerLabel(const Hall& hall, const Totals& totals)
{
    if (!totals.typical.incomplete)
        return tr("Typical power");
    if (totals.power.incomplete || totals.power.known.value <= 0)
        return tr("Typical power (not known for every part)");
    // Expected power is the known typical power plus the hall's share of the other parts' design power.
    const Watts others = (totals.expected - totals.typical.known) / hall.typicalShare;
    return tr("Typical power (known for {} of the load)", formatPercent(1 - (others / totals.power.known)));
}

std::string describeUncheckedFeeds(const Rack& rack)
{
    return rack.supply.system == noIndex ? tr("Feed loss not checked: no feeds are set")
                                         : tr("On power trains, which the Power view checks");
}

/// In US units, heat is also given in BTU/h.
void addHeat(FactSheet& sheet, const std::string& label, const Total<Watts>& heat)
{
    sheet.lines.push_back({label, displayHeat(heat), WhyLine::Sum});
    if (unitSystem() == UnitSystem::Us && heat.known.value > 0)
        sheet.lines.push_back(
            {tr("In BTU/h"), atLeastIf(heat.incomplete,
                                       formatNumber(convertAmount(kilowatts(heat.known), "kW", "BTU/h").value_or(0)))});
}

FactSheet powerFacts(const Plan& plan, const Totals& totals)
{
    FactSheet sheet{
        tr("Power"),
        {{tr("Design power"), display(totals.power), WhyLine::Sum},
         {typicalPowerLabel(plan.design.hall, totals), display(totals.typical)},
         {tr("Peak power (excursion)"), display(totals.excursion)}},
        tr("Design power is the sustained maximum, used for all sizing. Typical power counts only the parts that have "
           "a typical figure. Peak power is the brief peak; a part with no peak figure counts at its design power.")};
    if (!plan.cdus.empty())
        sheet.lines.push_back({tr("Design power with the CDUs"), display(totals.withCdus()), WhyLine::Sum});
    std::array<int, 2> units{};
    for (const Device& device : plan.devices)
        if (device.role == Role::Power)
            ++units.at(device.part->rackScale ? 1 : 0);
    if (units[0] > 0)
        sheet.lines.push_back({"PDUs", formatNumber(units[0])});
    if (units[1] > 0)
        sheet.lines.push_back({tr("Power shelves"), formatNumber(units[1])});
    std::map<std::pair<std::string, bool>, int> outcomes;
    for (const Rack& rack : plan.racks) {
        const std::optional<FeedLoss> loss = feedLossOf(plan, rack);
        ++outcomes[{loss ? tr("Survives losing a feed? {}", capitalised(describeFeedLoss(plan, rack)))
                         : describeUncheckedFeeds(rack),
                    loss && loss->fails()}];
    }
    for (const auto& [outcome, racks] : outcomes)
        sheet.lines.push_back({outcome.first, counted(racks, "rack"), outcome.second ? WhyLine::Bad : WhyLine::Term});
    return sheet;
}

FactSheet energyFacts(const Hall& hall, const Totals& totals)
{
    const Energy energy = energyOf(hall, totals);
    const bool lacks = totals.power.incomplete;
    const auto megawattHours = [&](double kwh) {
        return atLeastIf(lacks, formatNumber(kwh / 1000, kwh < 1e5 ? 1 : 0) + " MWh");
    };
    const std::string pue = hall.pue ? ", PUE " + formatNumber(*hall.pue, 2) : "";
    FactSheet sheet{
        tr("Energy"),
        {{tr("Facility power") + pue,
          energy.facilityPower ? atLeastIf(lacks, display(*energy.facilityPower)) : tr("needs a PUE"), WhyLine::Sum},
         {totals.typical.incomplete ? tr("Average IT draw, partly assumed") : tr("Average IT draw"),
          atLeastIf(lacks, display(totals.expected))},
         {tr("Annual IT energy"), megawattHours(energy.itKilowattHours)},
         {tr("Annual facility energy"),
          energy.facilityKilowattHours ? megawattHours(*energy.facilityKilowattHours) : tr("needs a PUE")},
         {tr("Annual energy cost"),
          energy.cost ? atLeastIf(lacks || !hall.pue,
                                  formatNumber(*energy.cost) + (hall.currency.empty() ? "" : " " + hall.currency))
                      : tr("needs a tariff")},
         {tr("Annual water use"),
          energy.waterLitres ? atLeastIf(lacks, displayIn("m³", *energy.waterLitres / 1000, 0)) : tr("needs a WUE")}},
        tr("Based on typical power for 8,760 hours a year. PUE covers the cooling plant, the CDUs and the power "
           "trains' losses.")};
    const std::array isGiven{hall.pue.has_value(),          true, true, hall.pue.has_value(), energy.cost.has_value(),
                             energy.waterLitres.has_value()};
    for (std::size_t line = 0; line < isGiven.size(); ++line)
        sheet.lines[line].lacksInput = !isGiven.at(line);
    if (energy.facilityPower && exceeds(totals.withCdus().known.value, energy.facilityPower->value))
        sheet.lines.insert(sheet.lines.begin() + 1, {tr("The CDUs alone take more than this PUE leaves"),
                                                     display(totals.cduPower), WhyLine::Caution});
    if (totals.typical.incomplete)
        sheet.method += tr(" Parts with no typical figure are assumed to draw {} of their design power.",
                           formatPercent(hall.typicalShare));
    return sheet;
}

FactSheet coolingFacts(const Plan& plan, const Analysis& analysis)
{
    const Totals& totals = analysis.totals;
    FactSheet sheet{
        tr("Cooling"),
        {},
        tr("All power becomes heat. Airflow and coolant flow come from the data sheets, where they are given.")};
    addHeat(sheet, tr("Heat to air"), totals.air);
    sheet.lines.push_back({tr("Airflow"), display(totals.airflow)});
    if (unitSystem() == UnitSystem::Metric && totals.airflow.known.value > 0)
        sheet.lines.push_back(
            {tr("Airflow in m³/h"),
             atLeastIf(totals.airflow.incomplete,
                       formatNumber(convertAmount(totals.airflow.known.value, "CFM", "m³/h").value_or(0)))});
    if (totals.liquid.known.value > 0 || totals.liquid.incomplete)
        addHeat(sheet, tr("Heat to liquid"), totals.liquid);
    if (totals.doorHeat.value > 0) {
        sheet.lines.push_back({tr("Of which via rear doors"), display(totals.doorHeat)});
        sheet.lines.push_back(
            {tr("Rear-door water flow"), display(waterToCarry(totals.doorHeat, plan.design.hall.coolantRise))});
        sheet.method += tr(" Rear doors use facility water, at the temperature rise set for the hall.");
    }
    if (totals.coolantFlow.known.value > 0)
        sheet.lines.push_back({tr("Coolant flow"), display(totals.coolantFlow)});
    if (plan.cdus.empty())
        return sheet;

    const Rack& cdu = plan.cdus.front();
    const int count = countOf(plan.cdus);
    int needed = 0;
    bool hasSpares = true;
    for (const LoopAnalysis& loop : analysis.loops) {
        needed += loop.needed;
        hasSpares = hasSpares && (loop.cdus.empty() || countOf(loop.cdus) > loop.needed);
    }
    const auto times = [count](const auto& each) { return each ? display(*each * count) : tr("unknown"); };
    sheet.lines.push_back(
        {cdu.part->name, tr("{} installed, {} needed", count, needed), hasSpares ? WhyLine::Sum : WhyLine::Bad});
    sheet.lines.push_back({tr("CDU power (not in IT power)"), display(totals.cduPower)});
    sheet.lines.push_back({tr("CDU weight"), times(cdu.part->weight)});
    sheet.lines.push_back({tr("CDU floor area"), display(cdu.footprint() * count)});
    sheet.method += tr(" CDUs are sized by heat and by flow, with a spare for each loop.");
    return sheet;
}

FactSheet floorFacts(const Plan& plan, const Totals& totals)
{
    const Point needed = floorNeeded(plan, 0);
    const auto rows = std::ranges::count_if(plan.rows, [](const Row& row) { return !row.cabinets.empty(); });
    FactSheet sheet{tr("Floor"),
                    {{counted(totals.racks, "rack") + tr(" in ") + counted(rows, "row"),
                      plan.design.halls.size() > 1 ? counted(plan.design.hallCount(), "hall")
                                                   : displayIn("m", needed.x, 1) + " × " + displayIn("m", needed.y, 1),
                      WhyLine::Sum},
                     {tr("Total rack weight"), display(totals.weight)}},
                    tr("Each load is that of the worst cabinet, including its PDUs, cabling and coolant.")};
    for (const LimitKind kind :
         {LimitKind::FloorLoad, LimitKind::FloorUniform, LimitKind::FloorPoint, LimitKind::FloorRolling}) {
        const LimitCheck check = checkLimit(plan, {.kind = kind});
        if (check.worst > 0)
            sheet.lines.push_back(
                {std::string(infoOf(kind).title), atLeastIf(check.incomplete, displayAmount(kind, check.worst))});
    }
    const auto fullest = std::ranges::max_element(plan.racks, {}, [](const Rack& rack) {
        return std::pair(rack.cabinet.staticLoad ? rack.load.contents.known / *rack.cabinet.staticLoad : 0,
                         rack.load.contents.known);
    });
    if (fullest != plan.racks.end()) {
        sheet.lines.push_back({tr("Contents of the most loaded rack"),
                               atLeastIf(totals.weight.incomplete, display(fullest->load.contents.known))});
        sheet.lines.push_back({tr("That rack's static load rating"), display(fullest->cabinet.staticLoad)});
    }
    return sheet;
}

} // namespace

std::string describeGpus(const Totals& totals)
{
    if (totals.tpuChips > 0)
        return (totals.accelerators > totals.tpuChips
                    ? counted(totals.accelerators - totals.tpuChips, "GPU") + tr(" and ")
                    : "") +
               counted(totals.tpuChips, "TPU chip");
    return totals.nodes > 0 && totals.accelerators == 0 ? tr("GPUs unknown") : counted(totals.accelerators, "GPU");
}

std::vector<std::string> uncheckedLoads(const Plan& plan, const Totals& totals, LimitFamily family)
{
    using enum LimitKind;
    std::vector<std::string> loads;
    const auto need = [&](bool hasLoad, const std::vector<LimitKind>& kinds, const std::string& load) {
        const auto isChecked = [&](int hall) {
            return std::ranges::any_of(plan.design.limits, [&](const Limit& limit) {
                return contains(kinds, limit.kind) && !limit.row && !limit.rack &&
                       limit.holdsIn(plan.design.hallId(hall));
            });
        };
        if (hasLoad && infoOf(kinds.front()).family == family &&
            !std::ranges::all_of(indices(plan.design.hallCount()), isChecked))
            loads.push_back(load);
    };
    need(plan.design.powerSystems.empty(), {RackPower, HallPower, RowPower, Feeds},
         tr("{} of power", display(totals.power)));
    need(totals.liquid.known.value > 0, {HallLiquid}, tr("{} to liquid", display(totals.liquid)));
    need(totals.air.known.value > 0 && !(plan.design.hall.plant.handlers && plan.design.hall.plant.handlerRating),
         {HallAir, RackAir}, tr("{} to air", display(totals.air)));
    need(true, {FloorLoad, FloorUniform, FloorPoint, FloorRolling}, tr("the floor load"));
    return loads;
}

Verdict verdictOn(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const Report& analysis = evaluation.report;
    Verdict verdict{Status::Error,
                    plan.design.halls.size() > 1 ? tr("It does not fit the site") : tr("It does not fit the hall")};
    for (const Finding& finding : analysis.findings)
        if (finding.isAboutHall && finding.severity == Severity::Error)
            verdict.reasons.push_back(messageOf(evaluation, finding));
    if (!verdict.reasons.empty())
        return verdict;
    if (plan.racks.empty() && !plan.design.slices.empty())
        return {Status::None, tr("It is rented, and needs no hall")};
    if ((plan.design.limits.empty() && plan.design.powerSystems.empty()) || plan.racks.empty())
        return {Status::None,
                plan.racks.empty() ? tr("There are no racks yet") : tr("The hall has no limits yet"),
                {tr("Drag on nodes and facility limits to see whether they fit")}};

    verdict = {Status::Good, tr("It fits the limits that are set")};
    double fullest = 0;
    bool isIncomplete = false;
    for (int index = 0; index < countOf(plan.design.limits); ++index) {
        const Limit& limit = plan.design.limits[index];
        const LimitCheck& check = analysis.limits[index];
        isIncomplete = isIncomplete || check.incomplete;
        if (!infoOf(limit.kind).isCapacity || fractionUsed(limit, check) <= fullest)
            continue;
        fullest = fractionUsed(limit, check);
        verdict.reasons = {tr("The tightest limit is “{}” for {}, with {} used", titleOf(limit), placeOf(plan, limit),
                              formatPercent(fullest))};
    }
    for (const LimitFamily family : {LimitFamily::Power, LimitFamily::Cooling, LimitFamily::Floor}) {
        for (const std::string& load : uncheckedLoads(plan, analysis.totals, family)) {
            verdict.status = Status::None;
            verdict.headline = tr("Only partly checked: it fits the limits that are set");
            verdict.reasons.push_back(tr("No limit is set, so this is not checked: {}", load));
        }
    }
    if (isIncomplete) {
        verdict.status = Status::Warning;
        verdict.headline = tr("It fits as far as is known: some figures are missing");
    }
    return verdict;
}

std::array<FactSheet, 4> facilityFacts(const Plan& plan, const Analysis& analysis)
{
    const Totals& totals = analysis.totals;
    return {powerFacts(plan, totals), energyFacts(plan.design.hall, totals), coolingFacts(plan, analysis),
            floorFacts(plan, totals)};
}

} // namespace spinewright
