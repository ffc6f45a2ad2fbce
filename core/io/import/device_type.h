#pragma once

#include "core/base/result.h"
#include "core/catalog/part.h"

namespace spinewright {

/// A NetBox device type as a part, with what the user should check or fill in.
struct DeviceType {
    Part part;
    std::vector<std::string> notes;
};

bool looksLikeDeviceType(std::string_view text);
/// The error's place is a line.
Result<DeviceType> parseDeviceType(std::string_view yaml);

} // namespace spinewright
