#include "core/base/strings.h"
#include "core/model/name_pattern.h"
#include "core/model/structure.h"
#include "core/plan/stages.h"

#include <fmt/format.h>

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

private:
    std::unordered_map<std::string, int> m_uses;
};

} // namespace

void nameFittingsFrom(Plan& plan, int firstDevice)
{
    NameRegister names(plan);
    for (int id = 0; id < countOf(plan.devices); ++id) {
        Device& device = plan.devices[id];
        if (id >= firstDevice)
            device.name = plan.racks[device.rack].name + '-' + device.name;
        names.claim(device.name);
    }
}

void assignNames(Plan& plan)
{
    NameRegister names(plan);
    for (int group = 0; group < countOf(plan.groups); ++group) {
        const std::string pattern = namePatternOf(plan.design, plan.design.groups[group]);
        const DeviceRange range = plan.groups[group].devices;
        for (int id = range.begin; id < range.end; ++id) {
            Device& device = plan.devices[id];
            device.name =
                expandNamePattern(pattern, {plan.scopes[device.scope].ordinal, device.index + 1, id - range.begin + 1});
            if (const auto& given = plan.design.groups[group].deviceNames; id - range.begin < countOf(given))
                device.name = given[id - range.begin];
            if (names.claim(device.name))
                plan.renamed.push_back(id);
        }
    }

    constexpr auto stems = nameList("r", "net", "sto", "cdu");
    for (int cabinet = 0; cabinet < plan.cabinetCount(); ++cabinet) {
        Rack& rack = plan.cabinet(cabinet);
        rack.name = fmt::format("{}{}{}{:02}", plan.scopeName(rack.scope), rack.scope == 0 ? "" : "-",
                                stems.at(static_cast<std::size_t>(rack.use)), rack.number);
        names.claim(rack.name);
        for (const int id : rack.devices) {
            Device& device = plan.devices[id];
            if (device.fitting == 0)
                continue;
            device.name = rack.name + '-' + device.name;
            names.claim(device.name);
        }
    }
}

} // namespace spinewright
