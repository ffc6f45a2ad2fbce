#include "widgets/views/motion_cache.h"

#include "core/plan/plan.h"

#include <QPainter>
#include <QWidget>

namespace spinewright {

MotionCache::MotionCache(QWidget& view) : m_view(view)
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(120);
    QObject::connect(&m_rest, &QTimer::timeout, &view, qOverload<>(&QWidget::update));
}

std::optional<QRectF> MotionCache::standIn(const Camera& camera) const
{
    constexpr double leastCovered = 0.6;
    constexpr double mostEnlarged = 3;
    const QRectF view = m_view.rect();
    const QRectF place = camera.transform().mapRect(m_frameArea);
    const QRectF covered = place & view;
    const bool serves = !m_frame.isNull() && place.width() <= mostEnlarged * view.width() &&
                        covered.width() * covered.height() >= leastCovered * view.width() * view.height();
    return serves ? std::optional(place) : std::nullopt;
}

void MotionCache::paintStandIn(QPainter& painter, const QRectF& place)
{
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawPixmap(place, m_frame, m_frame.rect());
    painter.setRenderHint(QPainter::Antialiasing);
    m_rest.start();
}

void MotionCache::paintAfresh(QPainter& painter, const Camera& camera, const Content& content)
{
    m_rest.stop();
    if (const QSize pixels = m_view.size() * m_view.devicePixelRatio(); m_frame.size() != pixels)
        m_frame = QPixmap(pixels);
    m_frame.setDevicePixelRatio(m_view.devicePixelRatio());
    m_frame.fill(Qt::transparent);
    m_frameArea = camera.toCanvas(QRectF(m_view.rect()));
    QPainter onFrame(&m_frame);
    onFrame.setTransform(camera.transform());
    content(onFrame, m_frameArea);
    onFrame.end();
    painter.drawPixmap(0, 0, m_frame);
}

void MotionCache::paintStill(QPainter& painter, const Camera& camera, const Content& content)
{
    const bool hasMoved = std::exchange(m_lastSeen, camera.transform()) != camera.transform();
    if (m_frame.devicePixelRatio() != m_view.devicePixelRatio())
        forget();
    if (!m_frame.isNull() && m_frameArea == camera.toCanvas(QRectF(m_view.rect())))
        painter.drawPixmap(0, 0, m_frame);
    else if (!m_frame.isNull() && hasMoved)
        paintStandIn(painter, camera.transform().mapRect(m_frameArea));
    else
        paintAfresh(painter, camera, content);
    painter.setTransform(camera.transform());
}

void MotionCache::paint(QPainter& painter, const Camera& camera, const Plan* plan, const Content& content)
{
    constexpr std::size_t manyDevices = 2000;
    const QRectF area = camera.toCanvas(QRectF(m_view.rect()));
    const bool hasMoved = std::exchange(m_lastSeen, camera.transform()) != camera.transform();
    if (!plan || plan->devices.size() < manyDevices) {
        m_frame = {};
        painter.setTransform(camera.transform());
        content(painter, area);
        return;
    }
    if (const std::optional<QRectF> place = hasMoved && plan == m_framePlan ? standIn(camera) : std::nullopt)
        paintStandIn(painter, *place);
    else
        paintAfresh(painter, camera, content);
    m_framePlan = plan;
    painter.setTransform(camera.transform());
}

} // namespace spinewright
