#include "core/edits/slice_edits.h"

#include "core/edits/canvas_layout.h"
#include "core/language/text.h"
#include "core/language/translation.h"
#include "core/model/structure.h"

#include <fmt/format.h>

namespace spinewright {

Edit addSlice(const SharedPart& part, SliceShape shape, std::optional<Point> at)
{
    return keepingApart([part, shape = std::move(shape), at](Design design) -> Result<Design> {
        if (!part->torus)
            return Error{part->name + tr(" is not a TPU")};
        if (!design.parts.find(part->id))
            design.parts.put(part);
        const Torus& torus = *design.part(part->id).torus;
        const SliceShape usual = torus.cubeSide ? SliceShape(3, *torus.cubeSide) : validShapes(torus).back();
        const std::optional<Box> taken = canvasBounds(design);
        const Point corner = at ? Point{at->x - (canvas::sliceWidth / 2), at->y - (canvas::sliceHeight / 2)}
                                : Point{taken ? taken->right() + canvas::gap : 0, tierTop(2) + canvas::cardHeight};
        design.slices.push_back(
            {.id = design.takeId(), .part = part->id, .shape = shape.empty() ? usual : shape, .position = corner});
        return design;
    });
}

Edit replaceSlicePart(ItemId slice, const SharedPart& part)
{
    return [slice, part](Design design) {
        design.parts.put(part);
        return changeItem<Slice>(slice, [&](Slice& changed) {
            changed.part = part->id;
            if (shapeFault(*part, changed.shape))
                changed.shape = nearestShape(*part->torus, changed.shape);
        })(std::move(design));
    };
}

} // namespace spinewright
