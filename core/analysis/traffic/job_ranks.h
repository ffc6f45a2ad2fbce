#pragma once

#include "core/analysis/traffic/loads.h"

namespace spinewright {

struct JobRequest {
    int fabric = 0;
    std::optional<int> ranks; ///< Absent for all that the fabric has.
    Placement placement = Placement::Packed;
    std::uint64_t seed = 1;
    int together = 1; ///< So many consecutive ranks should share a scale-up domain, if some can be left idle for that.
    std::vector<int> avoided; ///< Nodes.
};

/// A job's accelerators, each with its domain and its ports. A node whose accelerators are unknown has one for each
/// port.
class JobRanks {
public:
    JobRanks(const Plan& plan, const JobRequest& request);

    int size() const { return countOf(m_ranks); }
    int domainOf(int rank) const { return nodeOf(rank).domain; }
    int deviceOf(int rank) const { return nodeOf(rank).device; }
    /// Its links to the fabric, with noIndex for one that is down. Ranks may share a link.
    std::span<const int> linksOf(int rank) const;

    /// The amount from the one rank's node to the other rank, on the rail of that. Where either has lost that rail, it
    /// is shared among those that both have.
    void addFlows(int from, int to, double amount, std::vector<Flow>& flows) const;
    /// The `nth` of the rank's links, or where that is down the node's others in its plane, which share the weight.
    void addMembers(int rank, int nth, double weight, std::vector<Exchange::Member>& members) const;

private:
    struct Node {
        int device = 0;
        int domain = 0;
        int accelerators = 1;
        std::vector<int> links; ///< By the place of the port among those that its group uses.
    };

    const Node& nodeOf(int rank) const { return m_nodes[m_ranks[rank].first]; }
    void findNodes(const Plan& plan, const JobRequest& request);
    /// How many accelerators of each domain are used.
    int shareOfDomain(const JobRequest& request) const;

    int m_planes;
    std::vector<Node> m_nodes;
    std::vector<std::pair<int, int>> m_ranks; ///< Nodes, each with one of its accelerators.
};

} // namespace spinewright
