#include "core/io/common/json_text.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/language/tr_format.h"

#include <cmath>
#include <unordered_set>

namespace spinewright {
namespace {

constexpr std::size_t lineWidth = 120;

std::string lineAndColumn(std::string_view text, std::size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1;
    return tr("line {}, column {}", std::ranges::count(before, '\n') + 1, before.size() - lineStart + 1);
}

/// The library's own builder takes quadratic time over an object's keys, and lets deep nesting and repeated keys pass.
class JsonBuilder : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, NestingLimit limit, Json& root) : m_text(text), m_limit(limit), m_root(root) {}

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t&) override { return add(value); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(true); }
    bool start_array(std::size_t) override { return open(false); }
    bool end_object() override { return close(objectOf(std::move(m_open.back().members))); }
    bool end_array() override { return close(std::move(m_open.back().elements)); }

    bool key(string_t& name) override
    {
        const bool isRepeated = m_open.back().has(name);
        m_open.back().members.emplace_back(name, Json());
        if (isRepeated)
            throw InputError(tr("this key appears twice in one object"), pointer());
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& cause) override
    {
        if (position > m_text.size())
            throw InputError(tr("the file ends in the middle of its JSON, so it was probably cut short"),
                             lineAndColumn(m_text, m_text.size()));
        std::string reason = cause.what();
        const std::size_t dash = reason.find(" - ");
        reason.erase(0, dash == std::string::npos ? reason.find("] ") + 2 : dash + 3);
        // The quoted input that follows may be binary.
        reason.erase(std::min({reason.find("; last read"), reason.find(" parsing '"), reason.size()}));
        throw InputError(tr("this is not valid JSON: ") + reason, lineAndColumn(m_text, position - 1));
    }

private:
    struct Level {
        bool isObject = false;
        JsonMembers members;
        Json::array_t elements;
        std::unordered_set<std::string> keys; ///< Filled only once a search through the members would be slow.

        bool has(const std::string& name)
        {
            constexpr std::size_t fewMembers = 24;
            if (members.size() <= fewMembers)
                return std::ranges::count(members, name, &JsonMembers::value_type::first) > 0;
            while (keys.size() < members.size())
                keys.insert(members[keys.size()].first);
            return keys.contains(name);
        }
    };

    bool add(Json value)
    {
        stopIfCancelled();
        if (m_open.empty())
            m_root = std::move(value);
        else if (m_open.back().isObject)
            m_open.back().members.back().second = std::move(value);
        else
            m_open.back().elements.push_back(std::move(value));
        return true;
    }
    bool open(bool isObject)
    {
        const int excess = countOf(m_open) - m_limit.levels;
        if (excess >= 0 && (excess >= m_limit.documentsDepth || !pointer().starts_with(m_limit.documentsAt)))
            throw InputError(tr("the JSON is nested more than {} deep, which is the limit", m_limit.levels), pointer());
        m_open.push_back({isObject});
        return true;
    }
    bool close(Json value)
    {
        m_open.pop_back();
        return add(std::move(value));
    }
    std::string pointer() const
    {
        std::string path;
        for (const Level& level : m_open)
            path += '/' + (level.isObject ? level.members.back().first : std::to_string(level.elements.size()));
        return path;
    }

    std::string_view m_text;
    NestingLimit m_limit;
    Json& m_root;
    std::vector<Level> m_open;
};

/// Appends the value on one line, and gives up with false once `out` has grown past `end`.
bool appendInline(std::string& out, const Json& json, std::size_t end)
{
    if (!json.is_structured()) {
        out += compactJson(json);
        return out.size() <= end;
    }
    out += json.is_object() ? '{' : '[';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        if (entry != json.begin())
            out += ", ";
        if (json.is_object())
            out += compactJson(entry.key()) + ": ";
        if (!appendInline(out, entry.value(), end))
            return false;
    }
    out += json.is_object() ? '}' : ']';
    return out.size() <= end;
}

void appendIndented(std::string& out, const Json& json, std::size_t indent, bool inList)
{
    stopIfCancelled();
    // A flat record in a list stays on one line however long, so that a table reads and diffs as a table.
    const bool isRow = inList && json.is_object() && std::ranges::none_of(json, &Json::is_structured);
    const std::size_t start = out.size();
    const std::size_t end =
        isRow || !json.is_structured() || json.empty() ? std::string::npos : out.rfind('\n') + lineWidth;
    if (appendInline(out, json, end))
        return;
    out.resize(start);
    out += json.is_object() ? '{' : '[';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        out += entry == json.begin() ? "\n" : ",\n";
        out.append(indent + 2, ' ');
        if (json.is_object())
            out += compactJson(entry.key()) + ": ";
        appendIndented(out, entry.value(), indent + 2, json.is_array());
    }
    out += '\n';
    out.append(indent, ' ');
    out += json.is_object() ? '}' : ']';
}

} // namespace

Json objectOf(JsonMembers members)
{
    Json::object_t object;
    object.reserve(members.size());
    for (auto& member : members)
        object.emplace_back(std::move(member.first), std::move(member.second));
    return object;
}

Json parseJson(std::string_view text, NestingLimit limit)
{
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw InputError(tr("the file is empty"), "");
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
        throw InputError(tr("this is not JSON text: it holds a zero byte"), lineAndColumn(text, zero));
    Json root;
    JsonBuilder builder(text, limit, root);
    Json::sax_parse(text, &builder);
    return root;
}

Json parseKeptJson(std::string_view text)
{
    return parseJson(text, {.levels = 2 * NestingLimit().levels});
}

std::string printJson(const Json& json)
{
    std::string text;
    appendIndented(text, json, 0, false);
    text += '\n';
    return text;
}

std::string compactJson(const Json& json)
{
    stopIfCancelled();
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json jsonNumber(double value)
{
    if (value == std::floor(value) && std::abs(value) < 1e15)
        return static_cast<long long>(value);
    return value;
}

} // namespace spinewright
