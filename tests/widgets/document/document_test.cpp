#include "core/sizing/drop.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"
#include "widgets/document/document.h"

#include <QSignalSpy>
#include <QUndoStack>

class DocumentTest : public QObject {
    Q_OBJECT
private slots:
    void undoAndRedoRestoreEveryState()
    {
        for (unsigned seed = 0; seed < 10; ++seed) {
            Dice dice(seed);
            Document document;
            std::vector<Design> states{document.design()};
            for (int i = 0; i < 40; ++i) {
                document.edit("edit", randomEdit(document.design(), dice));
                if (document.design() != states.back())
                    states.push_back(document.design());
            }
            QCOMPARE(document.undoStack().count(), countOf(states) - 1);
            for (int i = 0; i < 30; ++i) {
                const int index = dice.between(0, countOf(states) - 1);
                document.undoStack().setIndex(index);
                QVERIFY(document.design() == states[index]);
            }
            QTRY_VERIFY(!document.isStale());
            QVERIFY(evaluateAlike(document.evaluation().plan.design, document.design()));
        }
    }

    void aGestureIsOneStepAndANoOpIsNone()
    {
        const TwoTiers drawing;
        Document document;
        document.reset(drawing.design, {});
        const auto setCount = [&](int count) {
            document.tryEdit("count", setField(drawing.nodes, &Group::count, count), this);
        };
        setCount(16);
        QCOMPARE(document.undoStack().count(), 0);
        setCount(1);
        setCount(12);
        QCOMPARE(document.undoStack().count(), 1);
        document.endGesture();
        setCount(13);
        setCount(12);
        QCOMPARE(document.undoStack().count(), 1);
        setCount(14);
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().setIndex(0);
        QVERIFY(!document.isModified() && document.design() == drawing.design);
    }

    void anUndoneItemsIdIsNotReused()
    {
        Document document;
        document.add("first", dropLimit(LimitKind::RackPower, 40, std::nullopt));
        const ItemId first = document.selected();
        document.undoStack().undo();
        document.add("second", dropUnit(std::nullopt));
        QVERIFY(document.selected() > first);
    }

    void onlyTheNewestEditIsAnnounced()
    {
        const TwoTiers drawing;
        Document document;
        document.reset(drawing.design, {});
        const QSignalSpy evaluated(&document, &Document::evaluated);
        for (int count = 1; count <= 12; ++count)
            document.edit("count", setField(drawing.nodes, &Group::count, count));
        QVERIFY(document.isStale());
        QTRY_VERIFY(!document.isStale());
        QCOMPARE(evaluated.count(), 1);
        QCOMPARE(document.evaluation().report.totals.nodes, 12);
    }

    void movingACardEvaluatesNothing()
    {
        const TwoTiers drawing;
        Document document;
        document.reset(drawing.design, {});
        QTRY_VERIFY(!document.isStale());
        document.edit("move", setField(drawing.nodes, &Group::position, Point{50, 0}));
        QVERIFY(document.isModified());
        QVERIFY(!document.isStale());
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "document_test.moc"
