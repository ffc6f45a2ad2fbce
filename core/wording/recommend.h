#pragma once

#include "core/evaluation/evaluation.h"
#include "core/sizing/sizer.h"
#include "core/studies/reference.h"

namespace spinewright {

struct Recommendation {
    std::string systemClass;
    SharedPart node;
    int nodes = 0;
    bool needsFabric = false;
    bool meetsNeed = true; ///< False where the hall takes fewer than the workload needs.
    std::vector<std::string> reasons;
    std::vector<std::string> neighbours;     ///< How one size less, this one and one more would do.
    std::shared_ptr<const Evaluation> sized; ///< With the usual fabrics. Null where those cannot be sized.
};

/// The class of system, the part and the count for the design's workload, within its hall's limits.
Result<Recommendation> recommend(const Design& design, const PartList& catalog, const Reference& reference);

/// Empties the hall and puts the recommended nodes in it, as its only group, for the sizer to give them their fabrics.
Design startFrom(const Recommendation& wanted, const Design& present);

} // namespace spinewright
