#include "core/analysis/fabric/fabric_graph.h"
#include "core/model/structure.h"

#include <unordered_map>

namespace spinewright {

namespace {

using Attachments = std::vector<FabricGraph::Attachment>;

void mergeParallel(Attachments& attachments)
{
    if (!std::ranges::is_sorted(attachments))
        std::ranges::sort(attachments);
    std::size_t kept = 0;
    for (const FabricGraph::Attachment attachment : attachments) {
        if (kept > 0 && attachments[kept - 1].upper == attachment.upper)
            attachments[kept - 1].capacity += attachment.capacity;
        else
            attachments[kept++] = attachment;
    }
    attachments.resize(kept);
}

/// Gives each different list a number. The empty one has 0.
class AttachmentLists {
public:
    int count() const { return countOf(m_lists); }
    const Attachments& operator[](int number) const { return m_lists[number]; }

    int numberOf(Attachments& list)
    {
        // Neighbours are mostly wired alike.
        if (list == m_lists[m_last])
            return m_last;
        mergeParallel(list);
        std::size_t digest = 0;
        for (const auto& [upper, capacity] : list)
            digest = (digest * 1'000'003) + upper + capacity;
        for (auto [known, end] = m_byDigest.equal_range(digest); known != end; ++known)
            if (m_lists[known->second] == list)
                return m_last = known->second;
        m_byDigest.emplace(digest, count());
        m_lists.push_back(list);
        return m_last = count() - 1;
    }

private:
    std::vector<Attachments> m_lists{Attachments()};
    std::unordered_multimap<std::size_t, int> m_byDigest;
    int m_last = 0;
};

/// By device: the number of the list of its upward links.
std::vector<int> upwardLinks(const LinkRuns& links, const std::vector<int>& vertexOf, AttachmentLists& lists)
{
    std::vector<int> listOf(vertexOf.size());
    std::vector<std::pair<int, int>> furtherLists; // Of devices whose links do not all lie together.
    Attachments list;
    for (const std::span<const Link> run : links) {
        const Capacity speed = toCapacity(run.front().gbps);
        for (auto link = run.begin(); link != run.end(); list.clear()) {
            const int device = link->lower.device;
            for (; link != run.end() && link->lower.device == device; ++link) {
                FabricGraph::Attachment& added = list.emplace_back();
                added.upper = vertexOf[link->upper.device];
                added.capacity = speed;
            }
            if (listOf[device] == 0)
                listOf[device] = lists.numberOf(list);
            else
                furtherLists.emplace_back(device, lists.numberOf(list));
        }
    }
    std::ranges::sort(furtherLists);
    for (auto further = furtherLists.begin(); further != furtherLists.end();) {
        const int device = further->first;
        for (list = lists[listOf[device]]; further != furtherLists.end() && further->first == device; ++further)
            list.insert(list.end(), lists[further->second].begin(), lists[further->second].end());
        listOf[device] = lists.numberOf(list);
    }
    return listOf;
}

/// The indices of those that the fabric's connections name.
std::vector<int> groupsIn(const Design& design, const Fabric& fabric)
{
    std::vector<int> groups = indices(countOf(design.groups));
    std::erase_if(groups, [&](int index) {
        return std::ranges::none_of(
            design.connections, [&, id = design.groups[index].id](const Connection& connection) {
                return connection.fabric == fabric.id && (connection.lower == id || connection.upper == id);
            });
    });
    return groups;
}

/// Puts those with the same list into one of the classes, which come in the order of their first members.
template <class Class>
class ClassSorter {
public:
    ClassSorter(std::vector<Class>& classes, const AttachmentLists& lists)
        : m_classes(classes), m_lists(lists), m_classOf(lists.count(), noIndex)
    {
    }

    Class& classWith(int list)
    {
        if (m_classOf[list] == noIndex) {
            m_classOf[list] = countOf(m_classes);
            m_classes.push_back({{}, m_lists[list]});
        }
        return m_classes[m_classOf[list]];
    }

private:
    std::vector<Class>& m_classes;
    const AttachmentLists& m_lists;
    std::vector<int> m_classOf;
};

} // namespace

std::vector<LinkRuns> linksByFabric(const Plan& plan)
{
    std::vector<LinkRuns> runs(plan.design.fabrics.size());
    for (auto first = plan.links.begin(); first != plan.links.end();) {
        const auto last = std::find_if(first, plan.links.end(), [&like = *first](const Link& link) {
            return link.connection != like.connection || link.gbps != like.gbps ||
                   link.lower.port.ways != like.lower.port.ways || link.upper.port.ways != like.upper.port.ways;
        });
        runs[first->fabric].emplace_back(first, last);
        first = last;
    }
    return runs;
}

FabricGraph buildFabricGraph(const Plan& plan, int fabric)
{
    return buildFabricGraph(plan, fabric, linksByFabric(plan)[fabric]);
}

FabricGraph buildFabricGraph(const Plan& plan, int fabric, const LinkRuns& links)
{
    const Design& design = plan.design;
    const std::vector<int> groups = groupsIn(design, design.fabrics[fabric]);
    const auto serves = [&](int group) { return fabricOf(design, design.groups[group]) == &design.fabrics[fabric]; };
    FabricGraph graph;
    std::vector<int> vertexOf(plan.equipmentCount(), noIndex);
    for (const int group : groups) {
        const DeviceRange range = serves(group) ? plan.groups[group].devices : DeviceRange();
        for (int device = range.begin; device < range.end; ++device) {
            vertexOf[device] = countOf(graph.switches);
            graph.switches.push_back(device);
        }
        graph.tiers.resize(graph.switches.size(), tierOf(design.groups[group].role));
    }

    AttachmentLists lists;
    const std::vector<int> listOf = upwardLinks(links, vertexOf, lists);
    ClassSorter meshes(graph.meshes, lists);
    for (const int device : graph.switches)
        if (listOf[device] != 0)
            meshes.classWith(listOf[device]).lowers.push_back(vertexOf[device]);

    ClassSorter nodes(graph.nodes, lists);
    ClassSorter storage(graph.storage, lists);
    ClassSorter others(graph.others, lists);
    for (const int index : groups) {
        const Group& group = design.groups[index];
        if (serves(index) || design.partOf(group).isSubnetManager)
            continue;
        auto& notNodes = group.role == Role::Storage ? storage : others;
        auto& hosts = group.role == Role::Node ? nodes : notNodes;
        for (int device = plan.groups[index].devices.begin; device < plan.groups[index].devices.end; ++device)
            if (plan.devices[device].state == DeviceState::Working)
                hosts.classWith(listOf[device]).hosts.push_back(device);
    }
    return graph;
}

} // namespace spinewright
