#pragma once

#include "core/studies/network_map.h"
#include "widgets/render/overlay.h"

namespace spinewright {

/// By link of the healthy plan: the load of its busier direction, where 1 is full.
using LinkLoads = std::vector<float>;

inline constexpr int loadBands = 5;

/// From 0 for an idle link up.
int bandOfLoad(float load);
Overlay::Value valueOfBand(int band);

/// The band of the hottest link from any of the devices upwards, or of any link of those that have none upwards.
int bandAbove(const NetworkMap& map, const LinkLoads& loads, std::span<const int> devices, int fabric);

/// Each device in the colour of that band.
PlacedOverlay overlayOfLoads(const NetworkMap& map, const LinkLoads& loads, int fabric);

} // namespace spinewright
