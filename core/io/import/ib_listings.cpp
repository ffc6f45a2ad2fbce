#include "core/io/import/ib_listings.h"

#include "core/base/strings.h"
#include "core/io/import/text_lines.h"
#include "core/language/tr_format.h"

#include <QStringList>

namespace spinewright {
namespace {

using LineFault = std::optional<std::string>;

/// The tools give one lane's signalling rate, such as 106.25 for NDR's 100.
std::optional<Gbps> speedOfLanes(int lanes, const std::string& rate)
{
    constexpr std::array rates{2.5, 5.0, 10.0, 14.0, 25.0, 50.0, 100.0, 200.0};
    const double written = rate == "FDR10" ? 10 : QString::fromStdString(rate).toDouble();
    const auto* const usual =
        std::ranges::find_if(rates, [&](double one) { return written >= one && written < 1.1 * one; });
    return usual == rates.end() || lanes < 1 || lanes > 12 ? std::nullopt : std::optional(Gbps(lanes * *usual));
}

/// Reads each line with `read`, which gives the fault that ends the reading.
std::optional<Error> readListing(std::string_view text, const std::function<LineFault(const std::string&, int)>& read)
{
    std::optional<Error> error;
    forEachLine(text, [&](const std::string& line, int number) {
        if (const LineFault fault = read(line, number))
            error = Error{*fault, tr("line {}", number)};
        return !error;
    });
    return error;
}

std::string cutShort()
{
    return tr("this line is cut short or garbled; it should name both ends of a link");
}

class LinkInfoReader {
public:
    Result<IbDump> run(std::string_view text)
    {
        if (const std::optional<Error> error = readListing(text, std::bind_front(&LinkInfoReader::read, this)))
            return *error;
        m_dump.listedFromOneEnd = m_hasAdapters ? m_links.listedOnce() : 0;
        return std::move(m_dump);
    }

private:
    /// The far end is known by its LID alone. Before a subnet manager has given it one, its name has to do.
    std::string nodeWith(int lid, const std::string& description)
    {
        constexpr int firstMulticast = 0xC000;
        std::string id = lid > 0 && lid < firstMulticast ? fmt::format("L-{}", lid) : "N-" + description;
        m_dump.nodes.try_emplace(id, IbDump::Node{description.starts_with("MF0;"), description});
        return id;
    }

    LineFault read(const std::string& line, int number)
    {
        static const QRegularExpression heading(R"(^(?:(Switch:? +0x[0-9a-f]+)|CA:|Router:) +(.*):\s*$)");
        static const QRegularExpression link(
            R"re(^\s*(?:0x[0-9a-f]+\s+)?(?:"(.*)"\s+)?(\d+)\s+(?:\S*/)?(\d+)\[[^\]]*\]\s*==\(\s*(\d+)X\s+(\S+)[^=]*\)==>\s*)re"
            R"re((?:0x[0-9a-f]+\s+)?(\d+)\s+(?:\S*/)?(\d+)\[[^\]]*\]\s*"(.*)")re");
        if (const LineMatch match(heading, line); match) {
            m_current = {!match[1].empty(), match[2]};
            m_hasAdapters = m_hasAdapters || !m_current.isSwitch;
            m_heading = match[1];
            return std::nullopt;
        }
        if (line.find("==(") == std::string::npos || line.find("Down/") != std::string::npos)
            return std::nullopt;
        if (line.find("\"Port not available\"") != std::string::npos) {
            ++m_dump.withoutPeer;
            return std::nullopt;
        }
        const LineMatch match(link, line);
        if (!match)
            return cutShort();
        const bool standsAlone = !match[1].empty();
        const std::string own = nodeWith(match.number(2), standsAlone ? match[1] : m_current.description);
        const std::string far = nodeWith(match.number(6), match[8]);
        if (own.starts_with("N-") && !m_heading.empty() &&
            m_headings.try_emplace(own, m_heading).first->second != m_heading)
            return tr("two switches are named “{}” and have no LIDs to tell them apart; start a subnet manager, or use "
                      "ibnetdiscover",
                      m_current.description);
        // An adapter's port has a LID of its own, and a switch has one for all its ports.
        const bool hasOtherPorts = m_firstPorts.try_emplace(own, match.number(3)).first->second != match.number(3);
        m_dump.nodes[own].isSwitch |= standsAlone ? hasOtherPorts : m_current.isSwitch;
        return m_links.add(
            {{own, match.number(3)}, {far, match.number(7)}, speedOfLanes(match.number(4), match[5]), number});
    }

    IbDump m_dump;
    DumpLinks m_links{m_dump};
    IbDump::Node m_current;
    std::map<std::string, int> m_firstPorts;
    std::string m_heading;                         ///< With the present switch's GUID.
    std::map<std::string, std::string> m_headings; ///< Of the switches that are known by name alone.
    bool m_hasAdapters = false;
};

/// An adapter's label ends with its port. A switch's "1/5/2" is the second port of its fifth twin-port cage.
int portOfLabel(const std::string& label, bool isOfSwitch)
{
    const QStringList parts = QString::fromStdString(label).split('/');
    return isOfSwitch && parts.size() == 3 ? (2 * (parts[1].toShort() - 1)) + parts[2].toShort() : parts.back().toInt();
}

class NetDumpReader {
public:
    Result<IbDump> run(std::string_view text)
    {
        if (const std::optional<Error> error = readListing(text, std::bind_front(&NetDumpReader::read, this)))
            return *error;
        // A far port is given by the label on its cage, which the far switch's own table turns into a number.
        DumpLinks links(m_dump);
        for (auto& [link, label] : m_listed) {
            const auto known = m_numbers.find({link.b.node, label});
            link.b.port =
                known == m_numbers.end() ? portOfLabel(label, m_dump.nodes[link.b.node].isSwitch) : known->second;
            if (link.b.port == 0)
                return Error{tr("{} has no port {} in this file", m_dump.nodes[link.b.node].description, label),
                             tr("line {}", link.line)};
            if (const LineFault fault = links.add(link))
                return Error{*fault, tr("line {}", link.line)};
        }
        return std::move(m_dump);
    }

private:
    LineFault read(const std::string& line, int number)
    {
        static const QRegularExpression heading(R"re(^"(.*)",[^,]*, *0x([0-9a-fA-F]+), *LID)re");
        if (const LineMatch match(heading, line); match) {
            m_current = "G-" + lowerCased(match[2]);
            m_dump.nodes[m_current] = {true, match[1]};
            return std::nullopt;
        }
        // The description comes last, in quotation marks, and may hold colons.
        const std::size_t quote = std::min(line.find('"'), line.size());
        QStringList fields = QString::fromStdString(line.substr(0, quote)).split(':');
        for (QString& field : fields)
            field = field.trimmed();
        if (fields.contains("IB#")) {
            m_headings = fields;
            return std::nullopt;
        }
        const auto field = [&](const char* name) { return fields.value(m_headings.indexOf(name)); };
        if (m_current.empty() || field("IB#").toInt() == 0)
            return std::nullopt;
        m_numbers[{m_current, fields.front().toStdString()}] = field("IB#").toInt();
        if (field("Sta") == "DOWN")
            return std::nullopt;
        if (fields.size() == m_headings.size() && field("Neighbor Guid").isEmpty()) {
            ++m_dump.withoutPeer;
            return std::nullopt;
        }
        if (!field("Neighbor Guid").startsWith("0x") || line.rfind('"') == quote || quote == line.size())
            return cutShort();
        const std::string far = "G-" + field("Neighbor Guid").mid(2).toLower().toStdString();
        const std::string description = line.substr(quote + 1, line.rfind('"') - quote - 1);
        m_dump.nodes.try_emplace(far, IbDump::Node{description.starts_with("MF0;"), description});
        const std::optional<Gbps> speed =
            speedOfLanes(field("LWA").section('x', 0, 0).toInt(), field("LSA").toStdString());
        m_listed.emplace_back(IbDump::Link{{m_current, field("IB#").toInt()}, {far, 0}, speed, number},
                              field("N#").toStdString());
        return std::nullopt;
    }

    IbDump m_dump;
    std::string m_current;
    QStringList m_headings;
    std::map<std::pair<std::string, std::string>, int> m_numbers;
    std::vector<std::pair<IbDump::Link, std::string>> m_listed;
};

} // namespace

bool looksLikeLinkInfo(std::string_view text)
{
    static const QRegularExpression form(R"(\d\[[^\]]*\]\s*==\(.*\)==>)");
    return hasLineLike(text, form);
}

Result<IbDump> parseLinkInfo(std::string_view text)
{
    return LinkInfoReader().run(text);
}

bool looksLikeLinkList(std::string_view text)
{
    static const QRegularExpression form(R"(^\s*\{ (SW|CA|R[Tt])\S* Ports:)");
    return hasLineLike(text, form);
}

Result<IbDump> parseLinkList(std::string_view text)
{
    static const QString end(
        R"(\{ (SW|CA|R[Tt])\S* Ports:[^{]*NodeGUID:(\w+)[^{]*\{(.*?)\} LID:\w+ PN:([0-9a-fA-F]+) \}\s*)");
    static const QRegularExpression form("^\\s*" + end + end + R"(PHY=(\d*)[x?]+\s+LOG=(\w+)(?:\s+SPD=(\S+))?)");
    constexpr int hexadecimal = 16;
    IbDump dump;
    DumpLinks links(dump);
    const std::optional<Error> error = readListing(text, [&](const std::string& line, int number) -> LineFault {
        const LineMatch match(form, line);
        if (!match)
            return line.starts_with('{') ? std::optional(cutShort()) : std::nullopt;
        const auto endAt = [&](int group) {
            const std::string id = "G-" + lowerCased(match[group + 1]);
            dump.nodes[id] = {match[group] == "SW", match[group + 2]};
            return IbDump::End{id, match.number(group + 3, hexadecimal)};
        };
        if (match[10] == "DWN" || match[10] == "DOWN")
            return std::nullopt;
        return links.add({endAt(1), endAt(5), speedOfLanes(match.number(9), match[11]), number});
    });
    if (error)
        return *error;
    return dump;
}

bool looksLikeNetDump(std::string_view text)
{
    static const QRegularExpression form(R"(: IB# *:.*Neighbor Guid)");
    return hasLineLike(text, form);
}

Result<IbDump> parseNetDump(std::string_view text)
{
    return NetDumpReader().run(text);
}

} // namespace spinewright
