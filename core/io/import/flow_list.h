#pragma once

#include "core/base/result.h"
#include "core/studies/traffic_study.h"

namespace spinewright {

/// The flows of a table or a workbook with the columns from, from_port, to and to_port. Errors name the file and the
/// line.
Result<std::vector<ListedFlow>> readFlowList(const std::string& path, const Plan& plan);

/// The same for its text, or a workbook's bytes.
Result<std::vector<ListedFlow>> parseFlowList(std::string_view text, const Plan& plan);

} // namespace spinewright
