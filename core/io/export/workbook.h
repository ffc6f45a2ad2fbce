#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// The bytes of `bom-xlsx`: a summary, the BOM with live formulas, the racks, their elevations and the cables.
Result<std::string> workbookOf(const Evaluation& evaluation);

} // namespace spinewright
