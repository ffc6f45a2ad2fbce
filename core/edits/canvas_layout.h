#pragma once

#include "core/edits/edits.h"

namespace spinewright {

// Where cards and frames lie on the canvas. It is here, and not with the widgets, because positions are saved and
// designs made from the command line need them too.
namespace canvas {
inline constexpr double cardWidth = 260;
inline constexpr double cardHeight = 84;
inline constexpr double limitWidth = 250;
inline constexpr double limitHeight = 68;
inline constexpr double sliceWidth = 380;
inline constexpr double sliceHeight = 320;
inline constexpr double noteWidth = 250;
inline constexpr double noteHeight = 84;
inline constexpr double tierPitch = 164;
inline constexpr double gap = 32;
inline constexpr double frameMargin = 16;
inline constexpr double frameHeader = 40;
} // namespace canvas

/// The top of the cards of a tier. Hosts are lowest.
constexpr double tierTop(int tier)
{
    return -tier * canvas::tierPitch;
}

/// The box of a card, or of a unit's frame around what it holds.
Box boxOf(const Design& design, ItemId item);
std::optional<Box> canvasBounds(const Design& design);
/// The innermost unit whose frame holds the point, apart from the `ignored` ones.
ItemId unitAt(const Design& design, Point point, const std::vector<ItemId>& ignored = {});

/// Moves the items, and what the units among them hold.
void shiftItems(Design& design, const std::vector<ItemId>& items, Point offset);
/// Pushes cards and frames sideways until none overlaps another, so no card seems to be in a unit that it is not in.
void separate(Design& design);
/// Lays everything out afresh, tier by tier and fabric by fabric.
void tidy(Design& design);

/// The edit, followed by separate().
Edit keepingApart(Edit edit);

} // namespace spinewright
