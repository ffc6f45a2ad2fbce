#pragma once

#include "core/base/result.h"

#include <optional>
#include <string>
#include <string_view>

namespace spinewright {

/// Runs a series of checks on one object of a file and keeps the first that fails.
class Checker {
public:
    /// Names the object that the next checks are about, as a JSON pointer.
    void at(std::string place) { m_place = std::move(place); }
    void at(std::string_view list, int index);

    bool require(bool holds, std::string_view key, std::string_view message);
    bool range(std::string_view key, double value, double least, double most);

    template <class Number>
    bool range(std::string_view key, const std::optional<Number>& value, double least, double most)
    {
        return !value || range(key, *value, least, most);
    }
    template <class Q, class = decltype(Q::value)>
    bool range(std::string_view key, Q amount, double least, double most)
    {
        return range(key, amount.value, least, most);
    }

    const std::optional<Error>& error() const { return m_error; }

private:
    std::string m_place;
    std::optional<Error> m_error;
};

} // namespace spinewright
