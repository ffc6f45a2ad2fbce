#include "core/io/import/import_draft.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/base/partition.h"
#include "core/base/strings.h"
#include "core/catalog/describe.h"
#include "core/io/import/known_fabric.h"
#include "core/io/import/name_hints.h"
#include "core/io/import/same_cables.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <QRegularExpression>

#include <fmt/ranges.h>
#include <set>

namespace spinewright {
namespace {

/// Puts the roles that a plan or the user gives in place of the file's, and returns the devices that the user named.
Result<std::vector<int>> applyChosenRoles(ListedWiring& wiring, const ImportChoices& choices)
{
    std::unordered_map<std::string, int> byName;
    for (int id = 0; id < countOf(wiring.devices); ++id) {
        ListedWiring::Device& device = wiring.devices[id];
        byName.try_emplace(lowerCased(device.name), id);
        if (ListedLink::End end{device.name}; choices.known && choices.known->recognise(end))
            std::tie(device.name, device.hint) = std::pair(end.device, RoleHint::of(end.role));
        else if (std::ranges::any_of(device.name, [](unsigned char c) { return c < ' '; }))
            return Error{tr("a device's name holds a tab or another control character"), wiring.placeOf(device.line)};
        else if (device.hint.kind == RoleHint::Unknown && hintOfName(device.name, false).kind == RoleHint::Panel)
            device.hint.kind = RoleHint::Panel;
    }
    std::vector<int> chosen;
    for (const auto& [pattern, role] : choices.roles) {
        const std::size_t before = chosen.size();
        if (const auto exact = byName.find(lowerCased(pattern)); exact != byName.end()) {
            chosen.push_back(exact->second);
        } else {
            const auto fits = QRegularExpression::fromWildcard(QString::fromStdString(pattern), Qt::CaseInsensitive);
            std::ranges::copy_if(indices(countOf(wiring.devices)), std::back_inserter(chosen), [&](int id) {
                return fits.match(QString::fromStdString(wiring.devices[id].name)).hasMatch();
            });
        }
        if (chosen.size() == before)
            return Error{tr("no device is named “{}”", pattern)};
        for (std::size_t next = before; next < chosen.size(); ++next)
            wiring.devices[chosen[next]].hint = RoleHint::of(role);
    }
    return chosen;
}

/// Gives each set of switches that are wired together the fabric that all their names speak of, or else compute.
std::map<std::string, std::string> guessFabrics(ListedWiring& wiring, const std::vector<WiredDevice>& devices,
                                                const std::map<std::string, std::string>& chosen)
{
    const auto isASwitch = [&](int id) { return devices[id].kind == RoleHint::Switch; };
    Partition sets(countOf(devices));
    // Another fabric's switch hangs on an out-of-band one by its management port.
    for (const ListedWiring::Cable& cable : wiring.cables)
        if (const int a = cable.a.device, b = cable.b.device;
            isASwitch(a) && isASwitch(b) && devices[a].isOutOfBand == devices[b].isOutOfBand)
            sets.join(a, b);
    std::vector<int> switches = indices(countOf(devices));
    std::erase_if(switches, [&](int id) { return !isASwitch(id) || devices[id].neighbours.empty(); });
    std::ranges::sort(switches, {}, [&](int id) { return std::string_view(wiring.devices[id].name); });
    std::map<int, std::string> familyOfSet;
    std::map<std::string, std::string> families;
    for (const int id : switches) {
        const std::string named(
            nameOf(devices[id].isOutOfBand ? FabricRole::OutOfBand : fabricByName(wiring.devices[id].name)));
        const std::string& family = familyOfSet.try_emplace(sets.root(id), devices[id].family).first->second;
        if (std::string& fabric = families.try_emplace(family, named).first->second; fabric != named)
            fabric = nameOf(FabricRole::Compute);
    }
    for (auto& [family, fabric] : families)
        fabric = chosen.contains(family) ? chosen.at(family) : fabric;
    for (ListedWiring::Cable& cable : wiring.cables) {
        const bool isServedByA = !isASwitch(cable.b.device) || devices[cable.a.device].isOutOfBand;
        cable.fabric = families[familyOfSet[sets.root(isServedByA ? cable.a.device : cable.b.device)]];
    }
    return families;
}

/// Names that differ only in case are one fabric, and a link without one is in the compute fabric.
void spellFabricsAlike(ListedWiring& wiring)
{
    std::map<std::string, std::string> spellings;
    for (ListedWiring::Cable& cable : wiring.cables) {
        if (cable.fabric.empty())
            cable.fabric = nameOf(FabricRole::Compute);
        cable.fabric = spellings.try_emplace(lowerCased(cable.fabric), cable.fabric).first->second;
    }
}

std::vector<DeviceFamily> familiesOf(const ListedWiring& wiring, const std::vector<WiredDevice>& devices)
{
    std::vector<bool> isLinked(devices.size());
    for (const ListedWiring::Cable& cable : wiring.cables)
        isLinked[cable.a.device] = isLinked[cable.b.device] = true;
    std::map<std::tuple<Role, std::string, RoleBasis>, std::vector<std::string>> names;
    for (int id = 0; id < countOf(devices); ++id)
        if (isLinked[id])
            names[{devices[id].role, devices[id].family, devices[id].basis}].push_back(wiring.devices[id].name);
    std::vector<DeviceFamily> families;
    for (auto& [key, members] : names) {
        std::ranges::sort(members, naturalLess);
        families.push_back({std::move(members), std::get<Role>(key), std::get<RoleBasis>(key)});
    }
    return families;
}

Error whyNoLinks(const ListedWiring& wiring)
{
    if (wiring.leftOut.empty())
        return {tr("the file has no links")};
    const LeftOut& first = wiring.leftOut.front();
    return {tr("the file has no link with a switch at one end. {} is left out: {}", first.what, first.reason),
            first.place};
}

} // namespace

std::string ImportDraft::summary() const
{
    std::map<Role, int> byRole;
    for (const DeviceFamily& family : devices)
        byRole[family.role] += countOf(family.names);
    std::vector<std::string> counts;
    counts.reserve(byRole.size());
    for (const auto& [role, count] : byRole)
        counts.push_back(counted(count, role));
    const auto hostLinks =
        static_cast<int>(std::ranges::count_if(links, [](const ListedLink& link) { return isHost(link.lower.role); }));
    std::string text = fmt::format("{}; {}, {}", fmt::join(counts, ", "), counted(hostLinks, "host link"),
                                   counted(countOf(links) - hostLinks, "switch link"));
    std::set<std::string> racks;
    for (const ListedPlace& place : places)
        racks.insert(lowerCased(place.rack));
    if (!racks.empty())
        text += "; " + counted(countOf(racks), "rack");
    if (const auto lengths =
            std::ranges::count_if(links, [](const ListedLink& link) { return link.length > Metres(); }))
        text += "; " + counted(static_cast<int>(lengths), "cable length");
    return text;
}

std::vector<std::string> ImportDraft::leftOutByReason() const
{
    constexpr int mostNamed = 3;
    std::map<std::string, std::pair<int, std::vector<std::string>>> byReason;
    for (const LeftOut& row : leftOut)
        if (auto& [count, places] = byReason[row.reason]; count++ < mostNamed)
            places.push_back(row.place.empty() ? row.what : row.place);
    std::vector<std::string> sentences;
    sentences.reserve(byReason.size());
    for (const auto& [reason, rows] : byReason)
        sentences.push_back(tr("Left out because {}: {} ({}{})", reason, counted(rows.first, "entry", "entries"),
                               fmt::format("{}", fmt::join(rows.second, "; ")), rows.first > mostNamed ? "; …" : ""));
    return sentences;
}

Result<ImportDraft> draftOf(ListedWiring wiring, const ImportChoices& choices)
{
    joinDomainNames(wiring);
    TRY(const std::vector<int> chosen, applyChosenRoles(wiring, choices));
    for (const auto step : {traceThroughPanels, dropRepeatedCables})
        if (std::optional<Error> error = step(wiring))
            return *std::move(error);
    std::vector<WiredDevice> devices = hostsAndSwitchesOf(wiring);
    for (const int id : chosen)
        devices[id].basis = RoleBasis::Chosen;
    std::erase_if(wiring.cables, [&](const ListedWiring::Cable& cable) {
        const bool isBetweenHosts =
            devices[cable.a.device].kind == RoleHint::Host && devices[cable.b.device].kind == RoleHint::Host;
        if (isBetweenHosts)
            wiring.leaveOut(cable, tr("both of its ends are hosts"));
        return isBetweenHosts;
    });
    if (wiring.cables.empty())
        return whyNoLinks(wiring);

    ImportDraft draft;
    if (std::ranges::all_of(wiring.cables, &std::string::empty, &ListedWiring::Cable::fabric))
        draft.families = guessFabrics(wiring, devices, choices.fabrics);
    spellFabricsAlike(wiring);
    assignTiers(devices, wiring);
    draft.usualAdapters = assignHostRoles(devices, wiring, choices.leastAdapters);
    draft.devices = familiesOf(wiring, devices);
    for (const ListedWiring::Device& device : wiring.devices)
        if (!device.rack.empty() && device.hint.kind != RoleHint::Panel)
            draft.places.push_back({device.name, device.rack, device.u});
    draft.links.reserve(wiring.cables.size());
    for (ListedWiring::Cable& cable : wiring.cables) {
        stopIfCancelled();
        const auto endOf = [&](ListedWiring::End& end) {
            return ListedLink::End{wiring.devices[end.device].name, std::move(end.port), devices[end.device].role};
        };
        ListedLink& link =
            draft.links.emplace_back(ListedLink{endOf(cable.a), endOf(cable.b), cable.gbps, std::move(cable.fabric),
                                                cable.line, false, cable.length, cable.medium});
        link.putLowerFirst();
        link.gbps = link.gbps == Gbps() ? speedFor(link, choices.speeds) : link.gbps;
    }
    draft.notes = std::move(wiring.notes);
    draft.leftOut = std::move(wiring.leftOut);
    if (std::ranges::any_of(draft.families,
                            [](const auto& family) { return family.second != nameOf(FabricRole::Compute); }))
        draft.notes.emplace_back(
            tr("The file names no fabrics, so they are guessed from the switches' names and ports"));
    if (wiring.namesTellTiers &&
        std::ranges::any_of(draft.devices, [](const DeviceFamily& family) { return family.basis >= RoleBasis::Name; }))
        draft.notes.emplace_back(
            tr("Roles that the file does not give are guessed from the wiring and the devices' names"));
    return draft;
}

} // namespace spinewright
