#include "core/analysis/fabric/reach.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

namespace {

constexpr int noPath = 1000;

/// Sparse, with runs of switches that share their uplinks, and nodes on one or two leaves.
FabricGraph sparseFabric(Dice& dice)
{
    FabricGraph graph;
    const int leaves = dice.between(2, 9);
    graph.tiers.assign(leaves, 1);
    graph.tiers.insert(graph.tiers.end(), dice.between(1, 6), 2);
    graph.tiers.insert(graph.tiers.end(), dice.between(0, 4), 3);
    graph.switches = indices(countOf(graph.tiers));
    for (int first = 0; first < countOf(graph.switches);) {
        FabricGraph::Mesh mesh{{first++}};
        while (first < countOf(graph.switches) && graph.tiers[first] == graph.tiers[first - 1] && dice.oneIn(2))
            mesh.lowers.push_back(first++);
        for (int upper = first; upper < countOf(graph.switches); ++upper)
            if (dice.oneIn(graph.tiers[upper] == graph.tiers[first - 1] + 1 ? 2 : 12))
                mesh.uplinks.push_back({upper, 100});
        if (!mesh.uplinks.empty())
            graph.meshes.push_back(mesh);
    }
    for (int leaf = 0; leaf < leaves; ++leaf) {
        graph.nodes.push_back({{100 + leaf}, {{leaf, 100}}});
        if (leaf + 1 < leaves && !dice.oneIn(4))
            graph.nodes.back().attachments.push_back({leaf + 1, 100});
    }
    return graph;
}

/// The switches on the shortest path between each two, by Floyd and Warshall's method on the single trunks.
std::vector<std::vector<int>> hopsBetween(const FabricGraph& graph)
{
    std::vector hops(graph.switches.size(), std::vector<int>(graph.switches.size(), noPath));
    for (const int vertex : graph.switches)
        hops[vertex][vertex] = 1;
    for (const FabricGraph::Trunk& trunk : graph.trunks())
        hops[trunk.lower][trunk.upper] = hops[trunk.upper][trunk.lower] = 2;
    for (const int via : graph.switches)
        for (const int from : graph.switches)
            for (const int to : graph.switches)
                hops[from][to] = std::min(hops[from][to], hops[from][via] + hops[via][to] - 1);
    return hops;
}

} // namespace

class ReachTest : public QObject {
    Q_OBJECT

private slots:
    void hopsAreThoseOfAllShortestPaths()
    {
        for (unsigned seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            const FabricGraph graph = sparseFabric(dice);
            const std::vector<std::vector<int>> hops = hopsBetween(graph);
            int betweenNodes = 0;
            int betweenLeaves = 0;
            for (int a = 0; a < countOf(graph.nodes); ++a) {
                for (int b = 0; b < a; ++b) {
                    int least = noPath;
                    for (const FabricGraph::Attachment& from : graph.nodes[a].attachments)
                        for (const FabricGraph::Attachment& to : graph.nodes[b].attachments)
                            least = std::min(least, hops[from.upper][to.upper]);
                    betweenNodes = std::max(betweenNodes, least % noPath);
                    betweenLeaves = std::max(betweenLeaves, hops[a][b] % noPath);
                }
            }
            QCOMPARE(worstHopCount(graph).value_or(0), betweenNodes);
            QCOMPARE(worstHopsBetweenLeaves(graph), betweenLeaves);
            const std::vector<int> components = graph.components();
            for (const int vertex : graph.switches)
                QCOMPARE(components[vertex], std::ranges::find_if(hops[vertex], [](int each) {
                                                 return each < noPath;
                                             }) - hops[vertex].begin());
        }
    }

    void soleSwitchesAreThoseWhoseLossCutsOffANode()
    {
        int aboveLeaves = 0;
        for (unsigned seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            const FabricGraph graph = sparseFabric(dice);
            const std::vector<int> found = soleSwitches(graph);
            for (const int vertex : graph.switches) {
                if (graph.tiers[vertex] == 1)
                    continue;
                const bool isSole = cutOffNodes(graph.without({vertex})).size() > cutOffNodes(graph).size();
                QVERIFY2(contains(found, vertex) == isSole, QByteArray::number(seed));
                aboveLeaves += isSole ? 1 : 0;
            }
        }
        QVERIFY(aboveLeaves > 30);
    }
};

QTEST_GUILESS_MAIN(ReachTest)
#include "reach_test.moc"
