#include "widgets/render/topology/picture.h"

#include "core/edits/canvas_layout.h"
#include "widgets/render/topology/device_layer.h"

#include <QLineF>

namespace spinewright {
namespace {

template <class Shape>
const Shape* withId(const std::vector<Shape>& shapes, ItemId id)
{
    const auto found = std::ranges::find(shapes, id, &Shape::id);
    return found == shapes.end() ? nullptr : &*found;
}

} // namespace

std::vector<QPointF> Picture::Card::handles() const
{
    std::vector<QPointF> points;
    if (role != Role::Core)
        points.emplace_back(rect.center().x(), rect.top());
    if (isSwitch(role))
        points.emplace_back(rect.center().x(), rect.bottom());
    return points;
}

const Picture::Card* Picture::card(ItemId id) const
{
    return withId(cards, id);
}

ItemId Picture::itemAt(QPointF point) const
{
    for (const NoteMark& shape : notes)
        if (shape.rect.contains(point))
            return shape.id;
    for (const SliceCard& shape : slices)
        if (shape.rect.contains(point))
            return shape.id;
    for (const Card& shape : cards)
        if (shape.rect.contains(point))
            return shape.id;
    for (const LimitCard& shape : limits)
        if (shape.rect.contains(point))
            return shape.id;
    for (const Bundle& bundle : bundles)
        if (bundle.pill.contains(point))
            return bundle.id;
    for (const Bundle& bundle : bundles) {
        QPainterPathStroker stroker;
        stroker.setWidth(bundle.width + 8);
        if (bundle.path.boundingRect().adjusted(-20, 0, 20, 0).contains(point) &&
            stroker.createStroke(bundle.path).contains(point))
            return bundle.id;
    }
    ItemId innermost = ItemId::None;
    for (const Frame& frame : frames)
        if (frame.rect.contains(point) && (frame.isEmpty || point.y() < frame.rect.top() + canvas::frameHeader))
            innermost = frame.id;
    return innermost;
}

ItemId Picture::handleAt(QPointF point, double reach) const
{
    for (const Card& shape : cards)
        for (const QPointF handle : shape.handles())
            if (QLineF(handle, point).length() <= reach)
                return shape.id;
    return ItemId::None;
}

std::vector<ItemId> Picture::itemsIn(const QRectF& area) const
{
    std::vector<ItemId> found;
    for (const ItemId id : allItems()) {
        const bool isCaught = withId(frames, id) ? area.contains(rectOf(id)) : area.intersects(rectOf(id));
        if (isCaught)
            found.push_back(id);
    }
    return found;
}

std::vector<ItemId> Picture::allItems() const
{
    std::vector<ItemId> ids;
    const auto addAll = [&](const auto& shapes) {
        for (const auto& shape : shapes)
            ids.push_back(shape.id);
    };
    addAll(cards);
    addAll(bundles);
    addAll(frames);
    addAll(limits);
    addAll(slices);
    addAll(notes);
    return ids;
}

ItemId Picture::itemBeside(ItemId id, QPointF direction) const
{
    ItemId nearest = id;
    double least = std::numeric_limits<double>::max();
    for (const ItemId other : allItems()) {
        const QPointF way = rectOf(other).center() - rectOf(id).center();
        const double along = QPointF::dotProduct(way, direction);
        const double across = (way - (along * direction)).manhattanLength();
        if (const double distance = along + (2 * across);
            along > across / 3 && distance < least && !withId(frames, other))
            std::tie(nearest, least) = std::pair(other, distance);
    }
    return nearest;
}

QRectF Picture::rectOf(ItemId id) const
{
    if (const Card* shape = withId(cards, id))
        return shape->rect;
    if (const LimitCard* shape = withId(limits, id))
        return shape->rect;
    if (const Frame* shape = withId(frames, id))
        return shape->rect;
    if (const SliceCard* shape = withId(slices, id))
        return shape->rect;
    if (const NoteMark* shape = withId(notes, id))
        return shape->rect;
    const Bundle* bundle = withId(bundles, id);
    return bundle ? bundle->pill : QRectF();
}

int Picture::deviceAt(QPointF point) const
{
    const Card* under = card(itemAt(point));
    const int index = under && under->firstDevice != noIndex ? DeviceGrid(*under).indexAt(point) : noIndex;
    return index == noIndex ? noIndex : under->firstDevice + index;
}

QRectF Picture::rectOfDevice(int device) const
{
    for (const Card& shape : cards)
        if (shape.firstDevice != noIndex && device >= shape.firstDevice && device < shape.firstDevice + shape.devices)
            return DeviceGrid(shape).cell(device - shape.firstDevice);
    return {};
}

QRectF Picture::bounds() const
{
    QRectF all;
    for (const ItemId id : allItems())
        all |= rectOf(id);
    return all;
}

QString Picture::describe(ItemId id) const
{
    if (const Card* shape = withId(cards, id))
        return shape->tooltip;
    if (const LimitCard* shape = withId(limits, id))
        return shape->tooltip;
    if (const Frame* shape = withId(frames, id))
        return shape->name + ' ' + shape->count;
    if (const SliceCard* shape = withId(slices, id))
        return shape->tooltip;
    if (const NoteMark* shape = withId(notes, id))
        return shape->tooltip;
    const Bundle* bundle = withId(bundles, id);
    return bundle ? bundle->tooltip : QString();
}

QPainterPath wirePath(QPointF from, QPointF to)
{
    const double middle = (from.y() + to.y()) / 2;
    QPainterPath path(from);
    path.cubicTo({from.x(), middle}, {to.x(), middle}, to);
    return path;
}

} // namespace spinewright
