#include "core/language/translation.h"

#include "core/language/tr_format.h"

#include <algorithm>
#include <fmt/format.h>
#include <limits>
#include <mutex>
#include <set>
#include <unordered_map>

namespace spinewright {

namespace {

struct Language {
    Translator translator;
    std::mutex mutex;
    std::unordered_map<const char*, const char*> byLiteral;
    std::set<std::string> texts; ///< Never emptied, since callers keep pointers into it.
};

Language& language()
{
    static Language current;
    return current;
}

} // namespace

void setTranslator(Translator translator)
{
    language().translator = std::move(translator);
    language().byLiteral.clear();
}

bool& PlainWording::isOn()
{
    thread_local bool isPlain = false;
    return isPlain;
}

bool hasTranslator()
{
    return language().translator && !PlainWording::isOn();
}

const char* tr(const char* english)
{
    Language& current = language();
    if (!hasTranslator())
        return english;
    const std::scoped_lock lock(current.mutex);
    const char*& known = current.byLiteral[english];
    if (!known)
        known = current.texts.insert(current.translator(english, -1)).first->c_str();
    return known;
}

std::optional<std::string> translatedNoun(std::string_view singular, long long count)
{
    if (!hasTranslator())
        return std::nullopt;
    std::string noun =
        language().translator(std::string(singular).c_str(),
                              static_cast<int>(std::clamp<long long>(count, 0, std::numeric_limits<int>::max())));
    return noun == singular ? std::nullopt : std::optional(std::move(noun));
}

std::string formatTranslated(fmt::string_view english, fmt::format_args arguments)
{
    try {
        return fmt::vformat(tr(english.data()), arguments);
    } catch (const fmt::format_error&) {
        return fmt::vformat(english, arguments);
    }
}

} // namespace spinewright
