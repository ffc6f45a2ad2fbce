#pragma once

#include "core/edits/hall_edits.h"
#include "core/plan/plan.h"

namespace spinewright {

// What dropping something from the palette does. The new item takes the design's next id.
// Without a point, as when the keyboard adds it, it goes beside what is there.

/// The group lands in its tier and in the unit under the point, with a count that suits what awaits wiring.
Edit dropPart(const SharedPart& part, Role role, std::optional<Point> at);
Edit dropLimit(LimitKind kind, double value, std::optional<Point> at);
/// A limit dropped on the floor plan or an elevation. Its card goes beside the others.
Edit dropLimitOn(LimitKind kind, double value, FloorTarget target);
/// On a card, the unit takes in that card with its compute leaves or nodes. Elsewhere it starts empty.
Edit dropUnit(std::optional<Point> at);
/// Puts the items in a unit of two copies. A single card brings its compute leaves or nodes.
Edit repeatAsUnit(std::vector<ItemId> members);

/// A first value for a new limit, for the user to replace: a common rating, or a round figure above the present load.
double startingValue(LimitKind kind, double presentLoad);
/// The same for a limit that is about to be put on a place in this plan.
double startingValue(const Plan& plan, LimitKind kind, const FloorTarget& target);

} // namespace spinewright
