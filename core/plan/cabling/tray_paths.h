#pragma once

#include "core/plan/plan.h"

namespace spinewright {

// A tray runs over each row. Cross trays join the rows, one at each multiple of the hall's pitch that a cable uses.
// Cables to other halls leave through the north wall, on the first cross tray.

/// The corners of the way along the trays. Some may be the same point.
using TrayPath = std::array<Point, 4>;

/// A straight run as it is built, with a bypass round each column in its way. Both ends are among the corners.
std::vector<Point> roundColumns(const Design& design, int hall, Point from, Point to);

/// Between two halls that are not the first, the way leads through the first.
Metres routeBetweenHalls(const Design& design, int from, int to);

/// The ways along the trays between a plan's racks, which are given by their ids.
class TrayWays {
public:
    explicit TrayWays(const Plan& plan);

    /// Where a rack's cables join the trays.
    struct Stop {
        Point point;
        int hall = 0;
        int row = 0;
        bool isAcross = true;              ///< Its row runs from west to east.
        std::array<double, 2> crossings{}; ///< Along the row: the cross trays before it and after it.
        Metres toWall;
        bool operator==(const Stop&) const = default;
    };
    const Stop& stopOf(int rack) const { return m_stops[rack]; }

    /// In the hall of `from`: to the other rack, or to the wall if that is in another hall.
    TrayPath path(int from, int to) const;
    /// All the way from over one rack to over another.
    Metres length(int from, int to) const;

private:
    Metres lengthIn(int hall, const TrayPath& corners) const;

    const Design& m_design;
    bool m_hasColumns;
    std::vector<Stop> m_stops;
};

} // namespace spinewright
