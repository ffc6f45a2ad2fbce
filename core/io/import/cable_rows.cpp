#include "core/io/import/cable_rows.h"

#include "core/base/background.h"
#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/base/strings.h"
#include "core/io/common/csv_writer.h"
#include "core/io/import/listed_places.h"
#include "core/io/import/name_hints.h"
#include "core/io/import/text_lines.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <QStringList>

#include <charconv>
#include <set>

namespace spinewright {
namespace {

/// As a spreadsheet has under its links: "Total", and a count or two.
bool isSumRow(const TableRow& row)
{
    std::vector<std::string> words;
    for (const std::string& cell : row.cells)
        std::ranges::move(wordsOf(cell), std::back_inserter(words));
    const auto sums = nameList("total", "totals", "subtotal", "sum");
    const auto fillers = nameList("grand", "of", "links", "cables");
    std::erase_if(words, [&](const std::string& word) { return contains(fillers, word); });
    return words.size() == 1 && contains(sums, words.front());
}

bool meansNothing(const std::string& cell)
{
    constexpr std::size_t longest = 14;
    return cell.size() < longest && contains(nameList("", "-", "--", "—", "n/a", "na", "none", "spare", "unused",
                                                      "empty", "free", "reserved", "tbd", "not connected"),
                                             lowerCased(cell));
}

/// What a column's bare numbers are in: as its heading says, or as their size shows. No link runs at 25,000 Gb/s.
std::string unitOfSpeeds(const TextTable& table, int column)
{
    const std::string heading = lowerCased(table.headings[column]);
    for (const char* unit : {"mb", "kb", "gb"})
        if (heading.find(unit) != std::string::npos && heading != "gbps")
            return unit;
    long long most = 0;
    TableRow spare;
    for (const TableRow& row : table.rows) {
        const std::string& cell = row.unpacked(spare).cell(column);
        long long value = 0;
        if (std::from_chars(std::to_address(cell.begin()), std::to_address(cell.end()), value).ptr ==
                std::to_address(cell.end()) &&
            value != 1600 && value != 3200)
            most = std::max(most, value);
    }
    if (most >= 10'000'000)
        return "kb";
    return most >= 1000 && heading != "gbps" ? "mb" : "gb";
}

std::vector<std::string> partsOfCell(const std::string& cell)
{
    if (cell.find(',') == std::string::npos)
        return {cell};
    std::vector<std::string> parts;
    for (const QString& part : QString::fromStdString(cell).split(','))
        parts.push_back(part.trimmed().toStdString());
    return parts;
}

/// The ports of "swp25-28". In e1-49, the 1 is a slot.
std::vector<std::string> portsOfRange(const std::string& cell)
{
    constexpr int most = 128;
    static const QRegularExpression form(R"(^([A-Za-z]{3,} ?(?:\d+/)*)(\d+) ?- ?(\d+)$)");
    std::vector<std::string> ports;
    const LineMatch match(form, cell);
    for (int number = match.number(2); match && number <= match.number(3) && match.number(3) <= most; ++number)
        ports.push_back(match[1] + std::to_string(number));
    return ports;
}

/// NetBox lists the terminations of a twin-port or breakout cable in one cell, and people write ranges.
std::pair<std::vector<std::string>, std::vector<std::string>> portsOfCells(const std::string& a, const std::string& b)
{
    if (a.find('-') != std::string::npos && b.find('-') != std::string::npos)
        if (std::pair ranges(portsOfRange(a), portsOfRange(b)); ranges.first.size() > 1 && ranges.second.size() > 1)
            return ranges;
    return {partsOfCell(a), partsOfCell(b)};
}

class CableRowReader {
public:
    CableRowReader(const TextTable& table, const CableColumns& columns) : m_table(table)
    {
        m_wiring.sheet = table.sheet;
        for (const auto& [field, key] : columns)
            if (const int column = key.empty() ? noIndex : table.columnOf(key); column != noIndex)
                m_columns[field] = column;
    }

    Result<ListedWiring> run()
    {
        auto speeds = inBackground(m_table.rows.size(), [this] {
            return m_columns.contains(CableField::Gbps) ? unitOfSpeeds(m_table, m_columns.at(CableField::Gbps)) : "gb";
        });
        findNamesInSeveralRacks();
        m_speedUnit = speeds.get();
        m_wiring.cables.reserve(m_table.rows.size());
        TableRow spare;
        for (const TableRow& kept : m_table.rows) {
            reportProgress(&kept - m_table.rows.data(), m_table.rows.size());
            const TableRow& row = kept.unpacked(spare);
            if (const std::optional<Error> error = read(row); error && !isSumRow(row))
                return Error{error->message, m_wiring.placeOf(row.line)};
        }
        if (m_wiring.cables.empty() && m_wiring.leftOut.empty())
            return Error{tr("the list has a header and no links")};
        if (m_speedUnit != "gb")
            m_wiring.notes.push_back(tr("Speeds without a unit are read as {}", m_speedUnit == "mb" ? "Mb/s" : "kb/s"));
        if (m_filledDown > 0)
            m_wiring.notes.push_back(
                tr("Empty device cells that are taken to repeat the one above: {}", formatNumber(m_filledDown)));
        if (hasCableIds(m_table))
            m_wiring.notes.emplace_back(
                tr("The file's cable ids are not kept: cables are numbered afresh, from C0001"));
        for (const auto& [cause, first] : m_unread)
            m_wiring.notes.push_back(fmt::format("{} ({})", cause, first));
        return std::move(m_wiring);
    }

private:
    struct RowEnd {
        std::string device;
        std::string port;
        std::string role;
        bool isUnused() const { return meansNothing(device) && meansNothing(port); }
    };

    std::string cell(const TableRow& row, CableField field) const
    {
        const auto found = m_columns.find(field);
        return found == m_columns.end() ? "" : withoutInertMark(row.cell(found->second));
    }

    /// A device's port that is in two racks is of two devices, as where each rack has a "tor".
    void findNamesInSeveralRacks()
    {
        using enum CableField;
        if (!m_columns.contains(ARack) || !m_columns.contains(BRack))
            return;
        std::unordered_map<std::string, std::string> firstRacks;
        std::map<std::pair<std::string, std::string>, std::string> racksOfPorts;
        std::set<std::string> doubtful;
        TableRow spare;
        const auto forEachEnd = [&](const auto& visit) {
            for (const TableRow& kept : m_table.rows) {
                const TableRow& row = kept.unpacked(spare);
                for (const auto& [device, port, rack] :
                     {std::tuple(ADevice, APort, ARack), std::tuple(BDevice, BPort, BRack)})
                    if (const std::string& name = row.cell(m_columns.at(device));
                        !name.empty() && !row.cell(m_columns.at(rack)).empty())
                        visit(name, row.cell(m_columns.at(port)), row.cell(m_columns.at(rack)));
            }
        };
        forEachEnd([&](const std::string& name, const std::string&, const std::string& rack) {
            if (firstRacks.try_emplace(name, rack).first->second != rack)
                doubtful.insert(name);
        });
        if (doubtful.empty())
            return;
        forEachEnd([&](const std::string& name, const std::string& port, const std::string& rack) {
            if (doubtful.contains(name) && !meansNothing(port) &&
                racksOfPorts.try_emplace({name, port}, rack).first->second != rack)
                m_namesInSeveralRacks.insert(name);
        });
        if (!m_namesInSeveralRacks.empty())
            m_wiring.notes.push_back(tr("Names such as {} stand in several racks, and get the rack's name before them",
                                        *m_namesInSeveralRacks.begin()));
    }

    RowEnd endOf(const TableRow& row, bool isA)
    {
        using enum CableField;
        RowEnd end{cell(row, isA ? ADevice : BDevice), cell(row, isA ? APort : BPort), cell(row, isA ? ARole : BRole)};
        std::string& above = m_above.at(isA ? 0 : 1);
        // A sheet's merged cells are saved with their value in the first row alone.
        if ((end.device.empty() || end.device == "\"" || end.device == "〃") && !meansNothing(end.port) &&
            !above.empty()) {
            end.device = above;
            ++m_filledDown;
        }
        above = meansNothing(end.device) ? "" : end.device;
        if (!m_namesInSeveralRacks.empty() && m_namesInSeveralRacks.contains(end.device))
            end.device = fmt::format("{}-{}", cell(row, isA ? ARack : BRack), end.device);
        if (const std::string slot = cell(row, isA ? ASlot : BSlot); !slot.empty() && !end.port.empty())
            end.port = fmt::format("{}/{}", slot, end.port);
        return end;
    }

    /// Empty for a live network link.
    std::string whyNoLink(const TableRow& row, const RowEnd& a, const RowEnd& b) const
    {
        const auto says = [&](const std::string& text, const auto& words) {
            const std::string lower = lowerCased(text);
            return std::ranges::any_of(words, [&](std::string_view word) { return lower.starts_with(word); });
        };
        const std::string status = cell(row, CableField::Status);
        const std::string kind = cell(row, CableField::Kind);
        if (a.isUnused() || b.isUnused())
            return tr("it has only one end");
        if (says(status, nameList("cancel", "disconnect", "decom", "down", "removed", "disabled", "retired",
                                  "not connected", "inactive")))
            return tr("its status is {}", status);
        for (const std::string* text : {&kind, &a.role, &b.role, &a.port, &b.port}) {
            const bool isRole = text == &a.role || text == &b.role;
            if (isRole ? says(*text, nameList("dcim.power")) : says(*text, nameList("power", "psu", "pwr", "outlet")))
                return tr("it is a power cord");
            if (isRole ? says(*text, nameList("dcim.console")) : says(*text, nameList("console", "serial", "tty")))
                return tr("it is a console cable");
            if (!isRole && says(*text, nameList("port-channel", "portchannel", "bond", "bundle-ether")))
                return tr("it is a bundle of links, and no cable");
        }
        return says(a.role, nameList("circuits.")) || says(b.role, nameList("circuits."))
                   ? tr("it ends at a carrier's circuit")
                   : "";
    }

    Result<Gbps> speedIn(const std::string& written)
    {
        if (const auto known = m_speeds.find(written); known != m_speeds.end())
            return known->second;
        if (meansNothing(written) || lowerCased(written) == "auto")
            return Gbps();
        const bool isBare = written.find_first_not_of("0123456789.,") == std::string::npos && m_speedUnit != "gb";
        TRY(const double gbps, parseGbps(isBare ? written + m_speedUnit : written));
        if (isBare && gbps < 1 && gbps != 0.1 && gbps != 0.01)
            return Error{
                tr("the speed {} seems to be in Gb/s, and others in this column in Mb/s; give it a unit", written)};
        return m_speeds[written] = Gbps(gbps);
    }

    Result<int> deviceOf(const std::string& name, const std::string& role, int line)
    {
        const auto [hint, isNew] = m_hints.try_emplace(role);
        if (isNew)
            hint->second =
                role == "dcim.frontport" || role == "dcim.rearport" ? RoleHint{RoleHint::Panel} : hintOfRole(role);
        if (isNew && hint->second == RoleHint() && !role.empty() && !role.starts_with("dcim.") && m_hints.size() < 10)
            m_wiring.notes.push_back(tr("The role “{}” is not known, so its devices' roles are guessed", role));
        return m_wiring.deviceNamed(name, hint->second, line);
    }

    void noteUnread(std::string cause, const std::string& example, int line)
    {
        if (!m_unread.contains(cause))
            m_unread[std::move(cause)] = tr("first “{}”, {}", example, m_wiring.placeOf(line));
    }

    void readPlace(const TableRow& row, int id, CableField rackField, CableField unitField)
    {
        const std::string rack = cell(row, rackField);
        const std::string unit = cell(row, unitField);
        // A device's rows mostly repeat its place.
        m_lastPlaces.resize(m_wiring.devices.size());
        if (auto& last = m_lastPlaces[id]; (last.first == rack && last.second == unit) || meansNothing(rack))
            return;
        m_lastPlaces[id] = {rack, unit};
        ListedPlace place = parseRackCell(rack);
        if (!meansNothing(unit)) {
            place.u = parseRackUnit(unit).value_or(0);
            if (place.u == 0)
                noteUnread(tr("A U position that is no number from 1 to 100 is not used"), unit, row.line);
        }
        ListedWiring::Device& device = m_wiring.devices[id];
        if (device.rack.empty())
            device.rack = place.rack;
        if (lowerCased(device.rack) != lowerCased(place.rack) || (device.u > 0 && place.u > 0 && device.u != place.u))
            noteUnread(tr("A device that is listed in two places keeps the first"), device.name, row.line);
        else
            device.u = std::max(device.u, place.u);
    }

    Medium mediumIn(const TableRow& row)
    {
        const auto [known, isNew] = m_media.try_emplace(
            cell(row, m_columns.contains(CableField::Medium) ? CableField::Medium : CableField::Kind));
        return isNew ? known->second = mediumNamedIn(known->first) : known->second;
    }

    Metres lengthIn(const TableRow& row)
    {
        const std::string written = cell(row, CableField::Length);
        if (meansNothing(written))
            return {};
        // NetBox has the unit in a column of its own.
        const std::string& unit = row.cell(m_lengthUnit).empty() ? m_table.headings[m_columns.at(CableField::Length)]
                                                                 : row.cell(m_lengthUnit);
        const auto [known, isNew] = m_lengths.try_emplace(written + '\n' + row.cell(m_lengthUnit));
        if (isNew) {
            known->second = parseCableLength(written, unit).value_or(Metres());
            if (known->second == Metres())
                noteUnread(tr("A length that cannot be read is worked out from the layout"), written, row.line);
        }
        return known->second;
    }

    std::optional<Error> read(const TableRow& row)
    {
        using enum CableField;
        const RowEnd a = endOf(row, true);
        const RowEnd b = endOf(row, false);
        if (const std::string reason = whyNoLink(row, a, b); !reason.empty()) {
            if (!isSumRow(row))
                m_wiring.leftOut.push_back({m_wiring.placeOf(row.line),
                                            fmt::format("{} {} – {} {}", a.device, a.port, b.device, b.port), reason});
            return std::nullopt;
        }
        for (const auto& [text, field] :
             {std::pair(&a.device, ADevice), {&a.port, APort}, {&b.device, BDevice}, {&b.port, BPort}})
            if (text->empty())
                return Error{tr("{} is empty", m_table.keys[m_columns.at(field)])};
        if (isDate(a.port) || isDate(b.port))
            return Error{tr("a port has been turned into a date; format the column as text, and type the port again")};
        TRY(const spinewright::Gbps gbps, speedIn(cell(row, CableField::Gbps)));
        TRY(const int first, deviceOf(a.device, a.role, row.line));
        TRY(const int second, deviceOf(b.device, b.role, row.line));

        readPlace(row, first, ARack, AUnit);
        readPlace(row, second, BRack, BUnit);
        const auto [near, far] = portsOfCells(a.port, b.port);
        if (near.size() != far.size() && near.size() > 1 && far.size() > 1)
            return Error{tr("one end has {} ports and the other {}; give each link a row", near.size(), far.size())};
        const std::size_t legs = std::max(near.size(), far.size());
        for (std::size_t leg = 0; leg < legs; ++leg) {
            const auto portOf = [&](const std::vector<std::string>& ports) {
                return fullPortName(ports.size() == legs ? ports[leg] : fmt::format("{}/{}", ports.front(), leg + 1));
            };
            m_wiring.cables.push_back({{first, portOf(near)},
                                       {second, portOf(far)},
                                       gbps,
                                       cell(row, Fabric),
                                       row.line,
                                       lengthIn(row),
                                       mediumIn(row)});
        }
        return std::nullopt;
    }

    const TextTable& m_table;
    std::map<CableField, int> m_columns;
    ListedWiring m_wiring;
    std::string m_speedUnit = "gb";
    std::map<std::string, Gbps> m_speeds;
    std::map<std::string, RoleHint> m_hints;
    std::array<std::string, 2> m_above; ///< The device of each end in the row before.
    std::set<std::string> m_namesInSeveralRacks;
    std::vector<std::pair<std::string, std::string>> m_lastPlaces; ///< By device: the cells of its rack and unit.
    std::map<std::string, Metres> m_lengths;
    std::map<std::string, Medium> m_media;
    std::map<std::string, std::string> m_unread; ///< For each cause, the first place.
    int m_lengthUnit = m_table.columnOf("length_unit");
    int m_filledDown = 0;
};

} // namespace

Result<ListedWiring> wiringIn(const TextTable& table, const CableColumns& columns)
{
    using enum CableField;
    ListedWiring header;
    header.sheet = table.sheet;
    for (const auto& [field, key] : columns) {
        const bool isNeeded = field == ADevice || field == APort || field == BDevice || field == BPort;
        if (key.empty() ? isNeeded : table.columnOf(key) == noIndex)
            return Error{tr("the header has no column {0}; choose it, or give --column {1}=HEADING",
                            key.empty() ? std::string(nameOf(field)) : key, nameOf(field)),
                         header.placeOf(table.headerLine)};
    }
    return CableRowReader(table, columns).run();
}

} // namespace spinewright
