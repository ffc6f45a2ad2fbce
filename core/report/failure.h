#pragma once

#include "core/analysis/losses.h"
#include "core/report/evaluation.h"

namespace spinewright {

/// A design with some of it failed. Device and rack ids are those of the healthy evaluation.
struct FailureStudy {
    std::vector<std::string> failed;
    Evaluation after;
    NodeImpact impact; ///< Over all fabrics but the out-of-band one.
    int lostChips = 0; ///< Of TPU slices, whose chips are not devices.
};

/// What a name can fail: a device ("leaf3"), the link on a port ("leaf3:17/1"), or a plane ("compute:plane2", or
/// "plane2" for the compute fabric's), or a cube of a TPU slice ("slice1:cube3").
/// The error says why it names nothing.
std::optional<Error> checkFailureName(const Plan& plan, const std::string& name);

/// Nothing is placed or wired again: the links go down, and failed devices draw no power. Names that fail nothing
/// are left out.
FailureStudy studyFailure(const Evaluation& healthy, const std::vector<std::string>& names);

} // namespace spinewright
