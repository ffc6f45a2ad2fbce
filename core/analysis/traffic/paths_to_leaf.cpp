#include "core/analysis/traffic/paths_to_leaf.h"

#include "core/base/cancellation.h"

#include <limits>

namespace spinewright {

PathsToLeaf::PathsToLeaf(const TrafficNetwork& network)
    : m_network(network), m_distances(network.classCount(), noIndex), m_onward(network.classCount()),
      m_amounts(network.classCount())
{
}

void PathsToLeaf::aimAt(int leaf)
{
    stopIfCancelled();
    for (const int reached : m_reached)
        m_distances[reached] = noIndex;
    m_reached = {m_network.classOf(leaf)};
    m_distances[m_reached.front()] = 0;
    for (std::size_t next = 0; next < m_reached.size(); ++next) {
        const int from = m_reached[next];
        m_onward[from] = next == 0 ? std::numeric_limits<double>::infinity() : 0;
        for (const TrafficNetwork::Bundle& bundle : m_network.bundlesFrom(from)) {
            if (m_distances[bundle.to] == noIndex) {
                m_distances[bundle.to] = m_distances[from] + 1;
                m_reached.push_back(bundle.to);
            } else if (m_distances[bundle.to] < m_distances[from]) {
                m_onward[from] += onwardBy(bundle);
            }
        }
    }
    m_waiting.resize(m_distances[m_reached.back()] + 1);
}

TrafficNetwork::Hop PathsToLeaf::hashedHop(int device, std::uint64_t hash)
{
    const int nearer = m_distances[m_network.classOf(device)] - 1;
    m_equalHops.clear();
    for (const TrafficNetwork::Hop& hop : m_network.hopsFrom(device))
        if (m_distances[m_network.classOf(hop.to)] == nearer)
            m_equalHops.push_back(hop);
    return m_equalHops[scrambled(hash ^ scrambled(device)) % m_equalHops.size()];
}

void PathsToLeaf::feed(int device, double amount)
{
    feedClass(m_network.classOf(device), amount);
}

void PathsToLeaf::feedClass(int switchClass, double amount)
{
    if (amount <= 0)
        return;
    if (m_amounts[switchClass] == 0)
        m_waiting[m_distances[switchClass]].push_back(switchClass);
    m_amounts[switchClass] += amount;
}

} // namespace spinewright
