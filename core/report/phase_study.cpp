#include "core/report/phase_study.h"

#include "core/analysis/losses.h"
#include "core/base/text.h"
#include "core/base/tr_format.h"
#include "core/design/structure.h"
#include "core/plan/phases.h"
#include "core/rules/rules.h"

#include <fmt/format.h>

namespace spinewright {

namespace {

GateCheck checkRoom(const Evaluation& whole)
{
    GateCheck check{tr("Room for the fabric")};
    const Design& design = whole.plan.design;
    const Fabric* fabric = fabricWithRole(design, FabricRole::Compute);
    if (!fabric)
        return {check.name, false, tr("No ports or rack space are kept for a compute fabric")};
    for (const Finding& finding : whole.report.findings) {
        const bool isOnFabric = std::ranges::any_of(finding.items, [&](ItemId item) {
            const auto* connection = findItem<Connection>(design, item);
            const auto* group = findItem<Group>(design, item);
            return (connection && connection->fabric == fabric->id) || (group && fabricOf(design, *group) == fabric);
        });
        if (isOnFabric && finding.severity == Severity::Error)
            return {check.name, false, tr("In the whole design: ") + finding.message};
    }
    for (const Group& group : design.groups)
        if (group.role == Role::Node && !joins(design, group, FabricRole::Compute))
            return {check.name, false, tr("No ports are kept for {}", titleOf(design, group))};
    return {check.name, true,
            tr("Ports and rack slots are kept for all {}", counted(whole.report.totals.hostNodes(), "node"))};
}

GateCheck checkLosses(const Plan& plan, const Phase& phase)
{
    GateCheck check{tr("Bandwidth with a leaf or plane down"), std::nullopt,
                    tr("No compute fabric joins two nodes yet")};
    const Fabric* fabric = fabricWithRole(plan.design, FabricRole::Compute);
    if (!fabric || fabric->reserved)
        return check;
    double least = 2;
    for (const WorstLoss& loss : worstLossesIn(plan, indexOf<Fabric>(plan.design, fabric->id), {Role::Leaf})) {
        if (!loss.impact.cutOff.empty())
            return {check.name, false,
                    tr("Losing {} cuts off {}", loss.subject, counted(countOf(loss.impact.cutOff), "node"))};
        if (loss.before == Gbps() || loss.afterLower / loss.before >= least)
            continue;
        least = loss.afterLower / loss.before;
        check.passes = !exceeds(phase.bandwidthToKeep, least);
        check.detail = tr("Losing {} leaves {}{} of the bisection; the gate asks for {}", loss.subject,
                          loss.afterLower == loss.after ? "" : tr("at least "), formatPercent(least),
                          formatPercent(phase.bandwidthToKeep));
    }
    return check;
}

GateCheck checkFacility(const Evaluation& evaluation)
{
    const Verdict verdict = verdictOn(evaluation.plan, evaluation.report);
    if (verdict.status == Status::None)
        return {tr("The facility carries it"), std::nullopt, verdict.headline};
    return {tr("The facility carries it"), verdict.status != Status::Error,
            verdict.reasons.empty() ? verdict.headline : verdict.reasons.front()};
}

Cost costAdded(const Design& design, const std::vector<BomChange>& added)
{
    Cost cost;
    for (const BomChange& line : added)
        cost.add(entryOfPart(design.procurement.prices, line.part, line.length), line.after - line.before);
    return cost;
}

std::string withIncrease(const std::string& total, const std::string& increase, bool isFirst)
{
    return isFirst ? total : fmt::format("{} (+{})", total, increase);
}

} // namespace

Evaluation evaluateAsOf(const Evaluation& whole, int phase)
{
    return reportOn(planAsOf(whole.plan, phase), &whole);
}

std::vector<PhaseStudy> studyPhases(const Evaluation& evaluation)
{
    const Design& design = evaluation.plan.design;
    if (evaluation.plan.phase)
        return studyPhases(evaluate(design));
    std::vector<PhaseStudy> studies;
    const GateCheck room = checkRoom(evaluation);
    Evaluation before;
    for (const Phase& phase : design.phases) {
        Evaluation now = evaluateAsOf(evaluation, countOf(studies));
        PhaseStudy& study = studies.emplace_back();
        study.totals = now.report.totals;
        study.bisection = now.report.figure(FigureKind::Bisection).fullText();
        study.added = compareBoms(before.report.bom, now.report.bom);
        study.gate = {room, checkLosses(now.plan, phase), checkFacility(now)};
        study.addedCost = costAdded(design, study.added);
        study.limitsUsed.resize(design.limits.size());
        std::ranges::transform(design.limits, now.report.limits, study.limitsUsed.begin(), fractionUsed);
        before = std::move(now);
    }
    return studies;
}

std::string describeGate(const Phase& phase, const PhaseStudy& study)
{
    std::vector<std::string> open;
    if (const auto failed = std::ranges::count(study.gate, false, &GateCheck::passes); failed > 0)
        open.push_back(counted(failed, "check fails", "checks fail"));
    if (const auto unknown = std::ranges::count_if(study.gate, [](const GateCheck& check) { return !check.passes; });
        unknown > 0)
        open.push_back(formatNumber(static_cast<double>(unknown)) + tr(" not checked"));
    if (const auto left = std::ranges::count(phase.checklist, false, &GateItem::isDone); left > 0)
        open.push_back(counted(left, "item") + tr(" to tick"));
    return open.empty() ? tr("passed") : fmt::format("{}", fmt::join(open, " · "));
}

FactSheet phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies, int phase)
{
    const PhaseStudy& study = studies[phase];
    const Totals& now = study.totals;
    const Totals was = phase > 0 ? studies[phase - 1].totals : Totals();
    FactSheet sheet{
        design.phases[phase].name,
        {{"GPUs",
          withIncrease(formatNumber(now.accelerators), formatNumber(now.accelerators - was.accelerators), phase == 0)},
         {tr("Racks"), withIncrease(formatNumber(now.racks), formatNumber(now.racks - was.racks), phase == 0)},
         {tr("IT power"), withIncrease(display(now.power), display(now.power.known - was.power.known), phase == 0)},
         {tr("Bisection"), study.bisection},
         {tr("It costs"), study.added.empty() ? tr("nothing") : study.addedCost.sumText(), WhyLine::Term,
          study.addedCost.unpriced > 0 && !study.addedCost.byCurrency.empty()
              ? tr("Without ") + counted(study.addedCost.unpriced, "unpriced part")
              : ""},
         {tr("Gate"), describeGate(design.phases[phase], study), WhyLine::Sum}}};
    for (const GateCheck& check : study.gate) {
        const char* outcome = check.passes == true ? tr("passes") : tr("fails");
        sheet.lines.push_back({check.name, check.passes ? outcome : tr("not checked"),
                               check.passes == false ? WhyLine::Bad : WhyLine::Term, check.detail});
    }
    return sheet;
}

std::vector<FactSheet> phaseFacts(const Design& design, const std::vector<PhaseStudy>& studies)
{
    std::vector<FactSheet> sheets;
    for (int phase = 0; phase < countOf(studies); ++phase) {
        FactSheet& sheet = sheets.emplace_back(phaseFacts(design, studies, phase));
        for (const GateItem& item : design.phases[phase].checklist)
            sheet.lines.push_back({item.text, item.isDone ? tr("done") : tr("to do")});
    }
    return sheets;
}

} // namespace spinewright
