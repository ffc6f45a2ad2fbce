#include "core/language/text.h"
#include "core/model/auto_fabric.h"
#include "core/model/structure.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/render/network/unit_layout.h"

namespace spinewright {
namespace {

class FabricLayout {
public:
    using Label = NetworkPicture::Label;
    using Panel = NetworkPicture::Panel;
    using Target = NetworkPicture::Target;

    FabricLayout(Sketch& sketch, const Levels& levels)
        : m_sketch(sketch), m_picture(sketch.picture()), m_plan(sketch.plan()), m_levels(levels),
          m_map(sketch.map().fabric(m_picture.fabric))
    {
        for (const FabricMap::Pod& pod : m_map.pods)
            sketch.scaleTrunksTo(std::max({pod.fromHosts.capacity, pod.fromLeaves.capacity, pod.toCores.capacity}));
        if (m_picture.pod != noIndex || m_map.pods.size() == 1)
            m_open.push_back(std::max(0, m_picture.pod));
        for (const int device : sketch.options().devicesToShow)
            if (const int pod = m_map.places[device].pod;
                pod != noIndex && m_picture.unit == noIndex && !m_open.empty())
                addOnce(m_open, pod);
    }

    void run()
    {
        const QRectF& area = m_levels.area;
        if (m_map.cores.empty()) {
            addTopTier(m_map.pods.front().spines, m_levels.podTop, area.left(), area.right());
            addContents(0, area.left(), area.right());
            return;
        }
        const std::vector<int> shown = choosePods();
        const bool hasStack = countOf(shown) < countOf(m_map.pods) && m_picture.unit == noIndex && m_open.size() < 2;
        const int columns = countOf(shown) + (hasStack ? 1 : 0);
        const int closed = columns - countOf(m_open);
        const double room = area.width() - (gap * (columns - 1));
        const double closedWidth = m_open.empty() ? std::min(room / columns, 260.0) : narrowest;
        const double openWidth = (room - (closed * closedWidth)) / std::max(1, countOf(m_open));
        const double left = m_open.empty() ? area.left() + ((room - (closed * closedWidth)) / 2) : area.left();
        addTopTier(m_map.cores, m_levels.coreTop, left, area.right() - (left - area.left()));

        double x = left;
        for (const int pod : shown) {
            const QRectF frame = frameAt(x, contains(m_open, pod) ? openWidth : closedWidth);
            m_sketch.trunkAbove({QPointF(frame.left(), m_levels.coreBottom()), frame.topRight()},
                                m_map.pods[pod].toCores, m_map.pods[pod].spines);
            if (contains(m_open, pod))
                addOpenPod(pod, frame);
            else
                addClosedPod(pod, frame);
            x = frame.right() + gap;
        }
        if (hasStack)
            addStack(shown, frameAt(x, closedWidth).adjusted(0, 8, -8, 0));
    }

private:
    static constexpr double gap = 12;
    static constexpr double padding = 12;
    static constexpr double narrowest = 108;

    QRectF frameAt(double left, double width) const
    {
        return {QPointF(left, m_levels.podTop), QPointF(left + width, m_levels.area.bottom())};
    }

    /// An open pod keeps its neighbours beside it, as far as there is room.
    std::vector<int> choosePods() const
    {
        constexpr double leastOpenWidth = 680;
        constexpr int mostNeighbours = 3;
        std::vector<int> shown = m_open;
        const int all = countOf(m_map.pods);
        int columns = static_cast<int>((m_levels.area.width() + gap - (m_open.empty() ? 0 : leastOpenWidth + gap)) /
                                       (narrowest + gap));
        int first = m_sketch.options().firstPod < all ? m_sketch.options().firstPod : 0;
        if (!m_open.empty()) {
            columns = m_picture.unit != noIndex || m_open.size() > 1 ? 0 : std::clamp(columns, 0, mostNeighbours);
            first = std::max(0, m_open.front() - 1);
        }
        const bool allFit = all - countOf(m_open) <= columns;
        const int wanted = countOf(m_open) + (allFit ? columns : columns - 1);
        for (int pod = allFit ? 0 : first; pod < all && countOf(shown) < wanted; ++pod)
            addOnce(shown, pod);
        std::ranges::sort(shown);
        return shown;
    }

    const FabricAnalysis& analysis() const { return m_sketch.report().fabrics[m_picture.fabric]; }

    static QString ratioOf(const std::optional<Oversubscription>& worst)
    {
        if (!worst)
            return {};
        const QString ratio = qs(formatRatio(worst->ratio()));
        return worst->worst == worst->of ? ratio : Words::tr("at worst %1").arg(ratio);
    }

    QStringList remarksOn(const std::vector<int>& switches) const
    {
        const Group& group = m_plan.groupOf(m_plan.devices[switches.front()]);
        const Fabric& fabric = m_plan.design.fabrics[m_picture.fabric];
        QStringList remarks{qs(labelOf(m_plan.design, group))};
        if (fabric.planes > 1)
            remarks << qs(counted(fabric.planes, "plane"));
        if (const QString ratio = ratioOf(analysis().worstPod); !ratio.isEmpty() && m_map.pods.size() > 1)
            remarks << Words::tr("%1 between pods").arg(ratio);
        if (m_sketch.options().edited && solverOf(m_plan.design, group.id))
            remarks << (group.pinned ? Words::tr("count pinned") : Words::tr("Auto"));
        return {remarks.join(" · "), remarks.mid(1).join(" · "), remarks.back()};
    }

    void addTopTier(const std::vector<int>& switches, double top, double left, double right)
    {
        if (switches.empty())
            return;
        const QRectF card(QPointF(left, top), QPointF(right, top + m_levels.coreBottom() - m_levels.coreTop));
        m_picture.panels.push_back({card, Panel::Card, {m_sketch.groupOf(switches)}});
        QRectF room(left + padding, top + 7, card.width() - (2 * padding), Levels::lineHeight);
        m_sketch.cells({room.left(), top + Levels::header, room.width(), Levels::switchHeight}, switches,
                       {110, Levels::switchHeight});
        m_sketch.captions(room, switches, Label::Title);
        m_sketch.label(room, remarksOn(switches), {}, Qt::AlignRight);
    }

    void addContents(int index, double left, double right)
    {
        const FabricMap::Pod& pod = m_map.pods[index];
        const bool isOfUnit = m_picture.unit != noIndex;

        const LinkSum& up = isOfUnit ? m_map.units[m_picture.unit].uplinks : pod.fromLeaves;
        const double top = m_levels.spineBottom() + 8;
        m_sketch.pill({QPointF(left, top), QPointF(right, m_levels.leafTop - 10)}, up, m_picture.fabric,
                      isOfUnit || m_map.pods.size() > 1 ? QString() : ratioOf(analysis().worstLeaf), Qt::AlignRight);
        if (!pod.units.empty())
            layOutUnits(m_sketch, m_levels, index, left, right);
    }

    Label podTitle(int pod, Target::Opens opens) const
    {
        return {.style = Label::Title, .target = {m_plan.unitOf(m_map.pods[pod].scope), opens, pod}};
    }

    void addOpenPod(int index, const QRectF& frame)
    {
        const FabricMap::Pod& pod = m_map.pods[index];
        m_picture.panels.push_back(
            {frame, m_picture.unit == noIndex ? Panel::Open : Panel::Card, {m_sketch.groupOf(pod.spines)}});
        QRectF room(frame.left() + padding, frame.top() + 7, frame.width() - (2 * padding), Levels::lineHeight);
        m_sketch.cells({room.left(), m_levels.spineTop(), room.width(), Levels::switchHeight}, pod.spines,
                       {110, Levels::switchHeight});
        addContents(index, room.left(), room.right());

        long long accelerators = 0;
        for (const int host : m_map.devicesIn(0, index))
            accelerators += m_plan.devices[host].part->acceleratorCount();
        const QString units = qs(counted(countOf(pod.units), "unit"));
        m_sketch.label(room, {titleOfPod(m_map, index)}, podTitle(index, Target::Nothing));
        if (m_sketch.options().edited && m_map.pods.size() > 1)
            m_sketch.label(room, {Words::tr("Close")}, {.style = Label::Link, .target = {.opens = Target::Cluster}},
                           Qt::AlignRight);
        m_sketch.captions(room, pod.spines, Label::Caption);
        m_sketch.label(room, {accelerators > 0 ? units + " · " + qs(counted(accelerators, "GPU")) : units, units}, {},
                       Qt::AlignRight);
    }

    void addClosedPod(int index, const QRectF& frame)
    {
        const FabricMap::Pod& pod = m_map.pods[index];
        m_picture.panels.push_back({frame, Panel::Card, {m_plan.unitOf(pod.scope), Target::Pod, index}});
        const QRectF inner = frame.adjusted(4, 0, -4, 0);
        m_sketch.centred({inner.left(), frame.top() + 7, inner.width(), Levels::lineHeight}, {titleOfPod(m_map, index)},
                         podTitle(index, Target::Pod));
        const std::array tops{m_levels.hostTop, m_levels.leafTop, m_levels.spineTop()};
        for (int tier = 0; tier < countOf(tops); ++tier) {
            m_sketch.bar({frame.left() + padding, tops.at(tier), frame.width() - (2 * padding), Levels::switchHeight},
                         m_map.devicesIn(tier, index), inner.width());
            if (tier > 0)
                m_sketch.trunkAbove(
                    {QPointF(inner.left(), tops.at(tier) + Levels::switchHeight + Levels::lineHeight + 2),
                     QPointF(inner.right(), tops.at(tier - 1) - 2)},
                    tier == 1 ? pod.fromHosts : pod.fromLeaves, m_map.devicesIn(tier - 1, index));
        }
    }

    void addStack(const std::vector<int>& shown, const QRectF& frame)
    {
        const int all = countOf(m_map.pods);
        const Target target{.opens = m_open.empty() ? Target::NextPods : Target::Cluster,
                            .index = (shown.back() + 1) % all};
        m_picture.panels.push_back({frame, Panel::Stack, target});
        const QRectF line(frame.left() + 2, frame.center().y() - Levels::lineHeight, frame.width() - 4,
                          Levels::lineHeight);
        const int others = all - countOf(shown);
        m_sketch.centred(line, {qs(counted(others, "more pod")), Words::tr("%1 more").arg(others)},
                         {.style = Label::Title});
        m_sketch.centred(line.translated(0, Levels::lineHeight + 2),
                         {m_open.empty() ? Words::tr("Show the next") : Words::tr("Show all")},
                         {.style = Label::Link, .target = target});
        m_picture.bands.push_back(
            {QRectF(QPointF(frame.left() + padding, m_levels.coreBottom()), QPointF(frame.right(), m_levels.podTop)),
             withAlpha(m_sketch.colourOfFabric(m_picture.fabric), 0.07)});
        for (int pod = 0; pod < all; ++pod)
            for (int tier = 0; tier < tierOf(Role::Core) && !contains(shown, pod); ++tier)
                m_sketch.standFor(frame, m_map.devicesIn(tier, pod));
    }

    Sketch& m_sketch;
    NetworkPicture& m_picture;
    const Plan& m_plan;
    const Levels& m_levels;
    const FabricMap& m_map;
    std::vector<int> m_open;
};

} // namespace

QString titleOfPod(const FabricMap& fabric, int pod)
{
    return fabric.pods[pod].hasNodes || pod == 0 ? Words::tr("Pod %1").arg(pod + 1) : Words::tr("Others");
}

void layOutFabric(Sketch& sketch, const Levels& levels)
{
    FabricLayout(sketch, levels).run();
}

} // namespace spinewright
