#include "core/base/cancellation.h"
#include "core/edits/hall_edits.h"
#include "core/io/design/catalog_file.h"
#include "core/io/export/installer_sheets.h"
#include "core/io/import/fabric_import.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "widgets/document/progress.h"
#include "widgets/shell/commands/file_commands.h"

#include <QDir>
#include <QPointer>
#include <QThread>

#include <malloc.h>

namespace {

/// Calls `act` once the progress dialog shows.
void whileWorking(QObject& owner, std::function<void(QWidget&)> act)
{
    auto* poll = new QTimer(&owner);
    QObject::connect(poll, &QTimer::timeout, poll, [poll, act = std::move(act)] {
        if (QWidget* dialog = QApplication::activeModalWidget(); dialog && dialog->objectName() == "progress") {
            poll->stop();
            act(*dialog);
        }
    });
    poll->start(1);
}

std::optional<Error> workUntilCancelled()
{
    for (;; QThread::msleep(1))
        stopIfCancelled();
}

} // namespace

class LongWorkTest : public QObject {
    Q_OBJECT
private slots:
    void anExportThatIsCancelledWritesNothing()
    {
        WindowDriver user;
        user.files().start(sized({.node = "dgx-b200", .nodes = 256, .fabricSwitch = "sn5600"}));
        QVERIFY(QDir().mkdir(user.path("out")));
        user.onFileDialog(user.path("out"));
        bool wasCancelled = false;
        whileWorking(user.window(), [&](QWidget& dialog) {
            wasCancelled = true;
            WindowDriver::button(dialog, "Cancel")->click();
        });
        user.trigger("Export all…");
        QVERIFY(wasCancelled);
        QVERIFY(QDir(user.path("out")).isEmpty());
        QVERIFY(user.window().close());
    }

    void quittingInTheMiddleOfWorkStopsItFirst()
    {
        const WindowDriver user;
        const QPointer<MainWindow> window = &MainWindow::openAnother();
        whileWorking(*window, [](QWidget&) { QApplication::closeAllWindows(); });
        bool hasFinished = true;
        QEventLoop program;
        QTimer::singleShot(0, window, [&] { hasFinished = runWithProgress(window, {}, workUntilCancelled); });
        connect(window, &QObject::destroyed, &program, &QEventLoop::quit);
        program.exec();
        QVERIFY(!hasFinished);
    }

    void anExceptionOnAWorkerBecomesAMessage()
    {
        WindowDriver user;
        user.onMessage("OK");
        QVERIFY(!runWithProgress(&user.window(), {}, []() -> std::optional<Error> { throw std::bad_alloc(); }));
        VERIFY_HOLDS(user.lastMessage(), "not enough memory");
    }

    void aFailedEvaluationLeavesTheFiguresOutOfDateAndTheDesignAsItIs()
    {
        const WindowDriver user;
        const TwoTiers drawing;

        user.files().start(drawing.design);
        user.settle();
        // No edit can make such a design, so it is put in place behind the document's back.
        user.select(drawing.nodes);
        user.document().edit("limit", changeDesign([](Design& design) { design.hall.racksPerRow = 3; }));
        const_cast<Design&>(user.design()).hall.pdu = "no-such-pdu";
        // While the figures are out of date, this evaluates the design again.
        user.document().setFailures({FailureKey()});
        QTRY_VERIFY(user.document().hasEvaluationFailed());
        VERIFY_HOLDS(user.tile(FigureKind::Bisection).toStdString(), "out of date");
        VERIFY_HOLDS(user.shownText(), "The design is as you left it");

        QVERIFY(user.document().edit("mend", changeDesign([&](Design& design) { design.hall = drawing.design.hall; })));
        user.settle();
        VERIFY_HOLDS(user.tile(FigureKind::Bisection).toStdString(), "25.6 Tb/s, full");
    }

    /// 4,096 explicit links take 0.7 MB, and a step must not copy them.
    void anUndoStepCostsWhatChanged()
    {
        const Design planned = sized({.node = "dgx-b200", .nodes = 256, .fabricSwitch = "sn5600", .computeOnly = true});
        const FabricSource source = must(FabricSource::read("list", cablesCsv(evaluate(planned)).substr(3)));
        Document document;
        document.reset(must(source.design(must(source.draft({})), builtInCatalog())), {});
        const auto memoryAfter = [&](int steps) {
            for (int step = 0; step < steps; ++step)
                document.edit("tick", changeDesign([](Design& design) {
                                  design.fabrics[0].subnetManagerOnSwitch = !design.fabrics[0].subnetManagerOnSwitch;
                              }));
            static_cast<void>(QTest::qWaitFor([&] { return !document.isStale(); }, 60'000));
            return static_cast<long long>(mallinfo2().uordblks + mallinfo2().hblkhd);
        };
        const long long before = memoryAfter(2);
        const long long each = (memoryAfter(100) - before) / 100;
        QCOMPARE(document.undoStack().count(), 102);
        QVERIFY2(each < 30'000, std::to_string(each).c_str());
    }
};

QTEST_MAIN(LongWorkTest)
#include "long_work_test.moc"
