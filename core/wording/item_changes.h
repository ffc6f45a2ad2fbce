#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// A difference between two designs, in words. An id is None on the side that lacks the item, and on both for a
/// setting.
struct ItemChange {
    ItemId before{};
    ItemId after{};
    std::string text;
};

/// Items are matched by what they are called and what they are for, so the designs need no common ancestor.
std::vector<ItemChange> compareItems(const Plan& before, const Plan& after);

} // namespace spinewright
