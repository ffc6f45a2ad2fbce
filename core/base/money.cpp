#include "core/base/money.h"

#include <fmt/format.h>

#include <limits>

namespace spinewright {

std::optional<Money> Money::times(int quantity) const
{
    if (quantity != 0 && std::abs(millionths) > std::numeric_limits<long long>::max() / std::abs(quantity))
        return std::nullopt;
    return Money{millionths * quantity};
}

std::optional<Money> Money::plus(Money other) const
{
    if (std::abs(millionths) > std::numeric_limits<long long>::max() - std::abs(other.millionths))
        return std::nullopt;
    return Money{millionths + other.millionths};
}

std::string decimalText(Money amount)
{
    if (amount.millionths < 0)
        return '-' + decimalText({-amount.millionths});
    std::string text = fmt::format("{}.{:06}", amount.millionths / Money::perUnit, amount.millionths % Money::perUnit);
    text.erase(std::max(text.find_last_not_of('0') + 1, text.size() - 4));
    return text;
}

} // namespace spinewright
