#include "core/analysis/fabric/like_switches.h"
#include "core/analysis/fabric/max_flow.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

namespace {

void weakenOneTrunk(FabricGraph& graph, Dice& dice)
{
    FabricGraph::Mesh& shared = graph.meshes[dice.between(0, countOf(graph.meshes) - 1)];
    FabricGraph::Mesh own{{shared.lowers.back()}, shared.uplinks};
    own.uplinks[dice.between(0, countOf(own.uplinks) - 1)].capacity /= 4;
    shared.lowers.pop_back();
    std::erase_if(graph.meshes, [](const FabricGraph::Mesh& mesh) { return mesh.lowers.empty(); });
    graph.meshes.push_back(own);
}

} // namespace

class LikeSwitchesTest : public QObject {
    Q_OBJECT

private slots:
    void fourLeavesUnderTwoSpinesAreThreeKindsOfSwitch()
    {
        const FabricGraph graph = buildFabricGraph(TwoTiers().evaluate().plan, 0);
        const MergedSwitches merged = mergeLikeSwitches(graph, {{5, 0}, {5, 0}, {0, 7}, {0, 7}, {0, 0}, {0, 0}});
        QCOMPARE(merged.classOf, (std::vector{0, 0, 1, 1, 2, 2}));
        QCOMPARE(merged.summed({5, 5, 0, 0, 0, 0})[0], 10);
        // Two leaves, each with 32 uplinks of 400G.
        QCOMPARE(merged.trunks.front().capacity, 2 * 32 * 400'000);
    }

    void mergingChangesNeitherTheFlowNorTheCut()
    {
        int smaller = 0;
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            FabricGraph graph = buildFabricGraph(evaluate(sized({.node = "dgx-h100",
                                                                 .nodes = dice.between(40, seed % 8 == 0 ? 400 : 100),
                                                                 .fabricSwitch = "qm9700",
                                                                 .computeOnly = true}))
                                                     .plan,
                                                 0);
            for (int cuts = dice.between(0, 3); cuts > 0; --cuts)
                weakenOneTrunk(graph, dice);
            std::vector<Capacity> fed(graph.switches.size());
            std::vector<Capacity> drained(graph.switches.size());
            for (const FabricGraph::HostClass& hosts : graph.nodes)
                attach(dice.oneIn(2) ? fed : drained, hosts, countOf(hosts.hosts) * dice.between(1, 2));
            SwitchFlow plain(graph, std::numeric_limits<std::size_t>::max());
            SwitchFlow merging(graph, 0);
            QCOMPARE(merging.solve(fed, drained), plain.solve(fed, drained));
            QVERIFY(merging.feedingSide() == plain.feedingSide());
            std::vector<SwitchMark> marks(fed.size());
            std::ranges::transform(fed, drained, marks.begin(),
                                   [](Capacity in, Capacity out) { return SwitchMark(in, out); });
            smaller += mergeLikeSwitches(graph, marks).classes < countOf(fed) ? 1 : 0;
        }
        QVERIFY(smaller > 20);
    }
};

QTEST_GUILESS_MAIN(LikeSwitchesTest)
#include "like_switches_test.moc"
