#pragma once

#include "core/language/units.h"
#include "widgets/common/theme.h"

class QMenu;

namespace spinewright {

// Choices that belong to the user and hold for every window.
ThemeChoice savedTheme();
UnitSystem savedUnits();
void addThemeMenu(QMenu* menu);
void addUnitsMenu(QMenu* menu);

} // namespace spinewright
