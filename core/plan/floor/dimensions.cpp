#include "core/plan/floor/dimensions.h"

#include "core/model/structure.h"
#include "core/plan/floor/floor_geometry.h"
#include <cmath>
#include <numbers>

namespace spinewright {

std::vector<Dimension> dimensionsOf(const Plan& plan, int hall)
{
    const Box floor = floorOf(plan, hall);
    std::vector<Dimension> found{{{floor.x, floor.bottom()}, {floor.right(), floor.bottom()}, true},
                                 {{floor.right(), floor.y}, {floor.right(), floor.bottom()}, true}};
    std::vector<Box> rows;
    for (const Row& row : plan.rows)
        if (row.hall == hall && !row.cabinets.empty() && runsAcross(row.facing))
            rows.push_back(row.outline);
    std::ranges::sort(rows, {}, &Box::y);
    double east = 0;
    for (const Box& row : rows)
        east = std::max(east, row.right());
    double edge = floor.y;
    for (const Box& row : rows) {
        if (row.y > edge + Box::hair)
            found.push_back({{east + 0.2, edge}, {east + 0.2, row.y}});
        edge = std::max(edge, row.bottom());
    }
    return found;
}

std::vector<Point> doorSwing(const Box& area, const Box& floor)
{
    const std::array gaps{area.y - floor.y, floor.right() - area.right(), floor.bottom() - area.bottom(),
                          area.x - floor.x};
    const std::array<Point, 4> corners{
        {{area.x, area.y}, {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}}};
    const auto side = static_cast<std::size_t>(std::ranges::min_element(gaps) - gaps.begin());
    const Point hinge = corners.at(side);
    const Point open = corners.at((side + 3) % 4);
    const Point shut = corners.at((side + 1) % 4);
    constexpr int steps = 12;
    std::vector<Point> swing{hinge};
    for (int step = 0; step <= steps; ++step) {
        const double angle = std::numbers::pi / 2 * step / steps;
        swing.push_back({hinge.x + ((open.x - hinge.x) * std::cos(angle)) + ((shut.x - hinge.x) * std::sin(angle)),
                         hinge.y + ((open.y - hinge.y) * std::cos(angle)) + ((shut.y - hinge.y) * std::sin(angle))});
    }
    return swing;
}

} // namespace spinewright
