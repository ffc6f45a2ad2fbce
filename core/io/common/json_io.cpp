#include "core/io/common/json_io.h"

#include "core/base/indexing.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

namespace spinewright {

void throwWrongType(const Json& json, std::string_view expected, const std::string& place)
{
    std::string found = json.is_array() ? tr("a list") : tr("an object");
    if (!json.is_structured())
        found = compactJson(json);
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
    for (std::size_t i = 0; i < count; ++i)
        if (json.is_string() && json.get_ref<const std::string&>() == names[i])
            return i;
    std::string choices;
    for (std::size_t i = 0; i < count; ++i)
        choices += fmt::format("{}\"{}\"", i == 0 ? tr("one of ") : ", ", names[i]);
    throwWrongType(json, choices, place);
}

ObjectReader::ObjectReader(const Json& object, std::string place) : m_object(object), m_place(std::move(place))
{
    if (!object.is_object())
        throwWrongType(object, tr("an object"), m_place);
    constexpr std::size_t usualKeys = 16;
    m_taken.reserve(usualKeys);
}

const Json* ObjectReader::take(const char* key)
{
    m_taken.emplace_back(key);
    const auto found = m_object.find(key);
    return found == m_object.end() || found->is_null() ? nullptr : &*found;
}

void ObjectReader::throwMissing(const char* key) const
{
    throw InputError(tr("\"{}\" is missing", key), m_place.empty() ? tr("top level") : m_place);
}

UnknownKeys ObjectReader::untaken() const
{
    JsonMembers rest;
    for (const auto& [key, value] : m_object.get_ref<const Json::object_t&>())
        if (!contains(m_taken, key))
            rest.emplace_back(key, value);
    return rest.empty() ? UnknownKeys() : Shared(compactJson(objectOf(std::move(rest))));
}

Json ObjectWriter::finish(const UnknownKeys& unknown)
{
    if (!unknown)
        return objectOf(std::move(m_members));
    Json kept = parseKeptJson(**unknown);
    const std::size_t known = m_members.size();
    for (auto& [key, value] : kept.get_ref<Json::object_t&>())
        if (std::ranges::count(std::span(m_members).first(known), key, &JsonMembers::value_type::first) == 0)
            m_members.emplace_back(key, std::move(value));
    return objectOf(std::move(m_members));
}

} // namespace spinewright
