#pragma once

#include "core/evaluation/evaluation.h"
#include "widgets/common/theme.h"
#include "widgets/render/overlay.h"

#include <QColor>
#include <QPainterPath>

namespace spinewright {

/// The topology as shapes and words, in canvas coordinates: what is painted and what is hit by the mouse.
struct Picture {
    struct Card {
        ItemId id{};
        QRectF rect;
        Role role = Role::Node;
        QString icon;
        QString title;
        QString caption;
        QColor colour;
        int devices = 0;           ///< In all the copies of its unit.
        int firstDevice = noIndex; ///< In the plan, if that has them yet.
        Status status = Status::None;
        QString tooltip;

        /// Where a wire can be drawn from: on top unless it is a core, and below if it is a switch.
        std::vector<QPointF> handles() const;
    };
    struct LimitCard {
        ItemId id{};
        QRectF rect;
        QString icon;
        QString title;
        QString caption;
        std::optional<double> gauge;
        Status status = Status::None;
        QString tooltip;
    };
    struct Frame {
        ItemId id{};
        QRectF rect;
        QString name;
        QString count;
        QString caption;
        int sheets = 0; ///< Drawn behind it, to show that it repeats.
        bool isEmpty = false;
    };
    struct Bundle {
        ItemId id{};
        QPainterPath path;
        double width = 2;
        QRectF pill;
        QString label;
        QColor colour;
        Status status = Status::None;
        QString tooltip;
    };

    struct SliceCard {
        ItemId id{};
        QRectF rect;
        QString title;
        QString caption;
        QString footer;
        QString tooltip;
        std::vector<int> cells; ///< Along each axis: chips, or cubes where there are several.
        std::vector<bool> wraps;
        std::vector<int> failedCubes; ///< The first `swappedCubes` of them have a spare in their place.
        int swappedCubes = 0;
        int circuitSwitches = 0;
    };

    struct NoteMark {
        ItemId id{};
        QRectF rect;
        QString text;
        QString tooltip;
        bool isPin = false; ///< On an item, with no room for its text.
        bool isResolved = false;
    };

    enum class Mark : std::uint8_t { None, OtherSide, Reserved, Degraded, CutOff, Failed };

    const Plan* plan = nullptr; ///< Must outlive the picture.
    std::vector<Mark> marks;    ///< By device.
    PlacedOverlay overlay;
    std::vector<Frame> frames; ///< Outermost first.
    std::vector<Bundle> bundles;
    std::vector<Card> cards;
    std::vector<LimitCard> limits;
    std::vector<SliceCard> slices;
    std::vector<NoteMark> notes;

    const Card* card(ItemId id) const;
    /// A frame is hit on its header only, so that a rubber band can start inside it.
    ItemId itemAt(QPointF point) const;
    /// The card whose handle lies within `reach` of the point.
    ItemId handleAt(QPointF point, double reach) const;
    std::vector<ItemId> itemsIn(const QRectF& area) const;
    /// Cards, frames and bundles, in the order that the keyboard steps through them.
    std::vector<ItemId> allItems() const;
    QRectF rectOf(ItemId id) const;
    /// The nearest item in a direction, or the same if there is none. Frames are passed over, as they hold the others.
    ItemId itemBeside(ItemId id, QPointF direction) const;
    /// The plan's device at a point, or noIndex.
    int deviceAt(QPointF point) const;
    QRectF rectOfDevice(int device) const;
    QRectF bounds() const;
    QString describe(ItemId id) const;
};

struct NodeImpact;

struct PictureOptions {
    std::vector<FabricRole> hidden;
    bool showsSplit = false;
    const NodeImpact* impact = nullptr;
};

/// The evaluation may be of an earlier design; items that it lacks are drawn without figures.
Picture makePicture(const Design& design, const Evaluation& evaluation, const PictureOptions& options = {});
/// The S-shaped curve of a bundle.
QPainterPath wirePath(QPointF from, QPointF to);

} // namespace spinewright
