#pragma once

#include "widgets/render/topology/picture.h"

class QPainter;

namespace spinewright {

/// Where a card's devices lie: those of every copy of its unit, in order, row by row.
class DeviceGrid {
public:
    explicit DeviceGrid(const Picture::Card& card);

    QRectF cell(int index) const;
    /// The index of the device at a point, or noIndex.
    int indexAt(QPointF point) const;
    /// The indices of the devices that touch an area.
    std::vector<int> indicesIn(const QRectF& area) const;
    QSizeF cellSize() const { return m_cell; }
    int columns() const { return m_columns; }

private:
    QRectF m_area;
    int m_count;
    int m_columns = 1;
    QSizeF m_cell;
};

/// Paints a card's devices with as much detail as the painter's zoom has room for: bars, blocks, names, then ports.
void paintDevices(QPainter& painter, const Picture& picture, const Picture::Card& card, const QRectF& visible);
/// Rings a device, and draws each of its links to its far end.
void paintDeviceLinks(QPainter& painter, const Picture& picture, int device);

} // namespace spinewright
