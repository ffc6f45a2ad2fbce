#include "core/studies/proof.h"

#include <algorithm>

namespace spinewright {

namespace {

bool isOpenRange(const FabricAnalysis& fabric)
{
    return fabric.bisection && !fabric.bisection->exact() && fabric.bisection->proof == ProofEnd::NotTried;
}

} // namespace

bool canBeNarrowed(const Evaluation& evaluation)
{
    return std::ranges::any_of(evaluation.report.fabrics, isOpenRange);
}

Evaluation withBisectionsProven(const Evaluation& evaluation)
{
    using namespace std::chrono;
    // It leaves some of the half minute for loading and for the last step.
    const steady_clock::time_point end = steady_clock::now() + seconds(25);
    Evaluation proven{evaluation.plan.lent(), evaluation.report};
    std::vector<FabricAnalysis>& fabrics = proven.report.fabrics;
    for (int index = 0; index < countOf(fabrics); ++index) {
        if (!isOpenRange(fabrics[index]))
            continue;
        const FabricGraph graph = buildFabricGraph(evaluation.plan, index);
        const auto left = std::max(milliseconds(), duration_cast<milliseconds>(end - steady_clock::now()));
        const Bisection bisection = proveBisection(graph, left / std::ranges::count_if(fabrics, isOpenRange));
        fabrics[index].bottleneck = bottleneckOf(graph, bisection);
        fabrics[index].bisection = bisection;
    }
    return reportOn(evaluation.plan.lent(), &proven);
}

} // namespace spinewright
