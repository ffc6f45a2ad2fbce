#pragma once

#include "widgets/render/topology/picture.h"

class QPainter;

namespace spinewright {

/// The chips of a slice and their links, or its cubes where it has several. Wrap-around links are arcs.
void paintLattice(QPainter& painter, const Picture::SliceCard& card, const QRectF& area);

} // namespace spinewright
