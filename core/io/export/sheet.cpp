#include "core/io/export/sheet.h"

#include "core/io/common/csv_writer.h"

#include <cmath>

namespace spinewright {

std::string csvOf(const Sheet& sheet)
{
    CsvWriter csv;
    for (const Column& column : sheet.columns)
        csv.text(column.heading);
    csv.endRow();
    for (int row = 0; row < sheet.rows; ++row) {
        for (const Cell& cell : sheet.row(row)) {
            if (const auto* text = std::get_if<std::string>(&cell))
                csv.text(*text);
            else if (const auto* number = std::get_if<double>(&cell))
                csv.number(std::round(*number * 1e6) / 1e6);
            else if (const auto* money = std::get_if<Money>(&cell))
                csv.text(decimalText(*money));
            else
                csv.blank();
        }
        csv.endRow();
    }
    return csv.bytes();
}

} // namespace spinewright
