#pragma once

#include "core/base/cancellation.h"
#include "core/base/money.h"
#include "core/base/result.h"
#include "core/base/shared_list.h"
#include "core/catalog/part.h"
#include "core/io/common/json_text.h"
#include "core/language/translation.h"

namespace spinewright {

// A type's layout is declared once, as `template <class Io> void fields(Io&, Type&)`, and serves both directions.
struct EmbeddedJson;
template <class T>
class Shared;

[[noreturn]] void throwWrongType(const Json& json, std::string_view expected, const std::string& place);
void readValue(const Json& json, bool& value, const std::string& place);
void readValue(const Json& json, int& value, const std::string& place);
void readValue(const Json& json, double& value, const std::string& place);
void readValue(const Json& json, std::string& value, const std::string& place);
/// Money is a string in files, so that no reader takes it through a binary float.
void readValue(const Json& json, Money& value, const std::string& place);
std::size_t readChoice(const Json& json, const std::string_view* names, std::size_t count, const std::string& place);

template <class T>
void readValue(const Json& json, T& value, const std::string& place);
template <class T>
Json writeValue(const T& value);

class ObjectReader {
public:
    ObjectReader(const Json& object, std::string place);

    template <class T>
    void required(const char* key, T& value)
    {
        const Json* found = take(key);
        if (!found)
            throwMissing(key);
        readValue(*found, value, placeOf(key));
    }
    /// A key that may be missing or null, which leaves the default.
    template <class T>
    void optional(const char* key, T& value)
    {
        if (const Json* found = take(key))
            readValue(*found, value, placeOf(key));
    }
    template <class T>
    void defaulted(const char* key, T& value)
    {
        optional(key, value);
    }

    /// The key's value, which then counts as known; or null.
    const Json* take(const char* key);
    std::string placeOf(const char* key) const { return m_place + '/' + key; }
    UnknownKeys untaken() const;

private:
    [[noreturn]] void throwMissing(const char* key) const;

    const Json& m_object;
    std::string m_place;
    std::vector<std::string_view> m_taken;
};

class ObjectWriter {
public:
    template <class T>
    void required(const char* key, const T& value)
    {
        add(key, writeValue(value));
    }
    /// Left out while it is empty, zero or absent.
    template <class T>
    void optional(const char* key, const T& value)
    {
        if (!(value == T{}))
            required(key, value);
    }
    /// Always written, so that a file keeps its meaning if the default changes. An unknown figure is null.
    template <class T>
    void defaulted(const char* key, const T& value)
    {
        required(key, value);
    }

    void add(std::string key, Json value) { m_members.emplace_back(std::move(key), std::move(value)); }

    /// The object, with the keys that were not known when it was read.
    Json finish(const UnknownKeys& unknown);

private:
    JsonMembers m_members;
};

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Args>
inline constexpr bool isA<Template<Args...>, Template> = true;

template <class T>
concept NamedEnum = requires(T value)
{
    namesOf(value);
};

template <class T>
void readValue(const Json& json, T& value, const std::string& place)
{
    if constexpr (NamedEnum<T>) {
        constexpr auto names = namesOf(T{});
        value = static_cast<T>(readChoice(json, names.data(), names.size(), place));
    } else if constexpr (std::is_enum_v<T>) {
        int number = 0;
        readValue(json, number, place);
        value = T{number};
    } else if constexpr (isA<T, Quantity>) {
        readValue(json, value.value, place);
    } else if constexpr (isA<T, std::optional>) {
        typename T::value_type present{};
        readValue(json, present, place);
        value = std::move(present);
    } else if constexpr (isA<T, Shared>) {
        typename T::Value shared{};
        readValue(json, shared, place);
        value = T(std::move(shared));
    } else if constexpr (std::is_same_v<T, EmbeddedJson>) {
        value.text = compactJson(json);
    } else if constexpr (isA<T, SharedList>) {
        std::vector<typename T::value_type> items;
        readValue(json, items, place);
        value = std::move(items);
    } else if constexpr (isA<T, std::vector>) {
        if (!json.is_array())
            throwWrongType(json, tr("a list"), place);
        for (std::size_t i = 0; i < json.size(); ++i)
            readValue(json[i], value.emplace_back(), place + "/" + std::to_string(i));
    } else if constexpr (isA<T, std::map>) {
        if (!json.is_object())
            throwWrongType(json, tr("an object"), place);
        for (const auto& entry : json.items())
            readValue(entry.value(), value[entry.key()], place + '/' + entry.key());
    } else {
        stopIfCancelled();
        ObjectReader reader(json, place);
        fields(reader, value);
        value.unknown = reader.untaken();
    }
}

template <class T>
Json writeValue(const T& value)
{
    if constexpr (std::is_same_v<T, double>) {
        return jsonNumber(value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, Money>) {
        return decimalText(value);
    } else if constexpr (NamedEnum<T>) {
        return nameOf(value);
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<int>(value);
    } else if constexpr (isA<T, Quantity>) {
        return jsonNumber(value.value);
    } else if constexpr (isA<T, std::optional>) {
        return value ? writeValue(*value) : Json();
    } else if constexpr (isA<T, Shared>) {
        return writeValue(*value);
    } else if constexpr (std::is_same_v<T, EmbeddedJson>) {
        return parseKeptJson(value.text);
    } else if constexpr (isA<T, std::vector> || isA<T, SharedList>) {
        Json list = Json::array();
        for (const auto& element : value)
            list.push_back(writeValue(element));
        return list;
    } else if constexpr (isA<T, std::map>) {
        JsonMembers members;
        for (const auto& [key, element] : value)
            members.emplace_back(key, writeValue(element));
        return objectOf(std::move(members));
    } else {
        stopIfCancelled();
        ObjectWriter writer;
        // fields() takes a mutable reference for the reader's sake; the writer only looks.
        fields(writer, const_cast<T&>(value));
        return writer.finish(value.unknown);
    }
}

} // namespace spinewright
