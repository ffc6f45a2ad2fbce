#include "core/plan/cage_numbers.h"

namespace spinewright {

CageNumbers::CageNumbers(const Plan& plan) : m_first(plan.equipmentCount())
{
    for (int group = 0; group < countOf(plan.groups); ++group) {
        const int cages = plan.design.partOf(plan.design.groups[group]).cageCount();
        for (int id = plan.groups[group].devices.begin; id < plan.groups[group].devices.end; ++id)
            m_first[id] = std::exchange(m_count, m_count + cages);
    }
}

} // namespace spinewright
