#include "core/analysis/fabric/mixing_bound.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace spinewright {

namespace {

/// Moves the flows to the nearest that together are within the capacity.
void shrinkToFit(std::span<double> flows, double capacity)
{
    double threshold = 0;
    for (int last = countOf(flows) + 1;;) {
        double sum = 0;
        int above = 0;
        for (const double flow : flows) {
            sum += std::abs(flow) > threshold ? std::abs(flow) : 0;
            above += std::abs(flow) > threshold ? 1 : 0;
        }
        if (sum <= capacity || above >= std::exchange(last, above))
            break;
        threshold = (sum - capacity) / above;
    }
    for (double& flow : flows.first(threshold > 0 ? flows.size() : 0))
        flow = std::copysign(std::max(0.0, std::abs(flow) - threshold), flow);
}

} // namespace

double MixingBound::sizeFor(const FabricGraph& graph)
{
    return static_cast<double>(graph.nodes.size()) *
           static_cast<double>(graph.trunkCount() + (4 * graph.switches.size()));
}

MixingBound::MixingBound(const FabricGraph& graph)
    : m_graph(graph), m_trunks(graph.trunks()), m_classes(countOf(graph.nodes)), m_degrees(graph.switches.size(), 1),
      m_fed(graph.switches.size() * m_classes), m_flows(m_trunks.size() * m_classes), m_common(graph.switches.size()),
      m_prices(m_fed.size())
{
    for (int c = 0; c < m_classes; ++c) {
        const int hosts = countOf(graph.nodes[c].hosts);
        m_shares.push_back(1.0 * hosts / graph.nodeCount());
        for (const auto& [leaf, capacity] : graph.nodes[c].attachments)
            m_fed[(leaf * m_classes) + c] = static_cast<double>(capacity) * hosts;
    }
    for (const FabricGraph::Trunk& trunk : m_trunks) {
        ++m_degrees[trunk.lower];
        ++m_degrees[trunk.upper];
        m_step += static_cast<double>(trunk.capacity) / countOf(m_trunks);
    }
    // Flows are about a trunk's capacity shared among a few classes, and prices are about 1.
    constexpr double balance = 0.15;
    m_step *= balance;
    m_excess = m_fed;
}

void MixingBound::sumHeld(const std::vector<double>& flows, std::vector<double>& held) const
{
    held = m_fed;
    auto flow = flows.begin();
    for (const FabricGraph::Trunk& trunk : m_trunks) {
        for (int c = 0; c < m_classes; ++c, ++flow) {
            held[(trunk.lower * m_classes) + c] -= *flow;
            held[(trunk.upper * m_classes) + c] += *flow;
        }
    }
}

void MixingBound::improve()
{
    if (m_trunks.empty())
        return;
    std::span<double> rest(m_flows);
    for (const FabricGraph::Trunk& trunk : m_trunks) {
        for (int c = 0; c < m_classes; ++c)
            rest[c] += m_step / 2 * (m_prices[(trunk.lower * m_classes) + c] - m_prices[(trunk.upper * m_classes) + c]);
        shrinkToFit(rest.first(m_classes), static_cast<double>(trunk.capacity));
        rest = rest.subspan(m_classes);
    }
    sumHeld(m_flows, m_held);
    for (int vertex = 0; vertex < countOf(m_common); ++vertex) {
        const int first = vertex * m_classes;
        // The shares' squares are small, so the common spread can take longer steps than a flow.
        m_common[vertex] += m_step *
                            std::inner_product(m_shares.begin(), m_shares.end(), m_prices.begin() + first, 0.0) /
                            std::ranges::max(m_shares);
        for (int c = 0; c < m_classes; ++c) {
            const double excess = m_held[first + c] - (m_shares[c] * m_common[vertex]);
            const double ahead = (2 * excess) - std::exchange(m_excess[first + c], excess);
            m_prices[first + c] = std::clamp(m_prices[first + c] + (ahead / (m_step * m_degrees[vertex])), -1.0, 1.0);
        }
    }
}

double MixingBound::bound() const
{
    // From the flows alone, scaled to fit, so that nothing rests on the method having converged.
    std::vector<double> flows = m_flows;
    std::span<double> rest(flows);
    for (const FabricGraph::Trunk& trunk : m_trunks) {
        double sum = 0;
        for (const double flow : rest.first(m_classes))
            sum += std::abs(flow);
        for (double& flow : rest.first(m_classes))
            flow /= std::max(1.0, sum / static_cast<double>(trunk.capacity));
        rest = rest.subspan(m_classes);
    }
    std::vector<double> held;
    sumHeld(flows, held);
    double unmixed = 0;
    std::vector<std::pair<double, double>> levels(m_classes);
    for (auto here = held.begin(); here != held.end(); here += m_classes) {
        for (int c = 0; c < m_classes; ++c)
            levels[c] = {here[c] / m_shares[c], m_shares[c]};
        // The weighted median is the common level from which they differ least.
        std::ranges::sort(levels);
        auto median = levels.begin();
        double below = median->second;
        while (below < 0.5 && median + 1 != levels.end())
            below += (++median)->second;
        for (const auto& [level, share] : levels)
            unmixed += share * std::abs(level - median->first);
    }
    const Capacity oddOne = m_graph.nodeCount() % 2 == 0
                                ? 0
                                : std::ranges::max(m_graph.nodes, {}, &FabricGraph::HostClass::capacity).capacity();
    return (std::accumulate(m_fed.begin(), m_fed.end(), 0.0) - static_cast<double>(oddOne) - unmixed) / 2;
}

std::vector<double> MixingBound::distancesFrom(int hostClass) const
{
    std::vector<double> distances(m_classes);
    for (auto here = m_prices.begin(); here != m_prices.end(); here += m_classes)
        for (int c = 0; c < m_classes; ++c)
            distances[c] += std::abs(here[c] - here[hostClass]);
    return distances;
}

} // namespace spinewright
