#pragma once

#include "core/analysis/bom.h"

namespace spinewright {

/// How many of a part and length there are to buy.
struct BomChange {
    std::string part;
    std::optional<Metres> length;
    std::string name;
    int before = 0;
    int after = 0;
};

std::vector<BomChange> compareBoms(const std::vector<BomLine>& before, const std::vector<BomLine>& after);

} // namespace spinewright
