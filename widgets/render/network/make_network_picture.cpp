#include "core/language/text.h"
#include "core/model/structure.h"
#include "core/studies/failure.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/render/network/sketch.h"

namespace spinewright {
namespace {

/// Shares the area among the fabric, the groups that await wiring, the tiers' names and the footer.
class PageLayout {
public:
    using Label = NetworkPicture::Label;
    using Panel = NetworkPicture::Panel;
    using Target = NetworkPicture::Target;

    PageLayout(NetworkPicture& picture, const Evaluation& evaluation, const NetworkOptions& options)
        : m_picture(picture), m_evaluation(evaluation), m_design(evaluation.plan.design), m_options(options),
          m_sketch(picture, evaluation, options)
    {
    }

    void run()
    {
        constexpr double leastWidth = 620;
        findTiers();
        m_picture.size.setWidth(std::max(m_picture.size.width(), leastWidth));
        const double footer = addFooter();
        m_picture.size.setHeight(std::max(m_picture.size.height(), leastHeight() + footer));
        for (Label& label : m_picture.labels)
            label.rect.translate(0, m_picture.size.height() - footer);
        findLevels(m_picture.size.height() - footer);
        addLanes();
        addWaitingGroups();
        if (m_isWired && m_picture.fabric == noIndex)
            layOutAllFabrics(m_sketch, m_levels);
        else if (m_isWired)
            layOutFabric(m_sketch, m_levels);
        else if (m_options.edited && m_options.edited->groups.empty() && m_design.groups.empty())
            addHint();
    }

private:
    static constexpr double margin = 12;
    static constexpr double gutter = 58;
    static constexpr int coreTier = tierOf(Role::Core);

    bool isOverview() const { return m_isWired && m_picture.fabric == noIndex; }
    bool shows(int fabric) const { return m_picture.fabric == noIndex || m_picture.fabric == fabric; }

    void findTiers()
    {
        m_topTier = m_options.edited ? tierOf(Role::Spine) : tierOf(Role::Leaf);
        for (const Group& group : m_design.groups) {
            const auto isWiredIn = [&](const Connection& connection) {
                return (connection.lower == group.id || connection.upper == group.id) &&
                       !itemOf<Fabric>(m_design, connection.fabric).reserved;
            };
            const Fabric* fabric = fabricOf(m_design, group);
            const bool isShown = fabric && shows(indexOf<Fabric>(m_design, fabric->id));
            const bool waits =
                fabric ? fabric->reserved && isShown : std::ranges::none_of(m_design.connections, isWiredIn);
            if (waits)
                m_waiting.at(tierOf(group.role)).push_back(&group);
            m_isWired = m_isWired || (isShown && !fabric->reserved);
            m_topTier = std::max(m_topTier, waits || isShown ? tierOf(group.role) : 0);
        }
    }

    double leastHeight() const { return (m_topTier == coreTier ? 360 : 268) + (isOverview() ? 64 : 0); }

    void findLevels(double height)
    {
        const double spare = height - leastHeight();
        const bool hasCores = m_topTier == coreTier;
        m_levels.area = {QPointF(gutter, 4), QPointF(m_picture.size.width() - margin, height - 4)};
        m_levels.coreTop = m_levels.area.top();
        m_levels.podTop = hasCores ? m_levels.coreBottom() + 32 + std::min(spare * 0.14, 50.0) : m_levels.area.top();
        m_levels.hostBottom = m_levels.area.bottom() - Levels::lineHeight - 12 - (hasCores ? 8 : 0);
        const bool hasSpines = m_topTier >= tierOf(Role::Spine);
        const double top = hasSpines ? m_levels.spineBottom() : m_levels.podTop + Levels::header;
        const double rest = m_levels.hostBottom - top - Levels::switchHeight;
        if (isOverview()) {
            m_levels.leafTop = top + (hasSpines ? 50 + (spare * 0.4) : 0);
            m_levels.hostTop = m_levels.hostBottom - 30;
            return;
        }
        const bool arePodsClosed = m_picture.fabric != noIndex && m_picture.pod == noIndex &&
                                   m_picture.map->fabric(m_picture.fabric).pods.size() > 1;
        const double hosts = arePodsClosed ? 12 : std::min(rest * (m_picture.unit == noIndex ? 0.27 : 0.38), 170.0);
        m_levels.hostTop = m_levels.hostBottom - hosts;
        m_levels.leafTop = top + (hasSpines ? (rest - hosts) * 0.54 : 0);
    }

    double topOf(int tier) const
    {
        return std::array{m_levels.hostTop, m_levels.leafTop, m_levels.spineTop(), m_levels.coreTop + Levels::header}
            .at(tier);
    }

    void addLanes()
    {
        const std::array names{Words::tr("HOSTS"), Words::tr("LEAF"), Words::tr("SPINE"), Words::tr("CORE")};
        double bottom = m_levels.area.bottom();
        for (int tier = 0; tier <= m_topTier; ++tier) {
            const double top = tier == m_topTier ? 0 : (topOf(tier) + topOf(tier + 1) + Levels::switchHeight) / 2;
            m_picture.lanes.emplace_back(QPointF(0, top), QPointF(m_picture.size.width(), std::exchange(bottom, top)));
            QRectF room(8, topOf(tier), gutter - 10, Levels::switchHeight);
            m_sketch.label(room, {names.at(tier)}, {.style = Label::Lane});
        }
    }

    void addWaitingGroups()
    {
        constexpr double widest = 230;
        constexpr double height = 52;
        const std::size_t most = std::ranges::max(m_waiting, {}, &std::vector<const Group*>::size).size();
        if (most == 0)
            return;
        QRectF& area = m_levels.area;
        const double width = std::min(widest * static_cast<double>(most), area.width() * (m_isWired ? 0.3 : 1));
        const double left = m_isWired ? area.right() - width + margin : area.center().x() - (width / 2);
        area.setRight(area.right() - (m_isWired ? width : 0));
        for (int tier = 0; tier <= coreTier; ++tier) {
            const double pitch = width / static_cast<double>(most);
            for (int index = 0; index < countOf(m_waiting.at(tier)); ++index)
                addWaiting(*m_waiting.at(tier)[index],
                           {left + (pitch * index), topOf(tier) - 16, pitch - std::min(margin, pitch / 4), height});
        }
    }

    void addWaiting(const Group& group, const QRectF& card)
    {
        const DeviceRange range = m_evaluation.plan.devicesOf(group.id);
        m_picture.panels.push_back({card, Panel::Waiting, {group.id}});
        const QRectF line(card.left() + 4, card.top() + 7, card.width() - 8, Levels::lineHeight);
        m_sketch.centred(line, m_sketch.titlesOf(group, range.size()), {.style = Label::Title, .target = {group.id}});
        const QString state = fabricOf(m_design, group) ? Words::tr("reserved") : Words::tr("not wired yet");
        m_sketch.centred(line.translated(0, Levels::lineHeight + 1),
                         {qs(labelOf(m_design, group)) + " · " + state, state}, {});
        std::fill(m_picture.places.begin() + range.begin, m_picture.places.begin() + range.end, card);
    }

    void addHint()
    {
        const QRectF card(m_levels.area.center().x() - 270, m_levels.hostTop - 16, 540, 64);
        m_picture.panels.push_back({card, Panel::Waiting});
        const QRectF line(card.left(), card.top() + 12, card.width(), Levels::lineHeight);
        m_sketch.centred(line, {Words::tr("Drag nodes here from the left, such as DGX H100")}, {.style = Label::Title});
        m_sketch.centred(line.translated(0, 22),
                         {Words::tr("Then have the network built for you, or drag in the leaves and spines yourself")},
                         {});
    }

    /// Limits, slices and notes: what is in the design, but wired to nothing.
    std::vector<Label> chips() const
    {
        constexpr int longest = 36;
        std::vector<Label> found;
        const auto add = [&](ItemId item, const std::string& text, const QString& icon, Status status) {
            const QString plain = qs(text).simplified();
            found.push_back({.text = plain.size() > longest ? plain.left(longest - 1) + "…" : plain,
                             .style = Label::Chip,
                             .target = {item},
                             .status = status,
                             .icon = icon});
        };
        for (int index = 0; index < countOf(m_design.limits); ++index)
            add(m_design.limits[index].id, titleOf(m_design.limits[index]), iconName(m_design.limits[index].kind),
                statusOf(m_evaluation.report.limits[index]));
        for (const Slice& slice : m_design.slices)
            add(slice.id, titleOf(m_design, slice), "torus", Status::None);
        for (const Note& note : m_options.edited->review.notes)
            if (!note.isResolved)
                add(note.id, qs(note.text).trimmed().isEmpty() ? Words::tr("Empty note").toStdString() : note.text,
                    "comment", Status::None);
        return found;
    }

    /// Lays the legend and the chips out from the top, and returns their height.
    double addFooter()
    {
        constexpr double pitch = 24;
        constexpr int mostRowsOfChips = 2;
        int rows = 0;
        QRectF room;
        const auto add = [&](const Label& label, bool mayBreak) {
            if (m_sketch.label(room, {label.text}, label))
                return true;
            if (!mayBreak)
                return false;
            room = {gutter, pitch * rows++, m_picture.size.width() - gutter - margin, pitch - 3};
            return m_sketch.label(room, {label.text}, label);
        };
        for (const Overlay::Value& value : m_isWired ? m_picture.colours.legend() : std::vector<Overlay::Value>())
            add({.text = value.text, .style = Label::Legend, .colour = value.colour}, true);
        const std::vector<Label> all = m_options.edited ? chips() : std::vector<Label>();
        const int lastRow = rows + mostRowsOfChips - (rows > 0 ? 1 : 0);
        for (int index = 0; index < countOf(all); ++index) {
            if (add(all[index], rows < lastRow))
                continue;
            room.setLeft(m_picture.labels.back().rect.left());
            m_picture.labels.pop_back();
            add({.text = Words::tr("%1 more").arg(countOf(all) - index + 1),
                 .style = Label::Link,
                 .target = {.opens = Target::Cards}},
                false);
            break;
        }
        return rows == 0 ? 0 : (pitch * rows) + 2;
    }

    NetworkPicture& m_picture;
    const Evaluation& m_evaluation;
    const Design& m_design;
    const NetworkOptions& m_options;
    Sketch m_sketch;
    Levels m_levels;
    std::array<std::vector<const Group*>, coreTier + 1> m_waiting; ///< By tier: those that have no links.
    bool m_isWired = false;
    int m_topTier = 0;
};

} // namespace

NetworkPicture makeNetworkPicture(const NetworkMap& map, const Evaluation& evaluation, const NetworkOptions& options,
                                  QSizeF size)
{
    NetworkPicture picture{.size = size,
                           .map = &map,
                           .left = options.failure ? &options.failure->after.plan : nullptr,
                           .fabric = fabricAt(evaluation.plan.design, options.place)};
    if (picture.fabric != noIndex) {
        const FabricMap& fabric = map.fabric(picture.fabric);
        const auto [name, pod, unit] = options.place;
        picture.unit = unit >= 1 && unit <= countOf(fabric.units) ? unit - 1 : noIndex;
        picture.pod = pod >= 1 && pod <= countOf(fabric.pods) ? pod - 1 : noIndex;
        if (picture.unit != noIndex)
            picture.pod = fabric.units[picture.unit].pod;
    }
    if (options.loads && picture.fabric != noIndex)
        picture.colours = overlayOfLoads(map, *options.loads, picture.fabric);
    else
        picture.colours = options.changes
                              ? PlacedOverlay(*options.changes, map.plan())
                              : overlayOf(map, evaluation, picture.fabric, options.colouring, options.failure);
    picture.places.resize(map.plan().devices.size());
    PageLayout(picture, evaluation, options).run();
    return picture;
}

} // namespace spinewright
