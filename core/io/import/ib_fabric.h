#pragma once

#include "core/io/import/cable_list.h"
#include "core/io/import/fabric_import.h"
#include "core/io/import/ib_dump.h"

namespace spinewright {

struct IbChoices {
    std::optional<int> leastAdapters; ///< For a host to be a compute node. Absent for exactly the usual number.
    TierSpeeds speeds;                ///< For links whose speed the dump does not give.
};

/// A dump with its adapters joined into hosts and its switches put into tiers.
struct IbFabric {
    std::vector<ListedLink> links; ///< A link with no speed has 0.
    int usualAdapters = 0;
    std::vector<std::string> notes; ///< What was left out or guessed.
};

IbFabric fabricOf(const IbDump& dump, const IbChoices& choices);

ReadFabric readIbDump(std::string_view text);

} // namespace spinewright
