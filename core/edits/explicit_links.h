#pragma once

#include "core/edits/edits.h"
#include "core/plan/plan.h"

namespace spinewright {

/// A connection that becomes explicit starts with the links that its pattern gave. One that stops being so loses its
/// list.
Edit setPattern(ItemId connection, Pattern pattern);

/// A link as a person writes it.
struct NamedLink {
    std::string lowerDevice;
    std::string lowerPort;
    std::string upperDevice;
    std::string upperPort;
    Gbps gbps;
};

/// An explicit connection's list, also the links that could not be made; for any other, the links that it gave.
std::vector<NamedLink> namedLinks(const Plan& plan, ItemId connection);
/// Makes the connection explicit, with these links. The error names the first that is wrong.
Edit setExplicitLinks(ItemId connection, std::vector<NamedLink> links);

} // namespace spinewright
