#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

namespace spinewright {

inline constexpr int designFormatVersion = 1;
inline constexpr std::string_view designExtension = ".spine.json";

/// The same design always gives the same bytes.
std::string designJson(const Design& design);
/// A valid design, or an error whose place is a line and column or a JSON pointer.
Result<Design> parseDesign(std::string_view json);

/// For a snapshot: packed if it is large.
EmbeddedJson embedDesign(const Design& design);
Result<Design> parseDesign(const EmbeddedJson& embedded);

/// As readTextFile(), and takes a design of any size that we can have saved.
Result<std::string> readDesignText(const std::string& path);
/// Errors name the file as well as the place in it.
Result<Design> loadDesign(const std::string& path);
/// Writes nothing that loadDesign() would refuse.
std::optional<Error> saveDesign(const Design& design, const std::string& path);

} // namespace spinewright
