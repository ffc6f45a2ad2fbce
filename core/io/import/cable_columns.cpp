#include "core/io/import/cable_columns.h"

#include "core/base/indexing.h"

#include <QRegularExpression>

namespace spinewright {
namespace {

enum class CableSide { None, A, B };

enum class CableThing { Device, Port, Role, Slot, Type, Rack, Unit, Other };

struct CableHeading {
    CableSide side = CableSide::None;
    CableThing thing = CableThing::Other;
    std::vector<std::string> words;
};

/// "start", "device" for StartDevice.
std::vector<std::string> wordsOfHeading(const std::string& heading)
{
    constexpr std::size_t longest = 80;
    static const QRegularExpression gap(R"([^\p{L}0-9]+|(?<=[a-z])(?=[A-Z0-9])|(?<=^[ABZ])(?=[A-Z][a-z]))");
    std::vector<std::string> words;
    for (const QString& word : QString::fromStdString(heading.substr(0, longest)).split(gap, Qt::SkipEmptyParts))
        words.push_back(word.toLower().toStdString());
    return words;
}

template <class Names>
bool takeWord(std::vector<std::string>& words, const Names& names)
{
    return std::erase_if(words, [&](const std::string& word) { return contains(names, word); }) > 0;
}

CableSide takeSide(std::vector<std::string>& words)
{
    const bool isA = takeWord(words, nameList("a", "source", "src", "from", "local", "start", "near", "origin", "1"));
    const bool isB = takeWord(words, nameList("b", "z", "destination", "dest", "dst", "to", "remote", "peer",
                                              "neighbor", "neighbour", "far", "target", "2"));
    const bool isEnd = takeWord(words, nameList("end"));
    takeWord(words, nameList("side"));
    if (isA)
        return isB ? CableSide::None : CableSide::A;
    return isB || isEnd ? CableSide::B : CableSide::None;
}

/// "Rack unit" and "Rack position" are a place in the rack.
std::optional<CableThing> takePlace(std::vector<std::string>& words)
{
    const bool isRack = takeWord(words, nameList("rack", "cabinet", "cab"));

    if (takeWord(words, nameList("u", "ru", "position", "pos", "elevation")) || (isRack && contains(words, "unit"))) {
        takeWord(words, nameList("unit"));
        return CableThing::Unit;
    }
    return isRack ? std::optional(CableThing::Rack) : std::nullopt;
}

CableHeading readCableHeading(const std::string& text)
{
    CableHeading heading{.words = wordsOfHeading(text)};
    std::vector<std::string> words = heading.words;
    heading.side = takeSide(words);
    const bool namesDevice = takeWord(words, nameList("device", "host", "hostname", "node", "switch", "server",
                                                      "system", "sysname", "equipment", "leaf"));
    const bool isName = takeWord(words, nameList("name", "id", "number", "no"));
    // In NetBox's import files, side_a_name is a port.
    const bool isPortName = isName && !namesDevice && contains(heading.words, "side");
    if (takeWord(words, nameList("port", "interface", "intf", "int", "iface", "termination", "nic", "hca")) ||
        isPortName)
        heading.thing = CableThing::Port;
    else if (takeWord(words, nameList("role", "function")))
        heading.thing = CableThing::Role;
    else if (const std::optional<CableThing> place = takePlace(words))
        heading.thing = *place;
    else if (takeWord(words, nameList("slot")))
        heading.thing = CableThing::Slot;
    else if ((namesDevice || heading.side != CableSide::None) && takeWord(words, nameList("type")))
        heading.thing = CableThing::Type;
    else if (namesDevice || heading.side != CableSide::None)
        heading.thing = CableThing::Device;
    if (!words.empty())
        heading.thing = CableThing::Other;
    return heading;
}

/// Headings such as Host and Switch port name their ends by what is there.
void takeSidesFromKinds(std::vector<CableHeading>& headings)
{
    const auto isOfSwitch = [](const CableHeading& heading) {
        return heading.thing != CableThing::Other &&
               (contains(heading.words, "switch") || contains(heading.words, "leaf"));
    };
    const auto hasSide = [](const CableHeading& heading) {
        return heading.thing != CableThing::Other && heading.side != CableSide::None;
    };
    const auto isOtherDevice = [&](const CableHeading& heading) {
        return heading.thing == CableThing::Device && !isOfSwitch(heading);
    };
    if (std::ranges::any_of(headings, hasSide) || std::ranges::none_of(headings, isOtherDevice))
        return;
    for (CableHeading& heading : headings) {
        if (isOfSwitch(heading))
            heading.side = CableSide::B;
        else if (std::ranges::any_of(headings, isOfSwitch) && heading.words.size() > 1)
            heading.side = CableSide::A;
    }
}

/// A thing without a side is of the end that lacks it: the first of two is A's. One alone is of the device before it.
void giveMissingSides(std::vector<CableHeading>& headings, CableThing thing)
{
    const auto has = [&](CableSide side) {
        return std::ranges::any_of(
            headings, [&](const CableHeading& other) { return other.thing == thing && other.side == side; });
    };
    const bool isAlone = std::ranges::count(headings, thing, &CableHeading::thing) == 1;
    // The end that comes first in the row, which need not be A.
    const auto first = std::ranges::find(headings, CableThing::Device, &CableHeading::thing);
    const bool isBFirst = thing != CableThing::Device && first != headings.end() && first->side == CableSide::B;
    const std::array order{isBFirst ? CableSide::B : CableSide::A, isBFirst ? CableSide::A : CableSide::B};
    CableSide ofLastDevice = order.front();
    for (CableHeading& heading : headings) {
        if (heading.thing == thing && heading.side == CableSide::None) {
            if (const auto* const free = std::ranges::find_if_not(order, has); isAlone)
                heading.side = ofLastDevice;
            else if (free != order.end())
                heading.side = *free;
        }
        if (heading.thing == CableThing::Device && heading.side != CableSide::None)
            ofLastDevice = heading.side;
    }
}

std::optional<CableField> fieldOfCable(const std::vector<std::string>& words)
{
    const auto isAmong = [&](const auto& names) {
        std::vector<std::string> rest = words;
        const bool isNamed = takeWord(rest, names);
        takeWord(rest, nameList("link", "cable", "port", "name", "in", "s", "gb", "gbps", "gbit", "mb", "mbps", "mbit",
                                "kb", "kbps", "g"));
        return isNamed && rest.empty();
    };
    if (isAmong(nameList("speed", "bandwidth", "band", "width", "rate", "gbps", "gb", "mbps")) &&
        words != std::vector<std::string>{"width"})
        return CableField::Gbps;
    if (std::vector<std::string> rest = words; takeWord(rest, nameList("length", "len"))) {
        takeWord(rest, nameList("cable", "link", "total", "in", "m", "meters", "metres", "cm", "mm", "ft", "feet"));
        return rest.empty() ? std::optional(CableField::Length) : std::nullopt;
    }
    if (isAmong(nameList("medium", "media")) || words == std::vector<std::string>{"media", "type"})
        return CableField::Medium;
    if (isAmong(nameList("fabric", "network")))
        return CableField::Fabric;
    if (isAmong(nameList("status", "state")))
        return CableField::Status;
    return isAmong(nameList("type", "kind")) ? std::optional(CableField::Kind) : std::nullopt;
}

CableField fieldOfEnd(CableSide side, CableThing thing)
{
    using enum CableField;
    constexpr std::array ofA{ADevice, APort, ARole, ASlot, ARole, ARack, AUnit};
    constexpr std::array ofB{BDevice, BPort, BRole, BSlot, BRole, BRack, BUnit};
    return (side == CableSide::A ? ofA : ofB).at(static_cast<std::size_t>(thing));
}

std::map<CableField, int> cableColumnsOf(const std::vector<std::string>& cells)
{
    std::vector<CableHeading> headings(cells.size());
    std::ranges::transform(cells, headings.begin(), readCableHeading);
    takeSidesFromKinds(headings);
    using enum CableThing;
    for (const CableThing thing : {Device, Port, Role, Slot, Type, Rack, Unit})
        giveMissingSides(headings, thing);
    std::map<CableField, int> columns;
    // A Source device comes before a bare Source, and a Role before a Type.
    std::vector<int> order = indices(countOf(headings));
    std::ranges::stable_sort(
        order, {}, [&](int column) { return std::pair(headings[column].thing, headings[column].words.size() == 1); });
    for (const int column : order) {
        const auto& [side, thing, words] = headings[column];
        if (const std::optional<CableField> field = fieldOfCable(words))
            columns.try_emplace(*field, column);
        else if (side != CableSide::None && thing != Other)
            columns.try_emplace(fieldOfEnd(side, thing), column);
    }
    return columns;
}

/// The lower row with the upper one's headings before its own. One that is merged over several columns is in the first.
TableRow underHeadings(const TableRow& upper, TableRow lower)
{
    lower.cells.resize(std::max(lower.cells.size(), upper.cells.size()));
    std::string above;
    for (int column = 0; column < countOf(lower.cells); ++column) {
        above = upper.cell(column).empty() ? above : upper.cell(column);
        std::string& cell = lower.cells[column];
        if (cell.empty() || cell == upper.cell(column))
            cell = upper.cell(column);
        else if (!above.empty() && !fieldOfCable(wordsOfHeading(cell)))
            cell = fmt::format("{} {}", above, cell);
    }
    return lower;
}

} // namespace

CableColumns guessColumns(const TextTable& table)
{
    CableColumns columns;
    for (const CableField field : allOf<CableField>())
        columns[field] = "";
    for (const auto& [field, column] : cableColumnsOf(table.headings))
        columns[field] = table.keys[column];
    return columns;
}

bool isCableHeader(const TableRow& row)
{
    constexpr int mostColumns = 200;
    constexpr int lastLine = 500;
    if (row.cells.size() < 4 || countOf(row.cells) > mostColumns || row.line > lastLine)
        return false;
    using enum CableField;
    const std::map<CableField, int> columns = cableColumnsOf(row.cells);
    return columns.contains(ADevice) && columns.contains(APort) && columns.contains(BDevice) && columns.contains(BPort);
}

bool hasCableIds(const TextTable& table)
{
    return std::ranges::any_of(table.headings, [](const std::string& heading) {
        std::vector<std::string> words = wordsOfHeading(heading);
        const bool isOfCable = takeWord(words, nameList("cable", "label"));
        takeWord(words, nameList("id", "no", "number"));
        return isOfCable && words.empty();
    });
}

std::optional<int> findCableHeader(CellGrid& grid)
{
    constexpr int mostRows = 500;
    for (int row = 0; row < std::min(mostRows, countOf(grid.rows)); ++row) {
        // A title has one cell, and is no row of headings.
        const bool hasRowAbove = row > 0 && grid.rows[row - 1].line + 1 == grid.rows[row].line &&
                                 std::ranges::count_if(grid.rows[row - 1].cells, std::not_fn(&std::string::empty)) > 1;
        if (TableRow joined = hasRowAbove ? underHeadings(grid.rows[row - 1], grid.rows[row]) : TableRow();
            isCableHeader(joined)) {
            grid.rows[row] = std::move(joined);
            return row;
        }
        if (isCableHeader(grid.rows[row]))
            return row;
    }
    return std::nullopt;
}

} // namespace spinewright
