#include "core/io/common/table_reader.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/io/common/infiniband_rates.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/typed_number.h"

#include <QString>

#include <charconv>
#include <csv.h>
#include <functional>
#include <regex>

namespace spinewright {
namespace {

constexpr std::array delimiters{',', ';', '\t', '|'};

struct Parsing {
    std::vector<TableRow> rows;
    TableRow current{1, {}};
    int line = 1;
    bool endsInQuote = false;
    std::size_t mostUnpacked = 0;
};

bool needsNoMending(std::string_view text)
{
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) && !text.starts_with(' ') &&
           !text.ends_with(' ');
}

Parsing parse(std::string_view text, char delimiter, std::size_t mostUnpacked)
{
    const auto onCell = [](void* data, std::size_t size, void* state) {
        auto& parsing = *static_cast<Parsing*>(state);
        const std::string_view cell(data ? static_cast<const char*>(data) : "", size);
        if (parsing.rows.size() < parsing.mostUnpacked)
            parsing.current.cells.push_back(asCell(cell));
        else
            (needsNoMending(cell) ? parsing.current.packed.append(cell) : parsing.current.packed.append(asCell(cell)))
                .push_back('\0');
    };
    const auto onRow = [](int, void* state) {
        auto& parsing = *static_cast<Parsing*>(state);
        if (!std::ranges::all_of(parsing.current.cells, &std::string::empty) ||
            parsing.current.packed.find_first_not_of('\0') != std::string::npos)
            parsing.rows.push_back(parsing.current);
        parsing.current.line = parsing.line + 1;
        parsing.current.cells.clear();
        parsing.current.packed.clear();
    };
    Parsing parsing{.mostUnpacked = mostUnpacked};
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | CSV_STRICT_FINI);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
    csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    // Fed a line at a time, so that each row knows where it began.
    for (; !text.empty() && !isCancelled(); ++parsing.line) {
        const auto end = static_cast<std::size_t>(
            std::find_if(text.begin(), text.end() - 1, [](char c) { return c == '\r' || c == '\n'; }) - text.begin());
        const std::size_t size = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
        csv_parse(&parser, text.data(), size, onCell, onRow, &parsing);
        text.remove_prefix(size);
    }
    parser.options |= CSV_STRICT;
    parsing.endsInQuote = csv_fini(&parser, onCell, onRow, &parsing) != 0;
    csv_free(&parser);
    stopIfCancelled();
    return parsing;
}

Error unclosedQuote(const Parsing& parsing)
{
    return {tr("a quotation mark is opened and never closed"), tr("line {}", parsing.current.line)};
}

std::ptrdiff_t filledCells(const TableRow& row)
{
    return std::ranges::count_if(row.cells, std::not_fn(&std::string::empty));
}

std::ptrdiff_t usualWidth(const Parsing& parsing)
{
    TableRow spare;
    return parsing.rows.empty() ? 0 : filledCells(parsing.rows[parsing.rows.size() / 2].unpacked(spare));
}

/// "NDR" and "4xNDR" are 400, "2xNDR" and "NDR200" are 200.
std::optional<double> infiniBandGbps(const std::string& lower)
{
    static const std::regex form(R"((?:ib |infiniband )?(?:([1248]) ?x ?)?([sdqfehnx]dr)(?:[ -]?([1-8]00)g?)?)");

    std::smatch match;
    if (!std::regex_match(lower, match, form))
        return std::nullopt;
    if (match[3].matched)
        return std::stod(match[3]);
    const std::string generation = QString::fromStdString(match[2]).toUpper().toStdString();
    return (match[1].matched ? std::stoi(match[1]) : 4) * infiniBandLaneRates().at(generation);
}

} // namespace

const TableRow& TableRow::unpacked(TableRow& spare) const
{
    if (packed.empty())
        return *this;
    spare.line = line;
    std::size_t count = 0;
    for (auto start = packed.begin(); start != packed.end(); ++count) {
        const auto end = std::find(start, packed.end(), '\0');
        (count < spare.cells.size() ? spare.cells[count] : spare.cells.emplace_back())
            .assign(std::to_address(start), end - start);
        start = end + 1;
    }
    spare.cells.resize(count);
    return spare;
}

const std::string& TableRow::cell(int column) const
{
    static const std::string none;
    return column >= 0 && column < countOf(cells) ? cells[column] : none;
}

Result<CellGrid> readGrid(std::string_view text, const std::function<bool(const TableRow&)>& isHeader,
                          std::size_t mostUnpacked)
{
    if (text.find('\0') != std::string_view::npos)
        return Error{tr("this is neither a table of text nor an .xlsx workbook")};
    Parsing best;
    for (const char delimiter : delimiters) {
        Parsing parsing = parse(text, delimiter, mostUnpacked);
        const bool hasHeader = std::ranges::any_of(parsing.rows, isHeader);
        if (hasHeader || usualWidth(parsing) > usualWidth(best))
            best = std::move(parsing);
        if (hasHeader)
            break;
    }
    if (best.endsInQuote)
        return unclosedQuote(best);
    return CellGrid{"", std::move(best.rows)};
}

std::optional<Error> faultOfWidth(const TableRow& row, const TableRow& header)
{
    if (std::all_of(row.cells.begin() + std::min(countOf(header.cells), countOf(row.cells)), row.cells.end(),
                    std::mem_fn(&std::string::empty)))
        return std::nullopt;
    return Error{
        tr("this row has more cells than the header; put quotation marks around a value that holds the separator"),
        tr("line {}", row.line)};
}

std::string asCell(std::string_view text)
{
    // Most cells have nothing to mend.
    if (needsNoMending(text))
        return std::string(text);
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_C)
        .replace(QChar::Nbsp, ' ')
        .trimmed()
        .toStdString();
}

std::string headingKey(const std::string& heading)
{
    std::string key = lowerCased(heading);
    std::ranges::replace_if(
        key, [](char c) { return c == ' ' || c == '-' || c == '|'; }, '_');
    return key;
}

int TextTable::columnOf(const std::string& key) const
{
    for (int column = 0; key.starts_with('#') && column < countOf(keys); ++column)
        if (key == fmt::format("#{}", column + 1))
            return column;
    const auto found = columns.find(key);
    return found == columns.end() ? noIndex : found->second;
}

Result<TextTable> tableUnder(CellGrid grid, int header)
{
    const TableRow top = grid.rows[header];
    TextTable table{.headings = top.cells, .headerLine = top.line, .sheet = grid.sheet};
    for (int column = 0; column < countOf(top.cells); ++column) {
        std::string key = headingKey(top.cells[column]);
        if (key.empty() || table.columns.contains(key))
            key = fmt::format("#{}", column + 1);
        table.columns[key] = column;
        table.keys.push_back(std::move(key));
    }
    table.rows = std::move(grid.rows);
    table.rows.erase(table.rows.begin(), table.rows.begin() + header + 1);
    TableRow spare;
    std::optional<Error> fault;
    std::erase_if(table.rows, [&](const TableRow& kept) {
        const TableRow& row = kept.unpacked(spare);
        if (!fault && table.sheet.empty())
            fault = faultOfWidth(row, top);
        return std::ranges::equal(row.cells, top.cells, {}, headingKey, headingKey);
    });
    if (fault)
        return *fault;
    return table;
}

Result<double> parseGbps(std::string_view text)
{
    static const std::regex form(
        R"(([0-9][0-9.,]{0,18})(e[+-]?[0-9]{1,2})? ?(?:([kmgt])(?:b|e|be|ige|base-?[a-z0-9.]*|bps|b/s|bit/s)?)?)");
    const std::string lower = lowerCased(text.substr(0, 40));
    if (const std::optional<double> named = infiniBandGbps(lower))
        return *named;
    std::smatch match;
    const Error notASpeed{tr("\"{}\" is not a speed; write Gb/s, such as 400", text)};
    if (!std::regex_match(lower, match, form))
        return notASpeed;
    const Error ambiguous{
        tr("\"{}\" could mean thousands or decimals; write it without the separator, or with fewer decimals", text)};
    TRY_OR(const std::string digits,
           plainNumber(match[1].str(), match[2].matched ? markBeforeExponent(match[1].str()) : std::nullopt),
           return error == NumberFault::Ambiguous ? ambiguous : notASpeed);
    const std::string number = digits + match[2].str();
    double value = 0;
    std::from_chars(number.data(), number.data() + number.size(), value);
    if (match[3] == "k")
        value /= 1e6;
    if (match[3] == "m")
        value /= 1000;
    if (match[3] == "t")
        value *= 1000;
    if (value < 0.01 || value > 1e5)
        return Error{tr("a speed of \"{}\" is not between 0.01 and 100,000 Gb/s", text)};
    return value;
}

} // namespace spinewright
