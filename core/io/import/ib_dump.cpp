#include "core/io/import/ib_dump.h"

#include "core/base/indexing.h"
#include "core/io/common/infiniband_rates.h"
#include "core/io/import/text_lines.h"
#include "core/language/tr_format.h"

#include <charconv>

namespace spinewright {
namespace {

/// Takes things off the front of a line. Each step skips space first, and takes nothing if it fails.
class Scanner {
public:
    explicit Scanner(std::string_view text) : m_text(text) {}

    std::string_view rest()
    {
        m_text.remove_prefix(std::min(m_text.find_first_not_of(" \t"), m_text.size()));
        return m_text;
    }
    bool take(std::string_view literal)
    {
        const bool isThere = rest().starts_with(literal);
        m_text.remove_prefix(isThere ? literal.size() : 0);
        return isThere;
    }
    std::string_view word()
    {
        const std::string_view found = rest().substr(0, m_text.find_first_of(" \t"));
        m_text.remove_prefix(found.size());
        return found;
    }
    std::optional<int> number()
    {
        int value = 0;
        const std::string_view text = rest();
        const auto [end, fault] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value);
        if (fault != std::errc() || value < 0)
            return std::nullopt;
        m_text.remove_prefix(end - std::to_address(text.begin()));
        return value;
    }
    std::optional<std::string_view> between(char open, char close)
    {
        const std::size_t end = rest().starts_with(open) ? m_text.find(close, 1) : std::string_view::npos;
        if (end == std::string_view::npos)
            return std::nullopt;
        return std::exchange(m_text, m_text.substr(end + 1)).substr(1, end - 1);
    }
    /// "[17]", with the "[ext 3]" of a chassis and the GUID that may follow it.
    std::optional<int> port()
    {
        Scanner inside(between('[', ']').value_or(""));
        const std::optional<int> value = inside.number();
        between('[', ']');
        between('(', ')');
        return inside.rest().empty() ? value : std::nullopt;
    }

private:
    std::string_view m_text;
};

/// Lanes × the rate of one: "4x" and "HDR" make 200.
std::optional<Gbps> speedOf(std::string_view text)
{
    const auto& rates = infiniBandLaneRates();
    Scanner scanner(text);
    const int lanes = scanner.number().value_or(0);
    const auto rate = lanes >= 1 && lanes <= 12 && (scanner.take("x") || scanner.take("X")) ? rates.find(scanner.word())
                                                                                            : rates.end();
    return rate == rates.end() ? std::nullopt : std::optional(Gbps(lanes * rate->second));
}

std::string quotedIn(std::string_view comment)
{
    const std::size_t open = comment.find('"');
    const std::size_t close = comment.rfind('"');
    return open < close ? std::string(comment.substr(open + 1, close - open - 1)) : "";
}

struct Header {
    bool isSwitch = false;
    std::string id;
    std::string description;
};

/// `Switch 41 "S-…" # "name"`.
std::optional<Header> headerIn(std::string_view line)
{
    Scanner scanner(line);
    const bool isSwitch = scanner.take("Switch");
    if (!isSwitch && !scanner.take("Ca") && !scanner.take("Hca") && !scanner.take("Rt"))
        return std::nullopt;
    const std::optional<std::string_view> id = scanner.number() ? scanner.between('"', '"') : std::nullopt;
    if (!id)
        return std::nullopt;
    return Header{isSwitch, std::string(*id), scanner.take("#") ? quotedIn(scanner.rest()) : std::string(*id)};
}

/// `SW 12 3 0x…`, as the `-p` layout has for each end.
std::optional<std::pair<Header, int>> portEndIn(Scanner& scanner)
{
    const std::string_view kind = scanner.word();
    const std::optional<int> port =
        (kind == "SW" || kind == "CA" || kind == "RT") && scanner.number() ? scanner.number() : std::nullopt;
    if (!port || !scanner.take("0x"))
        return std::nullopt;
    return std::pair(Header{kind == "SW", (kind == "SW" ? "S-" : "H-") + std::string(scanner.word())}, *port);
}

class DumpReader {
public:
    Result<IbDump> run(std::string_view text)
    {
        std::optional<std::string> fault;
        forEachLine(text, [&](const std::string& line, int number) {
            m_line = number;
            fault = read(line);
            return !fault;
        });
        if (fault)
            return Error{*fault, tr("line {}", m_line)};
        if (m_dump.links.empty())
            return Error{tr("the dump has no links")};
        m_dump.listedFromOneEnd = m_links.listedOnce();
        return std::move(m_dump);
    }

private:
    std::optional<std::string> read(std::string_view line)
    {
        if (const std::optional<Header> header = headerIn(line)) {
            m_dump.nodes[header->id] = {header->isSwitch, header->description};
            m_current = header->id;
            return std::nullopt;
        }
        Scanner scanner(line);
        if (scanner.take("vendid="))
            m_current.clear();
        if (const std::optional<int> port = scanner.port())
            return readPort(*port, scanner);
        scanner = Scanner(line);
        const auto own = portEndIn(scanner);
        return own ? readPortsLayout(own->first, own->second, scanner) : std::nullopt;
    }

    std::optional<std::string> readPort(int port, Scanner& scanner)
    {
        // A shell's job numbers look the same, up to here.
        if (!scanner.rest().starts_with('"') && m_current.empty())
            return std::nullopt;
        const std::optional<std::string_view> peer = scanner.between('"', '"');
        const std::optional<int> peerPort = peer ? scanner.port() : std::nullopt;
        if (!peerPort)
            return tr("this port's line is cut short or garbled; it should name the far end, as in [1] \"S-…\"[7]");
        if (m_current.empty())
            return tr("this port belongs to no Switch or Ca line");
        const std::string_view comment = scanner.rest();
        m_dump.nodes.try_emplace(std::string(*peer), IbDump::Node{peer->starts_with("S-"), quotedIn(comment)});
        std::optional<Gbps> speed;
        for (Scanner words(comment.substr(comment.rfind('"') + 1)); !words.rest().empty() && !speed;)
            speed = speedOf(words.word());
        return m_links.add({{m_current, port}, {std::string(*peer), *peerPort}, speed, m_line});
    }

    std::optional<std::string> readPortsLayout(const Header& own, int port, Scanner& scanner)
    {
        const std::optional<Gbps> speed = speedOf(scanner.rest());
        scanner.word();
        scanner.word();
        if (!scanner.take("-"))
            return std::nullopt;
        const auto peer = portEndIn(scanner);
        const std::string_view names = scanner.take("(") && scanner.take("'") ? scanner.rest() : "";
        const std::size_t middle = names.find("' - '");
        if (!peer || middle == std::string_view::npos || names.rfind('\'') < middle + 5)
            return tr("this line is cut short or garbled; it should end with both names, as in ( 'a' - 'b' )");
        m_dump.nodes[own.id] = {own.isSwitch, std::string(names.substr(0, middle))};
        m_dump.nodes[peer->first.id] = {peer->first.isSwitch,
                                        std::string(names.substr(middle + 5, names.rfind('\'') - middle - 5))};
        return m_links.add({{own.id, port}, {peer->first.id, peer->second}, speed, m_line});
    }

    IbDump m_dump;
    DumpLinks m_links{m_dump};
    std::string m_current;
    int m_line = 0;
};

} // namespace

std::optional<std::string> DumpLinks::add(const IbDump::Link& link)
{
    for (const IbDump::End& end : {link.a, link.b}) {
        const auto known = m_linkAt.find(end);
        if (known == m_linkAt.end())
            continue;
        IbDump::Link& first = m_dump.links[known->second];
        if (std::minmax(first.a, first.b) != std::minmax(link.a, link.b))
            return tr("port {} of {} has another link on line {}", end.port, m_dump.nodes[end.node].description,
                      first.line);
        first.gbps = first.gbps && link.gbps ? std::min(first.gbps, link.gbps) : std::max(first.gbps, link.gbps);
        ++m_listings[known->second];
        return std::nullopt;
    }
    m_linkAt[link.a] = m_linkAt[link.b] = countOf(m_dump.links);
    m_dump.links.push_back(link);
    m_listings.push_back(1);
    return std::nullopt;
}

int DumpLinks::listedOnce() const
{
    return static_cast<int>(std::ranges::count(m_listings, 1));
}

bool looksLikeIbDump(std::string_view text)
{
    // A sick fabric's warnings come first, and can be many.
    constexpr int lastLine = 20'000;
    bool found = false;
    forEachLine(text, [&](const std::string& line, int number) {
        Scanner scanner(line);
        found = headerIn(line) || portEndIn(scanner);
        return !found && number < lastLine;
    });
    return found;
}

Result<IbDump> parseIbDump(std::string_view text)
{
    return DumpReader().run(text);
}

} // namespace spinewright
