#pragma once

#include "widgets/common/theme.h"
#include "widgets/render/network/load_colours.h"
#include "widgets/render/network/network_colours.h"

#include <QLineF>
#include <QPolygonF>

#include <map>

namespace spinewright {

/// The network as shapes and words, laid out for an area in pixels. No text is ever cut: where a label has no room, a
/// shorter one is taken.
struct NetworkPicture {
    /// What a shape stands for, and so what a click on it selects or opens.
    struct Target {
        enum Opens { Nothing, Fabric, Pod, Unit, NextPods, NextUnits, Cluster, Cards };
        ItemId item{};
        Opens opens = Nothing;
        int index = 0;
        int device = noIndex;
        bool operator==(const Target&) const = default;
    };
    struct Panel {
        enum Look { Card, Open, Inner, Stack, Rack, Waiting };
        QRectF rect;
        Look look = Card;
        Target target;
        bool operator==(const Panel&) const = default;
    };
    struct Label {
        enum Style { Title, Caption, Lane, Pill, Link, Chip, Legend };
        QRectF rect;
        QString text;
        Style style = Caption;
        Target target;
        QColor colour; ///< Of a pill, or a legend's swatch.
        Status status = Status::None;
        QString icon;

        QFont font() const;
        /// The room before and after the text.
        std::pair<double, double> margins() const;
        bool operator==(const Label&) const = default;
    };
    struct Cell {
        QRectF rect;
        int device = noIndex;
        QColor colour;
        std::string name;
        int firstRail = noIndex; ///< Where the leaves divide the rails among them.
        int lastRail = noIndex;
        bool hasFailed = false;
        bool operator==(const Cell&) const = default;
    };
    /// Many devices as one, with a share for each of their colours.
    struct Bar {
        QRectF rect;
        std::vector<std::pair<QColor, int>> shares;
        Target target;
        bool operator==(const Bar&) const = default;
    };
    /// Many links as one. Its width is in proportion to their capacity.
    struct Trunk {
        QRectF rect;
        QColor colour;
        Target target;
        bool operator==(const Trunk&) const = default;
    };
    struct Wires {
        QColor colour;
        QList<QLineF> lines;
        bool haveFailed = false;
        int band = 0; ///< Of load.
        bool operator==(const Wires&) const = default;
    };
    /// In place of links that are too many to draw.
    struct Band {
        QPolygonF outline;
        QColor colour;
        bool operator==(const Band&) const = default;
    };

    QSizeF size;
    const NetworkMap* map = nullptr; ///< Must outlive the picture.
    const Plan* left = nullptr;      ///< What works, in a what-if.
    int fabric = noIndex;            ///< noIndex for all.
    int pod = noIndex;               ///< The first that is open, of several.
    int unit = noIndex;              ///< The one that is open alone.
    PlacedOverlay colours;
    std::vector<Panel> panels; ///< Outermost first.
    std::vector<Label> labels;
    std::vector<Cell> cells;
    std::vector<Bar> bars;
    std::vector<Trunk> trunks;
    std::vector<Wires> wires;
    std::vector<Band> bands;
    std::vector<QRectF> places;  ///< By device: its cell, or what stands for it.
    std::vector<QRectF> lanes;   ///< By tier.
    std::map<int, QPointF> feet; ///< By host: where its links reach its rack.

    /// Whether the two would be painted alike while no device or link is lit.
    bool looksLike(const NetworkPicture& other) const;
    QColor colourOf(int device) const;
    Target targetAt(QPointF point) const;
    /// The innermost pod or unit around a point, whatever else is there.
    Target frameAt(QPointF point) const;
    std::optional<int> tierAt(QPointF point) const;
    QRectF rectOf(ItemId item) const;
    const Cell* cellOf(int device) const;
    /// From the place of its lower end to that of its upper one. Null where either has none.
    QLineF lineOf(const Link& link) const;
    /// What the keyboard steps through.
    std::vector<std::pair<QRectF, Target>> stops() const;
};

struct NetworkOptions {
    NetworkPlace place;
    NetworkColouring colouring = NetworkColouring::Rail;
    std::vector<int> devicesToShow; ///< Their pods are opened, and their units are among those that show.
    int firstPod = 0;               ///< Where not all have room.
    int firstUnit = 0;
    const FailureStudy* failure = nullptr;
    const Overlay* changes = nullptr; ///< In place of the colouring.
    const LinkLoads* loads = nullptr; ///< In place of either, where one fabric shows.
    /// The design as it is being edited, for its notes. With it come empty lanes, limits and the marks of findings.
    const Design* edited = nullptr;
};

/// Its role, with a number if it is not the first of that role: "compute", "compute-2".
std::string placeNameOf(const Design& design, int fabric);
/// The index of the place's fabric, or noIndex for all.
int fabricAt(const Design& design, const NetworkPlace& place);
/// "Unit 9", "Rack 12" or "Shared leaves".
QString titleOfUnit(const NetworkMap& map, int fabric, int unit);
/// "Pod 2", or "Others" for what serves no nodes.
QString titleOfPod(const FabricMap& fabric, int pod);

/// The evaluation is that of the map's plan. The picture is larger than `size` where that is too small to be read.
NetworkPicture makeNetworkPicture(const NetworkMap& map, const Evaluation& evaluation, const NetworkOptions& options,
                                  QSizeF size);

} // namespace spinewright
