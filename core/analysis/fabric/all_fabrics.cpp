#include "core/analysis/fabric/all_fabrics.h"

#include "core/base/background.h"

#include <atomic>

namespace spinewright {

/// A large plan's fabrics are shared between two threads, each taking the next that is left.
std::vector<FabricAnalysis> analyseFabrics(const Plan& plan)
{
    const std::vector<LinkRuns> links = linksByFabric(plan);
    std::vector<FabricAnalysis> fabrics(plan.design.fabrics.size());
    std::atomic<int> next = 0;
    const auto work = [&] {
        for (int fabric = next++; fabric < countOf(fabrics); fabric = next++) {
            stopIfCancelled();
            fabrics[fabric] = analyseFabric(plan, fabric, links[fabric]);
        }
    };
    auto helper = inBackground(plan.links.size(), work);
    work();
    helper.get();
    return fabrics;
}

} // namespace spinewright
