#pragma once

#include "core/analysis/bom.h"
#include "core/edits/edits.h"

#include <QString>

namespace spinewright {

// Columns are those of BomTree.
bool holdsNumber(int column);

/// What typing a text into a line's cell does to the design. `ownedElsewhere` is what the part's other lines own.
Result<Edit> editForCell(const Design& design, const BomLine& line, int column, const QString& text,
                         int ownedElsewhere);

} // namespace spinewright
