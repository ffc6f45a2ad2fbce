#include "core/catalog/checker.h"

#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/format.h>

namespace spinewright {

void Checker::at(std::string_view list, int index)
{
    m_place = fmt::format("{}/{}", list, index);
}

bool Checker::require(bool holds, std::string_view key, std::string_view message)
{
    if (!holds && !m_error)
        m_error = Error{std::string(message), fmt::format("{}/{}", m_place, key)};
    return holds;
}

bool Checker::range(std::string_view key, double value, double least, double most)
{
    if (value >= least && value <= most)
        return true;
    return require(false, key,
                   tr("{} must be from {} to {}, not {}", key, formatNumber(least, 3), formatNumber(most, 3), value));
}

} // namespace spinewright
