#include "core/base/text.h"

#include "core/base/tr_format.h"
#include "core/base/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace spinewright {
namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// Removes the leading run of digits from `text` and returns it without its leading zeros.
std::string_view takeNumber(std::string_view& text)
{
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

} // namespace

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

std::string displayStocked(Metres length)
{
    return fmt::format("{:g} m", length.value);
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

std::string capitalised(std::string_view text)
{
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z')
        result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

std::string lowerCased(std::string_view text)
{
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string fitForXml(std::string text)
{
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool isControl = static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' && c != '\r';
        const bool isNonCharacter =
            c == '\xEF' && (text.compare(at, 3, "\xEF\xBF\xBE") == 0 || text.compare(at, 3, "\xEF\xBF\xBF") == 0);
        text[kept++] = isControl || isNonCharacter ? ' ' : c;
        at += isNonCharacter ? 2 : 0;
    }
    text.resize(kept);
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

    for (std::size_t at = number.find_first_of(".,"); at != std::string::npos;
         at = number.find_first_of(".,", at + 1)) {
        const std::size_t digits = std::min(number.find_first_of(".,", at + 1), number.size()) - at - 1;
        if (number[at] != localMark && digits == 3 && at > 0 && number[0] != '0')
            number.erase(at, 1);
        else
            number[at] = '.';
    }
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

bool naturalLess(std::string_view a, std::string_view b)
{
    const bool plainLess = a < b;
    while (!a.empty() && !b.empty()) {
        if (isDigit(a[0]) && isDigit(b[0])) {
            const std::string_view first = takeNumber(a);
            const std::string_view second = takeNumber(b);
            if (first != second)
                return first.size() != second.size() ? first.size() < second.size() : first < second;
        } else if (a[0] != b[0]) {
            return static_cast<unsigned char>(a[0]) < static_cast<unsigned char>(b[0]);
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? plainLess : a.empty();
}

} // namespace spinewright
