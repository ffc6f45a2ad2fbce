#include "core/language/text.h"

#include "core/language/tr_format.h"
#include "core/language/typed_number.h"
#include "core/language/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spinewright {

std::string formatNumber(double value, int maxDecimals)
{
    std::string text = fmt::format("{:.{}f}", std::abs(value), maxDecimals);
    if (maxDecimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return (value < 0 && text != "0" ? "−" : "") + grouped(text);
}

std::string grouped(std::string decimal)
{
    const char mark = decimalMark();
    std::size_t end = std::min(decimal.find('.'), decimal.size());
    if (end < decimal.size())
        decimal[end] = mark;
    for (; end > 3; end -= 3)
        decimal.insert(end - 3, 1, mark == '.' ? ',' : '.');
    return decimal;
}

std::string display(Watts power)
{
    const double size = std::abs(power.value);
    if (size >= 1e6)
        return formatNumber(power.value / 1e6, 2) + " MW";
    if (size >= 1000 || size == 0)
        return formatNumber(kilowatts(power), size < 1e4 ? 2 : 1) + " kW";
    return formatNumber(power.value, 1) + " W";
}

std::string display(Kilograms mass)
{
    const int decimals = std::abs(mass.value) < 200 ? 2 : 1;
    return displayIn("kg", mass.value, unitSystem() == UnitSystem::Us ? decimals - 1 : decimals);
}
std::string display(Metres length)
{
    return displayIn("m", length.value, unitSystem() == UnitSystem::Us ? 2 : 3);
}
std::string display(SquareMetres area)
{
    return displayIn("m²", area.value, area.value < 10 ? 3 : 0);
}
std::string display(KgPerSquareMetre load)
{
    return displayIn("kg/m²", load.value, 0);
}

std::string display(Gbps rate)
{
    if (std::abs(rate.value) >= 1000)
        return formatNumber(rate.value / 1000, 2) + " Tb/s";
    return formatNumber(rate.value, 1) + " Gb/s";
}

std::string display(GigabytesPerSecond rate)
{
    return formatNumber(rate.value, 2) + " GB/s";
}
std::string display(Cfm airflow)
{
    return formatNumber(airflow.value) + " CFM";
}
std::string display(LitresPerMinute flow)
{
    return displayIn("L/min", flow.value, flow.value < 100 ? 1 : 0);
}

std::string displayIn(std::string_view unit, double amount, int maxDecimals)
{
    return fmt::format("{} {}", formatNumber(inShownUnit(amount, unit), maxDecimals), shownUnit(unit));
}

std::string formatSpeed(Gbps rate)
{
    return formatNumber(rate.value, 1) + "G";
}

std::string formatRatio(double ratio)
{
    const double distance = std::abs(ratio - 1);
    return formatNumber(ratio, distance < 0.005 ? 4 : 2) + ":1";
}

std::string formatPercent(double fraction)
{
    double percent = std::round(fraction * 100);
    if (percent == 100 && exceeds(fraction, 1))
        percent = 101;
    else if (percent == 100 && exceeds(1, fraction))
        percent = 99;
    return formatNumber(percent) + "%";
}

std::string counted(long long count, std::string_view singular, std::string_view plural)
{
    const std::string number = formatNumber(static_cast<double>(count));
    if (const std::optional<std::string> noun = translatedNoun(singular, count))
        return number + ' ' + *noun;
    if (count == 1)
        return fmt::format("{} {}", number, singular);
    return plural.empty() ? fmt::format("{} {}s", number, singular) : fmt::format("{} {}", number, plural);
}

std::string summariseNames(const std::vector<std::string>& names)
{
    if (names.size() > 3)
        return names.front() + " … " + names.back();
    std::string text;
    for (const std::string& name : names)
        text += (text.empty() ? "" : ", ") + name;
    return text;
}

Result<double> parseAmount(std::string_view text, std::string_view unit, char localMark)
{
    std::string plain = lowerCased(text);
    for (const std::string_view space : {" ", "\u00A0", "\u202F"})
        for (std::size_t at = plain.find(space); at != std::string::npos; at = plain.find(space))
            plain.erase(at, space.size());
    std::string number = plain.substr(0, plain.find_first_not_of("+-0123456789.,"));
    const std::string typedUnit = plain.substr(number.size());
    const Error notANumber{tr("“{}” is not a number{}{}", text, unit.empty() ? "" : tr(" of "), unit)};

    const std::size_t sign = number.starts_with('-') ? 1 : 0;
    TRY_OR(const std::string digits, plainNumber(number.substr(sign), localMark), return notANumber);
    number = number.substr(0, sign) + digits;
    double value = 0;
    const auto [end, fault] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (fault != std::errc() || end != number.data() + number.size())
        return notANumber;
    if (typedUnit.empty())
        return value;
    if (const std::optional<double> converted = convertAmount(value, typedUnit, unit))
        return *converted;
    const std::string others = otherUnits(unit);
    return others.empty() ? notANumber : Error{tr("{}, nor of {}", notANumber.message, others)};
}

Result<Money> parseDecimal(std::string_view text)
{
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view whole = text.substr(0, point);
    std::string fraction(text.substr(std::min(point + 1, text.size())));
    const std::string digits = std::string(whole) + fraction;
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
        return Error{tr("“{}” is not an amount of money", text)};
    fraction.erase(fraction.find_last_not_of('0') + 1);
    if (fraction.size() > 6)
        return Error{tr("“{}” has more than six decimals", text)};
    fraction.resize(6, '0');
    long long millionths = 0;
    for (const char digit : std::string(whole) + fraction) {
        millionths = (millionths * 10) + (digit - '0');
        if (millionths > Money::most * Money::perUnit)
            return Error{tr("“{}” is more than {}, which is the limit", text, formatNumber(Money::most))};
    }
    return Money{millionths};
}

std::string display(Money amount, std::string_view currency)
{
    if (amount.millionths < 0)
        return "−" + display({-amount.millionths}, currency);
    const std::string text = grouped(decimalText(amount));
    return currency.empty() ? text : fmt::format("{} {}", text, currency);
}

std::string shortNumber(double value)
{
    for (const auto& [size, letter] : {std::pair(1e12, "T"), {1e9, "B"}, {1e6, "M"}})
        if (value >= size)
            return formatNumber(value / size, 1) + letter;
    return formatNumber(value);
}

} // namespace spinewright
