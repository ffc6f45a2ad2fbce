#include "core/io/import/listed_places.h"

#include "core/base/strings.h"
#include "core/io/import/name_hints.h"
#include "core/io/import/text_lines.h"
#include "core/model/validate.h"
#include "core/plan/racks/rack_filler.h"

#include <QRegularExpression>

#include <map>
#include <unordered_map>

namespace spinewright {

namespace {

std::optional<double> metresIn(const std::string& word)
{
    static const std::map<std::string, double> units{
        {"m", 1},         {"meter", 1},         {"meters", 1},         {"metre", 1},
        {"metres", 1},    {"cm", 0.01},         {"centimeters", 0.01}, {"mm", 0.001},
        {"km", 1000},     {"kilometers", 1000}, {"ft", 0.3048},        {"feet", 0.3048},
        {"foot", 0.3048}, {"'", 0.3048},        {"in", 0.0254},        {"inches", 0.0254}};
    const auto found = units.find(lowerCased(word));
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<int> parseRackUnit(const std::string& cell)
{
    constexpr int highest = 100;
    static const QRegularExpression form(
        R"(^(?:R?U ?-?)?(\d{1,3})(?:[.,]0+)? ?(?:R?U)?(?: ?(?:-|–|to) ?(?:R?U ?)?(\d{1,3}) ?(?:R?U)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const LineMatch match(form, cell);
    const int u = match[2].empty() ? match.number(1) : std::min(match.number(1), match.number(2));
    return match && u >= 1 && u <= highest ? std::optional(u) : std::nullopt;
}

ListedPlace parseRackCell(const std::string& cell)
{
    static const QRegularExpression form(R"(^(.*\w)[ .,:/_-]+(R?U ?\d.*)$)", QRegularExpression::CaseInsensitiveOption);
    const LineMatch match(form, cell);
    const std::optional<int> u = parseRackUnit(match[2]);
    return {"", u ? match[1] : cell, u.value_or(0)};
}

std::optional<Metres> parseCableLength(const std::string& cell, const std::string& unit)
{
    constexpr double longest = 100'000;
    static const QRegularExpression form(R"(^(\d{0,6}(?:\.\d+|,\d{1,2})?) ?([A-Za-z']*)$)");
    const LineMatch match(form, cell);
    std::optional<double> factor = match[2].empty() ? 1 : metresIn(match[2]);
    // The last that fits, since "Length in m" has two.
    for (const std::string& word : match[2].empty() ? wordsOf(unit) : std::vector<std::string>())
        factor = metresIn(word).value_or(*factor);
    const double metres = QString::fromStdString(match[1]).replace(',', '.').toDouble() * factor.value_or(0);
    return metres > 0 && metres <= longest ? std::optional(Metres(std::round(metres * 1000) / 1000)) : std::nullopt;
}

Medium mediumNamedIn(const std::string& cell)
{
    const auto says = [text = QString::fromStdString(cell)](const char* pattern) {
        return text.contains(
            QRegularExpression(QString("\\b(%1)\\b").arg(pattern), QRegularExpression::CaseInsensitiveOption));
    };
    if (says("smf?|os[12]|single.?mode|[dfl]r[48]"))
        return Medium::SingleMode;
    if (says("aoc|active.optical"))
        return Medium::ActiveOptical;
    if (says("mmf|om[1-5]|multi.?mode|[sv]r[48]|mpo\\d*|mtp|fib(re|er)|optical"))
        return Medium::Multimode;
    return says("acc|aec|active.copper|dac.active") ? Medium::ActiveCopper : Medium::TwistedPair;
}

Result<Design> withPlaces(Design design, const std::vector<ListedPlace>& places)
{
    if (places.empty())
        return design;
    std::unordered_map<std::string_view, const ListedPlace*> byDevice;
    for (const ListedPlace& place : places)
        byDevice[place.device] = &place;
    std::map<std::string, RackName, decltype(&naturalLess)> racks(naturalLess);
    std::vector<DevicePin> pins;
    std::vector<const RackName*> racksOfPins;
    for (Group& group : design.groups) {
        std::map<const RackName*, int> held;
        for (int index = 0; index < countOf(group.deviceNames); ++index) {
            const auto found = byDevice.find(group.deviceNames[index]);
            if (found == byDevice.end())
                continue;
            const ListedPlace& place = *found->second;
            RackName& rack = racks.try_emplace(lowerCased(place.rack), RackName{{.use = RackUse::Storage}, place.rack})
                                 .first->second;
            // A rack with a node in it is a compute rack, and else one with a switch is a network rack.
            rack.rack.use = std::min(rack.rack.use, useFor(group.role));
            pins.push_back({.group = group.id, .device = {{}, index + 1}, .u = place.u, .isListed = true});
            racksOfPins.push_back(&rack);
            // The site's power and cooling are not known, so new nodes go no denser than it has them.
            if (group.role == Role::Node)
                group.perRack = std::max(group.perRack.value_or(0), ++held[&rack]);
        }
    }
    std::map<RackUse, int> numbers;
    std::vector<RackName> names;
    for (auto& [key, rack] : racks) {
        rack.rack.number = ++numbers[rack.rack.use];
        names.push_back(rack);
    }
    for (std::size_t index = 0; index < pins.size(); ++index)
        pins[index].rack = racksOfPins[index]->rack;
    design.pins = std::move(pins);
    design.rackNames = std::move(names);
    if (const std::optional<Error> error = validate(design))
        return Error{error->message};
    return design;
}

} // namespace spinewright
