#pragma once

#include "widgets/views/view.h"

#include <span>

namespace spinewright {

struct ViewRow {
    /// What stands around a view. Long tables need the room, and the studies have settings of their own.
    enum Trait : unsigned { HasPalette = 1U, HasInspector = 2U, HasFindings = 4U, SuitsAProjector = 8U };

    std::string_view id; ///< As saved views and `export --view` have it.
    QString title;
    const char* shortcut;
    unsigned traits;
    QWidget* (*make)(ViewHost& host); ///< It is a View too.

    bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// Every view, in the order of the tabs.
std::span<const ViewRow> viewTable();

} // namespace spinewright
