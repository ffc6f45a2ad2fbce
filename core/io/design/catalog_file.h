#pragma once

#include "core/base/result.h"
#include "core/catalog/part.h"

namespace spinewright {

inline constexpr int catalogFormatVersion = 1;

Result<PartList> parseCatalog(std::string_view json);
/// The parts that ship inside the program, read on first use.
const PartList& builtInCatalog();
/// What `parts --json` prints: a list of parts, laid out as in a catalog file.
std::string partsJson(const PartList& parts);

} // namespace spinewright
