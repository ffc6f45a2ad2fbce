#include "widgets/views/topology/gestures.h"

#include "core/edits/canvas_layout.h"
#include "core/edits/connect.h"
#include "core/language/text.h"
#include "core/language/translation.h"
#include "core/model/items.h"
#include "core/model/structure.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/document/document.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace spinewright {
namespace {

class MoveGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(MoveGesture)
public:
    MoveGesture(Document& document, ItemId grabbed, QPointF point)
        : m_document(document), m_start(document.design()), m_preview(m_start), m_grabbed(grabbed), m_origin(point),
          m_moving(withContents(m_start, document.selection()))
    {
        forEachPlaced(m_start, [&](const auto& item) {
            if (item.id == grabbed)
                m_home = item.unit;
        });
        // A card whose whole frame moves stays in it. It is the outermost moving frame that can change its place.
        while (contains(m_moving, m_home))
            m_home = itemOf<Unit>(m_start, m_home).unit;
        m_unit = m_home;
    }

    void moveTo(QPointF point) override
    {
        m_preview = m_start;
        shiftItems(m_preview, m_moving, snapped(point - m_origin));
        m_unit = unitFor({point.x(), point.y()});
        forEachPlaced(m_preview, [&](auto& item) {
            if (contains(m_moving, item.id) && item.unit == m_home)
                item.unit = m_unit;
        });
    }

    void finish() override
    {
        if (m_document.design() == m_start)
            m_document.edit(tr("Move"), keepingApart([this](const Design& current) {
                                m_preview.nextId = current.nextId;
                                return m_preview;
                            }));
    }

    const Design* preview() const override { return &m_preview; }

    QString hint() const override
    {
        if (m_unit == m_home)
            return {};
        if (m_unit == ItemId::None)
            return tr("Out of %1").arg(qs(itemOf<Unit>(m_start, m_home).name));
        return tr("Into %1").arg(qs(itemOf<Unit>(m_start, m_unit).name));
    }

private:
    /// A card is drawn to its tier, and into line with other cards.
    Point snapped(QPointF offset) const
    {
        constexpr double pull = 14;
        Point result{std::round(offset.x()), std::round(offset.y())};
        const Box box = boxOf(m_start, m_grabbed);
        const auto align = [&](double& delta, double from, double to) {
            if (std::abs(from + delta - to) <= pull)
                delta = to - from;
        };
        forEachPlaced(m_start, [&](const auto& other) {
            if (!contains(m_moving, other.id))
                align(result.x, box.x, boxOf(m_start, other.id).x);
        });
        const auto* group = findItem<Group>(m_start, m_grabbed);
        align(result.y, box.y, group ? tierTop(tierOf(group->role)) : box.y);
        return result;
    }

    /// Frames are taken as they were when the move began, and a card's own frame holds on a little beyond its edge.
    ItemId unitFor(Point point) const
    {
        constexpr double grip = 70;
        const ItemId under = unitAt(m_start, point, m_moving);
        if (m_home == ItemId::None || (under != ItemId::None && !isWithin(m_start, m_home, under)))
            return under;
        const Box home = boxOf(m_start, m_home);
        const bool isHeld =
            Box{home.x - grip, home.y - grip, home.width + (2 * grip), home.height + (2 * grip)}.contains(point);
        return isHeld ? m_home : under;
    }

    Document& m_document;
    Design m_start;
    Design m_preview;
    ItemId m_grabbed;
    QPointF m_origin;
    std::vector<ItemId> m_moving;
    ItemId m_home = ItemId::None;
    ItemId m_unit = ItemId::None;
};

class WireGesture : public Gesture {
    Q_DECLARE_TR_FUNCTIONS(WireGesture)
public:
    WireGesture(Document& document, const Picture& picture, ItemId from, QPointF point)
        : m_document(document), m_picture(picture), m_from(from), m_origin(point), m_pointer(point)
    {
        for (const Picture::Card& card : picture.cards) {
            if (card.id == from)
                continue;
            TRY_OR(const Design wired, applyEdit(document.design(), connectGroups(from, card.id)), {
                m_hints[card.id] = qs(capitalised(error.message));
                m_refusing.push_back(card.id);
                continue;
            });
            const Connection& made = wired.connections.back();
            m_hints[card.id] =
                tr("Wire: %1 fabric, %2").arg(qs(itemOf<Fabric>(wired, made.fabric).name), qs(shownName(made.pattern)));
        }
    }

    void moveTo(QPointF point) override
    {
        constexpr double margin = 12;
        m_pointer = point;
        m_target = ItemId::None;
        for (const Picture::Card& card : m_picture.cards)
            if (card.id != m_from && card.rect.adjusted(0, -margin, 0, margin).contains(point))
                m_target = card.id;
    }

    void finish() override
    {
        if (m_target != ItemId::None)
            m_document.add(tr("Wire"), connectGroups(m_from, m_target));
    }

    void emphasise(Emphasis& emphasis) const override
    {
        emphasis.dimmed = m_refusing;
        emphasis.hovered = contains(m_refusing, m_target) ? ItemId::None : m_target;
    }

    void paint(QPainter& painter) const override { paintDashedWire(painter, m_origin, m_pointer); }
    QString hint() const override { return m_hints.contains(m_target) ? m_hints.at(m_target) : QString(); }

private:
    Document& m_document;
    const Picture& m_picture;
    ItemId m_from;
    ItemId m_target = ItemId::None;
    QPointF m_origin;
    QPointF m_pointer;
    std::map<ItemId, QString> m_hints;
    std::vector<ItemId> m_refusing;
};

class RubberBandGesture : public Gesture {
public:
    RubberBandGesture(Document& document, const Picture& picture, QPointF point)
        : m_document(document), m_picture(picture), m_band(point, point)
    {
    }

    void moveTo(QPointF point) override { m_band.setBottomRight(point); }
    void finish() override { m_document.select(caught()); }
    void emphasise(Emphasis& emphasis) const override { emphasis.selected = caught(); }

    void paint(QPainter& painter) const override
    {
        paintPanel(painter, m_band.normalized(), 0, withAlpha(currentTheme().accent, 0.08), currentTheme().accent, 0);
    }

private:
    Selection caught() const
    {
        Selection selection = m_document.selection();
        for (const ItemId id : m_picture.itemsIn(m_band.normalized()))
            addOnce(selection, id);
        return selection;
    }

    Document& m_document;
    const Picture& m_picture;
    QRectF m_band;
};

} // namespace

std::unique_ptr<Gesture> startMove(Document& document, ItemId grabbed, QPointF point)
{
    return std::make_unique<MoveGesture>(document, grabbed, point);
}

std::unique_ptr<Gesture> startWire(Document& document, const Picture& picture, ItemId from, QPointF point)
{
    return std::make_unique<WireGesture>(document, picture, from, point);
}

std::unique_ptr<Gesture> startRubberBand(Document& document, const Picture& picture, QPointF point)
{
    return std::make_unique<RubberBandGesture>(document, picture, point);
}

void paintDashedWire(QPainter& painter, QPointF from, QPointF to)
{
    painter.strokePath(wirePath(from, to), QPen(currentTheme().accent, 2, Qt::DashLine));
}

} // namespace spinewright
