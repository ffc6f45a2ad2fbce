#include "widgets/render/hall/floor_painter.h"

#include "core/edits/hall_edits.h"
#include "core/language/text.h"
#include "core/language/units.h"
#include "core/model/structure.h"
#include "core/plan/cabling/routes.h"
#include "core/plan/floor/floor_geometry.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"

#include <QPainter>
#include <QPainterPath>

#include "core/plan/floor/dimensions.h"
#include "widgets/render/hall/floor_services.h"
#include <cmath>
#include <ranges>
#include <set>

namespace spinewright {
namespace {

QColor aisleColour(bool isCold)
{
    return withAlpha(isCold ? QColor(0x3b9eff) : QColor(0xff5a3c), 0.13);
}

/// Lines, which stay vectors in a PDF where a pattern brush would not.
void paintHatch(QPainter& painter, const QRectF& rect, const QRectF& view, const QColor& colour)
{
    constexpr double gap = 7;
    const QRectF area = rect & view;
    painter.setPen(QPen(colour, 1));
    for (int step = 1; step * gap < area.width() + area.height(); ++step) {
        const double along = step * gap;
        painter.drawLine(
            QPointF(area.left() + std::min(along, area.width()), area.top() + std::max(0.0, along - area.width())),
            QPointF(area.left() + std::max(0.0, along - area.height()), area.top() + std::min(along, area.height())));
    }
}

constexpr int smallestName = 8;

bool fitsAlong(const QString& name, const QRectF& rect, int pixels)
{
    return textWidth(name, uiFont(pixels, QFont::Medium)) <= std::max(rect.width(), rect.height()) - 4;
}

/// The whole name, or else "net01" for "su2-net01", or else nothing.
QString nameWithin(const QString& name, const QRectF& rect)
{
    for (const QString& form : {name, name.section('-', -1)})
        if (fitsAlong(form, rect, smallestName))
            return form;
    return {};
}

QColor darkColour()
{
    return {0x2b303b};
}

/// Light within dark, which no colouring and no error's outline resembles.
void paintSelection(QPainter& painter, const QRectF& rect, double zoom)
{
    const Theme& theme = currentTheme();
    if (zoom < 18) {
        paintPanel(painter, rect, 0, Qt::transparent, theme.selection(), zoom < 6 ? 1 : 2);
        return;
    }
    paintPanel(painter, rect.adjusted(2, 2, -2, -2), 0, Qt::transparent, theme.panel, 2);
    paintPanel(painter, rect, 0, Qt::transparent, theme.text, 3);
}

/// Along the rectangle's longer side.
void paintLengthwise(QPainter& painter, const QRectF& rect, const QStringList& lines, int pixels, const QColor& colour)
{
    const double length = std::max(rect.width(), rect.height()) - 4;
    painter.save();
    painter.translate(rect.center());
    if (rect.height() > rect.width())
        painter.rotate(-90);
    const double pitch = pixels + 1;
    for (int line = 0; line < lines.size(); ++line)
        paintText(painter, {-length / 2, pitch * (line - (countOf(lines) / 2.0)), length, pitch}, lines[line],
                  uiFont(pixels, line == 0 ? QFont::Medium : QFont::Normal), colour, Qt::AlignHCenter);
    painter.restore();
}

} // namespace

void FloorPicture::paintGround(QPainter& painter, const Camera& camera, const QRectF& view, int hall) const
{
    const Theme& theme = currentTheme();
    const std::optional<Box> walls = hallBounds(m_plan->design, hall);
    const QRectF floor = onScreen(m_floors[hall], camera);
    const QRectF seen = floor & view;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(seen, theme.panel);
    if (const double tile = m_plan->design.hall.tile.value * camera.zoom(); tile >= 6) {
        const QPointF origin = camera.toView({0, 0});
        QVector<QLineF> lines;
        for (auto i = static_cast<int>(std::ceil((seen.left() - origin.x()) / tile));
             origin.x() + (i * tile) < seen.right(); ++i)
            lines << QLineF(origin.x() + (i * tile), seen.top(), origin.x() + (i * tile), seen.bottom());
        for (auto i = static_cast<int>(std::ceil((seen.top() - origin.y()) / tile));
             origin.y() + (i * tile) < seen.bottom(); ++i)
            lines << QLineF(seen.left(), origin.y() + (i * tile), seen.right(), origin.y() + (i * tile));
        painter.setPen(QPen(withAlpha(theme.border, 0.7), 1));
        painter.drawLines(lines);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(walls ? QPen(theme.muted, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin) : QPen(theme.border, 1));
    if (m_selected != ItemId::None && m_selected == m_plan->design.hallId(hall))
        painter.setPen(QPen(theme.accent, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(floor & view.adjusted(-9, -9, 9, 9));
}

void FloorPicture::paintAisles(QPainter& painter, const Camera& camera, int hall) const
{
    // Rows that share an aisle would tint it twice, so each kind is filled as one shape.
    std::array<QPainterPath, 2> aisles;
    for (const Row& row : m_plan->rows)
        for (std::size_t kind = 0; kind < 2 && !row.cabinets.empty() && row.hall == hall; ++kind)
            aisles.at(kind).addRect(onScreen(aislesOf(row.outline, row.facing, m_plan->design.hall).at(kind), camera));
    for (std::size_t kind = 0; kind < 2; ++kind) {
        aisles.at(kind).setFillRule(Qt::WindingFill);
        painter.fillPath(aisles.at(kind), aisleColour(kind == 0));
    }
}

void FloorPicture::paintKeepOuts(QPainter& painter, const Camera& camera, int hall) const
{
    const Theme& theme = currentTheme();
    for (const KeepOut& keepOut : keepOutsIn(m_plan->design, hall)) {
        const QRectF rect = onScreen(keepOut.area, camera);
        const bool isSelected = keepOut.id == m_selected;
        paintPanel(painter, rect, 0, theme.window, isSelected ? theme.accent : theme.faint, isSelected ? 2 : 1);
        if (keepOut.kind == KeepOut::Kind::Door) {
            QPolygonF swing;
            for (const Point point : doorSwing(keepOut.area, m_floors[hall]))
                swing << camera.toView({point.x, point.y});
            painter.setPen(QPen(theme.text, 1.5));
            painter.drawPolyline(swing);
        } else if (keepOut.kind == KeepOut::Kind::Column) {
            painter.fillRect(rect.adjusted(1, 1, -1, -1), theme.faint);
        } else {
            paintHatch(painter, rect, rect & QRectF(-100, -100, 20000, 20000), withAlpha(theme.faint, 0.45));
        }
        if (std::min(rect.width(), rect.height()) >= 12 && std::max(rect.width(), rect.height()) >= 36)
            paintLengthwise(painter, rect, {qs(keepOut.name)}, 11, theme.text);
        if (isSelected)
            paintPanel(painter, {rect.bottomRight() - QPointF(4, 4), QSizeF(8, 8)}, 1, theme.panel, theme.accent, 1.5);
    }
}

void FloorPicture::paintCabinet(QPainter& painter, const QRectF& rect, int id, double zoom) const
{
    const Rack& rack = m_plan->cabinet(id);
    const Theme& theme = currentTheme();
    painter.fillRect(rect, rack.isDown ? darkColour() : valueOf(id).colour);
    if (zoom < 6)
        return;
    if (valueOf(id).isIncomplete)
        paintHatch(painter, rect, rect, withAlpha(theme.faint, 0.4));
    const auto edge = [&](Facing side, double pixels) {
        const Box box{rect.x(), rect.y(), rect.width(), rect.height()};
        return rectOf(stripBeside(box, side, Metres(-pixels))).normalized();
    };
    if (rack.doorDepth.value > 0)
        painter.fillRect(edge(opposite(rack.facing), rack.doorDepth.value * zoom),
                         withAlpha(theme.of(FabricRole::Compute), 0.75));
    painter.fillRect(edge(rack.facing, std::clamp(zoom * 0.07, 1.5, 5.0)),
                     rack.use == RackUse::Cooling ? theme.of(FabricRole::Compute) : theme.text);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(rack.use == RackUse::Cooling ? theme.of(FabricRole::Compute) : theme.muted, 1));
    painter.drawRect(rect);
}

void FloorPicture::paintTraces(QPainter& painter, const Camera& camera, int hall) const
{
    for (const auto& [place, role, line] : m_traces) {
        if (place != hall)
            continue;

        // Side by side, so that one fabric's cables do not hide another's.
        const double offset = (static_cast<int>(role) - 1.5) * 2.2;
        painter.setPen(m_highlight.link ? QPen(currentTheme().selection(), 4) : QPen(currentTheme().of(role), 2));
        painter.drawPolyline(camera.transform().map(line).translated(offset, offset));
    }
}

void FloorPicture::paintMarks(QPainter& painter, const QRectF& rect, int id) const
{
    const Theme& theme = currentTheme();
    const Rack& rack = m_plan->cabinet(id);
    const double across = std::min(rect.width(), rect.height());
    if (const QString name = across >= 10 && !rack.isDown ? nameWithin(qs(rack.name), rect) : QString();
        !name.isEmpty()) {
        int pixels = static_cast<int>(std::clamp(across / 2.6, 9.0, 13.0));
        QStringList lines{name};
        while (pixels > smallestName && !fitsAlong(name, rect, pixels))
            --pixels;
        if (const QString figure = valueOf(id).text;
            across >= 2 * pixels + 2 && !figure.isEmpty() &&
            textWidth(figure, uiFont(pixels)) < std::max(rect.width(), rect.height()) - 4)
            lines << figure;
        paintLengthwise(painter, rect, lines, pixels,
                        qGray(valueOf(id).colour.rgb()) < 132 ? QColor(Qt::white) : QColor(0x1a2233));
    }
    if (rack.isDown || std::ranges::any_of(rack.devices, [&](int device) {
            return m_plan->devices[device].state == DeviceState::Failed;
        })) {
        painter.setPen(QPen(theme.error, across < 10 ? 0.7 : 2));
        painter.drawLines({QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.topRight(), rect.bottomLeft())});
    }
    if (m_statuses[id] >= Status::Warning) {
        if (m_statuses[id] == Status::Error)
            paintPanel(painter, rect, 0, Qt::transparent, theme.error, across < 8 ? 1 : 2);
        const double size = std::min(across * 0.7, 15.0);
        QRectF badge(0, 0, size, size);
        badge.moveCenter(
            rectOf(stripBeside({rect.x(), rect.y(), rect.width(), rect.height()}, rack.facing, Metres(size + 2)))
                .center());
        if (across >= 11)
            paintIcon(painter, badge, iconName(m_statuses[id]), theme.of(m_statuses[id]));
    }
}

/// In the cold aisle, for racks that are too small to show their unit in their names.
void FloorPicture::paintUnitNames(QPainter& painter, const Camera& camera, const Row& row) const
{
    std::map<int, QRectF> fronts;
    for (const int id : row.cabinets) {
        const Rack& rack = m_plan->cabinet(id);
        const QRectF rect = onScreen(rack.outline(), camera);
        if (rack.scope > 0 && runsAcross(row.facing) && !fitsAlong(qs(rack.name), rect, smallestName))
            fronts[rack.scope] |=
                QRectF(rect.left(), row.facing == Facing::North ? rect.top() - 11 : rect.bottom(), rect.width(), 11);
    }
    for (const auto& [scope, front] : fronts)
        if (const QString name = qs(m_plan->scopeName(scope)); fitsAlong(name, front, 9))
            paintText(painter, front, name, uiFont(9, QFont::Medium), currentTheme().muted, Qt::AlignHCenter);
}

void FloorPicture::paintLabels(QPainter& painter, const Camera& camera, int hall) const
{
    const Theme& theme = currentTheme();
    for (const Tag& tag : tagsOf(hall, camera)) {
        const bool isSelected = tag.scope == 0 && m_selected == m_plan->design.hallId(hall);
        paintPanel(painter, tag.pixels, 5, tag.scope == 0 ? theme.accentSoft : theme.panel,
                   isSelected ? theme.accent : theme.border);
        paintText(painter, tag.pixels, tag.text, uiFont(11, tag.scope == 0 ? QFont::DemiBold : QFont::Normal),
                  theme.text, Qt::AlignHCenter);
    }
    for (int row = 0; row < countOf(m_plan->rows); ++row) {
        const QRectF label = m_plan->rows[row].hall == hall ? labelOfRow(row, camera) : QRectF();
        if (label.isEmpty())
            continue;
        if (camera.zoom() * m_plan->design.hall.coldAisle.value >= 20)
            paintUnitNames(painter, cameraIn(hall, camera), m_plan->rows[row]);
        const bool isLimited =
            std::ranges::any_of(m_plan->design.limits, [&](const Limit& limit) { return limit.row == row + 1; });
        paintPanel(painter, label, 5, isLimited ? theme.limitFill : theme.panel,
                   isLimited ? theme.warning : theme.border);
        paintText(painter, label, rowLabel(row, camera), uiFont(label.height() < 14 ? 9 : 11, QFont::Medium),
                  theme.muted, Qt::AlignHCenter);
    }
}

void FloorPicture::paintGoneRacks(QPainter& painter, const Camera& camera, int hall) const
{
    for (const auto& [place, outline, value] : m_overlay.source().goneRacks) {
        if (place != hall)
            continue;
        const QRectF rect = onScreen(outline, camera).adjusted(1, 1, -1, -1);
        painter.setPen(QPen(value.colour, 1.5, Qt::DashLine));
        painter.setBrush(withAlpha(value.colour, 0.15));
        painter.drawRect(rect);
        painter.drawLines({QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.topRight(), rect.bottomLeft())});
    }
}

void FloorPicture::paintCabinets(QPainter& painter, const Camera& camera, const QRectF& view, int hall) const
{
    std::vector<std::pair<int, QRectF>> seen;
    for (const int id : m_cabinets[hall])
        if (const QRectF rect = onScreen(m_plan->cabinet(id).outline(), camera); rect.intersects(view))
            seen.emplace_back(id, rect);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const auto& [id, rect] : seen)
        paintCabinet(painter, rect, id, camera.zoom());
    if (!m_trayFill)
        paintTrays(painter, camera, *m_plan, hall);
    paintPipes(painter, camera, *m_report, hall);
    paintTraces(painter, camera, hall);
    // The trays run over the names, and are dimmed there.
    for (const auto& [id, rect] : seen)
        if (camera.zoom() >= 18 && !m_plan->cabinet(id).isDown)
            painter.fillRect(rect.marginsRemoved(runsAcross(m_plan->cabinet(id).facing)
                                                     ? QMarginsF(2, rect.height() * 0.35, 2, rect.height() * 0.35)
                                                     : QMarginsF(rect.width() * 0.35, 2, rect.width() * 0.35, 2)),
                             withAlpha(valueOf(id).colour, 0.6));
    for (const auto& [id, rect] : seen)
        paintMarks(painter, rect, id);
    for (const auto& [id, rect] : seen)
        if (m_highlight.hasCabinet(id))
            paintSelection(painter, rect, camera.zoom());
}

void FloorPicture::paintHall(QPainter& painter, const Camera& camera, const QRectF& view, int hall) const
{
    const Camera own = cameraIn(hall, camera);
    paintGround(painter, own, view, hall);
    paintAisles(painter, own, hall);
    paintKeepOuts(painter, own, hall);
    paintGoneRacks(painter, own, hall);
    paintCabinets(painter, own, view, hall);
    if (m_trayFill)
        paintTrayFill(painter, own, m_plan->design.hall.pathways, *m_trayFill, hall);
    if (camera.zoom() >= leastZoomForRulers || m_corners.size() == 1) {
        paintDimensions(painter, own, *m_plan, hall);
        paintRulers(painter, own, onScreen(m_floors[hall], own), view);
    }
    paintLabels(painter, camera, hall);
    if (const LineSection* fullest = m_trayFill ? fullestIn(*m_trayFill, hall) : nullptr) {
        const QRectF floor = onScreen(m_floors[hall], own);
        paintTag(painter, {floor.center().x(), floor.bottom() - 14},
                 Words::tr("Fullest tray: %1, %2")
                     .arg(qs(formatPercent(m_trayFill->shareOf(*fullest))), qs(counted(fullest->count, "cable"))));
    }
}

void FloorPicture::paint(QPainter& painter, const Camera& camera, const QRectF& view) const
{
    for (int hall = 0; hall < countOf(m_corners); ++hall)
        paintHall(painter, camera, view, hall);
    if (m_highlight.link && !m_highlight.cable.isEmpty()) {
        const QRectF rack =
            camera.transform().mapRect(rectOfCabinet(m_plan->devices[m_highlight.link->lower.device].rack));
        paintTag(painter, {rack.center().x(), rack.top() - 16}, m_highlight.cable);
    }
}

void FloorPicture::paintLegend(QPainter& painter, const Camera& camera, const QRectF& view) const
{
    const Theme& theme = currentTheme();
    const QFont font = uiFont(11);
    std::vector<Overlay::Value> swatches = m_overlay.legend();
    if (m_trayFill && !swatches.empty())
        swatches.back().text =
            Words::tr("%1, in trays %2 wide").arg(swatches.back().text, qs(displayIn("m", m_trayFill->width.value, 2)));
    swatches.insert(swatches.end(),
                    {{aisleColour(true), Words::tr("cold aisle")}, {aisleColour(false), Words::tr("hot aisle")}});
    if (!m_trayFill)
        swatches.push_back({trayColour(), Words::tr("tray")});
    if (!m_plan->cdus.empty())
        swatches.push_back({pipeColour(), Words::tr("pipe")});
    if (std::ranges::any_of(m_plan->racks, &Rack::isDown))
        swatches.push_back({darkColour(), Words::tr("down")});
    const double metresInUnit = 1 / inShownUnit(1, "m");
    double scale = std::pow(10, std::floor(std::log10(70 / camera.zoom() / metresInUnit)));
    scale *= scale * metresInUnit * camera.zoom() < 14 ? 5 : 1;
    const QString scaleText = qs(formatNumber(scale, 3) + ' ' + std::string(shownUnit("m")));
    const double bar = scale * metresInUnit * camera.zoom();

    const auto widthOf = [&](const QString& text) { return textWidth(text, font) + 24; };
    double total = bar + widthOf(scaleText);
    for (const auto& swatch : swatches)
        total += widthOf(swatch.text);
    const double lines = std::ceil((total + 60) / view.width());
    const QRectF panel(view.left() + 6, view.bottom() - 10 - (18 * lines), std::min(total + 4, view.width() - 12),
                       (18 * lines) + 4);
    paintPanel(painter, panel, 6, theme.panel, theme.border);
    QPointF at = panel.topLeft() + QPointF(8, 2);
    const auto take = [&](double width) {
        if (at.x() + width > panel.right() + 12)
            at = {panel.left() + 8, at.y() + 18};
        return QRectF(std::exchange(at, at + QPointF(width, 0)), QSizeF(width, 18));
    };
    for (const auto& swatch : swatches) {
        const QRectF cell = take(widthOf(swatch.text));
        paintPanel(painter, {cell.left(), cell.top() + 3.5, 11, 11}, 2, swatch.colour, theme.border);
        paintText(painter, cell.adjusted(15, 0, 0, 0), swatch.text, font, theme.muted);
    }
    const QRectF cell = take(bar + widthOf(scaleText) - 8);
    painter.fillRect(QRectF(cell.left(), cell.center().y() - 1.5, bar, 3), theme.muted);
    paintText(painter, cell.adjusted(bar + 4, 0, 0, 0), scaleText, font, theme.muted);
}

} // namespace spinewright
