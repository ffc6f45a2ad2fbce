#include "core/evaluation/evaluation.h"

#include "core/base/cancellation.h"
#include "core/model/items.h"
#include "core/plan/phases.h"
#include "core/plan/replan.h"
#include "core/plan/stages.h"
#include "core/rules/rules.h"
#include "core/rules/waivers.h"

namespace spinewright {

int Report::count(Severity severity) const
{
    return static_cast<int>(std::ranges::count_if(
        findings, [&](const Finding& finding) { return finding.severity == severity && !finding.isWaived(); }));
}

namespace {

unsigned changedInputs(const Design& was, const Design& now)
{
    const bool isIntentSame =
        was.purpose == now.purpose && was.schedulers == now.schedulers && was.workload == now.workload;

    const bool areLimitsSame = was.limits == now.limits && was.powerSystems == now.powerSystems;
    const bool isRestSame = was.fabrics == now.fabrics &&
                            std::ranges::equal(was.units, now.units, {}, &Unit::pinned, &Unit::pinned) &&
                            was.hall == now.hall && was.halls == now.halls && was.slices == now.slices;
    // A part that is only bought may have been replaced by its like, and findings point to parts.
    return Order | (was.bringUp.fabrics == now.bringUp.fabrics ? 0U : Addresses) | (isIntentSame ? 0U : Intent) |
           (areLimitsSame ? 0U : Limits) | (isRestSame ? 0U : AllInputs);
}

void addFindings(Evaluation& evaluation, unsigned changed, const Report& earlier)
{
    const Plan& plan = evaluation.plan;
    Report& report = evaluation.report;
    if (plan.design.workload)
        report.workload =
            (changed & (Intent | Racks)) == 0 ? earlier.workload : estimate(plan, report, *plan.design.workload);
    report.checked = checkRules(plan, report, report.workload ? &*report.workload : nullptr, changed, earlier.checked);
    for (const std::vector<Finding>& findings : report.checked)
        report.findings.insert(report.findings.end(), findings.begin(), findings.end());
    std::ranges::stable_sort(report.findings, {}, &Finding::severity);
    applyWaivers(plan, report.findings);
    // A fix is worked out from the figures, and so holds only for the whole of a healthy design.
    if (plan.phase || plan.hasFailures)
        for (Finding& finding : report.findings)
            finding.fix.reset();
}

Evaluation reportWith(Plan plan, const std::vector<FabricAnalysis>* knownFabrics)
{
    Evaluation result{std::move(plan), {}};
    static_cast<Analysis&>(result.report) = analyse(result.plan, knownFabrics);
    addFindings(result, AllInputs, {});
    return result;
}

} // namespace

Evaluation evaluate(Design design, const Evaluation* earlier)
{
    const bool hasWhole = earlier && !earlier->plan.phase && !earlier->plan.hasFailures;
    std::vector<FabricAnalysis> fabrics;
    const WiringReader analyseWiring = [&](const Plan& wired) {
        fabrics = hasWhole && areWiredAlike(wired, earlier->plan) ? earlier->report.fabrics : analyseFabrics(wired);
    };
    auto [plan, kept] = hasWhole ? replan(std::move(design), earlier->plan, analyseWiring)
                                 : Replanned{makePlan(std::move(design), analyseWiring)};
    if (kept == Kept::Nothing)
        return reportWith(std::move(plan), &fabrics);
    if (kept == Kept::Wiring)
        return reportWith(std::move(plan), &earlier->report.fabrics);
    Evaluation result{std::move(plan), {}};
    static_cast<Analysis&>(result.report) = reanalyse(result.plan, earlier->plan.design, earlier->report);
    addFindings(result, changedInputs(earlier->plan.design, result.plan.design), earlier->report);
    return result;
}

Evaluation reportOn(Plan made, const Evaluation* earlier)
{
    const bool isWiredAlike = earlier && areWiredAlike(made, earlier->plan);
    return reportWith(std::move(made), isWiredAlike ? &earlier->report.fabrics : nullptr);
}

Evaluation evaluateAsOf(const Evaluation& whole, int phase)
{
    return reportOn(planAsOf(whole.plan, phase), &whole);
}

bool evaluateAlike(Design a, Design b)
{
    for (Design* design : {&a, &b}) {
        design->title.clear();
        design->description.clear();
        design->review = {.waivers = std::move(design->review.waivers)};
        design->nextId = 0;
        forEachPlaced(*design, [](auto& item) { item.position = {}; });
    }
    return a == b;
}

} // namespace spinewright
