#pragma once

#include "core/io/common/json_io.h"

namespace spinewright {

// Compiled once, in part_fields.cpp, for the catalog and the design file alike.
void fields(ObjectReader& reader, Part& part);
void fields(ObjectWriter& writer, Part& part);

/// The parts as a list. Throws an InputError where two have one id.
PartList toPartList(std::vector<Part> parts, const std::string& place);
std::vector<Part> toParts(const PartList& list);

} // namespace spinewright
