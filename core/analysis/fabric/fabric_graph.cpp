#include "core/analysis/fabric/fabric_graph.h"

#include "core/base/partition.h"
#include "core/model/structure.h"

#include <cmath>
#include <ranges>

namespace spinewright {
namespace {

using Attachments = std::vector<FabricGraph::Attachment>;

void mergeParallel(Attachments& attachments)
{
    if (!std::ranges::is_sorted(attachments))
        std::ranges::sort(attachments);
    std::size_t kept = 0;
    for (const FabricGraph::Attachment attachment : attachments) {
        if (kept > 0 && attachments[kept - 1].leaf == attachment.leaf)
            attachments[kept - 1].capacity += attachment.capacity;
        else
            attachments[kept++] = attachment;
    }
    attachments.resize(kept);
}

/// By device.
std::vector<Attachments> upwardLinks(const LinkRuns& links, const std::vector<int>& vertexOf)
{
    std::vector<Attachments> upward(vertexOf.size());
    // A device's links mostly lie together and have one speed.
    Attachments run;
    std::pair<Gbps, Capacity> speed;
    for (const std::span<const Link> together : links) {
        for (auto link = together.begin(); link != together.end(); run.clear()) {
            const int device = link->lower.device;
            for (; link != together.end() && link->lower.device == device; ++link) {
                if (link->gbps != speed.first)
                    speed = {link->gbps, toCapacity(link->gbps)};
                run.push_back({vertexOf[link->upper.device], speed.second});
            }
            upward[device].insert(upward[device].end(), run.begin(), run.end());
        }
    }
    return upward;
}

std::vector<int> devicesIn(const Plan& plan, int fabric)
{
    std::vector<int> devices;
    for (const Group& group : plan.design.groups) {
        const bool joins = std::ranges::any_of(plan.design.connections, [&](const Connection& connection) {
            return connection.fabric == plan.design.fabrics[fabric].id &&
                   (connection.lower == group.id || connection.upper == group.id);
        });
        const DeviceRange range = plan.devicesOf(group.id);
        for (int device = range.begin; joins && device < range.end; ++device)
            devices.push_back(device);
    }
    return devices;
}

} // namespace

Capacity toCapacity(Gbps rate)
{
    return std::llround(rate.value * 1000);
}

Capacity FabricGraph::HostClass::capacity() const
{
    Capacity total = 0;
    for (const Attachment& attachment : attachments)
        total += attachment.capacity;
    return total;
}

FabricGraph FabricGraph::without(const std::vector<int>& lost) const
{
    std::vector<bool> isLost(switches.size());
    for (const int vertex : lost)
        isLost[vertex] = true;
    FabricGraph rest = *this;
    std::erase_if(rest.trunks, [&](const Trunk& trunk) { return isLost[trunk.lower] || isLost[trunk.upper]; });
    for (auto* classes : {&rest.nodes, &rest.storage, &rest.others})
        for (HostClass& hosts : *classes)
            std::erase_if(hosts.attachments, [&](const Attachment& attachment) { return isLost[attachment.leaf]; });
    return rest;
}

int FabricGraph::nodeCount() const
{
    int count = 0;
    for (const HostClass& hostClass : nodes)
        count += countOf(hostClass.hosts);
    return count;
}

std::vector<int> FabricGraph::components(int highestTier) const
{
    Partition partition(countOf(switches));
    for (const Trunk& trunk : trunks)
        if (tiers[trunk.upper] <= highestTier)
            partition.join(trunk.lower, trunk.upper);
    std::vector<int> lowest(switches.size(), noIndex);
    std::vector<int> component(switches.size());
    for (int vertex = 0; vertex < countOf(switches); ++vertex) {
        int& first = lowest[partition.root(vertex)];
        if (first == noIndex)
            first = vertex;
        component[vertex] = first;
    }
    return component;
}

std::vector<LinkRuns> linksByFabric(const Plan& plan)
{
    std::vector<LinkRuns> runs(plan.design.fabrics.size());
    for (auto first = plan.links.begin(); first != plan.links.end();) {
        const int fabric = first->fabric;
        const auto last =
            std::find_if(first, plan.links.end(), [&](const Link& link) { return link.fabric != fabric; });
        runs[fabric].emplace_back(std::exchange(first, last), last);
    }
    return runs;
}

FabricGraph buildFabricGraph(const Plan& plan, int fabric)
{
    return buildFabricGraph(plan, fabric, linksByFabric(plan)[fabric]);
}

FabricGraph buildFabricGraph(const Plan& plan, int fabric, const LinkRuns& links)
{
    FabricGraph graph;
    const std::vector<int> devices = devicesIn(plan, fabric);
    std::vector<char> serves(plan.groups.size());
    std::ranges::transform(plan.design.groups, serves.begin(), [&](const Group& group) {
        return fabricOf(plan.design, group) == &plan.design.fabrics[fabric];
    });
    std::vector<int> vertexOf(plan.devices.size(), noIndex);
    for (const int device : devices) {
        if (!serves[plan.devices[device].group])
            continue;
        vertexOf[device] = countOf(graph.switches);
        graph.switches.push_back(device);
        graph.tiers.push_back(tierOf(plan.devices[device].role));
    }

    std::vector<Attachments> upward = upwardLinks(links, vertexOf);
    std::size_t uplinks = 0;
    for (const int device : graph.switches)
        uplinks += upward[device].size();
    graph.trunks.reserve(uplinks);
    std::map<std::pair<const void*, Attachments>, int> classes;
    for (const int device : devices) {
        Attachments& attachments = upward[device];
        mergeParallel(attachments);
        if (vertexOf[device] != noIndex) {
            for (const auto& [upper, capacity] : attachments)
                graph.trunks.push_back({vertexOf[device], upper, capacity});
            continue;
        }
        if (plan.devices[device].state != DeviceState::Working || plan.devices[device].part->isSubnetManager)
            continue;
        const Role role = plan.devices[device].role;
        auto* list = &graph.others;
        if (role == Role::Node)
            list = &graph.nodes;
        else if (role == Role::Storage)
            list = &graph.storage;
        // Neighbours are mostly wired alike, and looking a class up copies its key.
        if (!list->empty() && list->back().attachments == attachments) {
            list->back().hosts.push_back(device);
            continue;
        }
        const auto [entry, isNew] = classes.try_emplace({list, attachments}, countOf(*list));
        if (isNew)
            list->push_back({{}, attachments});
        (*list)[entry->second].hosts.push_back(device);
    }
    return graph;
}

} // namespace spinewright
