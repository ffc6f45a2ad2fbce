#include "widgets/render/network/network_picture.h"

#include "core/model/structure.h"

#include <ranges>

namespace spinewright {

QFont NetworkPicture::Label::font() const
{
    if (style == Title)
        return uiFont(13, QFont::DemiBold);
    if (style == Lane)
        return uiFont(11, QFont::DemiBold);
    return uiFont(12, style == Pill || style == Link ? QFont::Medium : QFont::Normal);
}

std::pair<double, double> NetworkPicture::Label::margins() const
{
    const double padding = style == Pill || style == Chip ? 8 : 2;
    const int symbols = (status == Status::None ? 0 : 1) + (icon.isEmpty() && style != Legend ? 0 : 1);
    return {padding + (17 * symbols), padding};
}

bool NetworkPicture::looksLike(const NetworkPicture& other) const
{
    const auto shapesOf = [](const NetworkPicture& picture) {
        return std::tie(picture.size, picture.panels, picture.labels, picture.cells, picture.bars, picture.trunks,
                        picture.wires, picture.bands);
    };
    return shapesOf(*this) == shapesOf(other);
}

QColor NetworkPicture::colourOf(int device) const
{
    const Overlay::Value* value = colours.ofDevice(device);
    return value ? value->colour : currentTheme().faint;
}

NetworkPicture::Target NetworkPicture::targetAt(QPointF point) const
{
    for (const Label& label : labels)
        if (label.rect.contains(point) && label.target != Target())
            return label.target;
    for (const Cell& cell : cells)
        if (cell.rect.adjusted(-1, -1, 1, 1).contains(point))
            return {.item = map->plan().groupOf(map->plan().devices[cell.device]).id, .device = cell.device};
    for (const Bar& bar : bars)
        if (bar.rect.contains(point))
            return bar.target;
    for (const Trunk& trunk : trunks)
        if (trunk.rect.adjusted(-4, 0, 4, 0).contains(point))
            return trunk.target;
    for (const Panel& panel : panels | std::views::reverse)
        if (panel.rect.contains(point) && panel.look != Panel::Rack)
            return panel.target;
    return {};
}

NetworkPicture::Target NetworkPicture::frameAt(QPointF point) const
{
    for (const Panel& panel : panels | std::views::reverse)
        if (panel.rect.contains(point) && panel.target.opens != Target::Nothing)
            return panel.target;
    return {};
}

std::optional<int> NetworkPicture::tierAt(QPointF point) const
{
    for (int tier = 0; tier < countOf(lanes); ++tier)
        if (point.y() >= lanes[tier].top() || tier + 1 == countOf(lanes))
            return tier;
    return std::nullopt;
}

QRectF NetworkPicture::rectOf(ItemId item) const
{
    for (const Panel& panel : panels)
        if (panel.target.item == item && panel.look == Panel::Waiting)
            return panel.rect;
    const auto label = std::ranges::find(labels, item, [](const Label& each) { return each.target.item; });
    return label == labels.end() ? QRectF() : label->rect;
}

const NetworkPicture::Cell* NetworkPicture::cellOf(int device) const
{
    const auto found = std::ranges::find(cells, device, &Cell::device);
    return found == cells.end() ? nullptr : &*found;
}

QLineF NetworkPicture::lineOf(const Link& link) const
{
    QRectF lower = places[link.lower.device];
    QRectF upper = places[link.upper.device];
    if (lower.isEmpty() || upper.isEmpty() || lower == upper)
        return {};
    if (lower.top() < upper.top())
        std::swap(lower, upper);
    const auto foot = feet.find(link.lower.device);
    return {foot == feet.end() ? QPointF(lower.center().x(), lower.top()) : foot->second,
            QPointF(upper.center().x(), lower.top() < upper.bottom() ? upper.top() : upper.bottom())};
}

std::vector<std::pair<QRectF, NetworkPicture::Target>> NetworkPicture::stops() const
{
    std::vector<std::pair<QRectF, Target>> found;
    for (const Label& label : labels)
        if (label.target != Target())
            found.emplace_back(label.rect, label.target);
    for (const Cell& cell : cells)
        found.emplace_back(
            cell.rect, Target{.item = map->plan().groupOf(map->plan().devices[cell.device]).id, .device = cell.device});
    return found;
}

std::string placeNameOf(const Design& design, int fabric)
{
    const FabricRole role = design.fabrics[fabric].role;
    const auto earlier = std::ranges::count(std::span(design.fabrics).first(fabric), role, &Fabric::role);
    return std::string(nameOf(role)) + (earlier == 0 ? "" : '-' + std::to_string(earlier + 1));
}

int fabricAt(const Design& design, const NetworkPlace& place)
{
    if (place.fabric == "all" || design.fabrics.empty())
        return noIndex;
    const auto rank = [&](int index) {
        const Fabric& fabric = design.fabrics[index];
        return std::tuple(placeNameOf(design, index) != place.fabric, fabric.reserved, fabric.role);
    };
    return std::ranges::min(indices(countOf(design.fabrics)), {}, rank);
}

} // namespace spinewright
