#pragma once

#include "core/base/enum_names.h"
#include "core/io/common/table_reader.h"

namespace spinewright {

/// What the columns of a cable list hold. The first six are the device, port and role of each end.
enum class CableField {
    ADevice,
    APort,
    ARole,
    BDevice,
    BPort,
    BRole,
    Gbps,
    Fabric,
    Status,
    ASlot,
    BSlot,
    Kind,
    ARack,
    BRack,
    AUnit,
    BUnit,
    Length,
    Medium
};
constexpr auto namesOf(CableField)
{
    return nameList("a_device", "a_port", "a_role", "b_device", "b_port", "b_role", "gbps", "fabric", "status",
                    "a_slot", "b_slot", "kind", "a_rack", "b_rack", "a_u", "b_u", "length", "medium");
}

/// The key of the table's column for each field, or "".
using CableColumns = std::map<CableField, std::string>;

/// By the words of the headings: Source port, side_a_device, Z-Device, Peer Interface, or Port twice.
CableColumns guessColumns(const TextTable& table);
/// Whether the row has headings for the device and the port of both ends.
bool isCableHeader(const TableRow& row);

/// Whether a heading is that of the cables' own ids.
bool hasCableIds(const TextTable& table);

/// The row that is the grid's header, if one has known headings. Headings in two rows are joined in the lower one.
std::optional<int> findCableHeader(CellGrid& grid);

} // namespace spinewright
