#include "core/plan/cabling/routes.h"

#include <cmath>
#include <map>

namespace spinewright {
namespace {

Point mirrored(Point point)
{
    return {point.y, point.x};
}

/// Where a cable from the rack meets its row's tray.
Point trayPoint(const Plan& plan, const Rack& rack)
{
    const Point own = rack.outline().centre();
    const Point row = plan.rows[rack.row].outline.centre();
    return runsAcross(rack.facing) ? Point{own.x, row.y} : Point{row.x, own.y};
}

/// The cross tray that makes the shortest way between two places along the rows. Of several, the nearest to `to`.
double crossingFor(double from, double to, double pitch)
{
    const double before = std::max(1.0, std::floor(to / pitch)) * pitch;
    const auto way = [&](double at) {
        return std::pair(std::round(1e6 * (std::abs(from - at) + std::abs(to - at))), std::abs(to - at));
    };
    return way(before) <= way(before + pitch) ? before : before + pitch;
}

class Router {
public:
    explicit Router(const Plan& plan) : m_plan(plan), m_tray(trayHeightOf(plan)) {}

    Metres routeOf(const Link& link)
    {
        if (link.isListed)
            return link.route;
        const auto distance = [](Metres a, Metres b) { return Metres(std::abs((a - b).value)); };
        const Device& from = m_plan.devices[link.lower.device];
        const Device& to = m_plan.devices[link.upper.device];
        if (from.rack != to.rack && std::exchange(m_lastRacks, {from.rack, to.rack}) != std::pair(from.rack, to.rack))
            m_along = lengthOf(trayPath(m_plan, m_plan.racks[from.rack], m_plan.racks[to.rack]));
        const Metres way = from.rack == to.rack
                               ? distance(portHeight(from), portHeight(to))
                               : distance(m_tray, portHeight(from)) + m_along + distance(m_tray, portHeight(to));
        return way + m_plan.design.hall.slack;
    }

private:
    const Plan& m_plan;
    Metres m_tray;
    std::pair<int, int> m_lastRacks{noIndex, noIndex};
    Metres m_along;
};

class TrayRecorder {
public:
    explicit TrayRecorder(Plan& plan) : m_plan(plan)
    {
        for (const Row& row : plan.rows) {
            const Point centre = row.outline.centre();
            const Box box = row.cabinets.empty() ? Box{centre.x, centre.y} : row.outline;
            plan.trays.push_back(runsAcross(row.facing) ? Tray{{box.x, centre.y}, {box.right(), centre.y}}
                                                        : Tray{{centre.x, box.y}, {centre.x, box.bottom()}});
        }
    }

    void record(const Rack& from, const Rack& to, const TrayPath& path)
    {
        reach(m_plan.trays[from.row], path[1]);
        reach(m_plan.trays[to.row], path[2]);
        if (path[1] == path[2])
            return;
        const bool across = runsAcross(from.facing);
        const auto [entry, isNew] =
            m_crossings.try_emplace({across, across ? path[1].x : path[1].y}, countOf(m_plan.trays));
        if (isNew)
            m_plan.trays.push_back({path[1], path[1]});
        reach(m_plan.trays[entry->second], path[1]);
        reach(m_plan.trays[entry->second], path[2]);
    }

private:
    static void reach(Tray& tray, Point point)
    {
        tray = {{std::min(tray.from.x, point.x), std::min(tray.from.y, point.y)},
                {std::max(tray.to.x, point.x), std::max(tray.to.y, point.y)}};
    }

    Plan& m_plan;
    std::map<std::pair<bool, double>, int> m_crossings;
};

} // namespace

TrayPath trayPath(const Plan& plan, const Rack& from, const Rack& to)
{
    // Worked out for a row that runs from west to east; any other is its mirror image.
    const bool across = runsAcross(from.facing);
    const auto seen = [across](Point point) { return across ? point : mirrored(point); };
    const Point start = seen(trayPoint(plan, from));
    const Point end = seen(trayPoint(plan, to));
    const bool isParallel = from.row != to.row && runsAcross(to.facing) == across;
    const double turn = isParallel ? crossingFor(start.x, end.x, plan.design.hall.crossTrayPitch.value) : end.x;
    return {seen(start), seen({turn, start.y}), seen({turn, isParallel ? end.y : start.y}), seen(end)};
}

Metres lengthOf(const TrayPath& path)
{
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        length += std::abs(path.at(i).x - path.at(i - 1).x) + std::abs(path.at(i).y - path.at(i - 1).y);
    return Metres(length);
}

Metres trayHeightOf(const Plan& plan)
{
    int tallest = 0;
    for (const Rack& rack : plan.racks)
        tallest = std::max(tallest, rack.cabinet.heightU);
    return rackUnit * tallest + plan.design.hall.trayAboveRack;
}

Metres portHeight(const Device& device)
{
    return rackUnit * (device.u - 1 + (device.heightU / 2.0));
}

void routeLinks(Plan& plan)
{
    Router router(plan);
    for (Link& link : plan.links)
        link.length = link.route = router.routeOf(link);
}

std::vector<int> rerouteLinks(Plan& plan, const Plan& earlier)
{
    const auto standOf = [](const Plan& in, const Rack& rack) {
        return std::tuple(trayPoint(in, rack), rack.row, runsAcross(rack.facing));
    };
    std::vector<char> isMoved(plan.devices.size());
    for (int id = 0; id < countOf(plan.racks); ++id)
        if (standOf(plan, plan.racks[id]) != standOf(earlier, earlier.racks[id]))
            for (const int device : earlier.racks[id].devices)
                isMoved[device] = 1;
    Router router(plan);
    std::vector<int> changed;
    for (int id = 0; id < countOf(earlier.links); ++id) {
        const Link& link = earlier.links[id];
        if (isMoved[link.lower.device] == 0 && isMoved[link.upper.device] == 0)
            continue;
        if (const Metres route = router.routeOf(link); route != link.route) {
            plan.links[id].route = route;
            changed.push_back(id);
        }
    }
    return changed;
}

void layTrays(Plan& plan)
{
    plan.trays.clear();
    TrayRecorder trays(plan);
    const Plan& placed = plan;
    std::vector<int> rackOf(placed.devices.size());
    std::ranges::transform(placed.devices, rackOf.begin(), &Device::rack);
    // For each rack, the last that had a link to it. One rack's links lie together, so this skips most repeats.
    std::vector<int> lastFrom(placed.racks.size(), noIndex);
    for (const Link& link : placed.links) {
        const int from = rackOf[link.lower.device];
        const int to = rackOf[link.upper.device];
        if (from != to && std::exchange(lastFrom[to], from) != from)
            trays.record(placed.racks[from], placed.racks[to], trayPath(placed, placed.racks[from], placed.racks[to]));
    }
    std::erase_if(plan.trays, [](const Tray& each) { return each.from == each.to; });
}

} // namespace spinewright
