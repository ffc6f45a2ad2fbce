#include "widgets/render/camera.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace spinewright {
namespace {

double usable(double zoom)
{
    return std::clamp(zoom, 0.05, 2000.0);
}

double zoomToFit(const QRectF& area, const QRectF& pixels)
{
    return std::min(pixels.width() / area.width(), pixels.height() / area.height());
}

} // namespace

void Camera::zoomBy(double factor, QPointF pixel)
{
    const QPointF fixed = toCanvas(pixel);
    m_zoom = usable(m_zoom * factor);
    m_origin = pixel - fixed * m_zoom;
}

std::optional<QPoint> arrowOf(int key)
{
    if (key < Qt::Key_Left || key > Qt::Key_Down)
        return std::nullopt;
    return std::array{QPoint(-1, 0), QPoint(0, -1), QPoint(1, 0), QPoint(0, 1)}.at(key - Qt::Key_Left);
}

void Camera::follow(const QWheelEvent& event)
{
    if (event.phase() != Qt::NoScrollPhase && !event.modifiers().testFlag(Qt::ControlModifier))
        pan(event.pixelDelta());
    else if (event.angleDelta().y() == 0)
        pan(QPointF(event.angleDelta()) / 2);
    else if (event.modifiers().testFlag(Qt::ShiftModifier))
        pan({event.angleDelta().y() * 1.0, 0});
    else
        zoomBy(std::pow(1.2, event.angleDelta().y() / 120.0), event.position());
}

void Camera::frame(const QRectF& area, const QRectF& pixels, double mostZoom)
{
    m_zoom = usable(std::min(zoomToFit(area, pixels), mostZoom));
    m_origin = pixels.center() - area.center() * m_zoom;
}

void Camera::reveal(const QRectF& area, const QRectF& pixels)
{
    if (area.isEmpty())
        return;
    if (zoomToFit(area, pixels) < m_zoom) {
        frame(area, pixels, m_zoom);
        return;
    }
    const QRectF shown = transform().mapRect(area);
    pan({std::max(0.0, pixels.left() - shown.left()) + std::min(0.0, pixels.right() - shown.right()),
         std::max(0.0, pixels.top() - shown.top()) + std::min(0.0, pixels.bottom() - shown.bottom())});
}

} // namespace spinewright
