#pragma once

#include "core/plan/cage_numbers.h"
#include "core/wording/figure.h"
#include "widgets/render/hall/elevation_layout.h"
#include "widgets/render/highlight.h"
#include "widgets/render/overlay.h"

#include <QColor>

class QPainter;

namespace spinewright {

/// Paints racks from the front and the rear, in the units of their cards. It refers to the evaluation that it is of.
class ElevationPainter {
public:
    explicit ElevationPainter(const Evaluation& evaluation, PlacedOverlay overlay = {});

    /// Detail is left out below the zoom at which it could be read.
    void paintCard(QPainter& painter, const ElevationCard& card, const Highlight& highlight, double zoom) const;
    /// Those of the layout's cards and headings that `area` meets.
    void paintAll(QPainter& painter, const ElevationLayout& layout, const Highlight& highlight, const QRectF& area,
                  double zoom) const;

private:
    QColor colourOf(const Device& device) const;
    void paintHeader(QPainter& painter, const ElevationCard& card) const;
    void paintFront(QPainter& painter, const QRectF& slot, int id) const;
    void paintDevice(QPainter& painter, const ElevationCard& card, int id, bool isDetailed, bool isChosen) const;
    void paintGoneDevices(QPainter& painter, const ElevationCard& card, bool isDetailed) const;
    void paintPorts(QPainter& painter, const QRectF& slot, int id) const;
    void paintSideFittings(QPainter& painter, const ElevationCard& card) const;

    const Plan* m_plan;
    PlacedOverlay m_overlay;
    std::vector<Status> m_statuses;
    std::vector<std::optional<FabricRole>> m_groupFabrics;
    CageNumbers m_cageNumbers;
    std::vector<std::optional<FabricRole>> m_cages; ///< What each is wired into.
};

} // namespace spinewright
