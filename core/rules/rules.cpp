#include "core/rules/rules.h"

#include "core/base/cancellation.h"
#include "core/rules/rule_context.h"

namespace spinewright {

namespace {

/// The first row of each check, with the inputs of all its rules.
std::vector<Rule> checksInOrder()
{
    std::vector<Rule> checks;
    for (const Rule& rule : ruleTable) {
        const auto known = std::ranges::find(checks, rule.check, &Rule::check);
        (known == checks.end() ? checks.emplace_back(rule) : *known).inputs |= rule.inputs;
    }
    return checks;
}

} // namespace

FindingsByCheck checkRules(const Plan& plan, const Analysis& analysis, const Estimate* estimate, unsigned changed,
                           const FindingsByCheck& earlier)
{
    FindingsByCheck all;
    for (const Rule& rule : checksInOrder()) {
        stopIfCancelled();
        if ((rule.inputs & changed) == 0)
            all.push_back(earlier.at(all.size()));
        else
            rule.check({plan.design, plan, analysis, estimate, all.emplace_back()});
    }
    return all;
}

std::vector<Finding> checkFacilityRules(const Plan& plan, const Analysis& analysis)
{
    std::vector<Finding> findings;
    for (const Rule& rule : checksInOrder())
        if (rule.isAboutHall())
            rule.check({plan.design, plan, analysis, nullptr, findings});
    return findings;
}

} // namespace spinewright
