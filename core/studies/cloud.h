#pragma once

#include "core/analysis/workload/estimate.h"
#include "core/analysis/workload/machine.h"
#include "core/studies/reference.h"

namespace spinewright {

struct Access {
    enum State { Open, Closed, Unknown };
    const CapacityWay* way = nullptr;
    State state = Unknown;
    std::string why;
};

/// What to rent in place of a design. Its pointers lead into the reference.
struct CloudAdvice {
    const CloudSeries* series = nullptr;
    std::string why;
    const Option* forWorkload = nullptr; ///< The series that the workload alone calls for, where that is another.
    std::optional<int> accelerators;
    std::string countBasis;
    SliceShape shape;               ///< Of each TPU slice.
    double days = 0;                ///< The length of the rental.
    std::optional<Machine> machine; ///< What is rented, where its figures are known.
    std::vector<Access> ways;
    std::vector<std::pair<const Topic*, const Option*>> choices;

    /// Virtual machines, or TPU slices.
    std::optional<int> units() const;
    bool chose(std::string_view option) const;
};

/// Absent for a design with neither accelerators nor a workload.
std::optional<CloudAdvice> adviseOnCloud(const Plan& plan, const Analysis& analysis, const Reference& reference);

} // namespace spinewright
