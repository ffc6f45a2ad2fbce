#include "core/analysis/site/tray_fill.h"

#include "core/base/cancellation.h"
#include "core/plan/cabling/tray_paths.h"
#include <cmath>
#include <numbers>

namespace spinewright {

namespace {

double crossSectionOf(const Part& cable)
{
    return std::numbers::pi * std::pow(diameterMmOf(cable) / 2, 2);
}

/// Sums the cables between each two racks first, as there are far fewer pairs of racks than cables.
class TrayLoader {
public:
    explicit TrayLoader(const Plan& plan) : m_plan(plan), m_ways(plan), m_toward(plan.racks.size()) {}

    void add(int from, int to, double area)
    {
        if (from == to)
            return;
        if (from != m_from)
            flush();
        m_from = from;
        if (m_toward[to].first++ == 0)
            m_reached.push_back(to);
        m_toward[to].second += area;
    }

    std::vector<LineSection> sections()
    {
        flush();
        return m_lines.sections();
    }

private:
    void flush()
    {
        stopIfCancelled();
        for (const int to : m_reached) {
            const std::pair<int, double> load = std::exchange(m_toward[to], {});
            lay(m_from, to, load);
            if (m_plan.racks[m_from].hall != m_plan.racks[to].hall)
                lay(to, m_from, load);
        }
        m_reached.clear();
    }

    void lay(int from, int to, const std::pair<int, double>& load)
    {
        const TrayPath path = m_ways.path(from, to);
        const int hall = m_plan.racks[from].hall;
        for (std::size_t leg = 1; leg < path.size(); ++leg) {
            const std::vector<Point> corners = roundColumns(m_plan.design, hall, path.at(leg - 1), path.at(leg));
            for (std::size_t i = 1; i < corners.size(); ++i)
                m_lines.add(hall, corners[i - 1], corners[i], load.first, load.second);
        }
    }

    const Plan& m_plan;
    TrayWays m_ways;
    LineLoads m_lines;
    int m_from = noIndex;
    std::vector<std::pair<int, double>> m_toward;
    std::vector<int> m_reached;
};

} // namespace

double diameterMmOf(const Part& cable)
{
    constexpr double trunk = 9;
    constexpr std::array byMedium{6.0, 9.0, 7.0, 3.0, 3.0, 3.0};
    return cable.media->diameterMm.value_or(
        cable.accessory ? trunk : byMedium.at(static_cast<std::size_t>(cable.media->medium)));
}

const LineSection* fullestIn(const TrayFill& fill, int hall)
{
    const LineSection* fullest = nullptr;
    for (const LineSection& section : fill.sections)
        if (section.hall == hall && (!fullest || exceeds(section.amount, fullest->amount)))
            fullest = &section;
    return fullest;
}

TrayFill trayFillOf(const Plan& plan)
{
    std::vector<double> areas(plan.linkMedia.size());
    std::ranges::transform(plan.linkMedia, areas.begin(),
                           [](const LinkMedia& media) { return crossSectionOf(*media.cable); });
    TrayLoader loader(plan);
    std::vector<bool> hasAssembly(plan.links.size());
    for (const Link& link : plan.links) {
        if (link.media == noIndex || link.trunk != noIndex)
            continue;
        // An assembly is one cable, but for a breakout, whose legs each take their own way.
        if (link.assembly != noIndex && !plan.linkMedia[link.media].cable->media->legPlug) {
            hasAssembly.resize(std::max(countOf(hasAssembly), link.assembly + 1));
            if (hasAssembly[link.assembly])
                continue;
            hasAssembly[link.assembly] = true;
        }
        loader.add(plan.devices[link.lower.device].rack, plan.devices[link.upper.device].rack, areas[link.media]);
    }
    for (const Trunk& trunk : plan.trunks)
        loader.add(trunk.racks[0], trunk.racks[1], crossSectionOf(*trunk.part));

    const Pathways& pathways = plan.design.hall.pathways;
    TrayFill fill{.sections = loader.sections(), .depth = pathways.trayDepth};
    for (const LineSection& section : fill.sections) {
        fill.length += Metres(section.length());
        if (exceeds(section.amount, fill.fullest.amount))
            fill.fullest = section;
    }
    constexpr double step = 0.15;
    fill.widthNeeded = Metres(
        step *
        std::max(2.0, std::ceil((fill.fullest.amount / 1e6 / pathways.plannedFill / fill.depth.value / step) - 1e-9)));
    fill.width = pathways.trayWidth.value_or(fill.widthNeeded);
    return fill;
}

} // namespace spinewright
