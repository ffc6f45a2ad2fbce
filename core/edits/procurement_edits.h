#pragma once

#include "core/edits/edits.h"

namespace spinewright {

/// Replaces the earlier prices of the same parts and lengths.
Edit setPrices(std::vector<Price> prices);
/// Takes away the price that holds for this part and length.
Edit clearPrice(std::string part, std::optional<Metres> length);
/// A quantity of 0 marks nothing as owned.
Edit setOwned(Owned owned);
Edit setSparePercent(Category category, double percent);
/// A line of the user's own, with a part that exists for it alone.
Edit addOwnLine(std::string name);
Edit setLicence(const SharedPart& licence, bool isBought);

/// What a request for quotes is made from.
Design withoutPrices(Design design);

} // namespace spinewright
