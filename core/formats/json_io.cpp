#include "core/formats/json_io.h"

#include "core/base/tr_format.h"

#include <fmt/core.h>

#include <cmath>

namespace spinewright {
namespace {

constexpr int maxNesting = 32;
constexpr std::size_t lineWidth = 120;

std::string lineAndColumn(std::string_view text, std::size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const std::size_t lineStart = before.rfind('\n') + 1;
    return tr("line {}, column {}", std::ranges::count(before, '\n') + 1, before.size() - lineStart + 1);
}

/// Finds what a parse into a tree would miss or could not place: deep nesting, repeated keys, huge numbers.
class SyntaxCheck : public nlohmann::json_sax<Json> {
public:
    explicit SyntaxCheck(std::string_view text) : m_text(text) {}

    bool null() override { return element(); }
    bool boolean(bool) override { return element(); }
    bool number_integer(number_integer_t) override { return element(); }
    bool number_unsigned(number_unsigned_t) override { return element(); }
    bool number_float(number_float_t, const string_t&) override { return element(); }
    bool string(string_t&) override { return element(); }
    bool binary(binary_t&) override { return element(); }
    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override
    {
        m_open.back().key = name;
        if (!m_open.back().keys.insert(name).second)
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
        std::set<std::string> keys;
        std::string key;
        int elements = 0;
    };

    bool element()
    {
        if (!m_open.empty())
            ++m_open.back().elements;
        return true;
    }
    bool open()
    {
        element();
        if (m_open.size() >= maxNesting)
            throw InputError(tr("the JSON is nested more than {} deep, which is the limit", maxNesting), pointer());
        m_open.emplace_back();
        return true;
    }
    bool close()
    {
        m_open.pop_back();
        return true;
    }
    std::string pointer() const
    {
        std::string path;
        for (const Level& level : m_open)
            path += '/' + (level.keys.empty() ? std::to_string(level.elements - 1) : level.key);
        return path;
    }

    std::string_view m_text;
    std::vector<Level> m_open;
};

std::string scalarText(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Appends the value on one line, and gives up with false once `out` has grown past `end`.
bool appendInline(std::string& out, const Json& json, std::size_t end)
{
    if (!json.is_structured()) {
        out += scalarText(json);
        return out.size() <= end;
    }
    out += json.is_object() ? '{' : '[';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        if (entry != json.begin())
            out += ", ";
        if (json.is_object())
            out += scalarText(entry.key()) + ": ";
        if (!appendInline(out, entry.value(), end))
            return false;
    }
    out += json.is_object() ? '}' : ']';
    return out.size() <= end;
}

void appendIndented(std::string& out, const Json& json, std::size_t indent, bool inList)
{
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
            out += scalarText(entry.key()) + ": ";
        appendIndented(out, entry.value(), indent + 2, json.is_array());
    }
    out += '\n';
    out.append(indent, ' ');
    out += json.is_object() ? '}' : ']';
}

} // namespace

Json parseJson(std::string_view text)
{
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
        throw InputError(tr("the file is empty"), "");
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
        throw InputError(tr("this is not JSON text: it holds a zero byte"), lineAndColumn(text, zero));
    SyntaxCheck check(text);
    Json::sax_parse(text, &check);
    return Json::parse(text);
}

std::string printJson(const Json& json)
{
    std::string text;
    appendIndented(text, json, 0, false);
    return text + '\n';
}

Json jsonNumber(double value)
{
    if (value == std::floor(value) && std::abs(value) < 1e15)
        return static_cast<long long>(value);
    return value;
}

void throwWrongType(const Json& json, std::string_view expected, const std::string& place)
{
    std::string found = json.is_array() ? tr("a list") : tr("an object");
    if (!json.is_structured())
        found = scalarText(json);
    if (found.size() > 60)
        found = tr("a long text");
    throw InputError(tr("expected {}, found {}", expected, found), place);
}

void readValue(const Json& json, bool& value, const std::string& place)
{
    if (!json.is_boolean())
        throwWrongType(json, tr("true or false"), place);
    value = json.get<bool>();
}

void readValue(const Json& json, int& value, const std::string& place)
{
    if (!json.is_number() || json.get<double>() != std::floor(json.get<double>()))
        throwWrongType(json, tr("a whole number"), place);
    if (std::abs(json.get<double>()) > 2e9)
        throwWrongType(json, tr("a whole number up to 2,000,000,000"), place);
    value = static_cast<int>(json.get<double>());
}

void readValue(const Json& json, double& value, const std::string& place)
{
    if (!json.is_number())
        throwWrongType(json, tr("a number"), place);
    value = json.get<double>();
}

void readValue(const Json& json, std::string& value, const std::string& place)
{
    if (!json.is_string())
        throwWrongType(json, "text", place);
    value = json.get<std::string>();
}

void readValue(const Json& json, Money& value, const std::string& place)
{
    if (!json.is_string() && !json.is_number())
        throwWrongType(json, tr("an amount such as \"1250.50\""), place);
    TRY_OR(const Money amount, parseDecimal(json.is_string() ? json.get<std::string>() : json.dump()),
           throw InputError(error.message, place));
    value = amount;
}

std::size_t readChoice(const Json& json, const std::string_view* names, std::size_t count, const std::string& place)
{
    std::string choices;
    for (std::size_t i = 0; i < count; ++i) {
        if (json.is_string() && json.get_ref<const std::string&>() == names[i])
            return i;
        choices += fmt::format("{}\"{}\"", i == 0 ? tr("one of ") : ", ", names[i]);
    }
    throwWrongType(json, choices, place);
}

ObjectReader::ObjectReader(const Json& object, std::string place) : m_object(object), m_place(std::move(place))
{
    if (!object.is_object())
        throwWrongType(object, tr("an object"), m_place);
}

const Json* ObjectReader::take(const char* key)
{
    m_taken.insert(key);
    const auto found = m_object.find(key);
    return found == m_object.end() || found->is_null() ? nullptr : &*found;
}

void ObjectReader::throwMissing(const char* key) const
{
    throw InputError(tr("\"{}\" is missing", key), m_place.empty() ? tr("top level") : m_place);
}

UnknownKeys ObjectReader::untaken() const
{
    Json rest = Json::object();
    for (const auto& entry : m_object.items())
        if (!m_taken.contains(entry.key()))
            rest[entry.key()] = entry.value();
    return rest.empty() ? UnknownKeys() : Shared(rest.dump());
}

void ObjectWriter::restore(const UnknownKeys& unknown)
{
    if (unknown)
        object.update(Json::parse(**unknown));
}

} // namespace spinewright
