#pragma once

#include "core/analysis/fabric/bisection.h"
#include "core/analysis/fabric/rails.h"

namespace spinewright {

/// Host-facing capacity against the capacity upwards, at a leaf or a pod.
struct Oversubscription {
    Gbps down;
    Gbps up;
    int device = noIndex; ///< The leaf, or the pod's first leaf.
    int worst = 0;        ///< How many leaves or pods have this ratio.
    int of = 0;           ///< How many have uplinks.

    std::vector<int> above; ///< Those above 1:1.
    int withoutUplinks = 0; ///< Those that have hosts and no way up, so no finite ratio.

    double ratio() const { return down / up; }
};

struct StorageThroughput {
    Gbps network; ///< The max-flow from all storage to all nodes.
    Total<GigabytesPerSecond> read;
    Total<GigabytesPerSecond> write;

    /// The lesser of what the network carries and what the appliances serve, where both are known.
    std::optional<GigabytesPerSecond> deliverable() const
    {
        return read.incomplete ? std::nullopt : std::optional(std::min(read.known, inBytes(network)));
    }
};

struct TierLinks {
    int count = 0;
    Gbps capacity;
};

/// Where most of the bisection's cut lies.
enum class Bottleneck { NodeLinks, LeafUplinks, SpineUplinks, NoPath };
constexpr auto namesOf(Bottleneck)
{
    return nameList("node links", "leaf uplinks", "spine uplinks", "no path");
}

struct FabricAnalysis {
    int leaves = 0;
    int spines = 0;
    int cores = 0;
    int nodes = 0;
    int accelerators = 0;
    TierLinks nodeLeaf;
    TierLinks otherLeaf; ///< From storage and service hosts.
    TierLinks leafSpine;
    TierLinks spineCore;
    TierLinks sideways; ///< Between switches of one tier.

    std::optional<Oversubscription> worstLeaf;
    std::optional<Oversubscription> worstPod;
    std::optional<Bisection> bisection; ///< A storage fabric has `storage` instead.
    Gbps fullBisection;                 ///< What the weaker half of the nodes could send.
    std::optional<StorageThroughput> storage;
    /// Hosts with links but no path to the largest set of hosts that all reach each other.
    std::vector<int> strandedHosts;

    /// Switches whose loss alone would leave a node without a link, or without a path to the rest.
    std::vector<int> soleSwitches;
    std::optional<Bottleneck> bottleneck;
    std::optional<int> worstHops; ///< The most switches between two nodes, or two rails, that reach each other.
    std::optional<RailFlow> betweenRails;
    std::array<int, 3> sparePorts{}; ///< On leaves, spines and cores, at the speed in use.

    /// The bisection lets traffic change rails inside a node, and so can hide that the fabric carries less.
    bool hasLessBetweenRails() const { return bisection && betweenRails && betweenRails->carried < bisection->cut; }
    bool podIsWorse() const { return worstPod && (!worstLeaf || exceeds(worstPod->ratio(), worstLeaf->ratio())); }
    const std::optional<Oversubscription>& oversubscription() const { return podIsWorse() ? worstPod : worstLeaf; }
};

Bottleneck bottleneckOf(const FabricGraph& graph, const Bisection& bisection);

/// One for each of the design's fabrics.
std::vector<FabricAnalysis> analyseFabrics(const Plan& plan);

} // namespace spinewright
