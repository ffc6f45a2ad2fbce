#include "widgets/render/network/unit_layout.h"

#include "core/language/text.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"

#include <numeric>

namespace spinewright {
namespace {

class UnitLayout {
public:
    using Label = NetworkPicture::Label;
    using Panel = NetworkPicture::Panel;
    using Target = NetworkPicture::Target;

    UnitLayout(Sketch& sketch, const Levels& levels, int pod)
        : m_sketch(sketch), m_picture(sketch.picture()), m_plan(sketch.plan()), m_levels(levels),
          m_map(sketch.map().fabric(m_picture.fabric)), m_pod(m_map.pods[pod])
    {
    }

    void run(double left, double right)
    {
        const std::vector<int> shown = choose(right - left);
        const bool hasStack = shown.size() < m_pod.units.size();
        const double room = right - left - (hasStack ? stackWidth + gap : 0) - (gap * (countOf(shown) - 1));
        const double wanted = std::transform_reduce(shown.begin(), shown.end(), 0.0, std::plus(),
                                                    [&](int unit) { return widthOf(unit, false); });
        double x = left;
        for (const int unit : shown) {
            const double width = widthOf(unit, false) * room / wanted;
            addUnit(unit, frameBetween(x, x + width), unit == shown.front());
            x += width + gap;
        }
        if (hasStack)
            addStack(shown, frameBetween(x, right).adjusted(0, 8, -8, 0));
        addWires(shown);
        // The hottest are painted last.
        std::ranges::stable_sort(m_picture.wires, {}, &NetworkPicture::Wires::band);
    }

private:
    static constexpr double gap = 10;
    static constexpr double padding = 10;
    static constexpr double stackWidth = 124;

    bool isOpen() const { return m_picture.unit != noIndex; }

    QRectF frameBetween(double left, double right) const
    {
        return {QPointF(left, m_levels.leafTop - padding),
                QPointF(right, m_levels.hostBottom + Levels::lineHeight + 12)};
    }

    std::vector<std::vector<int>> racksOf(const FabricMap::Unit& unit) const
    {
        std::vector<std::vector<int>> racks;
        for (const int host : unit.hosts) {
            if (racks.empty() || m_plan.devices[racks.back().back()].rack != m_plan.devices[host].rack)
                racks.emplace_back();
            racks.back().push_back(host);
        }
        return racks;
    }

    /// With room to label its leaves or, if compact, only to tell them apart.
    double widthOf(int index, bool isCompact) const
    {
        constexpr double widest = 900;
        const FabricMap::Unit& unit = m_map.units[index];
        const int columns = std::max(countOf(unit.leaves), std::min(countOf(racksOf(unit)), 2 * countOf(unit.leaves)));
        return std::clamp((columns * (isCompact ? 12.0 : 30.0)) + (2 * padding), 136.0, widest);
    }

    std::vector<int> choose(double width) const
    {
        if (isOpen())
            return {m_picture.unit};
        double needed = -gap;
        for (std::size_t i = 0; i < m_pod.units.size() && needed <= width; ++i)
            needed += widthOf(m_pod.units[i], true) + gap;
        if (needed <= width || m_pod.units.size() == 1)
            return m_pod.units;

        std::vector<int> shown;
        needed = stackWidth;
        const auto take = [&](int unit) {
            needed += contains(shown, unit) ? 0 : widthOf(unit, false) + gap;
            addOnce(shown, unit);
        };
        for (const int device : m_sketch.options().devicesToShow)
            if (contains(m_pod.units, m_map.places[device].unit))
                take(m_map.places[device].unit);
        const int first = m_sketch.options().firstUnit;
        for (int unit = contains(m_pod.units, first) ? first : m_pod.units.front();
             unit <= m_pod.units.back() && (shown.empty() || needed + widthOf(unit, false) + gap <= width); ++unit)
            take(unit);
        std::ranges::sort(shown);
        return shown;
    }

    void addUnit(int index, const QRectF& frame, bool isFirst)
    {
        const FabricMap::Unit& unit = m_map.units[index];
        const Target::Opens opens = isOpen() || m_map.units.size() == 1 ? Target::Nothing : Target::Unit;
        m_picture.panels.push_back(
            {frame, isOpen() ? Panel::Open : Panel::Inner, {m_sketch.groupOf(unit.hosts), opens, index}});
        const QRectF inner = frame.adjusted(padding, 0, -padding, 0);
        m_sketch.cells({inner.left(), m_levels.leafTop, inner.width(), Levels::switchHeight + 2}, unit.leaves,
                       {140, 22});
        addHosts(unit, {QPointF(inner.left(), m_levels.hostTop), QPointF(inner.right(), m_levels.hostBottom)});

        QRectF room(inner.left(), m_levels.hostBottom + 6, inner.width(), Levels::lineHeight);
        if (m_map.units.size() > 1 || unit.scope != 0)
            m_sketch.label(room, {titleOfUnit(m_sketch.map(), m_picture.fabric, index), QString::number(index + 1)},
                           {.style = Label::Title, .target = {m_plan.unitOf(unit.scope), opens, index}});
        m_sketch.captions(room, unit.hosts, Label::Caption);
        if (!unit.leaves.empty())
            m_sketch.label(room, leafTitles(unit), {.target = {m_sketch.groupOf(unit.leaves)}}, Qt::AlignRight);
        if (isFirst && inner.width() > 200)
            m_sketch.pill({QPointF(inner.left(), m_levels.leafBottom()), QPointF(inner.right(), m_levels.hostTop)},
                          unit.fromHosts, m_picture.fabric, {}, Qt::AlignRight);
    }

    QStringList leafTitles(const FabricMap::Unit& unit) const
    {
        const QString count = m_sketch.countsOf(unit.leaves).front();
        const Part* part = m_plan.devices[unit.leaves.front()].part;
        const bool areAlike = std::ranges::all_of(unit.leaves, [&](int id) { return m_plan.devices[id].part == part; });
        return {areAlike ? count + " · " + qs(part->name) : count, count};
    }

    void addHosts(const FabricMap::Unit& unit, QRectF area)
    {
        constexpr double leastPitch = 8;
        const std::vector<std::vector<int>> racks = racksOf(unit);
        const double pitch = area.width() / std::max(1, countOf(racks));
        // An imported host of unknown height stands in no real rack.
        if (pitch < leastPitch || (!racks.empty() && m_plan.devices[unit.hosts.front()].heightU == 0)) {
            m_sketch.cells(area, unit.hosts, {130, 28});
            return;
        }
        const bool namesRacks = pitch >= 64 && area.height() >= 64;
        area.setBottom(area.bottom() - (namesRacks ? Levels::lineHeight : 0));
        std::size_t fullest = 1;
        for (const std::vector<int>& hosts : racks)
            fullest = std::max(fullest, hosts.size());
        const double inset = pitch < 20 ? 1 : 3;
        const double height = std::min((area.height() - (2 * inset)) / static_cast<double>(fullest), 28.0);
        const double width = std::min(pitch - std::min(8.0, pitch * 0.14), 130.0);
        for (int index = 0; index < countOf(racks); ++index) {
            const QRectF rack(area.left() + (pitch * (index + 0.5)) - (width / 2), area.top(), width,
                              (height * static_cast<double>(fullest)) + (2 * inset));
            m_picture.panels.push_back({rack, Panel::Rack});
            for (int slot = 0; slot < countOf(racks[index]); ++slot) {
                const double spacing = std::min(2.0, height * 0.15);
                m_sketch.cell({rack.left() + inset, rack.top() + inset + (height * slot) + (spacing / 2),
                               width - (2 * inset), height - spacing},
                              racks[index][slot]);
                // In an open unit each host's links end at a point of their own on its rack.
                m_picture.feet[racks[index][slot]] = {
                    isOpen() ? rack.left() + (width * (slot + 0.5) / countOf(racks[index])) : rack.center().x(),
                    rack.top()};
            }
            if (namesRacks)
                m_sketch.centred({rack.center().x() - (pitch / 2), rack.bottom(), pitch, Levels::lineHeight},
                                 {qs(m_plan.racks[m_plan.devices[racks[index].front()].rack].name)}, {});
        }
    }

    void addStack(const std::vector<int>& shown, const QRectF& frame)
    {
        const int next = shown.back() == m_pod.units.back() ? m_pod.units.front() : shown.back() + 1;
        const Target target{.opens = isOpen() ? Target::Unit : Target::NextUnits, .index = next};
        m_picture.panels.push_back({frame, Panel::Stack, target});
        const int others = countOf(m_pod.units) - countOf(shown);
        const QRectF line(frame.left() + 4, frame.center().y() - Levels::lineHeight, frame.width() - 8,
                          Levels::lineHeight);
        m_sketch.centred(line, {qs(counted(others, "more unit")), Words::tr("%1 more").arg(others)},
                         {.style = Label::Title});
        m_sketch.centred(line.translated(0, Levels::lineHeight + 2), {Words::tr("Show the next")},
                         {.style = Label::Link, .target = target});
        for (const int index : m_pod.units) {
            if (contains(shown, index))
                continue;
            m_sketch.standFor({frame.left(), m_levels.leafTop, frame.width(), Levels::switchHeight},
                              m_map.units[index].leaves);
            m_sketch.standFor({frame.left(), m_levels.hostTop, frame.width(), Levels::switchHeight},
                              m_map.units[index].hosts);
        }
        if (!m_pod.spines.empty())
            addBand(boundsOf(m_pod.spines), frame.adjusted(8, -8, 0, 0),
                    withAlpha(m_sketch.colourOfFabric(m_picture.fabric), 0.07));
    }

    QRectF boundsOf(const std::vector<int>& devices) const
    {
        QRectF bounds;
        for (const int device : devices)
            bounds |= m_picture.places[device];
        return bounds;
    }

    void addBand(const QRectF& upper, const QRectF& lower, const QColor& colour)
    {
        if (!upper.isEmpty() && !lower.isEmpty())
            m_picture.bands.push_back(
                {QPolygonF({upper.bottomLeft(), upper.bottomRight(), lower.topRight(), lower.topLeft()}), colour});
    }

    /// 0 for the leaf's colour, 1 for a failed link, and from 2 on the bands of load.
    int kindOfWire(int link) const
    {
        if (m_sketch.map().hasFailed(link))
            return 1;
        return m_sketch.options().loads ? 2 + bandOfLoad((*m_sketch.options().loads)[link]) : 0;
    }

    /// One line for each pair of places, or nothing if so many units have no room for them.
    std::optional<std::vector<NetworkPicture::Wires>> wiresAt(const std::vector<int>& leaves, bool goUp,
                                                              int units) const
    {
        // More would be a blur, and would take longer than a pod may to open.
        const int most = 2100 / units;
        std::vector<NetworkPicture::Wires> wires;
        int count = 0;
        for (const int leaf : leaves) {
            std::vector<NetworkPicture::Wires> own{{m_picture.colourOf(leaf)}, {currentTheme().error, {}, true}};
            for (int band = 0; m_sketch.options().loads && band < loadBands; ++band)
                own.push_back({valueOfBand(band).colour, {}, false, band});
            for (const int id : m_sketch.map().linksAt(leaf)) {
                const Link& link = m_plan.links[id];
                const int far = farEndOf(link, leaf);
                QLineF line = link.fabric == m_picture.fabric && (m_map.places[far].tier > 0) == goUp
                                  ? m_picture.lineOf(link)
                                  : QLineF();
                if (line.isNull())
                    continue;

                QList<QLineF>& lines = own.at(kindOfWire(id)).lines;
                if (!lines.contains(line)) {
                    lines << line;
                    ++count;
                }
            }
            if (count > most)
                return std::nullopt;
            std::ranges::move(own, std::back_inserter(wires));
        }
        // The uplinks of all units cross one another.
        const double strength = std::clamp(5 / std::sqrt((count * (goUp ? units : 1)) + 1.0), 0.15, 0.8);
        for (NetworkPicture::Wires& each : wires)
            each.colour = withAlpha(each.colour, each.haveFailed || each.band > bandOfLoad(1) ? 0.9 : strength);
        return wires;
    }

    void addWires(const std::vector<int>& shown)
    {

        for (const int index : shown) {
            const FabricMap::Unit& unit = m_map.units[index];
            for (const bool goUp : {true, false}) {
                if (const std::optional<std::vector<NetworkPicture::Wires>> wires =
                        wiresAt(unit.leaves, goUp, countOf(shown)))
                    m_picture.wires.insert(m_picture.wires.end(), wires->begin(), wires->end());
                else
                    addBand(boundsOf(goUp ? m_pod.spines : unit.leaves), boundsOf(goUp ? unit.leaves : unit.hosts),
                            withAlpha(m_sketch.colourAbove(goUp ? unit.leaves : unit.hosts), 0.2));
            }
        }
    }

    Sketch& m_sketch;
    NetworkPicture& m_picture;
    const Plan& m_plan;
    const Levels& m_levels;
    const FabricMap& m_map;
    const FabricMap::Pod& m_pod;
};

} // namespace

QString titleOfUnit(const NetworkMap& map, int fabric, int unit)
{
    const Plan& plan = map.plan();
    const std::vector<FabricMap::Unit>& units = map.fabric(fabric).units;
    if (units[unit].leaves.empty())
        return Words::tr("Not wired to a leaf");
    if (units[unit].scope == 0 && units.front().scope != 0)
        return Words::tr("Shared");
    const QString name =
        units[unit].scope == 0 ? QString() : qs(plan.design.units[plan.scopes[units[unit].scope].unit].name);
    return (name.isEmpty() || name.endsWith(Words::tr("unit")) ? Words::tr("Unit") : name) + ' ' +
           QString::number(unit + 1);
}

void layOutUnits(Sketch& sketch, const Levels& levels, int pod, double left, double right)
{
    UnitLayout(sketch, levels, pod).run(left, right);
}

} // namespace spinewright
