#pragma once

#include "core/plan/plan.h"

#include <span>
#include <vector>

namespace spinewright {

/// Each direction of a link is an arc: twice the link's index upwards, and one more downwards.
constexpr int upArc(int link)
{
    return 2 * link;
}
constexpr int downArc(int link)
{
    return (2 * link) + 1;
}

/// A plan's switches, as traffic sees them. Hosts never forward, so they are only the ends of links.
///
/// Switches without hosts that are wired alike form a class, and the links between two classes a bundle. Adaptive
/// routing loads all of a bundle's links alike, so it is worked out on the classes, which are few.
class TrafficNetwork {
public:
    struct Hop {
        int to = 0; ///< A switch, as a device.
        int arc = 0;
    };
    struct Bundle {
        int to = 0;            ///< A class.
        double trunk = 0;      ///< The capacity between two switches that it joins.
        double trunksEach = 0; ///< From each switch of its class.
        int resource = 0;
    };

    /// The plan must outlive it.
    explicit TrafficNetwork(const Plan& plan);

    const Plan& plan() const { return m_plan; }
    /// In Gb/s, of each resource: the arcs, and then the bundles.
    const std::vector<double>& capacities() const { return m_capacities; }
    int arcCount() const { return 2 * countOf(m_plan.links); }
    bool isOfHost(int link) const { return m_isFromHost[m_plan.links[link].connection]; }
    int leafOf(int hostLink) const { return m_plan.links[hostLink].upper.device; }

    std::span<const Hop> hopsFrom(int device) const;
    int classCount() const { return countOf(m_bundles); }
    int classOf(int device) const { return m_classes[device]; }
    const std::vector<Bundle>& bundlesFrom(int switchClass) const { return m_bundles[switchClass]; }

    /// Shares what is on each bundle out among its arcs, and leaves only the arcs.
    void spreadOverArcs(std::vector<double>& amounts) const;

private:
    void findHops();
    void findClasses();
    void findBundles();
    template <class Visitor>
    void forEachTrunk(int device, Visitor visit) const;

    const Plan& m_plan;
    std::vector<bool> m_isFromHost; ///< By connection.
    std::vector<double> m_capacities;
    std::vector<int> m_firstHop; ///< By device.
    std::vector<Hop> m_hops;
    std::vector<int> m_switches;
    std::vector<int> m_classes;                 ///< By device.
    std::vector<std::vector<Bundle>> m_bundles; ///< By class.
    std::vector<int> m_bundleOf;                ///< By arc between switches: its bundle's resource.
};

/// Mixes the bits of a number, so that near values give unrelated ones. It is SplitMix64's last step.
constexpr std::uint64_t scrambled(std::uint64_t value)
{
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// The same order for a seed with every standard library, which std::shuffle does not promise.
template <class Item>
void shuffleBy(std::vector<Item>& items, std::uint64_t seed)
{
    for (std::size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[scrambled(scrambled(seed) + left) % left]);
}

} // namespace spinewright
