#include "core/analysis/fabric/fabric_graph.h"

#include "core/base/partition.h"

#include <cmath>

namespace spinewright {

Capacity toCapacity(Gbps rate)
{
    return std::llround(rate.value * 1000);
}

Capacity FabricGraph::HostClass::capacity() const
{
    return capacityOf(attachments);
}

Capacity capacityOf(const std::vector<FabricGraph::Attachment>& attachments)
{
    Capacity total = 0;
    for (const FabricGraph::Attachment& attachment : attachments)
        total += attachment.capacity;
    return total;
}

std::vector<FabricGraph::Trunk> FabricGraph::trunks() const
{
    std::vector<std::vector<const Mesh*>> meshesOf(switches.size());
    for (const Mesh& mesh : meshes)
        for (const int lower : mesh.lowers)
            meshesOf[lower].push_back(&mesh);
    std::vector<Trunk> all;
    all.reserve(trunkCount());
    for (int lower = 0; lower < countOf(switches); ++lower)
        for (const Mesh* mesh : meshesOf[lower])
            for (const auto& [upper, capacity] : mesh->uplinks)
                all.push_back({lower, upper, capacity});
    return all;
}

std::size_t FabricGraph::trunkCount() const
{
    std::size_t count = 0;
    for (const Mesh& mesh : meshes)
        count += mesh.lowers.size() * mesh.uplinks.size();
    return count;
}

FabricGraph FabricGraph::without(const std::vector<int>& lost) const
{
    std::vector<bool> isLost(switches.size());
    for (const int vertex : lost)
        isLost[vertex] = true;
    FabricGraph rest = *this;
    const auto leadsToLost = [&](const Attachment& attachment) { return isLost[attachment.upper]; };
    for (Mesh& mesh : rest.meshes) {
        std::erase_if(mesh.lowers, [&](int lower) { return isLost[lower]; });
        std::erase_if(mesh.uplinks, leadsToLost);
    }
    std::erase_if(rest.meshes, [](const Mesh& mesh) { return mesh.lowers.empty() || mesh.uplinks.empty(); });
    for (auto* classes : {&rest.nodes, &rest.storage, &rest.others})
        for (HostClass& hosts : *classes)
            std::erase_if(hosts.attachments, leadsToLost);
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
    for (const Mesh& mesh : meshes) {
        bool isJoined = false;
        for (const Attachment& uplink : mesh.uplinks) {
            if (tiers[uplink.upper] > highestTier)
                continue;
            partition.join(mesh.lowers.front(), uplink.upper);
            isJoined = true;
        }
        for (int member = 1; isJoined && member < countOf(mesh.lowers); ++member)
            partition.join(mesh.lowers.front(), mesh.lowers[member]);
    }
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

} // namespace spinewright
