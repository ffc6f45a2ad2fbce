#include "core/plan/floor/floor_geometry.h"

#include "core/model/structure.h"
#include <cmath>

namespace spinewright {

namespace {

Box automaticExtent(const Plan& plan, int hall)
{
    constexpr double leastSide = 6;
    const double aisle = std::max(plan.design.hall.coldAisle, plan.design.hall.hotAisle).value;
    Box extent{0, 0, leastSide, leastSide};
    for (int id = 0; id < plan.cabinetCount(); ++id) {
        const Rack& rack = plan.cabinet(id);
        if (rack.hall != hall)
            continue;
        Box box = rack.outline();
        if (rack.isMoved && countOf(plan.laidOut) == plan.cabinetCount() && !plan.phase && !plan.design.frozen)
            std::tie(box.x, box.y) = std::pair(plan.laidOut[id].x.value, plan.laidOut[id].y.value);
        extent = extent.joined({box.x, box.y, box.width + aisle, box.height + aisle});
    }
    return extent;
}

} // namespace

double frontLine(const Box& outline, Facing facing)
{
    return std::array{outline.y, outline.right(), outline.bottom(), outline.x}.at(static_cast<std::size_t>(facing));
}

Facing opposite(Facing facing)
{
    return static_cast<Facing>((static_cast<int>(facing) + 2) % 4);
}

Box stripBeside(const Box& outline, Facing side, Metres depth)
{
    const double edge = frontLine(outline, side) - (side == Facing::North || side == Facing::West ? depth.value : 0);
    return runsAcross(side) ? Box{outline.x, edge, outline.width, depth.value}
                            : Box{edge, outline.y, depth.value, outline.height};
}

std::array<Box, 2> aislesOf(const Box& outline, Facing facing, const Hall& hall)
{
    return {stripBeside(outline, facing, hall.coldAisle), stripBeside(outline, opposite(facing), hall.hotAisle)};
}

Box floorExtent(const Plan& plan, int hall)
{
    const Hall& settings = plan.design.hall;
    const std::optional<Box> walls = hallBounds(plan.design, hall);
    Box extent = walls.value_or(Box{0, 0, 2 * settings.coldAisle.value, 2 * settings.coldAisle.value});
    for (const Row& row : plan.rows) {
        if (row.cabinets.empty() || row.hall != hall)
            continue;
        for (const Box& aisle : aislesOf(row.outline, row.facing, settings))
            extent = extent.joined(aisle);
        if (!walls)
            extent = extent.joined(
                stripBeside(row.outline, runsAcross(row.facing) ? Facing::East : Facing::South, settings.coldAisle));
    }
    for (const KeepOut& keepOut : keepOutsIn(plan.design, hall))
        extent = extent.joined(keepOut.area);
    return extent;
}

Box floorOf(const Plan& plan, int hall)
{
    return hallBounds(plan.design, hall).value_or(floorExtent(plan, hall));
}

std::vector<Point> hallCorners(const Plan& plan)
{
    const int halls = plan.design.hallCount();
    if (halls == 1)
        return {Point()};
    const auto columns = static_cast<int>(std::ceil(std::sqrt(halls)));
    std::vector<double> widths(columns);
    std::vector<double> depths(divideRoundingUp(halls, columns));
    for (int hall = 0; hall < halls; ++hall) {
        // A rack that is dragged through a wall must not push the next hall away.
        const Box floor = hallBounds(plan.design, hall).value_or(Box()).joined(automaticExtent(plan, hall));
        widths[hall % columns] = std::max(widths[hall % columns], floor.right());
        depths[hall / columns] = std::max(depths[hall / columns], floor.bottom());
    }
    const double gap = std::max(3.0, std::ranges::max(widths) * columns / 12);
    std::vector<Point> corners(halls);
    for (int hall = 1; hall < halls; ++hall)
        corners[hall] = hall % columns == 0
                            ? Point{0, corners[hall - 1].y + depths[(hall / columns) - 1] + (1.5 * gap)}
                            : Point{corners[hall - 1].x + widths[(hall % columns) - 1] + gap, corners[hall - 1].y};
    return corners;
}

} // namespace spinewright
