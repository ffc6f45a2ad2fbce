#pragma once

#include "widgets/render/topology/picture.h"

namespace spinewright {

// What makePicture() adds that is wired to nothing.

void addSlices(Picture& picture, const Design& design, const Evaluation& evaluation);
/// Last, as a pin goes by the shape that it is on.
void addNotes(Picture& picture, const Design& design);

} // namespace spinewright
