// What the floor plan shows, and where. floor_painter.cpp paints it.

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

#include "core/plan/floor/dimensions.h"
#include "widgets/render/hall/floor_services.h"
#include <cmath>
#include <ranges>
#include <set>

namespace spinewright {

QRectF onScreen(const Box& box, const Camera& camera)
{
    return camera.transform().mapRect(rectOf(box));
}

QString rowLabel(int row, const Camera& camera)
{
    return camera.zoom() < 40 ? QString::number(row + 1) : qs(capitalised(rowName(row)));
}

std::vector<Status> statusOfCabinets(const Evaluation& evaluation)
{
    std::vector<Status> statuses(evaluation.plan.cabinetCount());
    for (const Finding& finding : evaluation.report.findings | std::views::filter(std::not_fn(&Finding::isWaived)))
        for (const int id : finding.cabinets)
            statuses[id] = std::max(statuses[id], statusOf(finding.severity));
    return statuses;
}

FloorPicture::FloorPicture(const Evaluation& evaluation, Overlay overlay)
    : m_plan(&evaluation.plan), m_report(&evaluation.report), m_corners(hallCorners(evaluation.plan)),
      m_cabinets(m_corners.size()), m_pods(m_corners.size()),
      m_overlay(std::move(overlay), evaluation.plan), m_plain{currentTheme().panel},
      m_statuses(statusOfCabinets(evaluation))
{
    const Plan& plan = *m_plan;
    const auto include = [&](int hall, Box box) {
        m_extent = m_extent.joined({box.x + m_corners[hall].x, box.y + m_corners[hall].y, box.width, box.height});
    };
    for (int id = 0; id < plan.cabinetCount(); ++id) {
        m_cabinets[plan.cabinet(id).hall].push_back(id);
        if (const int pod = plan.outermost(plan.cabinet(id).scope); pod > 0)
            m_pods[plan.cabinet(id).hall].insert(pod);
    }
    for (int hall = 0; hall < countOf(m_corners); ++hall) {
        constexpr Box emptyHall{0, 0, 6, 6};
        const Box extent = floorExtent(plan, hall);
        const bool isEmpty = m_cabinets[hall].empty() && !plan.design.halls.empty();
        include(hall, m_floors.emplace_back(hallBounds(plan.design, hall).value_or(isEmpty ? emptyHall : extent)));
        include(hall, extent);
    }
    for (const Overlay::GoneRack& gone : m_overlay.source().goneRacks)
        if (gone.hall < countOf(m_corners))
            include(gone.hall, gone.outline);
}

QRectF FloorPicture::floorOf(int hall) const
{
    return rectOf(m_floors[hall]).translated(cornerOf(hall));
}

QRectF FloorPicture::rectOfCabinet(int cabinet) const
{
    return rectOf(m_plan->cabinet(cabinet).outline()).translated(cornerOf(m_plan->cabinet(cabinet).hall));
}

int FloorPicture::hallAt(QPointF point, int except) const
{
    for (int hall = 0; hall < countOf(m_floors); ++hall)
        if (hall != except && floorOf(hall).contains(point))
            return hall;
    return noIndex;
}

int FloorPicture::hallNearest(QPointF point) const
{
    return std::ranges::min(indices(countOf(m_floors)), {}, [&](int hall) {
        const QRectF floor = floorOf(hall);
        return (point - QPointF(std::clamp(point.x(), floor.left(), floor.right()),
                                std::clamp(point.y(), floor.top(), floor.bottom())))
            .manhattanLength();
    });
}

Camera FloorPicture::cameraIn(int hall, Camera camera) const
{
    camera.pan(cornerOf(hall) * camera.zoom());
    return camera;
}

QMarginsF FloorPicture::margins() const
{
    return {22, m_plan->design.halls.empty() ? 18.0 : 42.0, 26, 26};
}

std::vector<FloorPicture::Tag> FloorPicture::tagsOf(int hall, const Camera& camera) const
{
    std::vector<Tag> tags;
    if (m_plan->design.halls.empty())
        return tags;
    const QRectF floor = camera.transform().mapRect(floorOf(hall));
    const bool hasRulers = camera.zoom() >= leastZoomForRulers;
    double x = floor.left();
    const auto add = [&](const QString& text, int scope) {
        const QRectF pixels(x, floor.top() - (hasRulers ? 40 : 22), textWidth(text, uiFont(11, QFont::DemiBold)) + 14,
                            19);
        const bool fits = tags.empty() || pixels.right() <= floor.right();
        if (fits)
            tags.push_back({pixels, text, hall, scope});
        x = pixels.right() + 4;
        return fits;
    };
    add(qs(m_plan->design.hallName(hall) + (hasRulers ? " · " + display(m_report->halls[hall].power) : "")), 0);
    if (m_corners.size() == 1)
        return tags;
    int left = countOf(m_pods[hall]);
    for (auto pod = m_pods[hall].begin(); left > 0 && add(qs(m_plan->scopeName(*pod)), *pod); ++pod)
        --left;
    // The last that fits gives way to a count of those that do not.
    if (left > 0 && tags.size() > 1)
        std::tie(tags.back().text, tags.back().scope) = std::pair(QString("+%1").arg(left + 1), noIndex);
    return tags;
}

const Overlay::Value& FloorPicture::valueOf(int cabinet) const
{
    const Overlay::Value* value = m_overlay.ofCabinet(cabinet);
    return value ? *value : m_plain;
}

QRectF FloorPicture::bounds() const
{
    return rectOf(m_extent).adjusted(-0.3, -0.1, 0.1, 0.1);
}

QRectF FloorPicture::labelOfRow(int row, const Camera& camera) const
{
    const Row& found = m_plan->rows[row];
    if (found.cabinets.empty() || camera.zoom() < 5)
        return {};
    const QRectF outline = onScreen(found.outline, cameraIn(found.hall, camera));
    const double height = camera.zoom() < 9 ? 12 : 18;
    QRectF label(0, 0, textWidth(rowLabel(row, camera), uiFont(11, QFont::Medium)) + 10, height);
    label.moveCenter(outline.center());
    if (runsAcross(found.facing))
        label.moveRight(outline.left() - 4);
    else
        label.moveBottom(outline.top() - 4);
    return label;
}

void FloorPicture::emphasise(const Highlight& highlight, ItemId item)
{
    constexpr std::size_t mostTraced = 3;
    m_highlight = highlight;
    m_selected = item;
    m_traces.clear();
    if (highlight.device == noIndex && (highlight.chosen.empty() || highlight.chosen.size() > mostTraced))
        return;
    const Plan& plan = *m_plan;
    const auto isTraced = [&](int device) {
        return device == highlight.device || contains(highlight.chosen, plan.devices[device].rack);
    };
    const auto isSelected = [own = highlight.link.value_or(Link()).lower](const LinkEnd& end) {
        return end.device == own.device && end.port == own.port;
    };
    std::set<std::tuple<FabricRole, int, int>, std::greater<>> pairs;
    for (const Link& link : plan.links)
        if (highlight.link ? isSelected(link.lower) || isSelected(link.upper)
                           : isTraced(link.lower.device) || isTraced(link.upper.device))
            pairs.emplace(plan.design.fabrics[link.fabric].role, plan.devices[link.lower.device].rack,
                          plan.devices[link.upper.device].rack);
    const TrayWays ways(plan);
    const auto trace = [&](FabricRole role, int from, int to) {
        const TrayPath path = ways.path(from, to);
        Trace& added = m_traces.emplace_back(Trace{plan.racks[from].hall, role});
        for (std::size_t leg = 1; leg < path.size(); ++leg)
            for (const Point point : roundColumns(plan.design, added.hall, path.at(leg - 1), path.at(leg)))
                added.line << QPointF(point.x, point.y);
    };
    for (const auto& [role, from, to] : pairs) {
        if (from != to)
            trace(role, from, to);
        if (plan.racks[from].hall != plan.racks[to].hall)
            trace(role, to, from);
    }
}

} // namespace spinewright
