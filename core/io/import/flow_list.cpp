#include "core/io/import/flow_list.h"

#include "core/base/cancellation.h"
#include "core/base/strings.h"
#include "core/io/common/csv_writer.h"
#include "core/io/common/files.h"
#include "core/io/common/workbook_reader.h"
#include "core/io/import/cable_columns.h"
#include "core/io/import/fabric_import.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"

#include <unordered_map>

namespace spinewright {

namespace {

class FlowEnds {
public:
    explicit FlowEnds(const Plan& plan) : m_plan(plan), m_links(plan.devices.size())
    {
        for (int id = 0; id < countOf(plan.devices); ++id)
            m_byName[lowerCased(plan.devices[id].name)] = id;
        for (const Link& link : plan.links)
            if (startsAtHosts(plan.design, plan.design.connections[link.connection]))
                m_links[link.lower.device].push_back(&link);
    }

    Result<LinkEnd> find(const std::string& device, const std::string& port) const
    {
        if (device.empty() || port.empty())
            return Error{tr("a flow needs a device and a port at each end")};
        const auto found = m_byName.find(lowerCased(device));
        if (found == m_byName.end())
            return Error{tr("the design has no device named “{}”", device)};
        const std::string wanted = lowerCased(port);
        for (const Link* link : m_links[found->second])
            if (lowerCased(m_plan.portName(link->lower)) == wanted)
                return link->lower;
        const Device& owner = m_plan.devices[found->second];
        if (!isHost(owner.role))
            return Error{tr("{} is not a host, and a flow runs from one host's port to another's", owner.name)};
        // One that the host has, with no cable in it, gives a flow with no path.
        if (const std::optional<Port> idle = portNamed(*owner.part, wanted, Gbps(std::numeric_limits<double>::max())))
            return LinkEnd{found->second, *idle};
        return Error{m_links[found->second].empty()
                         ? tr("{} has no port “{}”", owner.name, port)
                         : tr("{} has no port “{}”; its ports have names such as {}", owner.name, port,
                              m_plan.portName(m_links[found->second].front()->lower))};
    }

private:
    const Plan& m_plan;
    std::unordered_map<std::string, int> m_byName;
    std::vector<std::vector<const Link*>> m_links;
};

Result<std::vector<ListedFlow>> flowsIn(const TextTable& table, const Plan& plan)
{
    using enum CableField;
    const CableColumns columns = guessColumns(table);
    const FlowEnds ends(plan);
    std::vector<ListedFlow> flows;
    for (const TableRow& row : table.rows) {
        stopIfCancelled();
        const auto endOf = [&](CableField device, CableField port) {
            return ends.find(withoutInertMark(table.cell(row, columns.at(device))),
                             withoutInertMark(table.cell(row, columns.at(port))));
        };
        const auto placed = [&](const std::string& message) {
            return Error{message,
                         table.sheet.empty() ? tr("line {}", row.line) : tr("sheet {}, row {}", table.sheet, row.line)};
        };
        TRY_OR(const LinkEnd from, endOf(ADevice, APort), return placed(error.message));
        TRY_OR(const LinkEnd to, endOf(BDevice, BPort), return placed(error.message));
        if (from.device == to.device && from.port == to.port)
            return placed(tr("this flow ends at the port where it begins"));
        flows.push_back({from, to});
    }
    if (flows.empty())
        return Error{tr("the list has a header and no flows")};
    return flows;
}

} // namespace

Result<std::vector<ListedFlow>> parseFlowList(std::string_view text, const Plan& plan)
{
    std::vector<CellGrid> grids(1);
    if (isWorkbook(text)) {
        TRY(grids, readWorkbook(text));
    } else {
        TRY(grids.front(), readGrid(text, isCableHeader));
    }
    for (CellGrid& grid : grids) {
        if (const std::optional<int> header = findCableHeader(grid)) {
            TRY(const TextTable table, tableUnder(std::move(grid), *header));
            return flowsIn(table, plan);
        }
    }
    return Error{tr("no row has the headings from, from_port, to and to_port")};
}

Result<std::vector<ListedFlow>> readFlowList(const std::string& path, const Plan& plan)
{
    TRY(const std::string text, readImportedFile(path));
    TRY_OR(std::vector<ListedFlow> flows, parseFlowList(text, plan), return inFile(path, error));
    return flows;
}

} // namespace spinewright
