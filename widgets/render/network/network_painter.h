#pragma once

#include "widgets/render/network/network_picture.h"

class QPainter;

namespace spinewright {

/// What is selected. A slide leaves it empty.
struct NetworkEmphasis {
    std::vector<ItemId> items;
    std::vector<int> devices;
    std::vector<int> links; ///< Drawn strongly, while the others recede.
    QString tag;            ///< On the first of those.
    bool operator==(const NetworkEmphasis&) const = default;
};

/// `zoom` is how far the user has gone in from the whole picture. More devices get their names as it makes room.
void paintNetwork(QPainter& painter, const NetworkPicture& picture, const NetworkEmphasis& emphasis = {},
                  double zoom = 1);
/// Draws the links over the rest, and rings the devices.
void paintLit(QPainter& painter, const NetworkPicture& picture, std::span<const int> links,
              const std::vector<int>& devices);

} // namespace spinewright
