#include "core/plan/floor/floor_order.h"

namespace spinewright {
namespace {

void appendScope(const Plan& plan, int scope, const std::vector<std::vector<int>>& racksByScope,
                 std::vector<int>& order)
{
    std::vector<std::vector<int>> blocks;
    for (int inner = scope + 1; inner < plan.scopes[scope].end; inner = plan.scopes[inner].end)
        appendScope(plan, inner, racksByScope, blocks.emplace_back());
    std::vector<int> middle;
    std::vector<int> apart;
    for (const int id : racksByScope[scope]) {
        const Rack& rack = plan.racks[id];
        if (rack.use == RackUse::Compute)
            blocks.push_back({id});
        else
            (rack.standsApart ? apart : middle).push_back(id);
    }
    blocks.insert(blocks.begin() + divideRoundingUp(countOf(blocks), 2), middle);
    blocks.push_back(apart);
    for (const std::vector<int>& block : blocks)
        order.insert(order.end(), block.begin(), block.end());
}

std::vector<int> withCdus(const Plan& plan, const std::vector<int>& racks)
{
    const auto isCooled = [&](int id) {
        return exceeds(plan.racks[id].load.liquid.value, plan.racks[id].load.doorHeat.value);
    };
    const long long cooled = std::ranges::count_if(racks, isCooled);
    const int cdus = countOf(plan.cdus);
    std::vector<int> order;
    int next = 0;
    long long passed = 0;
    // The first stands before the first cooled rack, and the last after the last.
    const auto addThoseDue = [&] {
        for (; next < cdus && ((2LL * next * cooled) + cdus - 1) / (2LL * std::max(1, cdus - 1)) <= passed; ++next)
            order.push_back(countOf(plan.racks) + next);
    };
    for (const int id : racks) {
        if (isCooled(id))
            addThoseDue();
        order.push_back(id);
        if (isCooled(id) && ++passed == cooled)
            addThoseDue();
    }
    addThoseDue();
    return order;
}

} // namespace

std::vector<int> floorOrder(const Plan& plan)
{
    std::vector<int> racks = indices(countOf(plan.racks));
    std::ranges::stable_sort(racks, {}, [&](int id) { return std::pair(plan.racks[id].use, plan.racks[id].number); });
    std::vector<std::vector<int>> racksByScope(plan.scopes.size());
    for (const int id : racks)
        racksByScope[plan.racks[id].scope].push_back(id);
    std::vector<int> order;
    appendScope(plan, 0, racksByScope, order);
    return withCdus(plan, order);
}

} // namespace spinewright
