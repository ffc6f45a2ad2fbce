#include "core/model/keys.h"

#include <fmt/format.h>

namespace spinewright {

namespace {

std::string textOf(const std::vector<UnitCopy>& path)
{
    std::string text;
    for (const UnitCopy& step : path)
        text += fmt::format("{}{}x{}", text.empty() ? "" : ".", numberOf(step.unit), step.copy);
    return text;
}

} // namespace

std::string DeviceKey::text() const
{
    return fmt::format("{}/{}/{}{}", numberOf(group), textOf(address.path), address.index,
                       fitting > 0 ? fmt::format("+{}", fitting) : "");
}

std::string RackKey::text() const
{
    return fmt::format("{}/{}/{}/{}", numberOf(unit), textOf(path), nameOf(use), number);
}

} // namespace spinewright
