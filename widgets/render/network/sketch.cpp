#include "widgets/render/network/sketch.h"

#include "core/catalog/describe.h"
#include "core/language/text.h"
#include "core/model/structure.h"
#include "core/studies/failure.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"

namespace spinewright {

Sketch::Sketch(NetworkPicture& picture, const Evaluation& evaluation, const NetworkOptions& options)
    : m_picture(picture), m_evaluation(evaluation), m_options(options)
{
}

const Report& Sketch::report() const
{
    return m_options.failure ? m_options.failure->after.report : m_evaluation.report;
}

ItemId Sketch::groupOf(const std::vector<int>& devices) const
{
    if (devices.empty())
        return ItemId::None;
    const auto node = std::ranges::find(devices, Role::Node, [&](int id) { return plan().devices[id].role; });
    return plan().groupOf(plan().devices[node == devices.end() ? devices.front() : *node]).id;
}

QColor Sketch::colourOfFabric(int fabric) const
{
    return currentTheme().of(plan().design.fabrics[fabric].role);
}

bool Sketch::label(QRectF& room, const QStringList& texts, Label label, Qt::Alignment alignment)
{
    constexpr double gap = 6;
    for (const Finding& finding : m_evaluation.report.findings)
        if (m_options.edited && !finding.isWaived() && label.style != Label::Chip &&
            contains(finding.items, label.target.item))
            label.status = std::max(label.status, statusOf(finding.severity));
    const auto [before, after] = label.margins();
    for (const QString& text : texts) {
        label.text = text.simplified();
        const double width = std::ceil(textWidth(label.text, label.font()) + before + after);
        if (width > room.width() || label.text.isEmpty())
            continue;
        label.rect = {room.topLeft(), QSizeF(width, room.height())};
        if (alignment == Qt::AlignLeft) {
            room.setLeft(room.left() + width + gap);
        } else if (alignment == Qt::AlignRight) {
            label.rect.moveRight(room.right());
            room.setRight(room.right() - width - gap);
        } else {
            label.rect.moveCenter(room.center());
        }
        m_picture.labels.push_back(std::move(label));
        return true;
    }
    return false;
}

bool Sketch::centred(QRectF room, const QStringList& texts, const Label& label)
{
    return this->label(room, texts, label, Qt::AlignHCenter);
}

QStringList Sketch::titlesOf(const Group& group, int count) const
{
    const Group counting{.part = group.part, .role = group.role, .count = count};
    return {qs(titleOf(plan().design, counting)), qs(counted(count, group.role))};
}

void Sketch::captions(QRectF& room, const std::vector<int>& devices, Label::Style style)
{
    std::map<std::pair<Role, int>, int> counts;
    for (const int id : devices)
        ++counts[{plan().devices[id].role, plan().devices[id].group}];
    constexpr double roomForAKind = 150;
    if (counts.size() > 2 && countOf(counts) * roomForAKind > room.width()) {
        label(room, countsOf(devices), {.style = style, .target = {groupOf(devices)}});
        return;
    }
    const std::size_t earlier = m_picture.labels.size();
    const QRectF whole = room;
    bool allFit = true;
    for (const auto& [key, count] : counts) {
        const Group& group = plan().design.groups[key.second];
        QStringList texts = titlesOf(group, count);
        // Another fabric's leaves are not this one's.
        if (m_picture.fabric != noIndex && isSwitch(group.role) &&
            map().fabric(m_picture.fabric).places[plan().devicesOf(group.id).begin].tier == 0)
            texts.back() = qs(counted(count, "switch"));

        if (m_options.changes && m_options.changes->items.contains(group.id))
            texts.prepend(Words::tr("%1 (in all %2)").arg(texts.front(), m_options.changes->items.at(group.id).text));
        allFit = label(room, texts, {.style = style, .target = {group.id}}) && allFit;
    }
    // A caption that left some of them out would contradict the picture.
    if (!allFit) {
        m_picture.labels.resize(earlier);
        room = whole;
        label(room, countsOf(devices), {.style = style, .target = {groupOf(devices)}});
    }
}

QStringList Sketch::countsOf(const std::vector<int>& devices) const
{
    const Role role = plan().devices[devices.front()].role;
    const bool areAlike = std::ranges::all_of(devices, [&](int id) { return plan().devices[id].role == role; });
    return {qs(areAlike ? counted(countOf(devices), role)
                        : counted(countOf(devices),
                                  std::ranges::all_of(devices, [&](int id) { return isHost(plan().devices[id].role); })
                                      ? "host"
                                      : "device")),
            qs(formatNumber(countOf(devices)))};
}

void Sketch::cell(const QRectF& rect, int device)
{
    NetworkPicture::Cell& added = m_picture.cells.emplace_back(
        NetworkPicture::Cell{rect, device, m_picture.colourOf(device), plan().devices[device].name});
    added.hasFailed = m_picture.left && m_picture.left->devices[device].state == DeviceState::Failed;
    if (const FabricMap& fabric = map().fabric(m_picture.fabric); fabric.rails > 0)
        std::tie(added.firstRail, added.lastRail) =
            std::tie(fabric.places[device].firstRail, fabric.places[device].lastRail);
    m_picture.places[device] = rect;
}

void Sketch::cells(const QRectF& area, const std::vector<int>& devices, QSizeF largest)
{
    constexpr double leastPitch = 5;
    const int count = countOf(devices);
    int rows = 1;
    while (area.width() / divideRoundingUp(std::max(1, count), rows) < std::min(leastPitch, area.height() / (rows + 1)))
        ++rows;
    const int columns = divideRoundingUp(std::max(1, count), rows);
    const QSizeF pitch(area.width() / columns, std::min(area.height() / rows, largest.height()));
    const QSizeF size(std::min(pitch.width() - std::min(4.0, pitch.width() * 0.18), largest.width()),
                      pitch.height() * (rows > 1 ? 0.85 : 1));
    for (int index = 0; index < count; ++index) {
        const std::div_t place = std::div(index, columns);
        cell({area.topLeft() +
                  QPointF((pitch.width() * (place.rem + 0.5)) - (size.width() / 2), pitch.height() * place.quot),
              size},
             devices[index]);
    }
}

void Sketch::standFor(const QRectF& rect, const std::vector<int>& devices)
{
    for (const int device : devices)
        m_picture.places[device] = rect;
}

void Sketch::bar(const QRectF& rect, const std::vector<int>& devices, double captionWidth)
{
    if (devices.empty())
        return;
    NetworkPicture::Bar bar{.rect = rect, .target = {groupOf(devices)}};
    for (const int device : devices) {
        const QColor colour = m_picture.colourOf(device);
        const auto share = std::ranges::find(bar.shares, colour, &std::pair<QColor, int>::first);
        if (share == bar.shares.end())
            bar.shares.emplace_back(colour, 1);
        else
            ++share->second;
    }
    centred({rect.center().x() - (captionWidth / 2), rect.bottom() + 1, captionWidth, Levels::lineHeight},
            countsOf(devices), {.target = bar.target});
    standFor(rect, devices);
    m_picture.bars.push_back(std::move(bar));
}

void Sketch::trunk(const QRectF& room, const LinkSum& links, int fabric, bool hasPill)
{
    constexpr double widest = 56;
    constexpr double narrowest = 1.5;
    if (links.links == 0)
        return;
    const double width = std::max(narrowest, m_fullTrunk.value > 0 ? widest * (links.capacity / m_fullTrunk) : 0);
    m_picture.trunks.push_back({{room.center().x() - (width / 2), room.top(), width, room.height()},
                                colourOfFabric(fabric),
                                {plan().design.connections[links.connection].id}});
    if (hasPill)
        pill(room, links, fabric);
}

QColor Sketch::colourAbove(const std::vector<int>& devices) const
{
    return m_options.loads ? valueOfBand(bandAbove(map(), *m_options.loads, devices, m_picture.fabric)).colour
                           : colourOfFabric(m_picture.fabric);
}

void Sketch::trunkAbove(const QRectF& room, const LinkSum& links, const std::vector<int>& devices)
{
    trunk(room, links, m_picture.fabric);
    if (links.links > 0)
        m_picture.trunks.back().colour = colourAbove(devices);
}

bool Sketch::pill(QRectF room, const LinkSum& links, int fabric, const QString& remark, Qt::Alignment alignment)
{
    constexpr double height = 20;
    if (links.links == 0)
        return false;
    const QString working = qs(formatNumber(links.links - links.failed));
    const QString count =
        links.failed == 0 ? working : Words::tr("%1 of %2").arg(working, qs(formatNumber(links.links)));
    const QString full = links.slowest == links.fastest
                             ? count + " × " + qs(formatSpeed(links.fastest))
                             : Words::tr("%1 links, %2").arg(count, qs(display(links.capacity)));
    QStringList texts{remark.isEmpty() ? full : full + " · " + remark, full,
                      (links.links == 1 ? Words::tr("%1 link") : Words::tr("%1 links")).arg(count), count};
    const ItemId connection = plan().design.connections[links.connection].id;
    if (m_options.changes && m_options.changes->items.contains(connection))
        texts.prepend(Words::tr("%1 (in all %2)").arg(texts.front(), m_options.changes->items.at(connection).text));
    room = {room.left(), room.center().y() - (height / 2), room.width(), height};
    return label(room, texts, {.style = Label::Pill, .target = {connection}, .colour = colourOfFabric(fabric)},
                 alignment);
}

} // namespace spinewright
