#include "core/io/common/unique_names.h"

#include <QString>

#include <algorithm>

namespace spinewright {
namespace {

bool isPlain(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '-' ||
           c == '_';
}

} // namespace

std::string UniqueNames::take(std::string wanted)
{
    const QString whole = QString::fromStdString(wanted).simplified();
    // Names that are cut alike take up the count where the last of them left it.
    int& number = m_lastNumbers[whole.left(static_cast<qsizetype>(m_longest)).toCaseFolded().toStdString()];
    for (++number;; ++number) {
        const QString suffix = number == 1 ? QString() : '-' + QString::number(number);
        const QString name = whole.left(static_cast<qsizetype>(m_longest) - suffix.size()) + suffix;
        if (m_taken.insert(name.toCaseFolded().toStdString()).second) {
            wanted = name.toStdString();
            return wanted;
        }
    }
}

bool isPlainName(std::string_view name)
{
    return !name.empty() && std::ranges::all_of(name, isPlain);
}

std::string plainName(std::string_view name)
{
    std::string plain;
    for (const char c : name)
        if (isPlain(c) || !plain.ends_with('_'))
            plain += isPlain(c) ? c : '_';
    return plain.empty() ? "_" : plain;
}

} // namespace spinewright
