#include "core/edits/approval.h"

#include "core/edits/review_edits.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/validate.h"
#include "core/plan/frozen.h"
#include "core/plan/stages.h"

namespace spinewright {

Edit setStatus(ReviewStatus status)
{
    return [status](Design design) -> Result<Design> {
        if (design.review.status == status)
            return design;
        design = thawed(std::move(design));
        design.review.status = status;
        if (status != ReviewStatus::Approved)
            return design;
        const Plan plan = makePlan(design);
        if (std::max(countOf(plan.links), countOf(plan.devices)) > size_limits::frozenRows)
            return Error{
                tr("approval freezes at most {} links, which is the limit", formatNumber(size_limits::frozenRows))};
        design.frozen = Shared(freeze(plan));
        return design;
    };
}

} // namespace spinewright
