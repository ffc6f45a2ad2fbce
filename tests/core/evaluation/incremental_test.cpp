#include "core/edits/hall_edits.h"
#include "core/edits/procurement_edits.h"
#include "core/edits/site_edits.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/reference_files.h"
#include "core/io/export/bom_sheet.h"
#include "core/io/export/check_output.h"
#include "core/io/export/exports.h"
#include "core/io/export/installer_sheets.h"
#include "core/io/export/plan_json.h"
#include "core/plan/replan.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

namespace {

std::string everythingOf(const Evaluation& result)
{
    std::string text = checkJson(result) + planJson(result) + cablesCsv(result) + bomCsv(result);
    for (const Tray& tray : result.plan.trays)
        for (const double place : {tray.from.x, tray.from.y, tray.to.x, tray.to.y})
            text += ' ' + std::to_string(place);
    for (const Finding& finding : result.report.findings)
        text += finding.fix ? labelOf(*finding.fix) : "no fix";
    return text;
}

/// An edit of a kind after which some stage is kept.
Edit smallEdit(const Plan& plan, Dice& dice)
{
    const Design& design = plan.design;
    const int roll = dice.between(0, 10);
    if (roll < 2 && !design.limits.empty()) {
        const Limit limit = dice.pick(design.limits);
        return setField(limit.id, &Limit::value, limit.value * dice.between(70, 130) / 100);
    }
    if (roll < 5 && !plan.racks.empty()) {
        const Rack& rack = plan.racks[dice.between(0, countOf(plan.racks) - 1)];
        return standRacks(
            {{plan.keyOf(rack), {dice.between(0, 200) * 0.3, dice.between(0, 30) * 0.3}, dice.pick(allOf<Facing>())}});
    }
    if (roll == 5 && !design.groups.empty())
        return setPrices({{.part = dice.pick(design.groups).part, .amount = {dice.between(1, 99) * Money::perUnit}}});
    if (roll == 6)
        return setBought(catalogPart("nvidia-ai-enterprise-3y"), dice.oneIn(2));
    if (roll == 7 && !design.fabrics.empty()) {
        const ItemId fabric = dice.pick(design.fabrics).id;
        return dice.oneIn(2) ? setField(fabric, &Fabric::lossModel, std::string("PFC"))
                             : setField(fabric, &Fabric::transport, dice.pick(allOf<Transport>()));
    }
    return changeDesign([seed = dice.between(0, 999)](Design& changed) {
        Dice own(seed);
        switch (own.between(0, 6)) {
        case 0:
            changed.purpose = own.pick(allOf<Purpose>());
            break;
        case 1:
            changed.hall.typicalShare = own.between(50, 90) / 100.0;
            break;
        case 2:
            changed.hall.pue = own.between(110, 160) / 100.0;
            break;
        case 3:
            changed.spots = {};
            break;
        case 4:
            changed.spots.edit([](std::vector<RackSpot>& spots) {
                for (RackSpot& spot : spots)
                    spot.withRow = !spot.withRow;
            });
            break;
        case 5:
            changed.workload = Workload{.model = own.pick(builtInReference().models).shape};
            break;
        default:
            changed.schedulers = {own.pick(allOf<Scheduler>())};
        }
    });
}

} // namespace

class IncrementalTest : public QObject {
    Q_OBJECT

private slots:
    void anyRunOfEditsGivesWhatAFreshEvaluationGives()
    {
        constexpr int usualSeeds = SPINEWRIGHT_SANITIZED ? 4 : 20;
        std::map<Kept, int> kept;
        const int seeds = qEnvironmentVariableIsSet("SPINEWRIGHT_SEEDS")
                              ? qEnvironmentVariableIntValue("SPINEWRIGHT_SEEDS")
                              : usualSeeds;
        for (int seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            Evaluation shown = evaluate(seed % 4 == 0 ? sized({.node = "dgx-b200",
                                                               .nodes = 10 + seed % 30,
                                                               .fabricSwitch = "qm9700",
                                                               .rackPower = Watts(45000)})
                                                      : randomDesign(seed));
            for (int step = 0; step < 12; ++step) {
                const Design& design = shown.plan.design;
                const Design next =
                    applyEdit(design, dice.oneIn(4) ? randomEdit(design, dice) : smallEdit(shown.plan, dice))
                        .valueOr(design);
                ++kept[replan(next, shown.plan).kept];
                const std::string before = everythingOf(shown);
                Evaluation following = evaluate(next, &shown);
                const std::string place = "seed " + std::to_string(seed) + ", step " + std::to_string(step);
                QVERIFY2(everythingOf(following) == everythingOf(evaluate(next)), place.c_str());
                // The two share their long lists.
                QVERIFY2(everythingOf(shown) == before, place.c_str());
                shown = std::move(following);
            }
        }
        for (const Kept each : {Kept::Nothing, Kept::Wiring, Kept::Everything})
            QVERIFY2(kept[each] >= seeds / 2, "too few edits of one kind to prove anything");
    }

    /// These are large enough for the work to be shared between threads, and in halls their links go through trunks.
    void anyRunOfDragsInALargePlanGivesWhatAFreshEvaluationGives()
    {
        for (const int halls : {1, 3}) {
            Dice dice(halls);
            Design design = sized({.node = "dgx-h100", .nodes = 96, .fabricSwitch = "qm9700"});
            Evaluation shown = evaluate(halls == 1 ? design : followed(design, setHallCount(halls, builtInCatalog())));
            QVERIFY(shown.plan.links.size() > 2000);
            QCOMPARE(shown.plan.trunks.empty(), halls == 1);
            int recabled = 0;
            for (int step = 0; step < (SPINEWRIGHT_SANITIZED ? 3 : 12); ++step) {
                const Rack& rack = shown.plan.racks[dice.between(0, countOf(shown.plan.racks) - 1)];
                const Point corner{dice.between(0, 150) * 0.3, dice.between(0, 60) * 0.3};
                design =
                    must(applyEdit(shown.plan.design, standRacks({{shown.plan.keyOf(rack), corner, rack.facing}})));
                Evaluation following = evaluate(design, &shown);
                QVERIFY2(everythingOf(following) == everythingOf(evaluate(design)), qPrintable(QString::number(step)));
                recabled += &following.plan.nextInSet.read() == &shown.plan.nextInSet.read() ? 1 : 0;
                shown = std::move(following);
            }
            QVERIFY2(recabled > 0, "every drag was planned afresh");
        }
    }

    /// A trunked route has two more allowances of 0.5 m for slack, so the new direct route equals the old trunked one.
    void aDragOfOneMetreLengthensTheTrunks()
    {
        const Design design = followed(sized({.node = "dgx-h100", .nodes = 64, .fabricSwitch = "qm9700"}),
                                       setHallCount(2, builtInCatalog()));
        const Evaluation before = evaluate(design);
        const Rack& last = before.plan.cabinet(before.plan.rows.back().cabinets.back());
        const Design moved = must(
            applyEdit(design, standRacks({{before.plan.keyOf(last), {last.x.value + 1, last.y.value}, last.facing}})));
        const Evaluation after = evaluate(moved, &before);
        int lengthened = 0;
        for (int id = 0; id < countOf(after.plan.links); ++id) {
            const Link& link = after.plan.links[id];
            if (link.trunk == noIndex ||
                after.plan.keyOf(after.plan.racks[after.plan.devices[link.lower.device].rack]) !=
                    before.plan.keyOf(last))
                continue;
            QCOMPARE(link.route.value, before.plan.links[id].route.value + 1);
            ++lengthened;
        }
        QVERIFY(lengthened > 0);
        QVERIFY(everythingOf(after) == everythingOf(evaluate(moved)));
    }

    void aLimitThatMovesNoRackKeepsThePlan()
    {
        TwoTiers drawing;
        const ItemId cap = drawing.limit(LimitKind::RackPower, 45);
        const Evaluation before = drawing.evaluate();

        // Four nodes of 10.2 kW fit from 40.8 kW to 51 kW, and 26 switches of 1.72 kW from 44.72 kW to 46.44 kW.
        drawing.set(cap, &Limit::value, 46.0);
        QCOMPARE(replan(drawing.design, before.plan).kept, Kept::Everything);
        drawing.set(cap, &Limit::value, 40.0);
        QCOMPARE(replan(drawing.design, before.plan).kept, Kept::Wiring);
        drawing.set(drawing.nodes, &Group::count, 15);
        QCOMPARE(replan(drawing.design, before.plan).kept, Kept::Nothing);
    }
};

QTEST_GUILESS_MAIN(IncrementalTest)
#include "incremental_test.moc"
