#pragma once

#include "core/language/translation.h"

#include <fmt/format.h>

namespace spinewright {

/// Falls back to the English where a translation's fields do not fit the arguments.
std::string formatTranslated(fmt::string_view english, fmt::format_args arguments);

/// Formats a sentence in the user's language. A translation may reorder the fields, as in "{1} … {0}".
template <class First, class... Rest>
std::string tr(fmt::format_string<const First&, const Rest&...> english, const First& first, const Rest&... rest)
{
#if FMT_VERSION < 100000
    const fmt::string_view text = english;
#else
    const fmt::string_view text = english.get();
#endif
    return formatTranslated(text, fmt::make_format_args(first, rest...));
}

} // namespace spinewright
