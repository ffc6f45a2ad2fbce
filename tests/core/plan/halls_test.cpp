#include "core/analysis/site/tray_fill.h"
#include "core/edits/asking.h"
#include "core/edits/hall_edits.h"
#include "core/edits/site_edits.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/design_file.h"
#include "core/plan/cabling/tray_paths.h"
#include "core/plan/racks/measure.h"
#include "core/studies/failure.h"
#include "core/studies/what_fits.h"
#include "core/wording/fit_words.h"
#include "tests/support/checks.h"

#include <numbers>

namespace {

using Counts = std::vector<int>;

/// Units of 32 DGX H100.
Design campus(int units, int halls, bool isComputeOnly = true)
{
    return followed(
        sized({.node = "dgx-h100", .nodes = 32 * units, .fabricSwitch = "qm9700", .computeOnly = isComputeOnly}),
        setHallCount(halls, builtInCatalog()));
}

Counts unitsByHall(const Design& design)
{
    Counts units;
    for (const HallTotals& hall : evaluate(design).report.halls)
        units.push_back(hall.units);
    return units;
}

Fit gb300In(const SiteRequest& site)
{
    const Design empty = must(applyEdit(emptyDesign(builtInCatalog()), describeSite(site, builtInCatalog())));
    return whatFits(empty, catalogPart("gb300-nvl72"), builtInCatalog());
}

} // namespace

class HallsTest : public QObject {
    Q_OBJECT
private slots:
    void unitsAreSharedOutAndCanBeMoved()
    {
        Design design = campus(5, 2);
        QCOMPARE(unitsByHall(design), (Counts{2, 3}));
        const Plan plan = evaluate(design).plan;
        QCOMPARE(unitsByHall(followed(design, moveToHall(plan, hallMoveOf(plan, {0}), design.halls[1].id))),
                 (Counts{1, 4}));
        design.halls[0].units = 4;
        QCOMPARE(unitsByHall(design), (Counts{4, 1}));
        design.halls[0].units = 5;
        VERIFY_HOLDS(said(evaluate(design), "empty-hall"), "hall2");
    }

    void linksBetweenHallsAreSingleModeTrunks()
    {
        const Evaluation result = evaluate(campus(4, 2));
        int crossing = 0;
        for (const Link& link : result.plan.links) {
            QCOMPARE(link.trunk != noIndex, result.plan.crossesHalls(link));
            if (link.trunk == noIndex)
                continue;
            ++crossing;
            QCOMPARE(link.medium, Medium::SingleMode);
            QVERIFY(link.route > Metres(100));
        }
        // The second hall's 64 nodes have eight uplinks each.
        QCOMPARE(crossing, 512);
    }

    void aRouteIsItsOwnLengthAndTheWayToEachWall()
    {
        Design design = campus(3, 3);
        design.halls[1].route = Metres(80);
        design.halls[2].route = Metres(30);
        const Plan plan = evaluate(design).plan;
        const auto firstIn = [&](int hall) {
            return static_cast<int>(std::ranges::find(plan.racks, hall, &Rack::hall) - plan.racks.begin());
        };
        // Each stands at (1.5, 1.8), and goes 2.1 m to the cross tray and 1.8 m to the wall.
        QCOMPARE(TrayWays(plan).length(firstIn(0), firstIn(1)).value, 3.9 + 80 + 3.9);
        QCOMPARE(TrayWays(plan).length(firstIn(2), firstIn(1)).value, 3.9 + 30 + 80 + 3.9);
    }

    void aSizedCampusHasNoError()
    {
        for (const auto& [units, halls] : {std::pair(4, 2), {32, 4}, {80, 5}})
            for (const Finding& finding : evaluate(campus(units, halls, false)).report.findings)
                QVERIFY2(finding.severity != Severity::Error, std::string(finding.rule).c_str());
    }

    void aDoorMovesWithItsWall()
    {
        Design design = campus(2, 2);
        const ItemId hall = design.halls[1].id;
        design = followed(design, setHallSize(hall, Point{30, 20}));
        design = followed(design, addKeepOut({12, 18.8, 1.2, 1.2}, KeepOut::Kind::Door, hall));
        const Box door = followed(design, setHallSize(hall, Point{25, 12})).keepOuts.front().area;
        QCOMPARE(door.x, 12);
        QCOMPARE(door.y, 10.8);
    }

    void aLimitHoldsInItsHallAlone()
    {
        Design design = campus(2, 2);
        addLimit(design, {.kind = LimitKind::RackPower, .value = 25, .hall = design.halls[1].id});
        const Plan plan = evaluate(design).plan;
        Counts racks(2);
        for (const Rack& rack : plan.racks)
            racks[rack.hall] += rack.use == RackUse::Compute ? 1 : 0;
        QCOMPARE(racks, (Counts{32 / 4, 32 / 2}));
    }

    void aFailedHallTakesItsNodesAndTheTopTier()
    {
        const Evaluation healthy = evaluate(campus(4, 2));
        const auto without = [&](const std::string& hall) {
            return studyFailure(healthy, {must(failureNamed(healthy.plan, hall))});
        };
        QCOMPARE(countOf(without("hall2").downNodes), 64);
        QCOMPARE(countOf(without("hall2").impact.cutOff), 0);
        // The spines are in the first hall, and one of the two units that are left counts as the cluster.
        QCOMPARE(countOf(without("hall1").impact.cutOff), 32);
    }

    void whatIsBuiltStaysInItsHall()
    {
        const Design built = must(parseDesign(designJson(approved(followed(
            campus(4, 2), describeSite({.redundancy = Redundancy::Distributed, .trains = 4, .trainRating = Watts(1e6)},
                                       builtInCatalog()))))));
        const Design grown = followed(built, setCount(firstGroup(built, Role::Node).id, 6 * 32));
        QCOMPARE(unitsByHall(grown), (Counts{3, 3}));
        const Plan after = evaluate(grown).plan;
        for (const Rack& rack : evaluate(built).plan.racks) {
            const auto now = std::ranges::find(after.racks, rack.name, &Rack::name);
            QVERIFY(now != after.racks.end());
            QCOMPARE(std::tie(now->hall, now->x, now->y, now->supply.paths),
                     std::tie(rack.hall, rack.x, rack.y, rack.supply.paths));
        }
    }

    void aSiteIsFilledUpToItsPower()
    {
        const Fit fit = gb300In({.halls = 2, .hallSize = Point{30, 20}, .power = Watts(8e6), .trains = 4});
        const Design design = must(designOf(fit));
        const Evaluation result = evaluate(design);
        // 8 MW would carry 59 racks of 135 kW with no network and no CDUs.
        QVERIFY(must(fit.nodes) / 18 < 59 && must(fit.nodes) / 18 > 45);
        QCOMPARE(result.report.totals.nodes, must(fit.nodes));
        QVERIFY(std::ranges::count(result.report.findings, Severity::Error, &Finding::severity) == 0);
        QVERIFY(finds(evaluate(followed(design, setCount(firstGroup(design, Role::Node).id, must(fit.nodes) + 18))),
                      fit.rule));
    }

    void aSiteThatTakesNothingSaysWhatWouldDo()
    {
        // 135 kW on circuits of 32.8 kW takes five from each of two feeds.
        Design design = emptyDesign(builtInCatalog());
        addLimit(design,
                 {.kind = LimitKind::Feeds, .value = 60, .feeds = Feeds{.count = 2, .circuits = 2, .volts = 415}});
        const Fit fit = whatFits(design, catalogPart("gb300-nvl72"), builtInCatalog());
        QCOMPARE(must(fit.nodes), 0);
        VERIFY_HOLDS(remedyFor(fit), "6 more circuits to each rack (2 feeds of 5 × 60 A");
    }

    void eachPanelCountsInTheLossBudget()
    {
        Design design = campus(2, 2);
        const ConnectionLoss loss = evaluate(design).report.opticalLosses.front();
        QCOMPARE(loss.worst.loss, (2 * 0.75) + (loss.worstLength.value * 0.5 / 1000));
        QCOMPARE(must(loss.worst.budget), 3);
        design.halls[1].crossConnects = 1;
        QCOMPARE(said(evaluate(design), "optical-loss"), "none");
        design.halls[1].crossConnects = 2;
        VERIFY_HOLDS(said(evaluate(design), "optical-loss"), "error");
        design.hall.pathways.pairLoss = 0.35;
        QCOMPARE(said(evaluate(design), "optical-loss"), "none");
    }

    void aTrayIsFilledByTheCablesCrossSections()
    {
        // Two racks on each side of the network rack send it 32 fibres of 3 mm each.
        TwoTiers drawing;
        drawing.design.hall.media = MediaPolicy::Optical;
        const TrayFill fill = trayFillOf(drawing.evaluate().plan);
        QCOMPARE(fill.fullest.count, 64);
        QCOMPARE(fill.shareOf(fill.fullest), 64 * std::numbers::pi * 1.5 * 1.5 / (300 * 100));
        QCOMPARE(fill.length.value, 4 * 0.6);
        drawing.design.hall.pathways = {.trayWidth = Metres(0.05), .trayDepth = Metres(0.02)};
        VERIFY_HOLDS(said(drawing.evaluate(), "tray-fill"), "45%");
        applyFix(drawing, "tray-fill");
        QCOMPARE(said(drawing.evaluate(), "tray-fill"), "none");
    }

    void aTrayGoesRoundAColumn()
    {
        TwoTiers drawing;
        drawing.apply(standRacks({{{.number = 1}, {9.6, 1.2}}}));
        const auto way = [&] {
            const Plan plan = drawing.evaluate().plan;
            return TrayWays(plan).length(0, 4).value;
        };
        QCOMPARE(way(), 7.2);
        // Its faces are 0.3 m from the tray's line, and the tray keeps 0.25 m from them.
        drawing.apply(addKeepOut({6, 1.5, 0.6, 0.6}, KeepOut::Kind::Column));
        QCOMPARE(way(), 7.2 + (2 * 0.55));
    }

    void spacingRacksLowersTheUniformLoad()
    {
        TwoTiers drawing;
        const auto floorUnder = [&](int index) {
            const Plan plan = drawing.evaluate().plan;
            const Rack& rack = plan.racks[index];
            return rack.weight().known.value / measure(LimitKind::FloorUniform, rack, plan.design.hall).amount;
        };
        // Clear floor counts up to 1.5 m on a side, and half of it is the rack's.
        QCOMPARE(floorUnder(1), 0.6 * (1.2 + 1.5));
        drawing.design.hall.spacing.rackGap = Metres(0.4);
        QCOMPARE(floorUnder(1), 1.0 * (1.2 + 1.5));
        drawing.apply(standRacks({{{.number = 1}, {20, 20}}}));
        QCOMPARE(floorUnder(0), (0.6 + 1.5) * (1.2 + 1.5));
        drawing.apply(standRacks({{{.number = 2}, {20, 21.6}}}));
        QCOMPARE(floorUnder(0), (0.6 + 1.5) * (1.2 + 0.75 + 0.2));
    }
};

QTEST_APPLESS_MAIN(HallsTest)
#include "halls_test.moc"
