#include "widgets/render/topology/slice_painter.h"

#include "widgets/common/painting.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace spinewright {

namespace {

class Lattice {
public:
    Lattice(const Picture::SliceCard& card, const QRectF& area) : m_card(card)
    {
        for (std::size_t axis = 0; axis < card.cells.size(); ++axis)
            m_sides.at(axis) = card.cells[axis];
        // The third axis is the longest, and recedes up and to the right.
        const QPointF depth(0.42, -0.3);
        const QSizeF span(m_sides[1] + (depth.x() * (m_sides[2] - 1)), m_sides[0] - (depth.y() * (m_sides[2] - 1)));
        m_pitch = std::min({area.width() / (span.width() + 0.6), area.height() / (span.height() + 0.6), 70.0});
        m_steps = {QPointF(0, m_pitch), QPointF(m_pitch, 0), depth * m_pitch};
        m_origin = area.center() - (at({m_sides[0] - 1, m_sides[1] - 1, m_sides[2] - 1}) / 2);
    }

    void paint(QPainter& painter) const
    {
        const Theme& theme = currentTheme();
        QPainterPath links;
        QPainterPath wraps;
        forEachCell([&](const Cell& cell, int) {
            for (std::size_t axis = 0; axis < m_card.cells.size(); ++axis)
                if (cell.at(axis) == 0)
                    addLine(links, wraps, cell, axis);
        });
        const QColor colour = theme.of(FabricRole::Compute);
        painter.strokePath(wraps, QPen(withAlpha(colour, 0.4), 0.8));
        painter.strokePath(links, QPen(withAlpha(colour, 0.7), 1));

        const double size = m_pitch * (m_card.cells.size() == 3 ? 0.24 : 0.42);
        forEachCell([&](const Cell& cell, int number) {
            const auto failed = std::ranges::find(m_card.failedCubes, number);
            QColor fill = withAlpha(theme.node, 1 - (0.55 * cell[2] / m_sides[2]));
            if (failed != m_card.failedCubes.end())
                fill = failed - m_card.failedCubes.begin() < m_card.swappedCubes ? theme.warning : theme.error;
            const QPointF half(size / 2, size / 2);
            paintPanel(painter, {at(cell) - half, at(cell) + half}, size / 5, fill, Qt::transparent);
        });
    }

private:
    using Cell = std::array<int, 3>;

    QPointF at(const Cell& cell) const
    {
        return m_origin + (m_steps[0] * cell[0]) + (m_steps[1] * cell[1]) + (m_steps[2] * cell[2]);
    }

    /// From the back to the front.
    template <class Visit>
    void forEachCell(Visit visit) const
    {
        for (int z = m_sides[2] - 1; z >= 0; --z)
            for (int x = 0; x < m_sides[0]; ++x)
                for (int y = 0; y < m_sides[1]; ++y)
                    visit({x, y, z}, (((x * m_sides[1]) + y) * m_sides[2]) + z);
    }

    void addLine(QPainterPath& links, QPainterPath& wraps, const Cell& first, std::size_t axis) const
    {
        const QPointF from = at(first);
        const QPointF to = from + (m_steps.at(axis) * (m_sides.at(axis) - 1));
        links.moveTo(from);
        links.lineTo(to);
        // Only the outer lines show theirs, as the rest would bury the picture.
        if (axis >= m_card.wraps.size() || !m_card.wraps[axis] || (axis == 2 ? first[0] : first[2]) > 0)
            return;
        const QPointF out = m_steps.at(axis) * 0.7;
        const QPointF aside = (axis == 0 ? QPointF(-0.3, 0) : QPointF(0, -0.3)) * m_pitch;
        wraps.moveTo(from);
        wraps.cubicTo(from - out, from - out + aside, from + aside);
        wraps.lineTo(to + aside);
        wraps.cubicTo(to + out + aside, to + out, to);
    }

    const Picture::SliceCard& m_card;
    Cell m_sides{1, 1, 1};
    std::array<QPointF, 3> m_steps;
    QPointF m_origin;
    double m_pitch = 1;
};

} // namespace

void paintLattice(QPainter& painter, const Picture::SliceCard& card, const QRectF& area)
{
    constexpr double switchRow = 10;
    Lattice(card, area.adjusted(0, 0, 0, card.circuitSwitches > 0 ? -switchRow - 4 : 0)).paint(painter);
    for (int index = 0; index < card.circuitSwitches; ++index) {
        const double pitch = area.width() / card.circuitSwitches;
        painter.fillRect(QRectF(area.left() + (index * pitch), area.bottom() - switchRow, pitch * 0.7, switchRow),
                         withAlpha(currentTheme().of(FabricRole::Compute), 0.7));
    }
}

} // namespace spinewright
