#pragma once

#include "widgets/render/camera.h"

#include <optional>

class QPainter;

namespace spinewright {

// What the canvas paints in view pixels, under and over the picture.

/// The tiers' names down the left edge, with the tier that a dragged part would land in lit.
void paintTiers(QPainter& painter, const QRectF& view, const Camera& camera, int highestTier, std::optional<int> lit);
void paintEmptyHint(QPainter& painter, const QRectF& view, const Camera& camera);
void paintPointerHint(QPainter& painter, const QRectF& view, QPointF pointer, const QString& text);

} // namespace spinewright
