#pragma once

#include "core/base/money.h"
#include "core/base/quantity.h"
#include "core/base/result.h"
#include "core/base/strings.h"
#include "core/language/translation.h"

#include <string>
#include <string_view>
#include <vector>

namespace spinewright {

/// With thousands separators and without trailing zeros: "1,028.5".
std::string formatNumber(double value, int maxDecimals = 0);

/// "1234.5" as people read it: grouped, and with the chosen decimal mark.
std::string grouped(std::string decimal);

std::string display(Watts power);
std::string display(Kilograms mass);
std::string display(Metres length);
std::string display(SquareMetres area);
std::string display(KgPerSquareMetre load);
std::string display(Gbps rate);
std::string display(GigabytesPerSecond rate);
std::string display(Cfm airflow);
std::string display(LitresPerMinute flow);
/// An amount of a metric unit, in the unit that is shown for it: "25 °C" or "77 °F".
std::string displayIn(std::string_view unit, double amount, int maxDecimals);

template <class Q>
std::string display(const std::optional<Q>& amount)
{
    return amount ? display(*amount) : tr("unknown");
}

template <class Q>
std::string display(const Total<Q>& total)
{
    if (!total.incomplete)
        return display(total.known);
    return total.known.value > 0 ? tr("at least ") + display(total.known) : tr("unknown");
}

/// A port speed as the field writes it: "400G".
std::string formatSpeed(Gbps rate);
/// "1:1", "1.33:1". A ratio that is not quite 1 never reads "1:1".
std::string formatRatio(double ratio);
/// "83%". Only a fraction of exactly 1 reads "100%".
std::string formatPercent(double fraction);
/// "1 rack", "1,024 racks". The plural defaults to the singular with an s.
std::string counted(long long count, std::string_view singular, std::string_view plural = {});
/// Up to three names in full, else the first and the last: "r01 … r32".
std::string summariseNames(const std::vector<std::string>& names);

/// A number as a person types it, in `unit`: "27,5", "1,220", "45 kW", or "250 lb/ft2" where the unit is kg/m². A
/// separator before three digits groups thousands, unless it is the locale's decimal mark.
Result<double> parseAmount(std::string_view text, std::string_view unit, char localMark);

/// Digits with at most one decimal point, and nothing else: "1234.5".
Result<Money> parseDecimal(std::string_view text);
/// "1,234.50 USD".
std::string display(Money amount, std::string_view currency);

/// "70.6B".
std::string shortNumber(double value);

} // namespace spinewright
