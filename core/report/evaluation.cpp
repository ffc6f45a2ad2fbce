#include "core/report/evaluation.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/plan/stages.h"
#include "core/rules/rules.h"
#include "core/rules/waivers.h"
#include "core/rules/workload_rules.h"

namespace spinewright {

int Report::count(Severity severity) const
{
    return static_cast<int>(std::ranges::count_if(
        findings, [&](const Finding& finding) { return finding.severity == severity && !finding.isWaived(); }));
}

std::string Report::findingsSummary() const
{
    std::string summary;
    for (const Severity severity : allOf<Severity>())
        if (count(severity) > 0)
            summary += (summary.empty() ? "" : " · ") + counted(count(severity), nameOf(severity));
    if (const auto waived = std::ranges::count_if(findings, &Finding::isWaived); waived > 0)
        summary += (summary.empty() ? "" : " · ") + std::to_string(waived) + tr(" waived");
    return summary.empty() ? tr("no findings") : summary;
}

Evaluation evaluate(Design design, const Evaluation* earlier)
{
    return reportOn(makePlan(std::move(design)), earlier);
}

Evaluation reportOn(Plan made, const Evaluation* earlier)
{
    Evaluation result{std::move(made), {}};
    const Plan& plan = result.plan;
    Report& report = result.report;
    static_cast<Analysis&>(report) =
        analyse(plan, earlier && areWiredAlike(plan, earlier->plan) ? &earlier->report.fabrics : nullptr);
    stopIfCancelled();
    report.findings = checkRules(plan, report);
    if (plan.design.workload) {
        report.workload = estimate(plan, report, *plan.design.workload);
        std::ranges::move(checkWorkloadRules(plan.design, *report.workload), std::back_inserter(report.findings));
    }
    applyWaivers(plan.design, report.findings);
    // A fix is worked out from the figures, and so holds only for the whole of a design that may still change.
    for (Finding& finding : report.findings)
        if (plan.phase || plan.design.frozen)
            finding.fix.reset();
    report.figures = {explainBisection(plan, report), explainOversubscription(plan, report),
                      explainRackPower(plan, report), explainCooling(plan, report), explainFloorLoad(plan, report)};
    return result;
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
