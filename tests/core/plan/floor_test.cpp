#include "core/analysis/cable_schedule.h"
#include "core/edits/floor_moves.h"
#include "core/io/export/installer_sheets.h"
#include "core/plan/cabling/routes.h"
#include "tests/support/checks.h"

namespace {

using Counts = std::vector<int>;

Counts rowSizes(const Plan& plan)
{
    Counts sizes;
    for (const Row& row : plan.rows)
        sizes.push_back(countOf(row.cabinets));
    return sizes;
}

void stand(Drawing& drawing, int rack, double x, double y, Facing facing = Facing::North)
{
    drawing.apply(standRacks({{{.number = rack}, {x, y}, facing}}));
}

ItemId addWalls(Drawing& drawing, double length, double depth)
{
    return addLimit(drawing.design, {.kind = LimitKind::HallSize, .value = length, .depth = Metres(depth)});
}

} // namespace

/// The case study stands in one row at y = 1.2 m: r01, r02, net01, r03 and r04, from x = 1.2 m and 0.6 m apart.
class FloorTest : public QObject {
    Q_OBJECT
private slots:
    void rowsStandBackToBackAndThenFrontToFront()
    {
        TwoTiers drawing;
        drawing.design.hall.racksPerRow = 2;
        drawing.design.hall.hotAisle = Metres(0.9);
        const Evaluation result = drawing.evaluate();
        const std::vector<Row>& rows = result.plan.rows;
        QCOMPARE(rowSizes(result.plan), (Counts{2, 2, 1}));
        QCOMPARE(rows[1].facing, Facing::South);
        QCOMPARE(rows[1].outline.y, 1.2 + 1.2 + 0.9);
        QCOMPARE(rows[2].outline.y, 3.3 + 1.2 + 1.2);
        QVERIFY(!finds(result, "aisle-blocked"));
    }

    void rowsFitTheWallsAndGoRoundKeepOuts()
    {
        TwoTiers drawing;
        const ItemId walls = addWalls(drawing, 4.2, 6);
        QCOMPARE(rowSizes(drawing.evaluate().plan), (Counts{3, 2}));
        QCOMPARE(firstComplaint(drawing.evaluate(), {"tier-in-one-rack"}), "");
        drawing.set(walls, &Limit::depth, Metres(5.5));
        VERIFY_HOLDS(said(drawing.evaluate(), "aisle-blocked"),
                     "warning: A wall cuts into the 1.2 m cold aisle in front of");
        QVERIFY(!finds(drawing.evaluate(), "hall-size"));
        drawing.set(walls, &Limit::depth, Metres(4));
        VERIFY_HOLDS(said(drawing.evaluate(), "hall-size"), "error: 2 racks stand outside the hall");

        TwoTiers column;
        column.apply(addKeepOut({2, 1.5, 0.5, 0.5}));
        QCOMPARE(column.evaluate().plan.racks[1].x.value, 2.5);
        QVERIFY(!finds(column.evaluate(), "keep-out"));
        stand(column, 2, 1.8, 1.2);
        VERIFY_HOLDS(said(column.evaluate(), "keep-out"), "error: r02 stands on the keep-out area");
    }

    void rowsAreFilledUpToTheirPower()
    {
        // 40.8 + 40.8 + 10.32 kW, and then 40.8 + 40.8.
        TwoTiers drawing;
        drawing.limit(LimitKind::RowPower, 110);
        QCOMPARE(rowSizes(drawing.evaluate().plan), (Counts{3, 2}));
        QVERIFY(!finds(drawing.evaluate(), "row-power"));
        stand(drawing, 4, 3, 1.2);
        QCOMPARE(said(drawing.evaluate(), "row-power"),
                 "error: Power needed in row 1 is 132.7 kW; the limit is 110 kW");
    }

    void movedRacksMayOverlapOrBlockAnAisle()
    {
        TwoTiers drawing;
        stand(drawing, 1, 4.2, 1.2);
        QCOMPARE(firstComplaint(drawing.evaluate(), {"tier-in-one-rack"}), "");
        QCOMPARE(drawing.evaluate().plan.racks[1].x.value, 1.8);
        stand(drawing, 1, 4.1, 1.2);
        QCOMPARE(said(drawing.evaluate(), "racks-overlap"), "error: r01 overlaps r04");
        stand(drawing, 1, 3.6, 3.5, Facing::South);
        QCOMPARE(said(drawing.evaluate(), "aisle-blocked"), "warning: r01 stands in the 1.2 m hot aisle behind r04");
        applyFix(drawing, "aisle-blocked");
        QVERIFY(drawing.design.spots.empty());
    }

    void movingARackChangesLengthsOpticsAndTheBom()
    {
        TwoTiers drawing;
        stand(drawing, 1, 62.4, 1.2);
        const Evaluation result = drawing.evaluate();
        const double tray = (48 * 0.04445) + 0.3;
        QCOMPARE(result.plan.links[0].route.value, (tray - 4 * 0.04445) + 60 + (tray - 0.5 * 0.04445) + 0.5);
        QCOMPARE(result.plan.links[0].length.value, 70);
        QCOMPARE(quantityOf(result, "mfp7e30"), 32);
        QCOMPARE(quantityOf(result, "mfp7e10"), 96);
        QCOMPARE(quantityOf(result, "mms4x00-ns"), 16);
    }

    void aCableChangesRowsAtACrossTray()
    {
        // From x = 1.5 to the cross tray at 3.6, over 2.4 m, and back to net01 at 2.7.
        TwoTiers drawing;
        stand(drawing, 1, 1.2, 3.6, Facing::South);
        const auto along = [&] {
            const Plan plan = drawing.evaluate().plan;
            return TrayWays(plan).length(0, 4).value;
        };
        QCOMPARE(along(), 2.1 + 2.4 + 0.9);
        drawing.design.hall.crossTrayPitch = Metres(1.8);
        QCOMPARE(along(), 1.2 + 2.4);
        // A rack that is turned has its middle at (7.8, 4.2), and its tray meets the row's at a corner.
        stand(drawing, 1, 7.2, 3.9, Facing::East);
        QCOMPARE(along(), 2.4 + 5.1);
    }

    void aRowTurnsAboutItsMiddleAndKeepsItsNumber()
    {
        TwoTiers drawing;
        for (int turn = 1; turn <= 4; ++turn) {
            const Plan before = drawing.evaluate().plan;
            drawing.apply(standRacks(turnedSpots(before, before.rows[0].cabinets)));
            const Evaluation after = drawing.evaluate();
            QCOMPARE(rowSizes(after.plan), Counts{5});
            QVERIFY(!finds(after, "racks-overlap"));
            QCOMPARE(after.plan.links[0].route.value, before.links[0].route.value);
            if (turn == 1)
                QVERIFY(drawing.design.spots[0] == (RackSpot{{}, {2.1, 0.3}, Facing::East, true}));
        }
        QVERIFY(drawing.design.spots[0] == (RackSpot{{}, {1.2, 1.2}, Facing::North, true}));
    }

    void racksThatJoinAMovedRowFollowIt()
    {
        TwoTiers drawing;
        const Plan before = drawing.evaluate().plan;
        drawing.apply(standRacks(shiftedSpots(before, before.rows[0].cabinets, {0, 3}, false)));
        drawing.set(drawing.limit(LimitKind::RackPower, 35), &Limit::row, 1);
        const Evaluation result = drawing.evaluate();
        QCOMPARE(rowSizes(result.plan), Counts{7});
        QCOMPARE(result.plan.rows[0].outline.y, 4.2);
        QCOMPARE(result.plan.rows[0].outline.width, 7 * 0.6);
    }

    void whatSpoilsAnAisleIsFound()
    {
        TwoTiers drawing;
        drawing.design.hall.racksPerRow = 3;
        QVERIFY(!finds(drawing.evaluate(), "keep-out-in-aisle"));
        drawing.apply(addKeepOut({1.2, 0, 0.6, 0.6}));
        VERIFY_HOLDS(said(drawing.evaluate(), "keep-out-in-aisle"), "cold aisle in front of r01");
        stand(drawing, 2, 1.8, 0.6);
        QCOMPARE(said(drawing.evaluate(), "aisle-blocked"), "warning: r02 stands in the aisle of row 1");
        QVERIFY(!finds(drawing.evaluate(), "hot-into-cold"));
        stand(drawing, 3, 2.4, 3.6, Facing::North);
        VERIFY_HOLDS(said(drawing.evaluate(), "hot-into-cold"), "warning: Row 1 blows its hot air into the cold aisle");
    }

    void trunksTakePanelsCordsAndRackSpace()
    {
        // Each of four racks sends 32 links: 4 trunks of 8, on 1 panel of 48. net01 takes 128, on 3 panels.
        TwoTiers drawing;
        drawing.set(drawing.downlinks, &Connection::trunked, true);
        const Evaluation result = drawing.evaluate();
        QCOMPARE(quantityOf(result, "generic-trunk-mm"), 16);
        QCOMPARE(quantityOf(result, "generic-mpo-panel"), 4 + 3);
        QCOMPARE(quantityOf(result, "mfp7e10"), 256);
        QCOMPARE(result.plan.racks[0].load.usedU, 33);
        QCOMPARE(result.plan.devices[result.plan.deviceNamed("r01-panel1")].u, 48);
        QCOMPARE(result.plan.trunks[0].route.value, 0.3 + 1.2 + 0.3 + 0.5);
        QCOMPARE(result.plan.links[0].length.value, 3 + 3 + 3);

        const std::string sheet = cablesCsv(result);
        VERIFY_HOLDS(sheet, "C0001a,patch cord,compute,r01,1,gpu01,compute1/1,r01,48,r01-panel1,8,multimode,3,");
        VERIFY_HOLDS(sheet, "C0001b,patch cord,compute,net01,48,net01-panel1,8,net01,4,leaf4,1/2,multimode,3,");
        VERIFY_HOLDS(sheet, "T002,trunk,compute,r01,48,r01-panel1,rear 9 to 16,net01,48,net01-panel1,rear 9 to 16,");
        QCOMPARE(CableSchedule(result.plan).size(), 256 + 128 + 16);
    }

    void cordsCountAgainstAModulesReach()
    {
        // A route of 48.6 m suits a 50 m fibre. A 50 m trunk and two 3 m cords pass multimode's 50 m.
        TwoTiers drawing;
        stand(drawing, 1, 45.8, 1.2);
        QCOMPARE(drawing.evaluate().plan.links[0].medium, Medium::Multimode);
        drawing.set(drawing.downlinks, &Connection::trunked, true);
        QCOMPARE(drawing.evaluate().plan.links[0].medium, Medium::SingleMode);
    }

    void packingKeepsRoomForPanels()
    {
        // Eight 6U nodes fill 48U exactly, and leave none for a panel.
        Drawing drawing;
        const ItemId links = drawing.wire(drawing.add("dgx-a100", Role::Node, 8), drawing.add("qm8700", Role::Leaf, 2));
        QCOMPARE(nodesPerRack(drawing.evaluate().plan), Counts{8});
        drawing.set(links, &Connection::trunked, true);
        QCOMPARE(nodesPerRack(drawing.evaluate().plan), (Counts{7, 1}));
        QVERIFY(!finds(drawing.evaluate(), "rack-height"));
    }

    void theScheduleNumbersEachCableOnce()
    {
        const Evaluation result = TwoTiers().evaluate();
        const CableSchedule schedule(result.plan);
        // The first port of a DGX H100 is its eighth rail.
        QCOMPARE(schedule.labelOf(schedule.at(0)), "C0001: r01 U1 gpu01 compute1/1 <> net01 U4 leaf4 1/2");
        // 128 fibres, then 64 twin copper cables of two legs each.
        QCOMPARE(schedule.at(128).number, "C0129.1");
        QCOMPARE(schedule.at(255).number, "C0192.2");
    }
};

QTEST_APPLESS_MAIN(FloorTest)
#include "floor_test.moc"
