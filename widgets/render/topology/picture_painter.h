#pragma once

#include "widgets/render/topology/picture.h"

class QPainter;

namespace spinewright {

/// What the editor adds to a picture. A report leaves it empty.
struct Emphasis {
    std::vector<ItemId> selected;
    std::vector<ItemId> dimmed;
    ItemId hovered = ItemId::None;
    int device = noIndex; ///< Whose links are drawn one by one.
    bool showHandles = false;
};

/// Paints in canvas coordinates, under the painter's transform, what lies in `visible`.
void paintPicture(QPainter& painter, const Picture& picture, const Emphasis& emphasis, const QRectF& visible);

} // namespace spinewright
