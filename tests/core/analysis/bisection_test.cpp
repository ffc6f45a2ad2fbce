#include "core/analysis/fabric/bisection_bound.h"
#include "core/analysis/fabric/mixing_bound.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

#include <bit>

namespace {

/// The definition itself, with no flows: every side for every switch, and for each the cheapest half of the nodes.
Capacity bruteForce(const FabricGraph& graph, const std::optional<std::vector<int>>& fixedHalf = std::nullopt)
{
    Capacity best = std::numeric_limits<Capacity>::max();
    const std::vector<FabricGraph::Trunk> trunks = graph.trunks();
    for (unsigned sides = 0; sides < 1U << graph.switches.size(); ++sides) {
        const auto isLeft = [&](int vertex) { return (sides >> vertex & 1U) != 0; };
        Capacity cut = 0;
        for (const FabricGraph::Trunk& trunk : trunks)
            cut += isLeft(trunk.lower) != isLeft(trunk.upper) ? trunk.capacity : 0;
        std::vector<Capacity> extraIfLeft;
        for (const FabricGraph::HostClass& hosts : graph.nodes) {
            std::array<Capacity, 2> toSide{};
            for (const auto& [leaf, capacity] : hosts.attachments)
                toSide.at(isLeft(leaf) ? 1 : 0) += capacity;
            for (const int host : hosts.hosts) {
                cut += toSide[1];
                if (!fixedHalf || contains(*fixedHalf, host))
                    extraIfLeft.push_back(toSide[0] - toSide[1]);
            }
        }
        std::ranges::sort(extraIfLeft);
        best = std::min(best, std::accumulate(extraIfLeft.begin(), extraIfLeft.begin() + (graph.nodeCount() / 2), cut));
    }
    return best;
}

FabricGraph randomFabric(Dice& dice, int nodes)
{
    FabricGraph graph;
    for (const auto& [tier, count] :
         {std::pair(1, dice.between(2, 5)), std::pair(2, dice.between(0, 3)), std::pair(3, dice.between(0, 1))})
        graph.tiers.insert(graph.tiers.end(), count, tier);
    graph.switches = indices(countOf(graph.tiers));
    const int missingOneIn = dice.pick(std::array{2, 5, 100});
    for (const int lower : graph.switches) {
        // Some have the uplinks of the switch before them.
        if (!graph.meshes.empty() && graph.meshes.back().uplinks.front().upper > lower && dice.oneIn(3)) {
            graph.meshes.back().lowers.push_back(lower);
            continue;
        }
        FabricGraph::Mesh mesh{{lower}};
        for (int upper = lower + 1; upper < countOf(graph.switches); ++upper) {
            const bool isUplink = graph.tiers[upper] == graph.tiers[lower] + 1;
            if (isUplink ? !dice.oneIn(missingOneIn) : dice.oneIn(12))
                mesh.uplinks.push_back({upper, 100LL * dice.between(1, 12)});
        }
        if (!mesh.uplinks.empty())
            graph.meshes.push_back(mesh);
    }
    for (int node = 0; node < nodes; ++node) {
        if (node == 0 || !dice.oneIn(3)) {
            FabricGraph::HostClass& hosts = graph.nodes.emplace_back();
            for (int leaf = 0; leaf < countOf(graph.tiers) && graph.tiers[leaf] == 1; ++leaf)
                if (dice.oneIn(2))
                    hosts.attachments.push_back({leaf, 100LL * dice.between(1, 4)});
        }
        graph.nodes.back().hosts.push_back(node);
    }
    return graph;
}

Evaluation eightRails(int nodes, int perUnit, int uplinks, int spines)
{
    TwoTiers drawing(perUnit, 8, spines, divideRoundingUp(nodes, perUnit));
    drawing.set(drawing.nodes, &Group::total, nodes);
    drawing.set(drawing.uplinks, &Connection::linksEach, uplinks);
    return drawing.evaluate();
}

} // namespace

class BisectionTest : public QObject {
    Q_OBJECT
private slots:
    void theCaseStudyIsFull()
    {
        const FabricAnalysis fabric = TwoTiers().evaluate().report.fabrics[0];
        QCOMPARE(must(fabric.bisection).cut.value, 8 * 8 * 400);
        QVERIFY(must(fabric.bisection).exact());
        QCOMPARE(countOf(must(fabric.bisection).side), 8);
        QCOMPARE(must(fabric.oversubscription()).ratio(), 1);
    }

    void checkCasesGiveTheirBoundsAndTrueValues()
    {
        struct Case {
            int nodes, perUnit, uplinks, spines;
            double bound, truth;
        };
        for (const Case& row : {Case{127, 32, 32, 16, 201600, 201600}, Case{128, 32, 16, 8, 102400, 102400},
                                Case{32, 32, 16, 2, 51200, 51200}, Case{12, 4, 2, 2, 9600, 12800}}) {
            const Evaluation result = eightRails(row.nodes, row.perUnit, row.uplinks, row.spines);
            QCOMPARE(toGbps(bisectionLowerBound(buildFabricGraph(result.plan, 0))).value, row.bound);
            QCOMPARE(must(result.report.fabrics[0].bisection).cut.value, row.truth);
            QVERIFY(must(result.report.fabrics[0].bisection).exact());
        }
    }

    void smallIrregularFabricsAreExact()
    {
        for (unsigned seed = 0; seed < 200; ++seed) {
            Dice dice(seed);
            const FabricGraph graph = randomFabric(dice, dice.between(2, 16));
            const Capacity truth = bruteForce(graph);
            const Bisection found = must(findBisection(graph));
            QVERIFY2(toCapacity(found.cut) == truth && found.exact(), QByteArray::number(seed));
            QVERIFY2(bisectionLowerBound(graph) <= truth, QByteArray::number(seed));
            QCOMPARE(bruteForce(graph, found.side), truth);
        }
    }

    void largerIrregularFabricsAreBracketed()
    {
        int withABound = 0;
        for (unsigned seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            const FabricGraph graph = randomFabric(dice, dice.between(30, 60));
            const Capacity truth = bruteForce(graph);
            const Bisection found = must(findBisection(graph));
            QVERIFY2(toCapacity(found.lower) <= truth && truth <= toCapacity(found.cut), QByteArray::number(seed));
            QCOMPARE(bruteForce(graph, found.side), toCapacity(found.cut));
            withABound += found.lower.value > 0 ? 1 : 0;
        }
        QVERIFY(withABound > 30);
    }

    void aLongerProofStaysTrue()
    {
        int tighter = 0;
        for (unsigned seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            const FabricGraph graph = randomFabric(dice, dice.between(30, 60));
            const Capacity truth = bruteForce(graph);
            MixingBound mixing(graph);
            for (int step = 0; step < 400; ++step) {
                mixing.improve();
                QVERIFY2(step % 8 != 0 || roundedUpToCut(graph, mixing.bound()) <= truth, QByteArray::number(seed));
            }
            tighter += roundedUpToCut(graph, mixing.bound()) > bisectionLowerBound(graph) ? 1 : 0;
            const Bisection found = proveBisection(graph, std::chrono::milliseconds(10));
            QVERIFY2(toCapacity(found.lower) <= truth && truth <= toCapacity(found.cut), QByteArray::number(seed));
            QCOMPARE(found.proof == ProofEnd::Closed, found.exact());
        }
        QVERIFY(tighter > 50);
    }

    void oneNodeHasNoBisection() { QVERIFY(!TwoTiers(1).evaluate().report.fabrics[0].bisection); }

    void oversubscriptionIsTheWorstLeafOrPod()
    {
        // Two pods of 16 nodes: 51.2 Tb/s from the hosts, and 4 spines × 8 × 400G to the cores.
        Drawing drawing;
        const ItemId pod = drawing.unit(2);
        const ItemId leaves = drawing.add("qm9700", Role::Leaf, 4, pod);
        const ItemId spines = drawing.add("qm9700", Role::Spine, 4, pod);
        drawing.wire(drawing.add("dgx-h100", Role::Node, 16, pod), leaves);
        QVERIFY(!drawing.evaluate().report.fabrics[0].oversubscription());
        drawing.wire(leaves, spines);
        drawing.set(drawing.wire(spines, drawing.add("qm9700", Role::Core, 2)), &Connection::linksEach, 8);
        const Evaluation result = drawing.evaluate();
        QCOMPARE(must(result.report.fabrics[0].worstLeaf).ratio(), 1);
        QCOMPARE(must(result.report.fabrics[0].oversubscription()).ratio(), 4);
        QCOMPARE(must(result.report.fabrics[0].bisection).cut.value, 12800);
        VERIFY_HOLDS(said(result, "oversubscribed-pods"), "note: Traffic between pods is oversubscribed 4:1");
        QVERIFY(!finds(result, "oversubscribed"));
    }

    void storageReportsItsFlowBesideWhatItServes()
    {
        TwoTiers drawing;
        const ItemId leaf = drawing.add("qm9700", Role::Leaf, 1);
        drawing.wire(drawing.add("ddn-ai400x2", Role::Storage, 3), leaf);
        drawing.wire(drawing.nodes, leaf);
        const FabricAnalysis fabric = drawing.evaluate().report.fabrics[1];
        QCOMPARE(must(fabric.storage).network.value, 3 * 8 * 200);
        QCOMPARE(must(fabric.storage).read.known.value, 3 * 90);
        QVERIFY(!fabric.bisection);
    }
};

QTEST_APPLESS_MAIN(BisectionTest)
#include "bisection_test.moc"
