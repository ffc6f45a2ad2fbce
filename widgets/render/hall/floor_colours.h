#pragma once

#include "core/analysis/facility.h"
#include "widgets/render/overlay.h"

#include <QColor>
#include <QString>

namespace spinewright {

enum class Colouring { Power, AirHeat, LiquidHeat, FloorLoad, Unit };
constexpr auto namesOf(Colouring)
{
    return nameList("power", "air", "liquid", "floor-load", "unit");
}
QString titleOf(Colouring colouring);

/// A value for each of the plan's cabinets.
Overlay overlayOf(const Plan& plan, Colouring colouring);

} // namespace spinewright
