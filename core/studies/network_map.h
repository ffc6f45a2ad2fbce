#pragma once

#include "core/plan/link_index.h"

#include <span>

namespace spinewright {

/// Some links, summed.
struct LinkSum {
    int links = 0;
    int failed = 0;
    Gbps capacity; ///< Of those that work.
    Gbps slowest;
    Gbps fastest;
    int connection = noIndex; ///< Of the first.

    void add(const Link& link, bool hasFailed)
    {
        add({1, hasFailed ? 1 : 0, hasFailed ? Gbps() : link.gbps, link.gbps, link.gbps, link.connection});
    }
    void add(const LinkSum& other)
    {
        if (links == 0) {
            *this = other;
        } else if (other.links > 0) {
            links += other.links;
            failed += other.failed;
            capacity += other.capacity;
            slowest = std::min(slowest, other.slowest);
            fastest = std::max(fastest, other.fastest);
        }
    }
};

/// One fabric as its wiring has it: pods under the cores, and in each pod units of leaves and hosts. A fabric without
/// cores is one pod. Nothing is taken from how the design was drawn that an imported fabric would lack.
struct FabricMap {
    struct Unit {
        std::vector<int> leaves;
        std::vector<int> hosts; ///< Rack by rack, from the top.
        int pod = 0;
        int scope = 0; ///< The copy of a drawn unit that it is, if it is one.
        LinkSum fromHosts;
        LinkSum uplinks;
    };
    struct Pod {
        std::vector<int> spines;
        std::vector<int> units; ///< Consecutive.
        int scope = 0;
        bool hasNodes = false; ///< Under cores, what serves no nodes is gathered in one more pod, the last.
        LinkSum fromHosts;
        LinkSum fromLeaves;
        LinkSum toCores;
    };
    struct Place {
        int tier = noIndex; ///< 0 for a host, which another fabric's switch is to the out-of-band one.
        int unit = noIndex;
        int pod = noIndex;
        int firstRail = noIndex; ///< For a leaf: of the nodes' NICs that it takes, from 0.
        int lastRail = noIndex;
    };

    std::vector<int> cores;
    std::vector<Pod> pods;
    std::vector<Unit> units;
    std::vector<Place> places; ///< By device.
    LinkSum fromNodes;
    LinkSum fromOtherHosts;
    int rails = 0; ///< 0 unless the leaves divide the nodes' NICs among them.

    /// The hosts, leaves, spines or cores, of one pod or of all.
    std::vector<int> devicesIn(int tier, int pod = noIndex) const;
};

/// Every fabric's map, and each device's links.
class NetworkMap {
public:
    /// `left` is what works of the plan in a what-if. The plan must outlive the map. An `earlier` map lends what it has
    /// if its plan is wired and racked alike.
    explicit NetworkMap(const Plan& plan, const Plan* left = nullptr, const NetworkMap* earlier = nullptr);

    const Plan& plan() const { return *m_plan; }
    const FabricMap& fabric(int index) const { return (*m_fabrics)[index]; }
    /// Indices into the plan's links.
    std::span<const int> linksAt(int device) const { return m_links->at(device); }
    bool hasFailed(int link) const { return m_hasFailed[link]; }
    /// The link on a port, or noIndex.
    int linkAt(const PortKey& port) const;

private:
    const Plan* m_plan;
    bool m_isWhole;
    std::shared_ptr<const LinkIndex> m_links;
    std::vector<bool> m_hasFailed;
    std::shared_ptr<const std::vector<FabricMap>> m_fabrics;
};

inline int farEndOf(const Link& link, int device)
{
    return otherEndOf(link, device).device;
}

} // namespace spinewright
