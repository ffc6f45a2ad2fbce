#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace spinewright {

/// Why something was refused, in words for the user, and where in the input the cause lies.
struct Error {
    std::string message;
    std::string place;

    std::string text() const { return place.empty() ? message : place + ": " + message; }
};

struct TryAccess;

/// A value, or the reason there is none. Every way to the value says what happens without one, so code that forgets
/// the check does not compile: use TRY, TRY_OR, or one of the functions here.
template <class T, class Reason = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::move(value)) {}
    Result(Reason error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    /// Empty where there is a value.
    Reason error() const { return *this ? Reason() : std::get<Reason>(m_state); }

    T valueOr(const T& fallback) const& { return *this ? std::get<T>(m_state) : fallback; }
    T valueOr(const T& fallback) &&
    {
        if (*this)
            return std::get<T>(std::move(m_state));
        return fallback;
    }

    /// Whether there is a value, and it passes the test.
    template <class Test>
    bool satisfies(const Test& test) const
    {
        return *this && test(std::get<T>(m_state));
    }

    /// What `next`, which returns a Result, makes of the value; or else this error.
    template <class Next>
    std::invoke_result_t<Next, T> then(const Next& next) &&
    {
        if (!*this)
            return std::get<Reason>(std::move(m_state));
        return next(std::get<T>(std::move(m_state)));
    }

private:
    friend TryAccess;

    std::variant<T, Reason> m_state;
};

/// For the macros below, and for nothing else.
struct TryAccess {
    template <class Checked>
    static decltype(auto) valueOf(Checked&& result)
    {
        return std::get<0>(std::forward<Checked>(result).m_state);
    }
    /// Never defined: the call stays in the program only where a handler runs on.
    [[noreturn, gnu::error("the last argument of TRY_OR must return, throw, break or continue")]] static void ranOn();
};

/// Why there is no value, where that is all that matters.
template <class T>
std::optional<Error> refusalOf(const Result<T>& result)
{
    return result ? std::nullopt : std::optional(result.error());
}

} // namespace spinewright

/// Declares or assigns `target` with a Result's value. Without one it runs the handler, in which `error` is the
/// reason: TRY_OR(const Design design, loadDesign(path), return refuse(error));
#define TRY_OR(target, result, ...) TRY_NAMED(TRY_JOIN(tried, __COUNTER__), target, result, __VA_ARGS__)
/// The same, and without a value it returns the error.
#define TRY(target, result) TRY_OR(target, result, return error)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, declarations and statements.
#define TRY_JOIN(first, second) TRY_JOIN_EXPANDED(first, second)
#define TRY_JOIN_EXPANDED(first, second) first##second
#define TRY_NAMED(name, target, result, ...)                                                                           \
    auto&& name = (result);                                                                                            \
    if (!name) {                                                                                                       \
        [[maybe_unused]] auto error = name.error();                                                                    \
        __VA_ARGS__;                                                                                                   \
        ::spinewright::TryAccess::ranOn();                                                                             \
    }                                                                                                                  \
    target = ::spinewright::TryAccess::valueOf(std::forward<decltype(name)>(name))
// NOLINTEND(bugprone-macro-parentheses)
