#include "core/plan/cabling/tray_paths.h"

#include <cmath>
#include <span>

namespace spinewright {

namespace {

/// From a column's face to the middle of a tray that passes it: half a 300 mm tray, and a hand's width.
constexpr double columnClearance = 0.25;

Point mirrored(Point point)
{
    return {point.y, point.x};
}

/// Calls `visit` with the floor that a tray's middle must keep out of, for each column of the hall. With `across`
/// false, x and y change places.
template <class Visit>
void forEachColumn(const Design& design, int hall, bool across, const Visit& visit)
{
    for (const KeepOut& keepOut : design.keepOuts) {
        if (keepOut.kind != KeepOut::Kind::Column || design.hallIndex(keepOut.hall) != hall)
            continue;
        const Box box =
            across ? keepOut.area : Box{keepOut.area.y, keepOut.area.x, keepOut.area.height, keepOut.area.width};
        visit(Box{box.x - columnClearance, box.y - columnClearance, box.width + (2 * columnClearance),
                  box.height + (2 * columnClearance)});
    }
}

/// A cross tray that a column is in the way of runs beside it.
double clearOfColumns(const Design& design, int hall, bool across, double at)
{
    for (double before = at - 1; before != at;) {
        before = at;
        forEachColumn(design, hall, across, [&](const Box& column) {
            if (at > column.x + Box::hair && at < column.right() - Box::hair)
                at = column.right();
        });
    }
    return at;
}

/// The cross tray that makes the shortest way between two places along the rows. Of two such, the nearer to `to`.
double betterCrossing(const std::array<double, 2>& crossings, double from, double to)
{
    const auto way = [&](double at) {
        return std::pair(std::round(1e6 * (std::abs(from - at) + std::abs(to - at))), std::abs(to - at));
    };
    return way(crossings[0]) <= way(crossings[1]) ? crossings[0] : crossings[1];
}

TrayPath pathToWall(const Design& design, const TrayWays::Stop& stop)
{
    const Point start = stop.point;
    const double exit = clearOfColumns(design, stop.hall, true, design.hall.crossTrayPitch.value);
    const double turn =
        stop.isAcross ? start.y : clearOfColumns(design, stop.hall, false, design.hall.crossTrayPitch.value);
    return {start, stop.isAcross ? Point{exit, turn} : Point{start.x, turn}, {exit, turn}, {exit, 0}};
}

double distanceAlong(std::span<const Point> corners)
{
    double length = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        length += std::abs(corners[i].x - corners[i - 1].x) + std::abs(corners[i].y - corners[i - 1].y);
    return length;
}

} // namespace

TrayWays::TrayWays(const Plan& plan)
    : m_design(plan.design),
      m_hasColumns(std::ranges::count(m_design.keepOuts, KeepOut::Kind::Column, &KeepOut::kind) > 0)
{
    const double pitch = m_design.hall.crossTrayPitch.value;
    m_stops.reserve(plan.racks.size());
    for (const Rack& rack : plan.racks) {
        const bool across = runsAcross(rack.facing);
        const Point own = rack.outline().centre();
        const Point row = plan.rows[rack.row].outline.centre();
        const double multiple = std::max(1.0, std::floor((across ? own.x : own.y) / pitch)) * pitch;
        Stop& stop = m_stops.emplace_back(Stop{across ? Point{own.x, row.y} : Point{row.x, own.y},
                                               rack.hall,
                                               rack.row,
                                               across,
                                               {clearOfColumns(m_design, rack.hall, across, multiple),
                                                clearOfColumns(m_design, rack.hall, across, multiple + pitch)}});
        if (m_design.halls.size() > 1)
            stop.toWall = lengthIn(rack.hall, pathToWall(m_design, stop));
    }
}

Metres TrayWays::lengthIn(int hall, const TrayPath& corners) const
{
    if (!m_hasColumns)
        return Metres(distanceAlong(corners));
    double sum = 0;
    for (std::size_t i = 1; i < corners.size(); ++i)
        sum += distanceAlong(roundColumns(m_design, hall, corners.at(i - 1), corners.at(i)));
    return Metres(sum);
}

TrayPath TrayWays::path(int from, int to) const
{
    const Stop& first = m_stops[from];
    const Stop& last = m_stops[to];
    if (first.hall != last.hall)
        return pathToWall(m_design, first);
    // Worked out for a row that runs from west to east; any other is its mirror image.
    const auto seen = [&first](Point point) { return first.isAcross ? point : mirrored(point); };
    const Point start = seen(first.point);
    const Point end = seen(last.point);
    const bool isParallel = first.row != last.row && first.isAcross == last.isAcross;
    const double turn = isParallel ? betterCrossing(last.crossings, start.x, end.x) : end.x;
    return {seen(start), seen({turn, start.y}), seen({turn, isParallel ? end.y : start.y}), seen(end)};
}

Metres TrayWays::length(int from, int to) const
{
    const Stop& first = m_stops[from];
    const Stop& last = m_stops[to];
    return first.hall == last.hall ? lengthIn(first.hall, path(from, to))
                                   : first.toWall + routeBetweenHalls(m_design, first.hall, last.hall) + last.toWall;
}

std::vector<Point> roundColumns(const Design& design, int hall, Point from, Point to)
{
    const bool across = std::abs(from.x - to.x) >= std::abs(from.y - to.y);
    const auto seen = [across](Point point) { return across ? point : mirrored(point); };
    const double line = seen(from).y;
    const double first = std::min(seen(from).x, seen(to).x);
    const double last = std::max(seen(from).x, seen(to).x);
    std::vector<Box> inTheWay;
    forEachColumn(design, hall, across, [&](const Box& column) {
        if (line > column.y + Box::hair && line < column.bottom() - Box::hair && first < column.centre().x &&
            column.centre().x < last)
            inTheWay.push_back(column);
    });
    std::ranges::sort(inTheWay, {}, &Box::x);
    std::vector<Point> corners{{first, line}};
    for (std::size_t i = 0; i < inTheWay.size(); ++i) {
        Box column = inTheWay[i];
        while (i + 1 < inTheWay.size() && inTheWay[i + 1].x < column.right())
            column = column.joined(inTheWay[++i]);
        const double side = line - column.y <= column.bottom() - line ? column.y : column.bottom();
        const double enters = std::max(first, column.x);
        const double leaves = std::min(last, column.right());
        corners.insert(corners.end(), {{enters, line}, {enters, side}, {leaves, side}, {leaves, line}});
    }
    corners.push_back({last, line});
    if (seen(from).x > seen(to).x)
        std::ranges::reverse(corners);
    std::ranges::transform(corners, corners.begin(), seen);
    return corners;
}

Metres routeBetweenHalls(const Design& design, int from, int to)
{
    const auto toFirst = [&](int hall) { return hall == 0 ? Metres() : design.halls[hall].route; };
    return from == to ? Metres() : toFirst(from) + toFirst(to);
}

} // namespace spinewright
