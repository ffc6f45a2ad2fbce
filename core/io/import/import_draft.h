#pragma once

#include "core/io/import/cable_columns.h"
#include "core/io/import/listed_places.h"
#include "core/io/import/wiring_roles.h"

namespace spinewright {

class KnownFabric;

struct ImportChoices {
    TierSpeeds speeds;    ///< For links that have none.
    CableColumns columns; ///< Those that it leaves out are guessed.
    std::string sheet;    ///< Of a workbook that has cables on several.
    /// Where the file names no fabrics: the fabric of each family of switches, in place of the guess.
    std::map<std::string, std::string> fabrics;
    /// By a device's name, or by a pattern with `*` or `?`. The last that fits a name holds.
    std::vector<std::pair<std::string, Role>> roles;
    std::optional<int> leastAdapters;   ///< The compute links that make a host a compute node.
    const KnownFabric* known = nullptr; ///< Its devices keep the roles that it gives them.
};

/// Devices whose names differ only in their digits, and that were given one role for one reason.
struct DeviceFamily {
    std::vector<std::string> names; ///< In natural order.
    Role role = Role::Node;
    RoleBasis basis = RoleBasis::Wiring;
};

/// What a file comes to under some choices, which a preview shows and a design is made from.
struct ImportDraft {
    std::vector<ListedLink> links; ///< Each once. A link with no speed has 0.
    /// Switches that are wired together, by their first name without its digits, with the fabric that they were given.
    std::map<std::string, std::string> families;
    std::vector<DeviceFamily> devices;
    std::vector<ListedPlace> places;
    std::vector<LeftOut> leftOut;
    std::vector<std::string> notes;
    int usualAdapters = 0; ///< The compute links that most hosts have.

    /// "458 nodes, 11 service hosts, 204 leaves …; 3,675 host links, 8,511 switch links".
    std::string summary() const;
    /// A sentence for each reason for which rows were left out, with the first few places.
    std::vector<std::string> leftOutByReason() const;
};

/// Joins what is listed twice, and works out roles and fabrics from the wiring as a whole. The error's place is a line.
Result<ImportDraft> draftOf(ListedWiring wiring, const ImportChoices& choices);

} // namespace spinewright
