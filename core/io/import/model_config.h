#pragma once

#include "core/base/result.h"
#include "core/model/workload.h"

namespace spinewright {

/// The shape in a Hugging Face config.json. The error's place is the key, or for broken JSON the line.
Result<ModelShape> parseModelConfig(std::string_view json);

/// The same for a file, which errors name.
Result<ModelShape> readModelConfig(const std::string& path);

} // namespace spinewright
