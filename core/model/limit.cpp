#include "core/model/limit.h"

#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/units.h"

#include <fmt/format.h>

#include <numbers>

namespace spinewright {

Watts Feeds::rating(double amperes) const
{
    return Watts((phases == 3 ? std::numbers::sqrt3 : 1) * volts * amperes * powerFactor);
}

double Limit::allowed() const
{
    return feeds ? kilowatts(circuitPower()) * feeds->circuits * feeds->carrying() : value;
}

Watts Limit::circuitPower() const
{
    return feeds ? feeds->rating(value) * feeds->derating : Watts();
}

std::optional<Watts> Limit::rowPower() const
{
    if (kind == LimitKind::RowPower)
        return Watts(value * 1000);
    if (feeds && feeds->distribution == Distribution::Busway)
        return feeds->rating(feeds->buswayAmperes) * feeds->derating * feeds->carrying();
    return std::nullopt;
}

std::string titleOf(const Limit& limit)
{
    const LimitInfo& info = infoOf(limit.kind);
    if (limit.feeds)
        return tr("{} of {}{} A at {} V", counted(limit.feeds->count, "feed"),
                  limit.feeds->circuits > 1 ? fmt::format("{} × ", limit.feeds->circuits) : "",
                  formatNumber(limit.value, 1), formatNumber(limit.feeds->volts));
    if (limit.depth)
        return tr("Hall {} × {}", formatNumber(inShownUnit(limit.value, "m"), 1),
                  displayIn("m", limit.depth->value, 1));
    if (limit.kind == LimitKind::HallLiquid && limit.value == 0)
        return tr("No liquid cooling");
    return fmt::format("{} {} {}", info.title, info.unit == "°C" ? tr("at") : "≤",
                       displayAmount(limit.kind, limit.value));
}

} // namespace spinewright
