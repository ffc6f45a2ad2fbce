#include "core/plan/floor/floor_geometry.h"

#include "core/model/structure.h"

namespace spinewright {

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

Box floorExtent(const Plan& plan)
{
    const Hall& hall = plan.design.hall;
    const std::optional<Box> walls = hallBounds(plan.design);
    Box extent = walls.value_or(Box{0, 0, 2 * hall.coldAisle.value, 2 * hall.coldAisle.value});
    for (const Row& row : plan.rows) {
        if (row.cabinets.empty())
            continue;
        for (const Box& aisle : aislesOf(row.outline, row.facing, hall))
            extent = extent.joined(aisle);
        if (!walls)
            extent = extent.joined(
                stripBeside(row.outline, runsAcross(row.facing) ? Facing::East : Facing::South, hall.coldAisle));
    }
    for (const KeepOut& keepOut : plan.design.keepOuts)
        extent = extent.joined(keepOut.area);
    return extent;
}

} // namespace spinewright
