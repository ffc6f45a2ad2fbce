#pragma once

#include "core/catalog/slice_shape.h"
#include "core/edits/edits.h"

namespace spinewright {

/// Adds the slice with the design's next id. Without a shape it is a whole pod's face, or one cube.
Edit addSlice(const SharedPart& part, SliceShape shape = {}, std::optional<Point> at = std::nullopt);
/// Keeps the shape, or takes the nearest that the part has.
Edit replaceSlicePart(ItemId slice, const SharedPart& part);

} // namespace spinewright
