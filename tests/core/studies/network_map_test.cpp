#include "core/io/design/catalog_file.h"
#include "core/io/import/fabric_import.h"
#include "core/studies/failure.h"
#include "core/studies/paths.h"
#include "tests/support/checks.h"

#include <fmt/format.h>

namespace {

/// Three pods under two cores. Each has two spines and two units, of two rails and four nodes. The names tell nothing
/// of that, and the rows are in no order of it.
std::string threePods()
{
    std::string list = "a_device,a_port,a_role,b_device,b_port,b_role,gbps\n";
    const auto leaf = [](int unit, int rail) { return (rail * 6) + unit; };
    for (int node = 0; node < 24; ++node)
        for (const int rail : {0, 1})
            list += fmt::format("n{},{},node,l{},{},leaf,400\n", node, rail + 1, leaf(node % 6, rail), 1 + (node / 6));
    for (int unit = 0; unit < 6; ++unit)
        for (const int rail : {0, 1})
            for (const int spine : {0, 1})
                list += fmt::format("l{},{},leaf,s{},{},spine,400\n", leaf(unit, rail), 11 + spine,
                                    (spine * 3) + (unit % 3), 1 + (2 * (unit / 3)) + rail);
    for (int spine = 0; spine < 6; ++spine)
        list += fmt::format("s{},11,spine,c{},{},core,400\n", spine, spine / 3, 1 + spine);
    return list;
}

Evaluation imported(const std::string& list)
{
    const FabricSource source = must(FabricSource::read("list.csv", list));
    return evaluate(must(source.design(must(source.draft({})), builtInCatalog())));
}

/// "2:4,4|2:4,4": the spines of each pod, and the hosts of each of its units.
std::string shapeOf(const FabricMap& map)
{
    std::string shape;
    for (const FabricMap::Pod& pod : map.pods) {
        shape += (shape.empty() ? "" : "|") + std::to_string(pod.spines.size());
        for (const int unit : pod.units)
            shape += (unit == pod.units.front() ? ':' : ',') + std::to_string(map.units[unit].hosts.size());
    }
    return shape;
}

/// The number of paths on the compute fabric, the switches on each, and the links that they use.
std::vector<int> pathsOf(const NetworkMap& map, const std::string& from, const std::string& to)
{
    const Paths paths = pathsBetween(map, map.plan().deviceNamed(from), map.plan().deviceNamed(to)).at(0);
    return {static_cast<int>(paths.count), paths.switches, countOf(paths.links)};
}

} // namespace

class NetworkMapTest : public QObject {
    Q_OBJECT
private slots:
    void unitsAndRailsAreAsDrawn()
    {
        const Evaluation result = TwoTiers(32, 8, 8, 2).evaluate();
        const NetworkMap map(result.plan);
        QCOMPARE(shapeOf(map.fabric(0)), "8:32,32");
        QCOMPARE(map.fabric(0).rails, 8);
        const FabricMap::Place& place = map.fabric(0).places[result.plan.deviceNamed("leaf11")];
        QCOMPARE((std::vector{place.tier, place.unit, place.firstRail, place.lastRail}), (std::vector{1, 1, 2, 2}));
        QCOMPARE(map.fabric(0).pods[0].fromLeaves.capacity.value, 64 * 8 * 400);
    }

    void metasClusterHasItsPublishedPods()
    {
        const Evaluation result = evaluate(sample("meta-24576"));
        const NetworkMap map(result.plan);
        QCOMPARE(countOf(map.fabric(0).pods), 8);
        for (const FabricMap::Pod& pod : map.fabric(0).pods) {
            QCOMPARE(countOf(pod.units), 192);
            QCOMPARE(pod.fromHosts.links, 3072);
            QCOMPARE(qRound(pod.fromHosts.capacity / pod.toCores.capacity), 7);
        }
    }

    void anImportedFabricsPodsAreFoundFromItsWiring()
    {
        const Evaluation result = imported(threePods());
        const NetworkMap map(result.plan);
        QCOMPARE(shapeOf(map.fabric(0)), "2:4,4|2:4,4|2:4,4");
        QCOMPARE(map.fabric(0).rails, 2);
        const auto placeOf = [&](const char* name) { return map.fabric(0).places[result.plan.deviceNamed(name)]; };
        QCOMPARE(placeOf("n0").unit, placeOf("n18").unit);
        QCOMPARE(placeOf("n0").pod, placeOf("n3").pod);
        QVERIFY(placeOf("n0").pod != placeOf("n1").pod);
    }

    void oneCableInTheWrongLeafJoinsNoUnits()
    {
        const Evaluation planned = TwoTiers(32, 8, 8, 2).evaluate();
        std::string list = "a_device,a_port,a_role,b_device,b_port,b_role,gbps\n";
        for (const Link& link : planned.plan.links) {
            const auto end = [&](const LinkEnd& at) {
                const Device& device = planned.plan.devices[at.device];
                return fmt::format("{},{},{},", device.name, planned.plan.portName(at), nameOf(device.role));
            };
            list +=
                end(link.lower) + (&link == &planned.plan.links.front() ? "leaf9,99,leaf," : end(link.upper)) + "400\n";
        }
        const Evaluation result = imported(list);
        QCOMPARE(shapeOf(NetworkMap(result.plan).fabric(0)), "8:32,32");
    }

    /// Each of the 32 leaves has two links to each of the 16 spines.
    void anEarlierMapServesOnlyWhileWiringAndSlotsAreTheSame()
    {
        TwoTiers drawing;
        const Evaluation first = drawing.evaluate();
        const NetworkMap earlier(first.plan);
        const auto isShared = [&](const Plan& plan, const Plan* left = nullptr) {
            const NetworkMap map(plan, left, &earlier);
            return &map.fabric(0) == &earlier.fabric(0);
        };
        drawing.design.hall.pue = 1.3;
        QVERIFY(isShared(evaluate(drawing.design, &first).plan));
        QVERIFY(isShared(drawing.evaluate().plan));
        QVERIFY(!isShared(first.plan, &first.plan));
        drawing.set(drawing.nodes, &Group::perRack, 2);
        QVERIFY(!isShared(drawing.evaluate().plan));
        QVERIFY(!isShared(TwoTiers(15).evaluate().plan));
    }

    void pathsAreCountedOverParallelLinks()
    {
        const Evaluation result = TwoTiers(32, 8, 16, 4).evaluate();
        const NetworkMap map(result.plan);
        QCOMPARE(pathsOf(map, "gpu01", "gpu02"), (std::vector{8, 1, 16}));
        QCOMPARE(pathsOf(map, "gpu01", "gpu33"), (std::vector{8 * 32 * 8 * 2, 3, 16 + (16 * 32)}));
    }

    void pathsGoRoundWhatHasFailedAndNeverThroughAHost()
    {
        const Evaluation healthy = TwoTiers().evaluate();
        const FailureStudy study = studyFailure(healthy, failuresNamed(healthy.plan, {"spine1", "spine2", "leaf4"}));
        const NetworkMap map(healthy.plan, &study.after.plan);
        QCOMPARE(pathsOf(map, "gpu01", "gpu02"), (std::vector{3 * 2 * 2, 1, 12}));
        QCOMPARE(pathsOf(map, "leaf1", "leaf2"), (std::vector{0, 0, 0}));
        QCOMPARE(map.fabric(0).pods[0].fromHosts.failed, 32);
    }
};

QTEST_APPLESS_MAIN(NetworkMapTest)
#include "network_map_test.moc"
