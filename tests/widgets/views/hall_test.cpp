#include "core/edits/canvas_layout.h"
#include "core/language/units.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "widgets/common/table.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/workspace.h"
#include "widgets/views/facility/fits_panel.h"
#include "widgets/views/hall/floor_view.h"
#include "widgets/views/hall/racks_view.h"

#include <QAbstractSpinBox>
#include <QUndoStack>

/// Each test starts with the case study open in a new window.
class HallTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        tidy(m_case.design);
        m_user = std::make_unique<WindowDriver>();
        m_user->files().start(m_case.design);
        m_user->settle();
    }

    void cleanup() { m_user.reset(); }

    void aDraggedDeviceStaysPinnedAndIsSelectedEverywhere()
    {
        m_user->trigger("Racks");
        const auto slot = [&](int rack, int u) {
            return pixel(racks(), ElevationCard::slotIn(racks().elevations().cards[rack].front, u, 8).center());
        };
        m_user->dragIn(racks(), slot(0, 1), slot(1, 37));
        QCOMPARE(plan().devices[0].rack, 1);
        QCOMPARE(plan().devices[0].u, 37);
        QVERIFY(plan().devices[0].isPinned);
        QTest::keyClick(&racks(), Qt::Key_Up, Qt::ShiftModifier);
        m_user->settle();
        QCOMPARE(plan().devices[0].u, 38);

        m_user->trigger("Floor");
        QCOMPARE(highlightOf(m_user->document()).cabinets, (std::vector{false, true, false, false, false}));
        m_user->click("Pinned to this slot");
        QVERIFY(m_user->design() == m_case.design);
    }

    void aDraggedRackUpdatesTheBomLiveAndIsOneStep()
    {
        m_user->trigger("Floor");
        QTest::mousePress(&floor(), Qt::LeftButton, {}, pixel(floor(), {1.5, 1.8}));
        for (const double x : {3.0, 5.0, 6.3})
            QTest::mouseMove(&floor(), pixel(floor(), {x, 1.8}));
        m_user->settle();
        // 3.6 m along in place of 1.2 makes the route 8.77 m.
        QCOMPARE(plan().links[0].length.value, 10);
        QTest::mouseRelease(&floor(), Qt::LeftButton, {}, pixel(floor(), {6.3, 1.8}));
        QCOMPARE(plan().racks[0].x.value, 6);
        QCOMPARE(m_user->document().undoStack().count(), 1);
        QCOMPARE(selectedOrHeld(m_user->document()), Selection{m_case.nodes});
    }

    void escapeCancelsADrag()
    {
        m_user->trigger("Floor");
        QTest::mousePress(&floor(), Qt::LeftButton, {}, pixel(floor(), {1.5, 1.8}));
        QTest::mouseMove(&floor(), pixel(floor(), {2.4, 1.8}));
        m_user->settle();
        VERIFY_HOLDS(m_user->shownText(), "r01 overlaps");
        QTest::keyClick(&floor(), Qt::Key_Escape);
        QTest::mouseRelease(&floor(), Qt::LeftButton, {}, pixel(floor(), {2.4, 1.8}));
        QVERIFY(m_user->design() == m_case.design);
        QCOMPARE(m_user->document().undoStack().count(), 0);
    }

    void aRowIsDraggedAndTurnedByItsLabel()
    {
        m_user->trigger("Floor");
        const QPoint label = floor().labelOfRow(0).center().toPoint();
        m_user->dragIn(floor(), label, label + pixel(floor(), {0, 1.2}) - pixel(floor(), {0, 0}));
        QCOMPARE(plan().rows[0].outline.y, 2.4);
        VERIFY_HOLDS(m_user->shownText(), "Row 1");
        m_user->click("Rotate");
        QCOMPARE(plan().rows[0].facing, Facing::East);
        m_user->click("Reset position");
        QVERIFY(m_user->design() == m_case.design);
    }

    void aLimitHoldsWhereItIsDropped()
    {
        m_user->trigger("Floor");
        m_user->dropOn(floor(), "limit:rack-power", pixel(floor(), {2.1, 1.8}));
        m_user->type("Limit", "25kW");
        VERIFY_HOLDS(m_user->shownText(), "for rack r02");
        QCOMPARE(nodesPerRack(plan()), (std::vector{4, 2, 4, 4, 2}));
        m_user->dropOn(floor(), "limit:hall-power", floor().labelOfRow(0).center().toPoint());
        QCOMPARE(m_user->design().limits.back().kind, LimitKind::RowPower);
        QCOMPARE(m_user->design().limits.back().row, 1);
        m_user->dropOn(floor(), "limit:feeds", pixel(floor(), {0.3, 0.3}));
        VERIFY_HOLDS(m_user->shownText(), "for the hall");
        m_user->type("Feeds", "2");
        VERIFY_HOLDS(m_user->shownText(), "keeps 3 of its 6 power supplies");
    }

    void aKeepOutIsDrawnAndTheRowGoesRoundIt()
    {
        m_user->trigger("Floor");
        m_user->click("Keep-out");
        m_user->dragIn(floor(), pixel(floor(), {1.8, 0.9}), pixel(floor(), {2.7, 1.5}));
        m_user->type("Name", "Column");
        QVERIFY(m_user->design().keepOuts.at(0).area == (Box{1.8, 0.9, 0.9, 0.6}));
        QCOMPARE(plan().racks[1].x.value, 2.7);

        // However small it is on the screen, its middle moves it.
        m_user->window().workspace().zoomBy(8 / floor().camera().zoom());
        m_user->dragIn(floor(), pixel(floor(), {2.25, 1.2}), pixel(floor(), {8.25, 7.2}));
        const Box moved = m_user->design().keepOuts.at(0).area;
        QVERIFY(moved.x > 7 && moved.y > 6);
        QCOMPARE(moved.width, 0.9);
    }

    void fieldsTakeEitherUnitsAndRefuseInPlace()
    {
        m_user->drop("limit:floor-load", {900, 0});
        m_user->type("Limit", "250 lb/ft2");
        QCOMPARE(qRound(m_user->design().limits[0].value * 10), 12206);
        const std::shared_ptr<const Evaluation> inMetric = m_user->document().sharedEvaluation();
        m_user->trigger("US");
        QVERIFY2(m_user->document().sharedEvaluation() == inMetric, "other units need no evaluation");
        QCOMPARE(qobject_cast<QAbstractSpinBox*>(WindowDriver::named(m_user->window(), "Limit"))->text(), "250 lb/ft²");
        // 740.8 kg on 0.72 m².
        VERIFY_HOLDS(m_user->tile(FigureKind::FloorLoad).toStdString(), "211 lb/ft²");
        const Design before = m_user->design();
        m_user->type("Limit", "40kW");
        VERIFY_HOLDS(m_user->shownText(), "Could not change “Limit”: “40kW” is not a number of lb/ft²");
        QVERIFY(m_user->design() == before);
        m_user->onMessage("Discard|without");
        m_user->restart();
        QCOMPARE(unitSystem(), UnitSystem::Us);
    }

    void theFacilityViewAnswersWhatFits()
    {
        m_user->drop("limit:hall-power", {900, 0});
        m_user->type("Limit", "0.2 MW");
        m_user->trigger("Facility");
        VERIFY_HOLDS(m_user->shownText(), "The tightest limit is “Total power ≤ 200 kW” for the hall, with 87% used");
        m_user->click("Energy settings");
        m_user->type("PUE", "1,5");
        VERIFY_HOLDS(m_user->shownText(), "260.3 kW");
        QTRY_VERIFY_WITH_TIMEOUT(!m_user->window().findChild<FitsPanel*>()->isBusy(), 60000);
        const auto* table = qobject_cast<Table*>(WindowDriver::named(m_user->window(), "What fits"));
        QCOMPARE(table->textAt(0, 1), "18 nodes");
        VERIFY_HOLDS(table->textAt(0, 5).toStdString(), "the limit is 200 kW");
    }

    void trunksShowInTheSchedule()
    {
        m_user->document().select({m_case.downlinks});
        m_user->trigger("Cables");
        const auto* table = qobject_cast<QTableView*>(WindowDriver::named(m_user->window(), "Cable schedule"));
        QTRY_COMPARE(table->model()->rowCount(), 256);
        m_user->click("Through trunks and patch panels");
        QTRY_COMPARE(table->model()->rowCount(), 256 + 128 + 16);
        QCOMPARE(table->model()->index(0, 2).data().toString(), "r01-panel1 8");
    }

private:
    static QPoint pixel(const HallView& view, QPointF point) { return view.camera().toView(point).toPoint(); }
    const Plan& plan() const { return m_user->document().evaluation().plan; }
    RacksView& racks() const { return m_user->window().workspace().racks(); }
    FloorView& floor() const { return m_user->window().workspace().floor(); }

    TwoTiers m_case;
    std::unique_ptr<WindowDriver> m_user;
};

QTEST_MAIN(HallTest)
#include "hall_test.moc"
