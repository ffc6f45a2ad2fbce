#pragma once

#include "core/evaluation/evaluation.h"
#include "core/io/export/sheet.h"

namespace spinewright {

/// The columns that the workbook's formulas refer to.
namespace bom_column {
enum {
    Category = 1,
    Vendor = 2,
    Quantity = 7,
    Spares = 8,
    UnitPrice = 9,
    Total = 10,
    Currency = 12,
    Owned = 13,
    ToBuy = 14,
    SparePercent = 15,
    Name = 17
};
}

Sheet bomSheet(const Evaluation& evaluation);
/// A row of figures for each rack and CDU.
Sheet rackFiguresSheet(const Plan& plan);

} // namespace spinewright
