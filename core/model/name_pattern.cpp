#include "core/model/name_pattern.h"

#include "core/base/indexing.h"
#include "core/base/strings.h"
#include "core/language/tr_format.h"

#include <fmt/ranges.h>

namespace spinewright {

namespace {

constexpr std::size_t maxPatternLength = 96;

/// What stands between braces.
struct PatternField {
    std::string name; ///< "n" for {nnn} too.
    std::size_t width = 0;

    explicit PatternField(std::string_view text) : name(lowerCased(text))
    {
        if (!name.empty() && name.find_first_not_of('n') == std::string::npos) {
            width = std::exchange(name, "n").size();
        } else if (name.size() > 2 && name[name.size() - 2] == ':' && name.back() >= '1' && name.back() <= '9') {
            width = name.back() - '0';
            name.resize(name.size() - 2);
        }
    }
};

/// Splits the pattern into literal text and {fields}. An unclosed brace is literal text.
template <class OnText, class OnField>
void scan(std::string_view pattern, OnText onText, OnField onField)
{
    while (!pattern.empty()) {
        const std::size_t open = pattern.find('{');
        const std::size_t close = pattern.find('}', open);
        if (close == std::string_view::npos) {
            onText(pattern);
            return;
        }
        onText(pattern.substr(0, open));
        onField(pattern.substr(open + 1, close - open - 1));
        pattern.remove_prefix(close + 1);
    }
}

template <class Test>
bool hasFieldThat(std::string_view pattern, Test test)
{
    bool isFound = false;
    scan(
        pattern, [](std::string_view) {},
        [&](std::string_view field) { isFound = isFound || test(PatternField(field).name); });
    return isFound;
}

std::vector<std::string_view> fieldsFor(Named named)
{
    std::vector<std::string_view> fields{"n", "site", "hall", "row", "pod", "unit"};
    if (named != Named::Rack)
        fields.insert(fields.end(), {"rack", "u", "slot"});
    if (named == Named::Leaf)
        fields.emplace_back("rail");
    if (named == Named::Leaf || named == Named::UpperSwitch)
        fields.emplace_back("plane");
    if (named == Named::AnyDevice)
        fields.emplace_back("name");
    return fields;
}

std::string valueOf(const PatternField& field, const NameFields& fields, int number)
{
    for (const auto& [name, value] : {std::pair(std::string_view("n"), number),
                                      {"unit", fields.unit},
                                      {"pod", fields.pod},
                                      {"row", fields.row},
                                      {"u", fields.u},
                                      {"slot", fields.slot},
                                      {"rail", fields.rail},
                                      {"plane", fields.plane}})
        if (field.name == name) {
            std::string digits = std::to_string(value);
            return digits.insert(0, field.width - std::min(field.width, digits.size()), '0');
        }
    if (field.name == "site")
        return std::string(fields.site);
    return std::string(field.name == "hall" ? fields.hall : fields.rack);
}

} // namespace

std::optional<std::string> namePatternFault(std::string_view pattern, Named named)
{
    if (pattern.size() > maxPatternLength)
        return tr("a name pattern has at most {} characters", maxPatternLength);
    const std::vector<std::string_view> allowed = fieldsFor(named);
    std::optional<std::string> fault;
    scan(
        pattern,
        [&](std::string_view text) {
            if (text.find_first_of("{}") != std::string_view::npos)
                fault = tr("the name pattern has an unmatched brace");
        },
        [&](std::string_view field) {
            if (!contains(allowed, PatternField(field).name))
                fault = tr("{{{}}} is not a field of this name pattern; use {}", field,
                           fmt::format("{{{}}}", fmt::join(allowed, "}, {")));
        });
    return fault;
}

std::string expandNamePattern(std::string_view pattern, const NameFields& fields)
{
    const int number = usesField(pattern, "unit") ? fields.inUnit : fields.overall;
    std::string name;
    scan(
        pattern, [&](std::string_view text) { name += text; },
        [&](std::string_view field) { name += valueOf(PatternField(field), fields, number); });
    return name;
}

bool usesField(std::string_view pattern, std::string_view field)
{
    return hasFieldThat(pattern, [&](const std::string& name) { return name == field; });
}

bool usesPlace(std::string_view pattern)
{
    return hasFieldThat(pattern, [](const std::string& name) { return name != "n" && name != "unit"; });
}

std::string withUsualName(std::string_view pattern, std::string_view usual)
{
    std::string whole;
    scan(
        pattern, [&](std::string_view text) { whole += text; },
        [&](std::string_view field) {
            whole += PatternField(field).name == "name" ? std::string(usual) : fmt::format("{{{}}}", field);
        });
    return pattern.empty() ? std::string(usual) : whole;
}

} // namespace spinewright
