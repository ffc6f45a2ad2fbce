#pragma once

#include "core/base/result.h"
#include "core/model/design.h"

namespace spinewright {

/// Speeds for rows that give none, by the roles of their ends: "node-leaf", or for one fabric "front-end:node-leaf".
using TierSpeeds = std::map<std::string, Gbps>;

/// One cable, with the end of the lower tier first.
struct ListedLink {
    struct End {
        std::string device;
        std::string port;
        Role role = Role::Node;
        bool operator==(const End&) const = default;
    };
    End lower;
    End upper;
    Gbps gbps;
    std::string fabric;
    int line = 0;
    bool isManagement = false; ///< Known to be from a switch's management port, whatever its fabric is called.

    Metres length; ///< 0 if it is not known.
    Medium medium = Medium::TwistedPair;

    void putLowerFirst();
    /// "node-leaf".
    std::string tiers() const;
};

/// The speed that is given for such a link, or 0. Other hosts take the nodes' if they have none.
Gbps speedFor(const ListedLink& link, const TierSpeeds& speeds);
std::optional<Error> firstWithoutSpeed(const std::vector<ListedLink>& links);
/// By the words in the name.
FabricRole roleOfFabric(const std::string& name);

/// A design of explicit links, with one group for each role of host and for each tier of each fabric.
Result<Design> designFromLinks(const std::vector<ListedLink>& links, const PartList& catalog);

} // namespace spinewright
