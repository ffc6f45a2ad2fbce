#include "core/io/import/cable_table.h"

#include "core/base/indexing.h"
#include "core/base/strings.h"
#include "core/io/common/csv_writer.h"
#include "core/io/common/workbook_reader.h"
#include "core/io/import/cable_rows.h"
#include "core/io/import/name_hints.h"
#include "core/language/tr_format.h"

#include <fmt/ranges.h>

namespace spinewright {
namespace {

/// A header is looked for only among these.
constexpr std::size_t mostUnpackedRows = 1000;

/// Our own cable schedule gives a link through a trunk as two patch cords, such as C0012a and C0012b, and the trunk
/// as a row of its own. This leaves one row, from device to device.
void joinPatchCords(TextTable& table)
{
    const int number = table.columnOf("cable");
    const int kind = table.columnOf("kind");
    const std::array farEnd{table.columnOf("b_device"), table.columnOf("b_port"), table.columnOf("b_rack"),
                            table.columnOf("b_u")};
    const int length = table.columnOf("length_(m)");
    if (number == noIndex || kind == noIndex || farEnd[0] == noIndex || farEnd[1] == noIndex)
        return;
    if (std::ranges::any_of(table.rows,
                            [](const TableRow& row) { return row.packed.find("patch cord") != std::string::npos; })) {
        TableRow spare;
        for (TableRow& row : table.rows)
            row = TableRow(row.unpacked(spare));
    }
    const auto isCord = [&](const TableRow& row, char end) {
        return row.cell(kind) == "patch cord" && row.cell(number).ends_with(end);
    };
    std::unordered_map<std::string, const TableRow*> farCords;
    for (const TableRow& row : table.rows)
        if (isCord(row, 'b'))
            farCords[row.cell(number)] = &row;
    for (TableRow& row : table.rows) {
        if (!isCord(row, 'a'))
            continue;
        row.cells.resize(table.headings.size());
        std::string other = row.cell(number);
        other.back() = 'b';
        // A cord's length is not the link's.
        if (length != noIndex)
            row.cells[length].clear();
        // With one of its cords missing, the link has only one end.
        for (const int column : farEnd)
            if (column != noIndex)
                row.cells[column] = farCords.contains(other) ? farCords.at(other)->cell(column) : "";
    }
    std::erase_if(table.rows, [&](const TableRow& row) { return row.cell(kind) == "trunk" || isCord(row, 'b'); });
}

/// For headings that are not known: the first row of text alone that is nearly as wide as most.
std::optional<int> headerByShape(const CellGrid& grid)
{
    constexpr int fewestColumns = 4;
    const auto filled = [](const TableRow& row) { return countOf(row.cells) - std::ranges::count(row.cells, ""); };
    const auto usual = grid.rows.empty() ? 0 : filled(grid.rows[std::min(grid.rows.size(), mostUnpackedRows) / 2]);
    if (usual < fewestColumns)
        return std::nullopt;
    const auto found = std::ranges::find_if(
        grid.rows, [&](const TableRow& row) { return filled(row) >= fewestColumns && 2 * filled(row) > usual; });
    return static_cast<int>(found - grid.rows.begin());
}

Result<std::vector<TextTable>> cableTablesIn(std::vector<CellGrid>& grids, bool byShape)
{
    std::vector<TextTable> tables;
    for (CellGrid& grid : grids) {
        const std::optional<int> header = byShape ? headerByShape(grid) : findCableHeader(grid);
        if (!header)
            continue;
        TRY(TextTable table, tableUnder(std::exchange(grid, {}), *header));
        joinPatchCords(table);
        tables.push_back(std::move(table));
    }
    return tables;
}

class TableContent : public FabricContent {
public:
    explicit TableContent(std::vector<TextTable> tables, std::vector<TextTable> others = {})
        : m_tables(std::move(tables)), m_others(std::move(others))
    {
    }

    std::span<const TextTable> tables() const override { return m_tables; }

    Result<ListedWiring> wiring(const ImportChoices& choices) const override
    {
        const auto table = std::ranges::find_if(m_tables, [&](const TextTable& one) {
            return choices.sheet.empty() ? m_tables.size() == 1 : lowerCased(one.sheet) == lowerCased(choices.sheet);
        });
        if (table == m_tables.end()) {
            std::vector<std::string> sheets(m_tables.size());
            std::ranges::transform(m_tables, sheets.begin(), &TextTable::sheet);
            return Error{tr("cables are listed on the sheets “{}”; choose one, or give --sheet NAME",
                            fmt::format("{}", fmt::join(sheets, "”, “")))};
        }
        CableColumns columns = choices.columns;
        columns.merge(guessColumns(*table));
        TRY(ListedWiring listed, wiringIn(*table, columns));
        for (const TextTable& other : m_others) {
            addRoles(listed, other);
            addSpeeds(listed, other);
        }
        return listed;
    }

private:
    static void addRoles(ListedWiring& listed, const TextTable& devices)
    {
        std::unordered_map<std::string, std::string> roles;
        for (const TableRow& row :
             devices.columns.contains("role") ? std::span(devices.rows) : std::span<const TableRow>())
            roles[withoutInertMark(devices.cell(row, "name"))] = devices.cell(row, "role");
        for (ListedWiring::Device& device : listed.devices)
            if (const auto role = roles.find(device.name); role != roles.end())
                device.hint = hintOfRole(role->second);
    }

    /// NetBox keeps an interface's speed in kb/s.
    static void addSpeeds(ListedWiring& listed, const TextTable& interfaces)
    {
        std::map<std::pair<std::string, std::string>, std::string> speeds;
        for (const TableRow& row :
             interfaces.columns.contains("speed") ? std::span(interfaces.rows) : std::span<const TableRow>())
            speeds[{withoutInertMark(interfaces.cell(row, "device")),
                    fullPortName(withoutInertMark(interfaces.cell(row, "name")))}] = interfaces.cell(row, "speed");
        for (ListedWiring::Cable& cable : listed.cables)
            if (const auto speed = speeds.find({listed.devices[cable.a.device].name, cable.a.port});
                speed != speeds.end() && cable.gbps == Gbps())
                cable.gbps = Gbps(parseGbps(speed->second + "k").valueOr(0));
    }

    std::vector<TextTable> m_tables;
    std::vector<TextTable> m_others;
};

} // namespace

ReadFabric readCableList(const ImportedFile& file)
{
    using Grids = std::vector<CellGrid>;
    const auto alone = [](CellGrid grid) -> Result<Grids> {
        Grids grids;
        grids.push_back(std::move(grid));
        return grids;
    };
    TRY(Grids grids, isWorkbook(file.text) ? readWorkbook(file.text)
                                           : readGrid(file.text, isCableHeader, mostUnpackedRows).then(alone));
    for (const bool byShape : {false, true}) {
        TRY(std::vector<TextTable> tables, cableTablesIn(grids, byShape));
        if (!tables.empty())
            return {std::make_shared<const TableContent>(std::move(tables))};
    }
    return Error{tr("this is not a table of at least 4 columns, nor a dump, an LLDP table, a topology file or a NetBox "
                    "device type")};
}

ReadFabric readCableFolder(const std::vector<ImportedFile>& files)
{
    std::vector<TextTable> cables;
    std::vector<TextTable> others;
    for (const ImportedFile& file : files) {
        TRY_OR(CellGrid grid, readGrid(file.text, isCableHeader), continue);
        if (!lowerCased(file.name).ends_with(".csv") || grid.rows.empty())
            continue;
        const std::optional<int> header = findCableHeader(grid);
        grid.sheet = file.name;
        TRY(TextTable table, tableUnder(std::move(grid), header.value_or(0)));
        if (header)
            joinPatchCords(table);
        (header ? cables : others).push_back(std::move(table));
    }
    return {cables.empty() ? nullptr : std::make_shared<const TableContent>(std::move(cables), std::move(others))};
}

} // namespace spinewright
