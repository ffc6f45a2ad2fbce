#include "core/report/failure.h"

#include "core/base/tr_format.h"
#include "core/design/structure.h"
#include "core/report/slice_facts.h"

namespace spinewright {
namespace {

struct Target {
    std::vector<int> devices;
    std::optional<LinkEnd> port;
    std::optional<std::pair<int, int>> cube;
};

std::optional<Target> planeNamed(const Plan& plan, const std::string& name)
{
    for (const Fabric& fabric : plan.design.fabrics) {
        for (int plane = 0; plane < fabric.planes; ++plane) {
            const std::string full = planeName(fabric, plane);
            if (name != full && (fabric.role != FabricRole::Compute || fabric.name + ':' + name != full))
                continue;
            Target target;
            for (const Group& group : plan.design.groups) {
                const DeviceRange range =
                    fabricOf(plan.design, group) == &fabric ? plan.devicesOf(group.id) : DeviceRange{};
                for (int device = range.begin; device < range.end; ++device)
                    if (plan.planeOf(device, fabric.planes) == plane)
                        target.devices.push_back(device);
            }
            return target;
        }
    }
    return std::nullopt;
}

Result<Target> resolve(const Plan& plan, const std::string& name)
{
    if (const int device = plan.deviceNamed(name); device != noIndex) {
        if (plan.devices[device].fitting > 0)
            return Error{tr("{} is not on a fabric; name a switch, a host, a link or a plane", name)};
        return Target{{device}};
    }
    if (std::optional<Target> plane = planeNamed(plan, name))
        return *plane;
    for (int index = 0; index < countOf(plan.design.slices); ++index) {
        const Slice& slice = plan.design.slices[index];
        for (int cube = 0; cube < cubesIn(*plan.design.part(slice.part).torus, slice.shape); ++cube)
            if (name == cubeName(plan.design, slice, cube))
                return Target{.cube = std::pair(index, cube)};
    }
    // A device's own name may hold colons too.
    for (std::size_t colon = name.find(':'); colon != std::string::npos; colon = name.find(':', colon + 1)) {
        const int device = plan.deviceNamed(name.substr(0, colon));
        if (device == noIndex)
            continue;
        for (const Link& link : plan.linksAt(device))
            if (plan.portName(link.lower) == name.substr(colon + 1))
                return Target{{}, link.lower};
        return Error{tr("{} has no link on port \"{}\"", name.substr(0, colon), name.substr(colon + 1))};
    }
    return Error{tr("the design has no device, link or plane named \"{}\"", name)};
}

void fail(Plan& plan, const Target& target)
{
    if (target.cube)
        plan.failedCubes.push_back(*target.cube);
    for (const int id : target.devices) {
        plan.devices[id].state = DeviceState::Failed;
        plan.devices[id].power = Watts();
        plan.devices[id].modulePower = {};
    }
    const auto isDown = [&](const LinkEnd& end) {
        return plan.devices[end.device].state == DeviceState::Failed ||
               (target.port && target.port->device == end.device && target.port->port == end.port);
    };
    std::erase_if(plan.links, [&](const Link& link) {
        const bool goes = isDown(link.lower) || isDown(link.upper);
        if (goes)
            --plan.wirings[link.connection].links;
        return goes;
    });
}

std::vector<int> united(const std::vector<int>& a, const std::vector<int>& b)
{
    std::vector<int> all;
    std::ranges::set_union(a, b, std::back_inserter(all));
    return all;
}

} // namespace

std::optional<Error> checkFailureName(const Plan& plan, const std::string& name)
{
    return refusalOf(resolve(plan, name));
}

FailureStudy studyFailure(const Evaluation& healthy, const std::vector<std::string>& names)
{
    FailureStudy study;
    Plan plan = healthy.plan;
    for (const std::string& name : names) {
        TRY_OR(const Target target, resolve(healthy.plan, name), continue);
        fail(plan, target);
        addOnce(study.failed, name);
    }
    sumRackLoads(plan);
    study.after = reportOn(std::move(plan));
    study.lostChips = healthy.report.totals.tpuChips - study.after.report.totals.tpuChips;
    // A fix would edit the design, whose only fault is the pretended one.
    for (Finding& finding : study.after.report.findings)
        finding.fix.reset();

    for (int fabric = 0; fabric < countOf(healthy.plan.design.fabrics); ++fabric) {
        // A port whose link is down is not spare.
        study.after.report.fabrics[fabric].sparePorts = healthy.report.fabrics[fabric].sparePorts;
        if (healthy.plan.design.fabrics[fabric].role == FabricRole::OutOfBand)
            continue;
        const NodeImpact impact =
            impactBetween(buildFabricGraph(healthy.plan, fabric), buildFabricGraph(study.after.plan, fabric));
        study.impact = {united(study.impact.degraded, impact.degraded), united(study.impact.cutOff, impact.cutOff)};
    }
    std::erase_if(study.impact.degraded,
                  [&](int node) { return std::ranges::binary_search(study.impact.cutOff, node); });
    return study;
}

} // namespace spinewright
