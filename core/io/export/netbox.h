#pragma once

#include "core/evaluation/evaluation.h"
#include "core/io/common/files.h"

namespace spinewright {

/// CSV files for NetBox's bulk import, numbered in the order to import them.
std::vector<OutputFile> netboxFiles(const Evaluation& evaluation);

} // namespace spinewright
