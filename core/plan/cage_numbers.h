#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// Numbers the cages of all the groups' devices through, so that a plain list can hold something for each.
class CageNumbers {
public:
    explicit CageNumbers(const Plan& plan);

    int count() const { return m_count; }
    int firstOf(int device) const { return m_first[device]; }
    int of(const LinkEnd& end) const { return m_first[end.device] + end.port.cage; }

private:
    std::vector<int> m_first;
    int m_count = 0;
};

} // namespace spinewright
