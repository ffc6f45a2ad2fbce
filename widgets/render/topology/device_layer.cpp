#include "widgets/render/topology/device_layer.h"

#include "widgets/common/painting.h"
#include "widgets/common/text.h"

#include <QPainter>

#include <cmath>

namespace spinewright {
namespace {

// The width in pixels that a device needs for each level of detail.
constexpr double blockWidth = 5;

constexpr double nameWidth = 70;
constexpr double portsWidth = 190;

using Mark = Picture::Mark;

QColor colourOf(Mark mark, const QColor& usual)
{
    const Theme& theme = currentTheme();
    if (mark == Mark::Failed || mark == Mark::CutOff)
        return theme.error;
    return mark == Mark::Degraded ? theme.warning : usual;
}

bool isHollow(Mark mark)
{
    return mark == Mark::OtherSide || mark == Mark::Reserved || mark == Mark::CutOff;
}

/// Paints in pixels, because text under a thousandfold zoom would be beyond what fonts can scale to.
class DevicePainter {
public:
    DevicePainter(QPainter& painter, const Picture& picture, const Picture::Card& card)
        : m_painter(painter), m_picture(picture), m_card(card), m_grid(card), m_toPixels(painter.transform()),
          m_width(m_grid.cellSize().width() * m_toPixels.m11())
    {
    }

    void paint(const QRectF& visible)
    {
        m_painter.resetTransform();
        if (m_width < blockWidth) {
            paintRuns();
        } else {
            const std::vector<int> shown = m_grid.indicesIn(visible);
            m_areMany = shown.size() > 150;
            if (m_width >= portsWidth && !shown.empty())
                findLinks(shown.front(), shown.back());
            for (const int index : shown)
                paintDevice(index);
        }
        m_painter.setTransform(m_toPixels);
    }

private:
    Mark markOf(int index) const
    {
        return m_card.firstDevice == noIndex ? Mark::None : m_picture.marks[m_card.firstDevice + index];
    }

    const QColor& usualColourOf(int index) const
    {
        const Overlay::Value* value =
            m_card.firstDevice == noIndex ? nullptr : m_picture.overlay.ofDevice(m_card.firstDevice + index);
        return value ? value->colour : m_card.colour;
    }

    void paintRuns()
    {
        for (int first = 0, last = 0; first < m_card.devices; first = ++last) {
            while (last + 1 < m_card.devices && (last + 1) % m_grid.columns() != 0 &&
                   markOf(last + 1) == markOf(first) && usualColourOf(last + 1) == usualColourOf(first))
                ++last;
            const QRectF run = m_toPixels.mapRect(m_grid.cell(first) | m_grid.cell(last));
            m_painter.fillRect(
                run.adjusted(0, 0, 0, run.height() > 2.5 ? -0.7 : 0),
                withAlpha(colourOf(markOf(first), usualColourOf(first)), isHollow(markOf(first)) ? 0.25 : 0.82));
        }
    }

    void findLinks(int first, int last)
    {
        for (const Link& link : m_picture.plan->links)
            for (const LinkEnd& end : {link.lower, link.upper})
                if (const int index = end.device - m_card.firstDevice; index >= first && index <= last)
                    m_ports[index].emplace_back(end.port, link.fabric);
    }

    void paintDevice(int index)
    {
        QRectF rect = m_toPixels.mapRect(m_grid.cell(index));
        const double gap = std::clamp(rect.height() * 0.22, 1.0, 3.0) + (m_width / 100);
        rect.adjust(0, 0, -gap, -gap);
        const Mark mark = markOf(index);
        const QColor colour = colourOf(mark, usualColourOf(index));
        const bool isOpen = m_width >= nameWidth && rect.height() >= 24 && m_card.firstDevice != noIndex;
        const double fill = isOpen ? 0.16 : 0.82;
        paintPanel(m_painter, rect, m_areMany ? 0 : std::min(rect.height() / 5, 3 + (m_width / 100)),
                   withAlpha(colour, isHollow(mark) ? 0 : fill),
                   isOpen || isHollow(mark) ? colour : QColor(Qt::transparent));
        if (mark == Mark::Failed) {
            m_painter.setPen(QPen(isOpen ? colour : currentTheme().panel, 1.2));
            m_painter.drawLine(rect.topLeft(), rect.bottomRight());
            m_painter.drawLine(rect.bottomLeft(), rect.topRight());
        }
        if (!isOpen)
            return;
        const Device& device = m_picture.plan->devices[m_card.firstDevice + index];
        const bool showsPorts = m_width >= portsWidth && rect.height() >= 60;
        const QRectF heading(rect.left() + 4, rect.top(), rect.width() - 8, showsPorts ? 24 : rect.height());
        // Neighbours differ at the end of their names.
        const QFont font = uiFont(12, QFont::Medium);
        QString name = qs(device.name);
        if (textWidth(name, font) > heading.width())
            name = QFontMetricsF(font).elidedText(name, Qt::ElideLeft, heading.width());
        paintText(m_painter, heading, name, font, currentTheme().text, Qt::AlignHCenter);
        if (showsPorts)
            paintPorts(*device.part, m_ports[index], rect.adjusted(6, 24, -3, -3));
    }

    void paintPorts(const Part& part, const std::vector<std::pair<Port, int>>& used, const QRectF& area)
    {
        const Theme& theme = currentTheme();
        const int cages = std::max(1, part.cageCount());
        const int rows =
            std::max(1, static_cast<int>(std::round(std::sqrt(cages * area.height() * 1.6 / area.width()))));
        const int columns = divideRoundingUp(cages, rows);
        const QSizeF size(area.width() / columns, area.height() / rows);
        const auto rectOf = [&](Port port) {
            const int row = port.cage / columns;
            const double height = (size.height() - 3) / port.ways;
            return QRectF(area.left() + (size.width() * (port.cage % columns)),
                          area.top() + (size.height() * row) + (height * port.slot), size.width() - 3,
                          height - (port.ways > 1 ? 1 : 0));
        };
        for (int cage = 0; cage < part.cageCount(); ++cage)
            paintPanel(m_painter, rectOf({static_cast<std::uint16_t>(cage)}), 2, theme.panel, theme.border);
        for (const auto& [port, fabric] : used) {
            const QRectF rect = rectOf(port);
            m_painter.fillRect(rect, theme.of(m_picture.plan->design.fabrics[fabric].role));
            if (rect.height() < 12)
                continue;
            if (const QString name = qs(portName(part, port)); textWidth(name, uiFont(10)) < rect.width())
                paintText(m_painter, rect, name, uiFont(10), theme.panel, Qt::AlignHCenter);
        }
    }

    QPainter& m_painter;
    const Picture& m_picture;
    const Picture::Card& m_card;
    DeviceGrid m_grid;
    QTransform m_toPixels;
    double m_width;
    bool m_areMany = false; ///< Too many in view to round their corners in a frame's time.
    std::map<int, std::vector<std::pair<Port, int>>> m_ports; ///< In use, with their fabric, by device index.
};

} // namespace

DeviceGrid::DeviceGrid(const Picture::Card& card) : m_area(card.rect.adjusted(12, 51, -9, -8)), m_count(card.devices)
{
    // Cells come out about twice as wide as high. A power of two keeps the usual counts in full rows.
    const double wanted = std::sqrt(std::max(1, m_count) * m_area.height() * 2 / m_area.width());
    const int rows = 1 << std::max(0, static_cast<int>(std::round(std::log2(wanted))));
    m_columns = std::max(divideRoundingUp(m_count, rows), 4);
    m_cell = {m_area.width() / m_columns, m_area.height() / rows};
}

QRectF DeviceGrid::cell(int index) const
{
    const int row = index / m_columns;
    return {m_area.topLeft() + QPointF(m_cell.width() * (index % m_columns), m_cell.height() * row), m_cell};
}

int DeviceGrid::indexAt(QPointF point) const
{
    const std::vector<int> found = indicesIn({point, QSizeF(1e-6, 1e-6)});
    return found.empty() ? noIndex : found.front();
}

std::vector<int> DeviceGrid::indicesIn(const QRectF& area) const
{
    const QRectF inside = (area & m_area).translated(-m_area.topLeft());
    std::vector<int> found;
    if (inside.isEmpty())
        return found;
    for (auto row = static_cast<int>(inside.top() / m_cell.height()); row * m_cell.height() < inside.bottom(); ++row)
        for (auto column = static_cast<int>(inside.left() / m_cell.width());
             column < m_columns && column * m_cell.width() < inside.right(); ++column)
            if ((row * m_columns) + column < m_count)
                found.push_back((row * m_columns) + column);
    return found;
}

void paintDevices(QPainter& painter, const Picture& picture, const Picture::Card& card, const QRectF& visible)
{
    DevicePainter(painter, picture, card).paint(visible);
}

void paintDeviceLinks(QPainter& painter, const Picture& picture, int device)
{
    const QTransform toPixels = painter.transform();
    const QRectF here = toPixels.mapRect(picture.rectOfDevice(device));
    if (here.isEmpty())
        return;
    std::map<int, int> fabricByFarEnd;
    for (const Link& link : picture.plan->linksAt(device))
        fabricByFarEnd[link.upper.device] = link.fabric;
    painter.resetTransform();
    for (const auto& [far, fabric] : fabricByFarEnd) {
        const QRectF there = toPixels.mapRect(picture.rectOfDevice(far));
        if (there.isEmpty())
            continue;
        painter.setPen(QPen(currentTheme().of(picture.plan->design.fabrics[fabric].role).darker(115), 1.3));
        const bool goesUp = there.center().y() < here.center().y();
        painter.drawLine(QPointF(here.center().x(), goesUp ? here.top() : here.bottom()),
                         QPointF(there.center().x(), goesUp ? there.bottom() : there.top()));
        paintPanel(painter, there.adjusted(-1, -1, -2, -2), 3, Qt::transparent, currentTheme().text, 1);
    }
    paintPanel(painter, here.adjusted(-2, -2, -1, -1), 3, Qt::transparent, currentTheme().text, 2.2);
    painter.setTransform(toPixels);
}

} // namespace spinewright
