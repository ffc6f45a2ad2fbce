#include "core/plan/cabling/routes.h"

#include <cmath>
#include <map>

namespace spinewright {

namespace {

class TrayRecorder {
public:
    TrayRecorder(const Plan& plan, const TrayWays& ways) : m_ways(ways), m_hasWayOut(plan.rows.size())
    {
        for (const Row& row : plan.rows) {
            const Point centre = row.outline.centre();
            const Box box = row.cabinets.empty() ? Box{centre.x, centre.y} : row.outline;
            m_trays.push_back(runsAcross(row.facing) ? Tray{{box.x, centre.y}, {box.right(), centre.y}, row.hall}
                                                     : Tray{{centre.x, box.y}, {centre.x, box.bottom()}, row.hall});
        }
    }

    void record(int from, int to)
    {
        const TrayWays::Stop& first = m_ways.stopOf(from);
        const TrayWays::Stop& last = m_ways.stopOf(to);
        if (first.hall != last.hall) {
            recordWayOut(from, to);
            recordWayOut(to, from);
            return;
        }
        const TrayPath path = m_ways.path(from, to);
        reach(m_trays[first.row], path[1]);
        reach(m_trays[last.row], path[2]);
        cross(first.hall, first.isAcross, path[1], path[2]);
    }

    std::vector<Tray> trays() const
    {
        std::vector<Tray> laid = m_trays;
        std::erase_if(laid, [](const Tray& each) { return each.from == each.to; });
        return laid;
    }

private:
    /// A hall, whether the rows that a cross tray joins run from west to east, and where along them it is.
    using Crossing = std::tuple<int, bool, double>;

    void recordWayOut(int from, int to)
    {
        const TrayWays::Stop& stop = m_ways.stopOf(from);
        if (std::exchange(m_hasWayOut[stop.row], 1) != 0)
            return;
        const TrayPath path = m_ways.path(from, to);
        reach(m_trays[stop.row], path[1]);
        cross(stop.hall, false, path[1], path[2]);
        cross(stop.hall, true, path[2], path[3]);
    }

    /// `across` is said of the rows that the tray joins.
    void cross(int hall, bool across, Point from, Point to)
    {
        if (from == to)
            return;
        const Crossing crossing{hall, across, across ? from.x : from.y};
        if (m_last == m_crossings.end() || m_last->first != crossing)
            m_last = m_crossings.try_emplace(crossing, countOf(m_trays)).first;
        if (m_last->second == countOf(m_trays))
            m_trays.push_back({from, from, hall});
        reach(m_trays[m_last->second], from);
        reach(m_trays[m_last->second], to);
    }

    static void reach(Tray& tray, Point point)
    {
        tray = {{std::min(tray.from.x, point.x), std::min(tray.from.y, point.y)},
                {std::max(tray.to.x, point.x), std::max(tray.to.y, point.y)},
                tray.hall};
    }

    const TrayWays& m_ways;
    std::vector<Tray> m_trays;
    std::map<Crossing, int> m_crossings;
    std::map<Crossing, int>::iterator m_last = m_crossings.end();
    std::vector<char> m_hasWayOut;
};

class Router {
public:
    explicit Router(const Plan& plan)
        : m_ways(plan), m_recorder(plan, m_ways), m_mounts(mountsOf(plan)), m_tray(trayHeightOf(plan)),
          m_slack(plan.design.hall.slack), m_arrivals(plan.racks.size())
    {
    }

    const TrayWays& ways() const { return m_ways; }
    int rackOf(const LinkEnd& end) const { return m_mounts[end.device].rack; }
    std::vector<Tray> trays() const { return m_recorder.trays(); }

    void layTraysFor(const Link& link)
    {
        const int from = rackOf(link.lower);
        const int to = rackOf(link.upper);
        if (from == to || m_arrivals[to].from == from)
            return;
        m_arrivals[to] = {from};
        m_recorder.record(from, to);
    }

    /// Lays its trays too.
    Metres routeOf(const Link& link)
    {
        layTraysFor(link);
        if (link.isListed)
            return link.route;
        const auto distance = [](Metres a, Metres b) { return Metres(std::abs((a - b).value)); };
        const Mount& from = m_mounts[link.lower.device];
        const Mount& to = m_mounts[link.upper.device];
        if (from.rack == to.rack)
            return distance(from.portHeight, to.portHeight) + m_slack;
        std::optional<Metres>& along = m_arrivals[to.rack].along;
        if (!along)
            along = m_ways.length(from.rack, to.rack);
        return distance(m_tray, from.portHeight) + *along + distance(m_tray, to.portHeight) + m_slack;
    }

private:
    /// The last way that led to a rack. One rack's links lie together, so most ways are worked out once.
    struct Arrival {
        int from = noIndex;
        std::optional<Metres> along;
    };

    TrayWays m_ways;
    TrayRecorder m_recorder;
    std::vector<Mount> m_mounts;
    Metres m_tray;
    Metres m_slack;
    std::vector<Arrival> m_arrivals;
};

} // namespace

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

std::vector<Mount> mountsOf(const Plan& plan)
{
    std::vector<Mount> mounts(plan.equipmentCount());
    std::transform(plan.devices.begin(), plan.devices.begin() + countOf(mounts), mounts.begin(),
                   [&](const Device& device) {
                       return Mount{device.rack, plan.racks[device.rack].hall, portHeight(device)};
                   });
    return mounts;
}

void routeLinks(Plan& plan)
{
    Router router(plan);
    for (Link& link : plan.links)
        link.length = link.route = router.routeOf(link);
    plan.trays = router.trays();
}

std::vector<Rerouted> newRoutes(Plan& plan, const Plan& earlier)
{
    Router router(plan);
    const TrayWays before(earlier);
    std::vector<char> isMoved(plan.racks.size());
    for (int rack = 0; rack < countOf(isMoved); ++rack)
        isMoved[rack] = router.ways().stopOf(rack) == before.stopOf(rack) ? 0 : 1;
    std::vector<Rerouted> changed;
    for (const Link& link : earlier.links) {
        if (isMoved[router.rackOf(link.lower)] == 0 && isMoved[router.rackOf(link.upper)] == 0) {
            router.layTraysFor(link);
            continue;
        }
        // A trunked link's route is measured another way, so it cannot be compared.
        if (const Metres route = router.routeOf(link); route != link.route || link.trunk != noIndex)
            changed.push_back({static_cast<int>(&link - &earlier.links.front()), route});
    }
    plan.trays = router.trays();
    return changed;
}

void layTrays(Plan& plan)
{
    Router router(plan);
    for (const Link& link : plan.links.read())
        router.layTraysFor(link);
    plan.trays = router.trays();
}

} // namespace spinewright
