#include "core/io/design/part_form.h"

#include "core/base/indexing.h"
#include "core/catalog/check_part.h"
#include "core/io/design/part_fields.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/units.h"

#include <QRegularExpression>
#include <QStringList>

#include <fmt/ranges.h>

namespace spinewright {
namespace {

std::string bare(double value)
{
    std::string text = fmt::format("{:.10g}", std::round(value * 1000) / 1000);
    std::ranges::replace(text, '.', decimalMark());
    return text;
}

std::string textIn(const Json& json, const PartField& field)
{
    const Json::json_pointer pointer(field.pointer);
    const Json value = json.contains(pointer) ? json.at(pointer) : Json();
    if (field.kind == PartField::Flag)
        return value == true ? "yes" : "no";
    if (field.kind == PartField::Percent)
        return bare(value.is_null() ? 0 : value.get<double>() * 100);
    if (value.is_null())
        return field.kind == PartField::Choice ? field.choices.front() : "";
    if (!value.is_array())
        return value.is_string() ? value.get<std::string>() : bare(inShownUnit(value.get<double>(), field.unit));
    std::vector<std::string> items;
    for (const Json& item : value) {
        if (item.is_object())
            items.push_back(fmt::format("{} × {}G", item["ports"].get<int>(), bare(item["gbps"].get<double>())));
        else
            items.push_back(item.is_string() ? item.get<std::string>() : bare(item.get<double>()));
    }
    return fmt::format("{}", fmt::join(items, "; "));
}

/// Throws an InputError.
Json valueFrom(const std::string& text, const PartField& field)
{
    const auto number = [&](const std::string& typed, std::string_view unit) {
        TRY_OR(const double amount, parseAmount(typed, shownUnit(unit), decimalMark()),
               throw InputError(error.message, field.pointer));
        return std::round(convertAmount(amount, shownUnit(unit), unit).value_or(amount) * 1e6) / 1e6;
    };
    if (field.kind == PartField::Flag)
        return text == "yes";
    if (text.empty())
        return field.pointer == "/name" ? Json("") : Json();
    if (field.kind == PartField::Text || field.kind == PartField::Choice)
        return text;
    if (field.kind == PartField::Number || field.kind == PartField::Percent)
        return jsonNumber(field.kind == PartField::Number ? number(text, field.unit) : number(text, "%") / 100);

    static const QRegularExpression separator(R"(\s*(;|,\s)\s*)");
    static const QRegularExpression mode(R"(^([0-9]+)\s*[x×*]\s*([0-9.,]+)\s*G?$)",
                                         QRegularExpression::CaseInsensitiveOption);
    Json list = Json::array();
    for (const QString& item : QString::fromStdString(text).split(separator, Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = mode.match(item);
        if (field.kind == PartField::Modes && !match.hasMatch())
            throw InputError(tr("“{}” is not a port count and speed, such as 2 × 400G", item.toStdString()),
                             field.pointer);
        if (field.kind == PartField::Modes)
            list.push_back(
                {{"ports", match.captured(1).toInt()}, {"gbps", number(match.captured(2).toStdString(), "")}});
        else
            list.push_back(field.kind == PartField::Numbers ? jsonNumber(number(item.toStdString(), ""))
                                                            : Json(item.toStdString()));
    }
    return list;
}

/// The key that a data sheet's row looks its source up by.
std::string sourceKey(const Part& part, const std::string& pointer)
{
    const QStringList steps = QString::fromStdString(pointer).split('/', Qt::SkipEmptyParts);
    if (steps[0] == "ports")
        return part.ports[steps[1].toInt()].name.empty() ? "ports" : "ports/" + part.ports[steps[1].toInt()].name;
    if (steps[0] == "min_air_c")
        return "max_air_c";
    return steps[0] == "accessory" || steps.back() == "static_load_kg" ? pointer.substr(1) : steps[0].toStdString();
}

} // namespace

std::string PartField::title() const
{
    return unit.empty() ? label : fmt::format("{}, {}", label, shownUnit(unit));
}

std::string textOf(const Part& part, const PartField& field)
{
    return textIn(writeValue(part), field);
}

Result<Part> withTexts(const Part& part, const std::map<std::string, std::string>& texts, const Source& source)
try {
    Json json = writeValue(part);
    std::vector<std::string> changed;
    bool hasNewNumber = false;
    for (const PartField& field : fieldsOf(part)) {
        const auto text = texts.find(field.pointer);
        if (text == texts.end() || text->second == textIn(json, field))
            continue;
        const Json::json_pointer pointer(field.pointer);
        json[pointer] = valueFrom(text->second, field);
        hasNewNumber = hasNewNumber || field.pointer == "/part_number";
        if (pointer.back() == "cages")
            for (const char* key : {"port_names", "cages_per_card", "first_card_slot"})
                json[pointer.parent_pointer()].erase(key);
        if (pointer.back() == "cages" || pointer.back() == "modes")
            json[pointer.parent_pointer()].erase("nics");
        if (field.section != tr("Identity"))
            changed.push_back(field.pointer);
    }
    for (const char* key : {"supplies", "accelerators", "coolant"})
        if (json.contains(key) && std::ranges::all_of(json[key], &Json::is_null))
            json.erase(key);
    Part edited;
    readValue(json, edited, "");
    // The earlier order numbers would hide the one that is typed.
    if (hasNewNumber && edited.orderNumbers == part.orderNumbers)
        edited.orderNumbers.clear();
    Checker check;
    check.at("");
    check.require(!edited.name.empty(), "name", tr("a part needs a name"));
    checkPart(check, edited, "");
    if (const std::optional<Error>& error = check.error())
        return *error;
    for (const std::string& pointer : changed)
        edited.figureSources[sourceKey(edited, pointer)] = source;
    return edited;
} catch (const InputError& error) {
    return error.error();
}

std::vector<std::string> differences(const Part& before, const Part& after)
{
    std::vector<PartField> fields = fieldsOf(after);
    for (const PartField& field : fieldsOf(before))
        if (std::ranges::find(fields, field.pointer, &PartField::pointer) == fields.end())
            fields.push_back(field);
    const std::array<Json, 2> both{writeValue(before), writeValue(after)};
    std::vector<std::string> lines;
    for (const PartField& field : fields) {
        const std::string was = textIn(both[0], field);
        const std::string now = textIn(both[1], field);
        if (was != now)
            lines.push_back(fmt::format("{}: {} → {}", field.title(), was.empty() ? "unknown" : was,
                                        now.empty() ? "unknown" : now));
    }
    if (lines.empty())
        lines.emplace_back(tr("Only its sources or minor details differ"));
    return lines;
}

PortBank blankBank(const Part& part)
{
    const bool isHost = part.category != Category::Switch;
    const auto role = part.category == Category::Node ? FabricRole::Compute : FabricRole::Storage;
    return {.name = isHost || !part.ports.empty()
                        ? fmt::format("port{}", static_cast<char>('a' + (part.ports.size() % 26)))
                        : "",
            .roles = isHost ? std::vector{part.category == Category::Service ? FabricRole::FrontEnd : role}
                            : std::vector<FabricRole>(),
            .form = CageForm::Qsfp,
            .cages = isHost ? 2 : 32,
            .modes = {{1, Gbps(400)}},
            .protocols = {Protocol::Ethernet}};
}

Part blankPart(Category category)
{
    Part part;
    part.category = category;
    part.source = {Grade::Assumed, tr("Entered in the catalog editor")};
    if (category <= Category::Service || category == Category::Nic) {
        part.heightU = category == Category::Nic ? 0 : 1;
        part.ports.push_back(blankBank(part));
    }
    if (category == Category::Node)
        part.accelerators = Accelerators{"GPU", 8};
    if (category == Category::Rack || category == Category::Cooling)
        part.cabinet = Cabinet{48, Metres(0.6), Metres(1.2)};
    if (category == Category::Cooling)
        part.accessory = Accessory{Accessory::Kind::Cdu, Watts(100'000)};
    if (category == Category::Licence)
        part.licence = LicenceTerms();
    if (category == Category::Module)
        part.media = Media{Medium::Multimode, Gbps(400), Plug{CageForm::Qsfp}, std::nullopt, Metres(50)};
    if (category == Category::Cable)
        part.media =
            Media{Medium::PassiveCopper, Gbps(400), Plug{CageForm::Qsfp}, std::nullopt, std::nullopt, {Metres(1)}};
    if (category == Category::Fibre)
        part.media = Media{.lengths = {Metres(10)}};
    return part;
}

std::string idFor(std::string_view name)
{
    static const QRegularExpression other("[^a-z0-9]+");
    const QString id = QString::fromStdString(lowerCased(name)).split(other, Qt::SkipEmptyParts).join('-');
    return id.isEmpty() ? "part" : id.toStdString();
}

} // namespace spinewright
