#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace spinewright {

/// Hands out names for a format that allows fewer characters or less length than we do, and keeps them distinct,
/// ignoring case.
class UniqueNames {
public:
    explicit UniqueNames(std::size_t longest) : m_longest(longest) {}

    std::string take(std::string wanted);

private:
    std::size_t m_longest;
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, int> m_lastNumbers;
};

/// Whether it has only letters, digits, dots, dashes and underscores, as a host's name does.
bool isPlainName(std::string_view name);
/// With an underscore for each run of other characters.
std::string plainName(std::string_view name);

} // namespace spinewright
