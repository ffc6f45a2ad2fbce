#include "core/edits/hall_edits.h"
#include "core/plan/floor/coolant.h"
#include "core/rules/rack_findings.h"

namespace spinewright {

void checkCdus(const RuleContext& context)
{
    const Plan& plan = context.plan;
    if (plan.cdus.empty())
        return;
    const Part& part = *plan.cdus.front().part;
    const LoopLoad load = loopLoadOf(plan);
    const int needed = cdusToCarry(load, part);
    const int count = countOf(plan.cdus);
    if (count > needed)
        return;
    std::vector<int> cabinets(count);
    std::iota(cabinets.begin(), cabinets.end(), countOf(plan.racks));
    Finding& finding = reportAbout(context, "cdu-capacity", found::TooFewCdus{load.heat, load.flow, needed}, cabinets);
    finding.extent = needed - count;
    finding.fix = Fix{Fix::UseCdus, changeDesign([](Design& design) { design.hall.cduCount.reset(); }), needed + 1};
}

} // namespace spinewright
