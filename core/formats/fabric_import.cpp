#include "core/formats/fabric_import.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/catalog/describe.h"
#include "core/formats/device_type.h"
#include "core/formats/files.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace spinewright {

ImportKind kindOf(std::string_view text)
{
    if (looksLikeIbDump(text))
        return ImportKind::IbDump;
    return looksLikeDeviceType(text) ? ImportKind::DeviceType : ImportKind::CableList;
}

std::string ImportDraft::summary() const
{
    std::map<Role, std::set<std::string_view>> devices;
    int hostLinks = 0;
    for (const ListedLink& link : links) {
        stopIfCancelled();
        devices[link.lower.role].insert(link.lower.device);
        devices[link.upper.role].insert(link.upper.device);
        hostLinks += isHost(link.lower.role) ? 1 : 0;
    }
    std::vector<std::string> counts;
    counts.reserve(devices.size());
    for (const auto& [role, names] : devices)
        counts.push_back(counted(countOf(names), role));
    return fmt::format("{}; {}, {}", fmt::join(counts, ", "), counted(hostLinks, "host link"),
                       counted(countOf(links) - hostLinks, "switch link"));
}

Result<FabricSource> FabricSource::read(const std::string& path, std::string_view text)
{
    FabricSource source;
    source.m_path = path;
    const auto keep = [&](auto content) -> Result<FabricSource> {
        TRY_OR(source.m_content, std::move(content), return inFile(path, error));
        return std::move(source);
    };
    if (text.find("\"spinewright-design\"") != std::string_view::npos)
        return Error{tr("this is a design already; open it instead"), path};
    return looksLikeIbDump(text) ? keep(parseIbDump(text)) : keep(readCableTable(text));
}

Result<ImportDraft> FabricSource::draft(const ImportChoices& choices) const
{
    if (const auto* dump = std::get_if<IbDump>(&m_content)) {
        IbFabric fabric = fabricOf(*dump, {choices.leastAdapters, choices.cables.speeds});
        if (fabric.links.empty())
            return Error{tr("the dump has no link between a switch and a host or another switch"), m_path};
        return ImportDraft{std::move(fabric.links), {}, std::move(fabric.notes), fabric.usualAdapters};
    }
    CableChoices cables = choices.cables;
    cables.columns.merge(guessColumns(*table()));
    TRY_OR(CableTableLinks found, linksIn(*table(), cables), return inFile(m_path, error));

    ImportDraft draft{std::move(found.links), std::move(found.families)};
    if (cables.columns[CableField::ARole].empty() || cables.columns[CableField::BRole].empty())
        draft.notes.emplace_back(tr("Roles are guessed from the devices' names"));
    if (std::ranges::any_of(draft.families,
                            [](const auto& family) { return family.second != nameOf(FabricRole::Compute); }))
        draft.notes.emplace_back(tr("The list has no fabric column, so fabrics follow the switches' names"));
    return draft;
}

Result<Design> FabricSource::design(const ImportDraft& draft, const PartList& catalog) const
{
    const std::optional<Error> lack = firstWithoutSpeed(draft.links);
    TRY_OR(Design design, lack ? *lack : designFromLinks(draft.links, catalog), return inFile(m_path, error));

    design.title = std::filesystem::path(m_path).stem().string();
    // A fabric that answers ibnetdiscover is InfiniBand, and something is managing it.
    for (Fabric& fabric : design.fabrics) {
        if (!table()) {
            fabric.transport = Transport::InfiniBand;
            fabric.subnetManagerOnSwitch = true;
        }
    }
    return design;
}

} // namespace spinewright
