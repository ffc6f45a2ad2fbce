#include "core/base/strings.h"
#include "core/io/import/lldp_neighbours.h"
#include "core/io/import/text_lines.h"

#include <QStringList>

namespace spinewright {
namespace {

/// Reads the layouts that give each neighbour a block of lines.
class LldpBlocks {
public:
    /// Whether the line was one of theirs.
    bool read(const std::string& line, LldpNeighbour blank, std::vector<LldpNeighbour>& found)
    {
        static const QRegularExpression keyValue(
            R"(^lldp\.(.+?)\.(via|chassis\.name|port\.(?:ifname|mac|local|descr))=(.*)$)");
        static const QRegularExpression opening(
            R"(^Interface:\s+([^,\s]+)(?:,(?: alias: .*,)? via:|\s*$)|^Interface (\S+) detected \d+ LLDP)");
        static const QRegularExpression eosNeighbour(R"(^\s+Neighbor \S.*, age )");
        static const QRegularExpression fact(
            R"re(^\s+(?:- )?(SysName|System Name|PortID|Port ID|PortDescr|Port Description)\s*:\s*(?:(?:ifname|mac|local|ifalias) )?"?(.*?)"?\s*$)re");
        if (const LineMatch match(keyValue, line); match) {
            blank.localPort = match[1];
            if (match[2] == "via" || found.empty() || found.back().localPort != match[1])
                found.push_back(blank);
            set(found.back(), match[2], match[3]);
        } else if (const LineMatch start(opening, line); start) {
            m_port = blank.localPort = start[1] + start[2];
            m_isOpen = !start[1].empty();
            if (m_isOpen)
                found.push_back(blank);
        } else if (!m_port.empty() && LineMatch(eosNeighbour, line)) {
            blank.localPort = m_port;
            found.push_back(blank);
            m_isOpen = true;
        } else if (const LineMatch known(fact, line); known && m_isOpen) {
            set(found.back(), known[1], known[2]);
        } else {
            return false;
        }
        return true;
    }

private:
    /// The first holds: EOS gives another Port ID further down, for link aggregation.
    static void set(LldpNeighbour& neighbour, const std::string& key, const std::string& value)
    {
        const std::string lower = lowerCased(key);
        std::string* field = &neighbour.portId;
        if (lower.find("descr") != std::string::npos)
            field = &neighbour.portDescription;
        else if (lower.starts_with("sys") || lower.starts_with("chassis"))
            field = &neighbour.name;
        if (field->empty() && key != "via")
            *field = value;
    }

    std::string m_port;
    bool m_isOpen = false;
};

enum class LldpLayout { None, Eos, NxOs, Sonic, Nvue };

LldpLayout layoutHeadedBy(const std::string& line)
{
    static const QRegularExpression form(
        R"(^\s*(?:(Port\s+Neighbor Device ID)|(Device ID\s+Local Intf)|(LocalPort\s+RemoteDevice)|(Interface\s.*\sRemote Host\s+Remote Port)))");
    const LineMatch match(form, line);
    for (int group = 1; match && group <= 4; ++group)
        if (!match[group].empty())
            return static_cast<LldpLayout>(group);
    return LldpLayout::None;
}

/// Reads the layouts that give each neighbour a row.
class LldpRows {
public:
    void read(const std::string& line, LldpNeighbour blank, std::vector<LldpNeighbour>& found)
    {
        const QString text = QString::fromStdString(line);
        if (const LldpLayout layout = layoutHeadedBy(line); layout != LldpLayout::None) {
            std::tie(m_layout, m_heading, m_wrapped) = std::tuple(layout, text, QString());
            return;
        }
        if (text.trimmed().startsWith("Total entries"))
            close();
        if (m_layout == LldpLayout::None || text.trimmed().isEmpty() || text.trimmed().startsWith("--"))
            return;
        if (m_layout == LldpLayout::NxOs ? readNxOs(text, blank) : readColumns(text, blank))
            found.push_back(std::move(blank));
    }

    void close() { m_layout = LldpLayout::None; }

private:
    /// A long name has a line to itself, or runs into the port.
    bool readNxOs(const QString& text, LldpNeighbour& neighbour)
    {
        static const QRegularExpression row(
            R"(^(\S*?)\s*((?:Eth|mgmt|Gi|Te|Fo|Hu|Twe|Po)[\d/.]+)\s+\d+\s+(?:[A-Z,]+\s+)?(\S.*)$)");
        const LineMatch match(row, text.toStdString());
        if (!match) {
            m_wrapped = text.trimmed();
            return false;
        }
        neighbour.name = match[1].empty() ? m_wrapped.toStdString() : match[1];
        neighbour.localPort = match[2];
        neighbour.portId = match[3];
        return true;
    }

    /// The words of a row that begin under this heading, which runs to the next.
    std::string under(const QString& text, const char* heading) const
    {
        static const QRegularExpression gap(R"(\s{2,}\S)");
        const qsizetype start = m_heading.indexOf(heading);
        if (start < 0)
            return {};
        const qsizetype next = gap.match(m_heading, start).capturedEnd();
        return text.mid(start, next < 0 ? -1 : next - 1 - start).trimmed().toStdString();
    }

    bool readColumns(const QString& text, LldpNeighbour& neighbour)
    {
        const QStringList words = text.simplified().split(' ');
        if (m_layout == LldpLayout::Nvue) {
            // A port's second neighbour has a row without the port.
            m_wrapped = text.startsWith(' ') ? m_wrapped : words.front();
            neighbour.localPort = m_wrapped.toStdString();
            neighbour.speed = under(text, "Speed");
            neighbour.name = under(text, "Remote Host");
            neighbour.portId = under(text, "Remote Port");
            return !neighbour.name.empty();
        }
        if (words.size() < 3 || (m_layout == LldpLayout::Eos && words.back().toInt() == 0))
            return false;
        neighbour.localPort = words[0].toStdString();
        neighbour.name = words[1].toStdString();
        neighbour.portId =
            (m_layout == LldpLayout::Eos ? words.mid(2, words.size() - 3).join(' ') : words[2]).toStdString();
        if (m_layout != LldpLayout::Sonic)
            return true;
        neighbour.portDescription = under(text, "RemotePortDescr");
        // Its columns may be empty, or hold spaces, unless the table has lost its alignment.
        if (const qsizetype column = m_heading.indexOf("RemotePortID");
            column < text.size() && text[column - 1] == ' ' && text[column] != ' ')
            std::tie(neighbour.name, neighbour.portId) =
                std::pair(under(text, "RemoteDevice"), under(text, "RemotePortID"));
        return true;
    }

    LldpLayout m_layout = LldpLayout::None;
    QString m_heading;
    QString m_wrapped;
};

} // namespace

bool looksLikeLldpText(std::string_view text)
{
    static const QRegularExpression form(
        R"(^(lldp\..+\.via=|Interface:\s+[^,\s]+(,( alias: .*,)? via:|\s*$)|Interface \S+ detected \d+ LLDP)|^\s*(Port\s+Neighbor Device ID\s|)"
        R"(Device ID\s+Local Intf\s|LocalPort\s+RemoteDevice\s|Interface\s.*\s\sRemote Host\s+Remote Port))");
    return hasLineLike(text, form);
}

std::vector<LldpNeighbour> neighboursInText(std::string_view text)
{
    // leaf1#, leaf1(config)#, admin@leaf1:~$, cumulus@leaf1:mgmt:~$ and [root@gpu1 ~]#.
    static const QRegularExpression prompt(
        R"(^\[?(?:[\w.-]+@)?([A-Za-z0-9][\w.-]*)(?:\([^)]*\)|:\S*| [^\]]*\])?[#>$](?:\s*[\w/.~].*)?\s*$)");
    std::vector<LldpNeighbour> found;
    std::string local;
    LldpBlocks blocks;
    LldpRows rows;
    forEachLine(text, [&](const std::string& line, int number) {
        const LldpNeighbour blank{.local = local, .line = number};
        if (const LineMatch match(prompt, line); match) {
            local = match[1];
            rows.close();
        } else if (!blocks.read(line, blank, found)) {
            rows.read(line, blank, found);
        }
        return true;
    });
    return found;
}

} // namespace spinewright
