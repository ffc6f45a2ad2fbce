#pragma once

#include "core/analysis/traffic/traffic_network.h"

namespace spinewright {

/// The shortest paths from every switch to one leaf.
class PathsToLeaf {
public:
    explicit PathsToLeaf(const TrafficNetwork& network);

    void aimAt(int leaf);
    bool isReachedFrom(int device) const { return m_distances[m_network.classOf(device)] != noIndex; }

    /// The one of a switch's equal next hops that the hash picks.
    TrafficNetwork::Hop hashedHop(int device, std::uint64_t hash);

    /// Adds to what waits at a switch to be spread. It must reach the leaf.
    void feed(int device, double amount);
    /// Moves all that waits to the leaf, each switch splitting it by the capacity that leads on. `carry` is told each
    /// bundle's resource and its amount.
    template <class Carrier>
    void spread(Carrier carry)
    {
        for (int distance = countOf(m_waiting) - 1; distance >= 0; m_waiting[distance--].clear()) {
            for (const int from : m_waiting[distance]) {
                const double amount = std::exchange(m_amounts[from], 0);
                for (const TrafficNetwork::Bundle& bundle : m_network.bundlesFrom(from)) {
                    if (m_distances[bundle.to] != distance - 1)
                        continue;
                    const double share = amount * onwardBy(bundle) / m_onward[from];
                    carry(bundle.resource, share);
                    feedClass(bundle.to, share);
                }
            }
        }
    }

private:
    double onwardBy(const TrafficNetwork::Bundle& bundle) const
    {
        return bundle.trunksEach * std::min(bundle.trunk, m_onward[bundle.to]);
    }
    void feedClass(int switchClass, double amount);

    const TrafficNetwork& m_network;
    // By class.
    std::vector<int> m_distances;
    std::vector<double> m_onward; ///< The capacity from one of its switches towards the leaf.
    std::vector<double> m_amounts;
    std::vector<int> m_reached;              ///< Classes, nearest first.
    std::vector<std::vector<int>> m_waiting; ///< By distance, the classes that have an amount.
    std::vector<TrafficNetwork::Hop> m_equalHops;
};

} // namespace spinewright
