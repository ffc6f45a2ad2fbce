#pragma once

#include <QRectF>
#include <QTransform>

#include <optional>

class QWheelEvent;

namespace spinewright {

/// The direction of an arrow key.
std::optional<QPoint> arrowOf(int key);

/// Maps canvas coordinates to a view's pixels.
class Camera {
public:
    double zoom() const { return m_zoom; }
    QTransform transform() const { return {m_zoom, 0, 0, m_zoom, m_origin.x(), m_origin.y()}; }
    QPointF toView(QPointF point) const { return point * m_zoom + m_origin; }
    QPointF toCanvas(QPointF pixel) const { return (pixel - m_origin) / m_zoom; }
    QRectF toCanvas(const QRectF& pixels) const { return {toCanvas(pixels.topLeft()), pixels.size() / m_zoom}; }

    void pan(QPointF pixels) { m_origin += pixels; }
    /// Keeps what is under `pixel` where it is.
    void zoomBy(double factor, QPointF pixel);
    /// A wheel zooms at the pointer, and a touchpad's two-finger swipe pans.
    void follow(const QWheelEvent& event);
    /// Centres `area` in `pixels`, as large as fits up to `mostZoom`.
    void frame(const QRectF& area, const QRectF& pixels, double mostZoom);
    /// Pans and zooms out as little as it takes to show `area` in `pixels`.
    void reveal(const QRectF& area, const QRectF& pixels);

private:
    double m_zoom = 1;
    QPointF m_origin;
};

} // namespace spinewright
