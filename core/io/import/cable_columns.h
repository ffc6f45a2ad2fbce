#pragma once

#include "core/io/common/table_reader.h"
#include "core/io/import/cable_list.h"

namespace spinewright {

class KnownFabric;

// Cable lists as other tools write them.

enum class CableField { ADevice, APort, ARole, BDevice, BPort, BRole, Gbps, Fabric };
constexpr auto namesOf(CableField)
{
    return nameList("a_device", "a_port", "a_role", "b_device", "b_port", "b_role", "gbps", "fabric");
}

/// The key of the table's column for each field, or "".
using CableColumns = std::map<CableField, std::string>;
/// By the names that other tools give them: a_interface, side_a_device, Source port and so on.
CableColumns guessColumns(const TextTable& table);
/// Finds the header by its usual names or, failing that, by the table's shape.
Result<TextTable> readCableTable(std::string_view text);

struct CableChoices {
    CableColumns columns;
    TierSpeeds speeds;
    /// Where the list has no fabric column: the fabric of each family of switches, in place of the guess.
    std::map<std::string, std::string> fabrics;
    const KnownFabric* known = nullptr; ///< Its devices keep the roles that it gives them.
};

struct CableTableLinks {
    std::vector<ListedLink> links; ///< Each once. A link with no speed has 0.
    /// Switches that are wired together, by their first name without its digits, with the fabric that they were given.
    std::map<std::string, std::string> families;
};

/// Without role columns, roles are guessed from the devices' names. The error's place is a line.
Result<CableTableLinks> linksIn(const TextTable& table, const CableChoices& choices);

} // namespace spinewright
