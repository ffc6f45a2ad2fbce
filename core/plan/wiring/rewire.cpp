#include "core/model/structure.h"
#include "core/plan/stages.h"
#include "core/plan/wiring/kept_links.h"
#include "core/plan/wiring/wire.h"

namespace spinewright {

namespace {

void wireKeeping(Plan& plan, const std::vector<Keeping>& keeping)
{
    plan.links.edit().clear();
    plan.wirings.clear();
    KeptLinks kept(plan, keeping);
    wireConnections(plan, &kept);
}

std::vector<bool> fabricsWithFaults(const Plan& plan)
{
    std::vector<bool> faulty(plan.design.fabrics.size());
    for (int index = 0; index < countOf(plan.wirings); ++index)
        if (!plan.wirings[index].faults.empty())
            faulty[indexOf<Fabric>(plan.design, plan.design.connections[index].fabric)] = true;
    return faulty;
}

/// Those where keeping everything leaves a new leaf without hosts, or a full one above the ratio that was asked for.
std::vector<bool> unevenFabrics(const Plan& plan)
{
    const Design& design = plan.design;
    std::vector<Gbps> down(plan.devices.size());
    std::vector<Gbps> up(plan.devices.size());
    for (const Link& link : plan.links) {
        const Connection& connection = design.connections[link.connection];
        if (connection.pattern != Pattern::SparePorts)
            down[link.upper.device] += link.gbps;
        if (!connection.management)
            up[link.lower.device] += link.gbps;
    }
    std::vector<bool> uneven = fabricsWithFaults(plan);
    for (const Group& group : design.groups) {
        const Fabric* fabric = group.role == Role::Leaf ? fabricOf(design, group) : nullptr;
        const DeviceRange range = fabric ? plan.devicesOf(group.id) : DeviceRange{};
        for (int id = range.begin; id < range.end; ++id) {
            const bool isIdle = !fabric->asked && down[id] == Gbps() && plan.devices[id].was == noIndex;
            if (isIdle || (fabric->asked && up[id] > Gbps() && exceeds(down[id] / up[id], fabric->asked->ratio)))
                uneven[indexOf<Fabric>(design, fabric->id)] = true;
        }
    }
    return uneven;
}

} // namespace

void wire(Plan& plan)
{
    if (!plan.built) {
        wireConnections(plan, nullptr);
        return;
    }
    std::vector<Keeping> keeping(plan.design.fabrics.size(), plan.design.isAfresh ? Keeping::Nothing : Keeping::All);
    wireKeeping(plan, keeping);
    const auto tryAgain = [&](const std::vector<bool>& fabrics, Keeping from, Keeping to) {
        const std::vector<Keeping> before = keeping;
        for (std::size_t fabric = 0; fabric < fabrics.size(); ++fabric)
            if (fabrics[fabric] && keeping[fabric] == from)
                keeping[fabric] = to;
        if (keeping != before)
            wireKeeping(plan, keeping);
    };
    if (plan.design.isAfresh)
        return;
    // Each fabric gives up only as much as it must. One that cannot be wired in any way is left as it is built.
    tryAgain(unevenFabrics(plan), Keeping::All, Keeping::IfEven);
    tryAgain(fabricsWithFaults(plan), Keeping::IfEven, Keeping::Nothing);
    tryAgain(fabricsWithFaults(plan), Keeping::Nothing, Keeping::All);
}

} // namespace spinewright
