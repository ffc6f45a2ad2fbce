#pragma once

#include "core/io/import/fabric_import.h"

namespace spinewright {

ReadFabric readCableList(std::string_view text);

} // namespace spinewright
