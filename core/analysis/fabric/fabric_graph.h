#pragma once

#include "core/plan/plan.h"

#include <span>

namespace spinewright {

/// Capacities are whole megabits a second, so that flows add up exactly.
using Capacity = long long;
constexpr Gbps toGbps(Capacity capacity)
{
    return Gbps(static_cast<double>(capacity) / 1000);
}
Capacity toCapacity(Gbps rate);

/// One fabric, reduced to what flows depend on: parallel links are merged, and hosts or switches that are wired alike
/// are listed together. So work on it grows with the kinds of wiring, and hardly with the links.
struct FabricGraph {
    struct Trunk {
        int lower = 0;
        int upper = 0;
        Capacity capacity = 0;
        bool operator==(const Trunk&) const = default;
    };
    struct Attachment {
        int upper = 0;
        Capacity capacity = 0;
        auto operator<=>(const Attachment&) const = default;
    };
    struct HostClass {
        std::vector<int> hosts;              ///< Device ids, ascending.
        std::vector<Attachment> attachments; ///< Of each host.
        Capacity capacity() const;
        bool operator==(const HostClass&) const = default;
    };

    /// Switches that each have the same uplinks, as the leaves of a pod do. Neither list is empty.
    struct Mesh {
        std::vector<int> lowers;
        std::vector<Attachment> uplinks;
        bool operator==(const Mesh&) const = default;
    };

    std::vector<int> switches; ///< Device ids. Trunks, meshes and attachments index into this.
    std::vector<int> tiers;
    std::vector<Mesh> meshes;
    std::vector<HostClass> nodes;
    std::vector<HostClass> storage;
    std::vector<HostClass> others;

    template <class Visitor>
    void forEachHostClass(Visitor visit) const
    {
        for (const auto* classes : {&nodes, &storage, &others})
            for (const HostClass& hosts : *classes)
                visit(hosts);
    }
    /// Those of all the meshes, ordered by lower end.
    std::vector<Trunk> trunks() const;
    std::size_t trunkCount() const;
    /// The same graph with the links of these switches, given by index, taken out.
    FabricGraph without(const std::vector<int>& lost) const;
    int nodeCount() const;
    /// For each switch, the lowest-numbered one that it reaches through switches of at most this tier.
    std::vector<int> components(int highestTier = tierOf(Role::Core)) const;
    bool operator==(const FabricGraph&) const = default;
};

Capacity capacityOf(const std::vector<FabricGraph::Attachment>& attachments);

/// The links of one fabric, as runs of the plan's that have one connection, one speed and their cages divided alike.
using LinkRuns = std::vector<std::span<const Link>>;
/// For each fabric, in one pass over the links.
std::vector<LinkRuns> linksByFabric(const Plan& plan);

/// Includes every device of the groups that the fabric's connections name, even those left without a link, but no
/// failed host. Fabric managers are left out too: they carry no job's traffic.
FabricGraph buildFabricGraph(const Plan& plan, int fabric);
FabricGraph buildFabricGraph(const Plan& plan, int fabric, const LinkRuns& links);

} // namespace spinewright
