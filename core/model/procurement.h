#pragma once

#include "core/base/money.h"
#include "core/catalog/part.h"

namespace spinewright {

// What the user knows about buying. A cable's entry is for one stocked length, or without one for all of them.

struct Price {
    std::string part;
    std::optional<Metres> length;
    Money amount;
    std::string currency; ///< Empty where none was given.
    UnknownKeys unknown;
    bool operator==(const Price&) const = default;
};

struct Owned {
    std::string part;
    std::optional<Metres> length;
    std::optional<int> quantity; ///< Absent for as many as are needed.
    UnknownKeys unknown;
    bool operator==(const Owned&) const = default;
};

/// A line that the user has added: one of the design's parts, which nothing else calls for.
struct ExtraLine {
    std::string part;
    int quantity = 1;
    UnknownKeys unknown;
    bool operator==(const ExtraLine&) const = default;
};

struct Procurement {
    std::vector<Price> prices;
    std::vector<Owned> owned;
    std::vector<ExtraLine> extras;
    std::vector<std::string> licences;          ///< Parts, bought for each GPU that they cover.
    std::map<std::string, double> sparePercent; ///< By the category's name.
    UnknownKeys unknown;
    bool operator==(const Procurement&) const = default;
};

/// The entry for this very length, or else the one for all lengths, or null.
template <class Entry>
const Entry* entryOfPart(const std::vector<Entry>& entries, std::string_view part, std::optional<Metres> length)
{
    const Entry* general = nullptr;
    for (const Entry& entry : entries) {
        if (entry.part == part && entry.length == length)
            return &entry;
        if (entry.part == part && !entry.length)
            general = &entry;
    }
    return general;
}

} // namespace spinewright
