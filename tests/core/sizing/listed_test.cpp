#include "core/edits/asking.h"
#include "core/edits/hall_edits.h"
#include "core/edits/port_mapping.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/design_file.h"
#include "core/io/import/fabric_import.h"
#include "core/sizing/follow.h"
#include "core/studies/change_order.h"
#include "tests/support/checks.h"

#include <QTest>
#include <fmt/format.h>

namespace {

struct Site {
    int nodes = 0;
    int perUnit = 32;
    int spines = 0;
    int uplinks = 32; ///< From each leaf.
};

/// An installer's list of a rail-aligned fabric of 64-port switches: two nodes in a rack, on cables of 4 m.
std::string listOf(const Site& site)
{
    std::string text = "A rack,A U,A device,A port,B rack,B U,B device,B port,Gb/s,Length\n";
    const auto leafOf = [](int leaf) {
        return fmt::format("N{},U{},leaf{}", (leaf / 8) + 1, 30 + (leaf % 8), leaf + 1);
    };
    for (int node = 0; node < site.nodes; ++node)
        for (int rail = 0; rail < 8; ++rail)
            text += fmt::format("B{},{},dgx-{:03},mlx5_{},{},{},400,4\n", (node / 2) + 1, 3 + (10 * (node % 2)),
                                node + 1, rail, leafOf((node / site.perUnit * 8) + rail), (node % site.perUnit) + 1);
    const int each = site.uplinks / site.spines;
    for (int leaf = 0; leaf < 8 * divideRoundingUp(site.nodes, site.perUnit); ++leaf)
        for (int link = 0; link < site.uplinks; ++link)
            text += fmt::format("{},{},S1,{},spine{},{},400,100 ft\n", leafOf(leaf), 64 - site.uplinks + link + 1,
                                (link / each) + 1, (link / each) + 1, (leaf * each) + (link % each) + 1);
    return text;
}

Design importedList(const std::string& text)
{
    const FabricSource source = must(FabricSource::read("site.csv", text));
    return must(source.design(must(source.draft({})), builtInCatalog()));
}

Design builtFrom(const std::string& text)
{
    Design design = importedList(text);
    design = followed(design, choosePart(firstGroup(design, Role::Node).id, catalogPart("dgx-h100")));
    return approved(followed(design, mapSwitchesTo(design.fabrics.front().id, catalogPart("qm9700"))));
}

Design withNodes(const Design& design, int nodes)
{
    return followed(design, setCount(firstGroup(design, Role::Node).id, nodes));
}

/// How many cables are added, and how many are touched in any other way.
std::vector<int> cableWork(const Design& design)
{
    const ChangeOrder order = must(changeOrderFor(evaluate(design)));
    const auto added = static_cast<int>(std::ranges::count(order.cables, CableChange::Add, &CableChange::kind));
    const auto moved =
        std::ranges::count_if(order.devices, [](const PlaceChange& each) { return each.kind != CableChange::Add; });
    return {added, countOf(order.cables) - added, static_cast<int>(moved)};
}

std::string placeOfDevice(const Plan& plan, const std::string& name)
{
    const Device& device = plan.devices[plan.deviceNamed(name)];
    return fmt::format("{} U{}", plan.racks[device.rack].name, device.u);
}

} // namespace

class ListedTest : public QObject {
    Q_OBJECT

private slots:
    void placesAndLengthsOutliveChoosingPartsAndSaving()
    {
        const Design design = builtFrom(listOf({.nodes = 6, .spines = 4}));
        QVERIFY(must(parseDesign(designJson(design))) == design);
        const Evaluation built = evaluate(design);
        QCOMPARE(placeOfDevice(built.plan, "dgx-004"), "B2 U13");
        QCOMPARE(placeOfDevice(built.plan, "leaf3"), "N1 U32");
        QCOMPARE(built.report.totals.racks, 5);
        QCOMPARE(built.plan.links.front().length.value, 4);
        QCOMPARE(built.plan.links.back().length.value, 30.48);
        QVERIFY(built.plan.links.back().medium);
        QCOMPARE(built.report.count(Severity::Error), 0);
    }

    void placesAreReadAsPeopleWriteThem()
    {
        const std::string text =
            "From rack,From device,From port,To rack,To rack unit,To device,To port,Speed,Length (cm)\n"
            "b7-U12,gpu1,1,B7,41-42,leaf1,1,400,150\n"
            "B7,gpu2,1,B8,RU 3,leaf1,2,400,\"2,5 m\"\n"
            ",gpu3,1,B7,top,leaf1,3,400,long\n";
        const Plan plan = evaluate(importedList(text)).plan;
        QCOMPARE(placeOfDevice(plan, "gpu1"), "b7 U12");
        QCOMPARE(placeOfDevice(plan, "leaf1"), "b7 U41");
        VERIFY_HOLDS(placeOfDevice(plan, "gpu2"), "b7 U");
        VERIFY_HOLDS(placeOfDevice(plan, "gpu3"), "r02 U");
        QCOMPARE(plan.links[0].length.value, 1.5);
        QCOMPARE(plan.links[1].length.value, 2.5);
        const std::string notes =
            fmt::to_string(fmt::join(must(must(FabricSource::read("a.csv", text)).draft({})).notes, "\n"));
        for (const char* cause :
             {"two places keeps the first (first “leaf1”, line 3)", "“top”, line 4", "“long”, line 4"})
            VERIFY_HOLDS(notes, cause);
    }

    void aListedFibreIsNotTakenForCopper()
    {
        const auto mediumFor = [](const std::string& type) {
            const std::string rows =
                fmt::format("A device,A port,B device,B port,Speed,Length,Cable "
                            "type\ngpu1,1,leaf1,1,400,9,\nleaf1,33,spine1,1,400,2,{0}\nleaf1,34,spine1,2,400,2,{0}\n",
                            type);
            return must(evaluate(builtFrom(rows)).plan.links.back().medium);
        };
        QCOMPARE(mediumFor("DAC"), Medium::PassiveCopper);
        QCOMPARE(mediumFor("MPO-12 APC MMF"), Medium::Multimode);
        QCOMPARE(mediumFor("OS2"), Medium::SingleMode);
    }

    void whereThereIsRoomGrowingOnlyAdds()
    {
        // 16 spines take four units. The second unit is half full, so 32 more nodes fill it and start a third.
        const Design grown = withNodes(builtFrom(listOf({.nodes = 48, .spines = 16})), 80);
        QCOMPARE(cableWork(grown), (std::vector{(32 * 8) + (8 * 32), 0, 0}));
        const Evaluation after = evaluate(grown);
        QCOMPARE(after.report.fabrics[0].leaves, 24);
        QCOMPARE(after.report.fabrics[0].spines, 16);
        QCOMPARE(must(after.report.fabrics[0].bisection).cut.value, 40 * 8 * 400);
        QVERIFY(after.plan.deviceNamed("dgx-080") != noIndex && after.plan.deviceNamed("leaf24") != noIndex);
        QVERIFY(!finds(after, "wrong-rail"));
        QCOMPARE(after.report.count(Severity::Error), 0);
        QCOMPARE(cableWork(withNodes(grown, 48)), (std::vector{0, 0, 0}));
        QCOMPARE(cableWork(withNodes(withNodes(grown, 40), 48)), (std::vector{0, 0, 0}));
        // The site has two nodes and eight leaves in a rack.
        QCOMPARE(after.report.totals.racks, 40 + 3 + 1);
    }

    void leavesGetTheUplinksThatKeepTheirRatio()
    {
        const Design grown = withNodes(builtFrom(listOf({.nodes = 16, .spines = 4, .uplinks = 16})), 32);
        QCOMPARE(cableWork(grown), (std::vector{(16 * 8) + (8 * 16), 0, 0}));
        QCOMPARE(must(evaluate(grown).report.fabrics[0].oversubscription()).ratio(), 1);
    }

    void fullSpinesAreDoubledAndHalfTheUplinksMove()
    {
        const Design grown = withNodes(builtFrom(listOf({.nodes = 32, .spines = 4})), 64);
        QCOMPARE(cableWork(grown), (std::vector{(32 * 8) + (8 * 32), 8 * 16, 0}));
        const FabricAnalysis fabric = evaluate(grown).report.fabrics[0];
        QCOMPARE(fabric.spines, 8);
        QCOMPARE(must(fabric.bisection).cut.value, 32 * 8 * 400);
    }

    void pastTwoTiersItSaysWhatItWouldTake()
    {
        const Design design = builtFrom(listOf({.nodes = 32, .spines = 4}));
        QCOMPARE(evaluate(withNodes(design, 256)).report.fabrics[0].spines, 32);
        VERIFY_HOLDS(
            applyAndFollow(design, setCount(firstGroup(design, Role::Node).id, 257), builtInCatalog()).error().message,
            "another tier");
    }

    void aRackIsRenamedAndGetsItsOwnNameBack()
    {
        const Design design = approved(TwoTiers().design);
        const Design named = followed(design, nameRack({}, "A-07"));
        QCOMPARE(placeOfDevice(evaluate(named).plan, "gpu01"), "A-07 U1");
        QCOMPARE(placeOfDevice(evaluate(followed(approved(named), nameRack({}, ""))).plan, "gpu01"), "r01 U1");
        VERIFY_HOLDS(applyEdit(named, nameRack({.number = 2}, "a-07")).error().message, "another rack");
    }
};

QTEST_GUILESS_MAIN(ListedTest)
#include "listed_test.moc"
