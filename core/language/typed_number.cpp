#include "core/language/typed_number.h"

#include <algorithm>
#include <regex>

namespace spinewright {

std::optional<char> provenMark(std::string_view number)
{
    const std::size_t last = number.find_last_of(".,");
    if (last == std::string_view::npos)
        return std::nullopt;
    const char mark = number[last];
    const char other = mark == '.' ? ',' : '.';
    if (std::ranges::count(number, mark) > 1)
        return other;
    const bool couldGroup = number.size() - last == 4 && last >= 1 && last <= 3 && number[0] != '0';
    return couldGroup && number.find(other) == std::string_view::npos ? std::nullopt : std::optional(mark);
}

std::optional<char> markBeforeExponent(std::string_view number)
{
    const std::size_t last = number.find_last_of(".,");
    return last == std::string_view::npos ? std::nullopt : std::optional(number[last]);
}

Result<std::string, NumberFault> plainNumber(std::string_view number, std::optional<char> usualMark)
{
    const std::optional<char> mark = provenMark(number) ? provenMark(number) : usualMark;
    if (!mark && number.find_first_of(".,") != std::string_view::npos)
        return NumberFault::Ambiguous;
    std::string plain(number);
    std::ranges::replace(plain, mark == ',' ? '.' : ',', '_');
    std::ranges::replace(plain, ',', '.');
    // Groups of three, or of two before the last as in India.
    static const std::regex grouped(R"(([0-9]*|[0-9]{1,3}(_[0-9]{2,3})*_[0-9]{3})(\.[0-9]*)?)");
    constexpr std::size_t longest = 100;
    if (plain.size() > longest || !std::regex_match(plain, grouped))
        return NumberFault::Malformed;
    std::erase(plain, '_');
    return plain;
}

} // namespace spinewright
