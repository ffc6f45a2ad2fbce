#include "core/analysis/fabric/bisection_bound.h"

#include "core/analysis/fabric/like_switches.h"

#include <cmath>
#include <utility>

namespace spinewright {
namespace {

/// The part of each of `hosts` nodes' unit of traffic that uses a link.
struct Share {
    double amount = 0;
    int hosts = 0;
};

/// The k largest shares less the k smallest, among n nodes of which those not listed have none.
double worstLoad(std::vector<Share>& shares, int k, int n)
{
    int listed = 0;
    for (const Share& share : shares)
        listed += share.hosts;
    shares.push_back({0, n - listed});
    if (listed > k)
        std::ranges::sort(shares, std::greater(), &Share::amount);
    const auto sumOfFirst = [k](auto begin, const auto& end) {
        double sum = 0;
        for (int left = k; left > 0 && begin != end; ++begin) {
            sum += begin->amount * std::min(left, begin->hosts);
            left -= begin->hosts;
        }
        return sum;
    };
    return sumOfFirst(shares.begin(), shares.end()) - sumOfFirst(shares.rbegin(), shares.rend());
}

/// The shares on every link. In a regular fabric a link's are all equal, and then it needs no list.
class Shares {
public:
    explicit Shares(std::size_t links) : m_last(links), m_earlier(links) {}

    void add(int link, Share share)
    {
        Share& last = m_last[link];
        if (last.hosts > 0 && last.amount != share.amount)
            m_earlier[link].push_back(std::exchange(last, {}));
        last = {share.amount, last.hosts + share.hosts};
    }

    double worstLoadOn(int link, int k, int n)
    {
        // Of k equal shares and k of the least, those beyond the nodes that have none cancel.
        if (const Share& only = m_last[link]; m_earlier[link].empty())
            return only.amount * (std::min(k, only.hosts) - std::max(0, k - (n - only.hosts)));
        m_all = m_earlier[link];
        m_all.push_back(m_last[link]);
        return worstLoad(m_all, k, n);
    }

private:
    std::vector<Share> m_last;
    std::vector<std::vector<Share>> m_earlier;
    std::vector<Share> m_all;
};

/// A switch that has nodes stays by itself, as they are followed one class at a time.
std::vector<SwitchMark> marksOf(const FabricGraph& graph)
{
    std::vector<SwitchMark> marks(graph.switches.size());
    std::ranges::transform(graph.tiers, marks.begin(), [](int tier) { return SwitchMark(tier, noIndex); });
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        for (const FabricGraph::Attachment& attachment : hosts.attachments)
            marks[attachment.upper].second = attachment.upper;
    return marks;
}

/// Sends one unit up from each node, split in proportion to capacity, and bounds the load that any split puts on a
/// link.
class UpwardFlow {
public:
    explicit UpwardFlow(const FabricGraph& graph)
        : m_merged(mergeLikeSwitches(graph, marksOf(graph))), m_trunks(m_merged.trunks), m_tiers(m_merged.classes),
          m_uplinks(m_merged.classes), m_fractions(m_trunks.size()), m_arriving(m_merged.classes),
          m_kept(m_merged.classes)
    {
        for (int vertex = 0; vertex < countOf(graph.switches); ++vertex)
            m_tiers[m_merged.classOf[vertex]] = graph.tiers[vertex];
        std::vector<double> upCapacity(m_merged.classes);
        for (int trunk = 0; trunk < countOf(m_trunks); ++trunk) {
            const FabricGraph::Trunk& link = m_trunks[trunk];
            if (m_tiers[link.upper] == m_tiers[link.lower])
                continue;
            m_uplinks[link.lower].push_back(trunk);
            upCapacity[link.lower] += static_cast<double>(link.capacity);
        }
        for (int vertex = 0; vertex < countOf(m_uplinks); ++vertex)
            for (const int trunk : m_uplinks[vertex])
                m_fractions[trunk] = static_cast<double>(m_trunks[trunk].capacity) / upCapacity[vertex];
    }

    /// The bound for these nodes alone, where each half is known to hold at least k of them.
    double bound(const std::vector<const FabricGraph::HostClass*>& classes, int k)
    {
        const std::vector<double> common = commonSpread(classes);
        const double delivered = std::accumulate(common.begin(), common.end(), 0.0);
        if (delivered <= 0 || k <= 0)
            return 0;

        int n = 0;
        double worst = 0;
        Shares shares(m_trunks.size());
        for (const FabricGraph::HostClass* hosts : classes) {
            n += countOf(hosts->hosts);
            spread(*hosts);
            keepOnly(common);
            const auto total = static_cast<double>(hosts->capacity());
            // A node's own link carries that node's share alone.
            for (const FabricGraph::Attachment& attachment : hosts->attachments)
                worst = std::max(worst, m_kept[m_merged.classOf[attachment.upper]] / total);
            for (const int vertex : m_reached)
                for (const int trunk : m_uplinks[vertex])
                    shares.add(trunk, {m_arriving[vertex] * m_fractions[trunk] * m_kept[m_trunks[trunk].upper],
                                       countOf(hosts->hosts)});
        }
        for (int trunk = 0; trunk < countOf(m_trunks); ++trunk)
            worst = std::max(worst, shares.worstLoadOn(trunk, k, n) / static_cast<double>(m_trunks[trunk].capacity));
        return k * delivered / worst;
    }

private:
    /// Fills m_arriving for one node, and m_reached with the switches it gets to, lowest tier first.
    void spread(const FabricGraph::HostClass& hosts)
    {
        for (const int vertex : m_reached)
            m_arriving[vertex] = 0;
        m_reached.clear();
        for (std::vector<int>& tier : m_byTier)
            tier.clear();
        const auto arrive = [&](int vertex, double amount) {
            if (m_arriving[vertex] == 0)
                m_byTier.at(m_tiers[vertex]).push_back(vertex);
            m_arriving[vertex] += amount;
        };
        const auto total = static_cast<double>(hosts.capacity());
        for (const auto& [leaf, capacity] : hosts.attachments)
            arrive(m_merged.classOf[leaf], static_cast<double>(capacity) / total);
        for (const std::vector<int>& tier : m_byTier) {
            for (const int vertex : tier) {
                m_reached.push_back(vertex);
                for (const int trunk : m_uplinks[vertex])
                    arrive(m_trunks[trunk].upper, m_arriving[vertex] * m_fractions[trunk]);
            }
        }
    }

    /// For each top switch, the least that any node delivers to it.
    std::vector<double> commonSpread(const std::vector<const FabricGraph::HostClass*>& classes)
    {
        std::vector<int> tops = indices(m_merged.classes);
        std::erase_if(tops, [&](int vertex) { return !m_uplinks[vertex].empty(); });
        std::vector<double> common(m_merged.classes);
        for (const int top : tops)
            common[top] = 1;
        for (const FabricGraph::HostClass* hosts : classes) {
            spread(*hosts);
            for (const int top : tops)
                common[top] = std::min(common[top], m_arriving[top]);
        }
        return common;
    }

    /// Thins the flow so that it delivers just `common`: m_kept is the fraction that remains at each switch.
    void keepOnly(const std::vector<double>& common)
    {
        for (int i = countOf(m_reached) - 1; i >= 0; --i) {
            const int vertex = m_reached[i];
            m_kept[vertex] = common[vertex] / m_arriving[vertex];
            for (const int trunk : m_uplinks[vertex])
                m_kept[vertex] += m_fractions[trunk] * m_kept[m_trunks[trunk].upper];
        }
    }

    MergedSwitches m_merged; ///< Below, a vertex is one of its classes.
    const std::vector<FabricGraph::Trunk>& m_trunks;
    std::vector<int> m_tiers;
    std::vector<std::vector<int>> m_uplinks;
    std::vector<double> m_fractions; ///< By trunk: its part of what goes up from its lower end.
    std::vector<double> m_arriving;
    std::vector<double> m_kept;
    std::vector<int> m_reached;
    std::array<std::vector<int>, tierOf(Role::Core) + 1> m_byTier;
};

Capacity commonDivisor(const FabricGraph& graph)
{
    Capacity divisor = 0;
    const auto include = [&](const std::vector<FabricGraph::Attachment>& attachments) {
        for (const FabricGraph::Attachment& attachment : attachments)
            if (attachment.capacity != divisor)
                divisor = std::gcd(divisor, attachment.capacity);
    };
    for (const FabricGraph::Mesh& mesh : graph.meshes)
        include(mesh.uplinks);
    for (const FabricGraph::HostClass& hosts : graph.nodes)
        include(hosts.attachments);
    return divisor;
}

} // namespace

Capacity roundedUpToCut(const FabricGraph& graph, double bound)
{
    constexpr double roundingError = 1e-9;
    const Capacity step = std::max<Capacity>(1, commonDivisor(graph));
    const double steps = bound / static_cast<double>(step);
    return static_cast<Capacity>(std::ceil(steps - (roundingError * std::max(1.0, steps)))) * step;
}

Capacity bisectionLowerBound(const FabricGraph& graph)
{
    // Leaving m nodes out of the argument still leaves floor(n/2) - m in each half.
    std::vector<const FabricGraph::HostClass*> linked;
    int k = graph.nodeCount() / 2;
    for (const FabricGraph::HostClass& hosts : graph.nodes) {
        if (hosts.attachments.empty())
            k -= countOf(hosts.hosts);
        else
            linked.push_back(&hosts);
    }
    if (linked.empty())
        return 0;
    return roundedUpToCut(graph, UpwardFlow(graph).bound(linked, k));
}

} // namespace spinewright
