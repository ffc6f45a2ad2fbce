#include "core/analysis/fabric/bisection.h"

#include "core/analysis/fabric/bisection_bound.h"
#include "core/analysis/fabric/max_flow.h"
#include "core/analysis/fabric/mixing_bound.h"
#include "core/base/cancellation.h"

#include <cmath>
#include <set>

namespace spinewright {
namespace {

/// How many nodes of each class are in the smaller half. Nodes of a class are interchangeable.
using Sides = std::vector<int>;

class BisectionSearch {
public:
    BisectionSearch(const FabricGraph& graph)
        : m_graph(graph), m_flow(graph), m_half(graph.nodeCount() / 2), m_bound(bisectionLowerBound(graph))
    {
    }

    Bisection run()
    {
        improveFrom(firstHalfOf(indices(countOf(m_graph.nodes))));
        if (!isProven())
            for (const std::vector<int>& order : otherOrders())
                improveFrom(firstHalfOf(order));
        constexpr double edgeBudget = 1e6;
        const bool exhaustive = !isProven() && canTryAll(edgeBudget);
        if (exhaustive) {
            Sides split(m_graph.nodes.size());
            tryAll(split, 0, m_half, noIndex);
            m_bound = isLate() ? m_bound : m_best;
        }
        return describeBest(exhaustive);
    }

    Bisection prove(std::chrono::milliseconds limit)
    {
        constexpr double mostNumbers = 2e7;
        m_start = std::chrono::steady_clock::now();
        m_limit = limit;
        const bool wasExhaustive = run().everySplitTried;
        ProofEnd end = MixingBound::sizeFor(m_graph) > mostNumbers ? ProofEnd::TooLarge : mix();
        // Half a minute allows far more splits than an edit does.
        constexpr double edgeBudget = 2e8;
        bool isExhaustive = wasExhaustive;
        if (!isProven() && canTryAll(edgeBudget)) {
            Sides split(m_graph.nodes.size());
            tryAll(split, 0, m_half, noIndex);
            isExhaustive = !isLate();
            std::tie(m_bound, end) = std::pair(isExhaustive ? m_best : m_bound, ProofEnd::OutOfTime);
        }
        Bisection result = describeBest(isExhaustive);
        result.proof = isProven() ? ProofEnd::Closed : end;
        return result;
    }

private:
    int sizeOf(int hostClass) const { return countOf(m_graph.nodes[hostClass].hosts); }
    bool isProven() const { return m_best <= m_bound; }

    bool isLate() const
    {
        if (!m_limit)
            return false;
        const auto spent =
            std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - m_start);
        reportProgress(std::min(spent, *m_limit).count() + 1, m_limit->count() + 1);
        return spent >= *m_limit;
    }

    /// Raises the bound, and tries the splits that it finds hard, until neither end has moved for a long while.
    ProofEnd mix()
    {
        constexpr int stepsInARound = 50;
        constexpr int fewestRounds = 40;
        MixingBound mixing(m_graph);
        int lastGain = 0;
        for (int round = 0; !isProven() && round < fewestRounds + (2 * lastGain); ++round) {
            for (int step = 0; step < stepsInARound && !isLate(); ++step)
                mixing.improve();
            const Capacity gap = m_best - m_bound;
            m_bound = std::max(m_bound, roundedUpToCut(m_graph, mixing.bound()));

            if (isLate())
                return ProofEnd::OutOfTime;
            const std::vector<double> distances = mixing.distancesFrom(round % countOf(m_graph.nodes));
            std::vector<int> order = indices(countOf(distances));
            std::ranges::stable_sort(order, {}, [&](int c) { return distances[c]; });
            improveFrom(firstHalfOf(order));
            lastGain = m_best - m_bound < gap ? round : lastGain;
        }
        return ProofEnd::NoFurther;
    }

    /// Beyond the plan's own: whole units together from its end, whole pods together, and the weakest nodes together.
    std::vector<std::vector<int>> otherOrders() const
    {
        const std::vector<int> natural = indices(countOf(m_graph.nodes));
        std::vector<std::vector<int>> orders{{natural.rbegin(), natural.rend()}};
        const auto addSortedBy = [&](auto key) { std::ranges::stable_sort(orders.emplace_back(natural), {}, key); };
        for (const Role top : {Role::Spine, Role::Leaf}) {
            const std::vector<int> component = m_graph.components(tierOf(top));
            addSortedBy([&](int c) {
                return m_graph.nodes[c].attachments.empty() ? noIndex
                                                            : component[m_graph.nodes[c].attachments.front().upper];
            });
        }
        addSortedBy([&](int c) { return m_graph.nodes[c].capacity(); });
        const std::vector<double> reach = uplinkShares();
        addSortedBy([&](int c) { return reach[c]; });
        return orders;
    }

    /// What a node of each class gets out of its leaves when all send at once.
    std::vector<double> uplinkShares() const
    {
        std::vector<Capacity> down(m_graph.switches.size());
        std::vector<Capacity> up(m_graph.switches.size());
        for (const FabricGraph::HostClass& hosts : m_graph.nodes)
            attach(down, hosts, countOf(hosts.hosts));
        for (const FabricGraph::Mesh& mesh : m_graph.meshes)
            for (const Capacity each = capacityOf(mesh.uplinks); const int lower : mesh.lowers)
                up[lower] += each;
        std::vector<double> shares;
        for (const FabricGraph::HostClass& hosts : m_graph.nodes) {
            double& share = shares.emplace_back();
            for (const auto& [leaf, capacity] : hosts.attachments)
                share += static_cast<double>(capacity) * std::min(1.0, toGbps(up[leaf]) / toGbps(down[leaf]));
        }
        return shares;
    }

    Sides firstHalfOf(const std::vector<int>& order) const
    {
        Sides split(order.size());
        int left = m_half;
        for (const int hostClass : order) {
            split[hostClass] = std::min(left, sizeOf(hostClass));
            left -= split[hostClass];
        }
        return split;
    }

    void cutOf(const Sides& split)
    {
        stopIfCancelled();
        std::vector<Capacity> fed(m_graph.switches.size());
        std::vector<Capacity> drained(m_graph.switches.size());
        for (int c = 0; c < countOf(split); ++c) {
            attach(fed, m_graph.nodes[c], split[c]);
            attach(drained, m_graph.nodes[c], sizeOf(c) - split[c]);
        }
        const Capacity cut = m_flow.solve(fed, drained);
        if (cut >= m_best)
            return;
        m_best = cut;
        m_bestSplit = split;
        m_bestSides = m_flow.feedingSide();
    }

    /// The capacity from one node of the class to switches on one side.
    Capacity capacityTo(int hostClass, const std::vector<bool>& sides, bool side) const
    {
        Capacity total = 0;
        for (const auto& [leaf, capacity] : m_graph.nodes[hostClass].attachments)
            total += sides[leaf] == side ? capacity : 0;
        return total;
    }

    /// Given the switches' sides the best split is a sort, and given the split the best sides are a max-flow.
    void improveFrom(Sides split)
    {
        constexpr int maxRounds = 12;
        for (int round = 0; round < maxRounds && !isProven() && m_tried.insert(split).second; ++round) {
            cutOf(split);
            if (isProven())
                return;
            const std::vector<bool> sides = m_flow.feedingSide();
            std::vector<int> order = indices(countOf(split));
            std::ranges::stable_sort(order, {}, [&](int c) {
                return std::pair(capacityTo(c, sides, false) - capacityTo(c, sides, true), -split[c]);
            });
            split = firstHalfOf(order);
        }
    }

    bool canTryAll(double edgeBudget) const
    {
        constexpr int alwaysUpToNodes = 16;
        const auto classes = static_cast<double>(m_graph.nodes.size());
        const auto edges = static_cast<double>(m_graph.trunkCount() + m_graph.switches.size());
        return m_graph.nodeCount() <= alwaysUpToNodes || std::exp2(classes) * std::sqrt(classes) * edges <= edgeBudget;
    }

    /// A cut is a minimum of sums that are linear in the split, so it is concave, and least at a corner of the set
    /// of splits: one where every class but at most one lies whole on one side. Only those are tried.
    void tryAll(Sides& split, int next, int left, int divided)
    {
        if (isProven() || left < 0 || isLate())
            return;
        if (next == countOf(split)) {
            if (divided == noIndex ? left > 0 : left == 0 || left >= sizeOf(divided))
                return;
            if (divided != noIndex)
                split[divided] = left;
            cutOf(split);
            return;
        }
        split[next] = sizeOf(next);
        tryAll(split, next + 1, left - sizeOf(next), divided);
        split[next] = 0;
        tryAll(split, next + 1, left, divided);
        if (divided == noIndex && sizeOf(next) > 1)
            tryAll(split, next + 1, left, next);
    }

    Bisection describeBest(bool exhaustive) const
    {
        Bisection result{.cut = toGbps(m_best), .lower = toGbps(m_bound), .everySplitTried = exhaustive};
        Capacity atNodes = 0;
        for (int c = 0; c < countOf(m_bestSplit); ++c) {
            const std::vector<int>& hosts = m_graph.nodes[c].hosts;
            result.side.insert(result.side.end(), hosts.begin(), hosts.begin() + m_bestSplit[c]);
            atNodes += (m_bestSplit[c] * capacityTo(c, m_bestSides, false)) +
                       ((sizeOf(c) - m_bestSplit[c]) * capacityTo(c, m_bestSides, true));
        }
        std::ranges::sort(result.side);
        result.cutAtNodes = toGbps(atNodes);
        for (int vertex = 0; vertex < countOf(m_bestSides); ++vertex)
            if (m_bestSides[vertex])
                result.sideSwitches.push_back(m_graph.switches[vertex]);
        return result;
    }

    const FabricGraph& m_graph;
    SwitchFlow m_flow;
    int m_half;
    Capacity m_bound;
    Capacity m_best = std::numeric_limits<Capacity>::max();
    Sides m_bestSplit;
    std::vector<bool> m_bestSides;
    std::set<Sides> m_tried;
    std::chrono::steady_clock::time_point m_start;
    std::optional<std::chrono::milliseconds> m_limit;
};

} // namespace

Bisection proveBisection(const FabricGraph& graph, std::chrono::milliseconds limit)
{
    return BisectionSearch(graph).prove(limit);
}

std::optional<Bisection> findBisection(const FabricGraph& graph)
{
    if (graph.nodeCount() < 2)
        return std::nullopt;
    return BisectionSearch(graph).run();
}

} // namespace spinewright
