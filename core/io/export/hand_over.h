#pragma once

#include "core/io/common/files.h"

namespace spinewright {

/// Writes a hand-over folder in place of any earlier one, whose other files go. A file that the user has added stays.
/// One that they have changed, or that is in the way, is a reason to write nothing.
std::optional<Error> writeHandOver(const std::string& path, std::vector<OutputFile> files);

} // namespace spinewright
