#include "core/base/strings.h"
#include "core/model/name_pattern.h"
#include "core/model/structure.h"
#include "core/plan/baseline/built.h"
#include "core/plan/stages.h"

#include <fmt/format.h>

#include "core/plan/floor/coolant.h"
#include "core/plan/name_fields.h"
#include <memory_resource>
#include <set>
#include <unordered_map>

namespace spinewright {
namespace {

/// Names are told apart without regard to case, as host names and inventory systems do.
class NameRegister {
public:
    explicit NameRegister(const Plan& plan) { m_uses.reserve(plan.devices.size() + plan.cabinetCount()); }

    /// Adds a suffix if the name is taken, and then returns true.
    bool claim(std::string& name)
    {
        auto [entry, isFree] = m_uses.try_emplace(lowerCased(name), 1);
        if (isFree)
            return false;
        name += fmt::format("-{}", ++entry->second);
        claim(name);
        return true;
    }

    bool isTaken(const std::string& name) const { return m_uses.contains(lowerCased(name)); }

private:
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<std::string, int> m_uses{&m_memory};
};

void giveOwnRackNames(Plan& plan, NameRegister& names)
{
    const SharedList<RackName>& own = plan.design.rackNames;
    std::vector<RackKey> keys(own.size());
    std::ranges::transform(own, keys.begin(), &RackName::rack);
    const std::vector<int> cabinets = plan.cabinetsWith(keys);
    for (int index = 0; index < countOf(own); ++index)
        if (cabinets[index] != noIndex)
            names.claim(plan.cabinet(cabinets[index]).name = own[index].name);
}

/// What is built keeps its name, unless the user has since asked for other names, or the name tells of a place that the
/// device has left.
void keepBuiltDeviceNames(Plan& plan, int index, NameRegister& names)
{
    const Built& built = *plan.built;
    const Group& group = plan.design.groups[index];
    const Group* old = built.groupWas[index] == noIndex ? nullptr : &built.design().groups[built.groupWas[index]];
    if (!old || (old->id == group.id && (old->names != group.names || old->deviceNames != group.deviceNames)) ||
        (group.names.empty() && built.design().bringUp.naming.devices != plan.design.bringUp.naming.devices))
        return;
    const std::string pattern = namePatternOf(plan.design, group);
    const DeviceRange range = plan.groups[index].devices;
    const std::vector<NameFields> places = usesPlace(pattern) ? nameFieldsOf(plan, index) : std::vector<NameFields>();
    const auto isStillTrue = [&](int id) {
        const int was = plan.devices[id].was;
        const FrozenCabinet& rack = built.frozen().cabinets[built.cabinetOf[was]];
        NameFields then = places[id - range.begin];
        then.site = built.design().bringUp.naming.site;
        then.hall = built.design().halls.empty() ? then.hall : built.design().halls[rack.hall].name;
        std::tie(then.rack, then.row, then.u) =
            std::tuple(std::string_view(rack.name), rack.row + 1, built.frozen().devices[was].u);
        return expandNamePattern(pattern, then) == expandNamePattern(pattern, places[id - range.begin]);
    };
    for (int id = range.begin; id < range.end; ++id)
        if (Device& device = plan.devices[id]; device.was != noIndex && (places.empty() || isStillTrue(id)))
            names.claim(device.name = built.frozen().devices[device.was].name);
}

void keepBuiltRackNames(Plan& plan, NameRegister& names)
{
    const Built& built = *plan.built;
    const Naming& was = built.design().bringUp.naming;
    const Naming& now = plan.design.bringUp.naming;
    const bool isPatternNew = was.racks != now.racks || (usesField(now.racks, "site") && was.site != now.site);
    std::set<std::string> takenBack;
    for (const RackName& named : built.design().rackNames)
        takenBack.insert(named.name);
    for (const RackName& named : plan.design.rackNames)
        takenBack.erase(named.name);
    for (int id = 0; id < plan.cabinetCount(); ++id) {
        Rack& rack = plan.cabinet(id);
        if (rack.was == noIndex || !rack.name.empty() || takenBack.contains(built.frozen().cabinets[rack.was].name) ||
            (isPatternNew && rack.use != RackUse::Cooling))
            continue;
        const FrozenCabinet& old = built.frozen().cabinets[rack.was];
        const auto* unit = findItem<Unit>(plan.design, built.expanded.unitOf(old.scope));
        if (!unit || unit->prefix == itemOf<Unit>(built.design(), unit->id).prefix)
            names.claim(rack.name = old.name);
    }
}

/// Where a device that is built has a new one's name, the new one takes the first number that is free.
void nameDevices(Plan& plan, int groupIndex, NameRegister& names)
{
    const Group& group = plan.design.groups[groupIndex];
    const std::string pattern = namePatternOf(plan.design, group);
    const DeviceRange range = plan.groups[groupIndex].devices;
    const bool skipsTaken = plan.design.built() && usesField(pattern, "n");
    const std::vector<NameFields> places =
        usesPlace(pattern) ? nameFieldsOf(plan, groupIndex) : std::vector<NameFields>();
    // A number is taken by the device that has it, even where the rest of the name differs.
    const bool countsSerials = !places.empty() && plan.design.built();
    NameFields free;
    for (int id = range.begin; id < range.end; ++id) {
        Device& device = plan.devices[id];
        if (!device.name.empty())
            continue;
        NameFields fields = places.empty()
                                ? NameFields{plan.scopes[device.scope].ordinal, device.index + 1, id - range.begin + 1}
                                : places[id - range.begin];
        fields.overall = countsSerials ? device.serial + 1 : fields.overall;
        device.name = id - range.begin < countOf(group.deviceNames) ? group.deviceNames[id - range.begin]
                                                                    : expandNamePattern(pattern, fields);
        if (std::exchange(free.unit, fields.unit) != fields.unit)
            free.inUnit = 1;
        while (skipsTaken && names.isTaken(device.name)) {
            std::tie(fields.inUnit, fields.overall) = std::pair(free.inUnit++, free.overall++);
            device.name = expandNamePattern(pattern, fields);
        }
        if (names.claim(device.name))
            plan.renamed.push_back(id);
    }
}

/// {n} counts the racks that share the rest of the name: along the row where that has the row, so as the eye does.
void nameRacksByPattern(Plan& plan, NameRegister& names)
{
    const std::string& pattern = plan.design.bringUp.naming.racks;
    std::vector<int> order = indices(countOf(plan.racks));
    if (usesField(pattern, "row"))
        std::ranges::stable_sort(order, {}, [&](int id) { return plan.racks[id].x + plan.racks[id].y; });
    const bool isNumbered = usesField(pattern, "n");
    std::unordered_map<std::string, int> counts;
    for (const int id : order) {
        Rack& rack = plan.racks[id];
        NameFields fields = nameFieldsOf(plan, rack);
        int& count = counts[expandNamePattern(pattern, fields)];
        // A rack that the user has named keeps its place in the count.
        count += rack.name.empty() || rack.was != noIndex ? 0 : 1;
        if (!rack.name.empty())
            continue;
        while (rack.name.empty() || (isNumbered && names.isTaken(rack.name))) {
            fields.inUnit = fields.overall = ++count;
            rack.name = expandNamePattern(pattern, fields);
        }
        names.claim(rack.name);
    }
}

void nameCabinet(const Plan& plan, Rack& rack, NameRegister& names)
{
    constexpr auto stems = nameList("r", "net", "sto", "cdu");
    std::string prefix = rack.scope == 0 ? "" : plan.scopeName(rack.scope) + '-';
    const bool isCdu = rack.use == RackUse::Cooling;
    if (isCdu && plan.design.halls.size() > 1 && (rack.scope == 0 || rack.number > cduNumbersPerHall))
        prefix.insert(0, plan.design.hallName(rack.hall) + '-');
    for (int number = isCdu ? rack.number % cduNumbersPerHall : rack.number;
         rack.name.empty() || (plan.design.built() && names.isTaken(rack.name)); ++number)
        rack.name = fmt::format("{}{}{:02}", prefix, stems.at(static_cast<std::size_t>(rack.use)), number);
    names.claim(rack.name);
}

} // namespace

void namePanelsFrom(Plan& plan, int firstDevice)
{
    // Racks' names differ, so their panels' do. Few other names could be a panel's, and registering them all is slow.
    const auto isLikePanel = [](const Device& device) {
        return lowerCased(device.name).find("-panel") != std::string::npos;
    };
    const auto first = plan.devices.begin() + firstDevice;
    const bool mayClash = std::any_of(plan.devices.begin(), first, isLikePanel);
    for (auto panel = first; panel != plan.devices.end(); ++panel)
        panel->name = plan.racks[panel->rack].name + '-' + panel->name;
    if (!mayClash)
        return;
    NameRegister names(plan);
    for (Device& device : plan.devices)
        if (isLikePanel(device))
            names.claim(device.name);
}

void assignNames(Plan& plan)
{
    NameRegister names(plan);
    if (!plan.design.rackNames.empty())
        giveOwnRackNames(plan, names);
    // Groups whose names hold their rack's come after the racks.
    std::array<std::vector<int>, 2> groups;
    for (int group = 0; group < countOf(plan.groups); ++group)
        groups.at(usesField(namePatternOf(plan.design, plan.design.groups[group]), "rack") ? 1 : 0).push_back(group);
    if (plan.design.built()) {
        for (const int group : groups[0])
            keepBuiltDeviceNames(plan, group, names);
        keepBuiltRackNames(plan, names);
    }
    for (const int group : groups[0])
        nameDevices(plan, group, names);

    if (!plan.design.bringUp.naming.racks.empty())
        nameRacksByPattern(plan, names);
    for (int cabinet = 0; cabinet < plan.cabinetCount(); ++cabinet) {
        Rack& rack = plan.cabinet(cabinet);
        if (rack.name.empty())
            nameCabinet(plan, rack, names);
        for (const int id : rack.devices) {
            Device& device = plan.devices[id];
            if (device.fitting == 0)
                continue;
            device.name = rack.name + '-' + device.name;
            names.claim(device.name);
        }
    }
    for (const int group : plan.design.built() ? groups[1] : std::vector<int>())
        keepBuiltDeviceNames(plan, group, names);
    for (const int group : groups[1])
        nameDevices(plan, group, names);
}

} // namespace spinewright
