#pragma once

#include "core/base/indexing.h"
#include "core/base/result.h"

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <vector>

namespace spinewright {

struct TableRow {
    int line = 0;
    std::vector<std::string> cells;
    std::vector<int> numbers; ///< The cells that a workbook holds as numbers, which are written with a decimal point.
    std::vector<int> copies;  ///< The cells that are merged with one above, and repeat it.

    std::string packed; ///< In place of `cells`, which take four times the room: each cell with a zero byte after it.

    /// This row with its cells, which are put in `spare` if it is packed.
    const TableRow& unpacked(TableRow& spare) const;
    /// "" for a column that the row does not have.
    const std::string& cell(int column) const;
};

/// The rows of a sheet or of a text file that are not blank, before anything is known of their headings.
struct CellGrid {
    std::string sheet; ///< Empty for a text file.
    std::vector<TableRow> rows;
};

/// Splits the text at the first delimiter that gives a header, or else at the one that gives the widest rows.
/// Rows after the first `mostUnpacked` are packed.
Result<CellGrid> readGrid(std::string_view text, const std::function<bool(const TableRow&)>& isHeader,
                          std::size_t mostUnpacked = std::numeric_limits<std::size_t>::max());
/// Why a row of a text file cannot be under this header, if it cannot.
std::optional<Error> faultOfWidth(const TableRow& row, const TableRow& header);

/// A table as a person saved it, from its header down.
struct TextTable {
    std::map<std::string, int> columns; ///< By heading, in lower case and with underscores between words.
    std::vector<TableRow> rows;         ///< Without blank rows and repeats of the header.
    std::vector<std::string> headings;  ///< As written.
    int headerLine = 0;

    std::string sheet;
    std::vector<std::string> keys; ///< Of each column.

    /// The column with this key, or with a number such as "#3", or noIndex.
    int columnOf(const std::string& key) const;
    /// The cell without surrounding space, or "" where the column or the cell is missing.
    const std::string& cell(const TableRow& row, const std::string& key) const { return row.cell(columnOf(key)); }
};

/// The grid from this row down. A column whose heading is blank or repeated has the key "#3", counting from 1.
Result<TextTable> tableUnder(CellGrid grid, int header);
/// Without surrounding space, and with accents spelt one way: systems differ, and names have to match.
std::string asCell(std::string_view text);
/// A heading as `columns` has it.
std::string headingKey(const std::string& heading);

/// A speed as people write it: "400", "400G", "400 Gb/s", "2,5", "1.6T", "NDR200", "4xHDR". The error says what is
/// wrong or ambiguous.
Result<double> parseGbps(std::string_view text);

} // namespace spinewright
