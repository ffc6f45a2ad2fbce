#pragma once

#include "core/base/result.h"

#include <nlohmann/json.hpp>

namespace spinewright {

using Json = nlohmann::ordered_json;

/// Thrown inside the readers and turned into an Error at their edge.
struct InputError : std::runtime_error {
    InputError(const std::string& message, std::string where) : std::runtime_error(message), place(std::move(where)) {}
    Error error() const { return {what(), place}; }
    std::string place;
};

/// The members of an object, while it is being put together. Json's own insertion searches all that it has.
using JsonMembers = std::vector<std::pair<std::string, Json>>;
/// The keys must differ.
Json objectOf(JsonMembers members);

struct NestingLimit {
    int levels = 32;
    /// Below this JSON pointer lie whole documents, which may be as deep as they could be on their own.
    std::string_view documentsAt;
    int documentsDepth = 0;
};

/// Throws an InputError that gives the line and column, or a JSON pointer.
Json parseJson(std::string_view text, NestingLimit limit = {});
/// For what compactJson() made of a value that was read earlier.
Json parseKeptJson(std::string_view text);

/// Indented, with small objects and lists on one line, and a final newline.
std::string printJson(const Json& json);
/// On one line, without spaces.
std::string compactJson(const Json& json);
/// Whole numbers are written without a decimal point.
Json jsonNumber(double value);

} // namespace spinewright
