#pragma once

#include "core/base/money.h"

#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace spinewright {

/// Empty for what is unknown or does not apply.
using Cell = std::variant<std::monostate, std::string, double, Money>;

template <class Q>
Cell cellOf(const std::optional<Q>& amount, double divisor = 1)
{
    return amount ? Cell(amount->value / divisor) : Cell();
}

struct Column {
    std::string heading;
    int width = 12;   ///< In characters, where the format has widths.
    int decimals = 0; ///< The most that are shown, where the format rounds for display.
};

/// A table that CSV and the workbook both write, so that they cannot differ. It refers to the plan that it is of.
struct Sheet {
    std::vector<Column> columns;
    int rows = 0;
    std::function<std::vector<Cell>(int)> row;
};

std::string csvOf(const Sheet& sheet);

} // namespace spinewright
