#pragma once

#include "core/base/enum_names.h"

#include <functional>
#include <string>
#include <utility>

namespace spinewright {

/// Gives an English text in the user's language, in the form for a count if that is 0 or more.
using Translator = std::function<std::string(const char* english, int count)>;

/// Call it before any other thread runs. Without a translator, every text stays English.
void setTranslator(Translator translator);

/// While it lives, this thread words everything as data files have it: in English, in metric units and with decimal
/// points, whatever the user has chosen.
class PlainWording {
public:
    explicit PlainWording(bool isWanted = true) : m_outer(std::exchange(isOn(), isWanted)) {}
    ~PlainWording() { isOn() = m_outer; }
    PlainWording(const PlainWording&) = delete;
    PlainWording& operator=(const PlainWording&) = delete;

    static bool& isOn();

private:
    bool m_outer;
};

bool hasTranslator();

/// The text in the user's language. It lasts as long as the program.
const char* tr(const char* english);

/// A noun's form for a count, if the user's language has the noun.
std::optional<std::string> translatedNoun(std::string_view singular, long long count);

/// An enum's name for people to read. Files and keys take nameOf().
template <class E>
std::string_view shownName(E value)
{
    return tr(nameOf(value).data()); // NOLINT(bugprone-suspicious-stringview-data-usage): names are literals.
}

} // namespace spinewright
