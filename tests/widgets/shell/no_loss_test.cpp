#include "core/edits/phase_edits.h"
#include "core/io/common/files.h"
#include "core/io/design/design_file.h"
#include "core/model/validate.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"
#include "tests/support/window_driver.h"
#include "widgets/document/autosave.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/workspace.h"

#include <QDir>
#include <QProcess>
#include <QUndoStack>
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

namespace {

std::string bytesOf(const QString& path)
{
    return must(readTextFile(path.toStdString()));
}

/// Saves the case study, opens it and makes one edit.
QString openAndEdit(const WindowDriver& user)
{
    QString path = user.path("a.spine.json");
    saveDesign(TwoTiers().design, path.toStdString());
    user.files().open(path);
    user.document().edit("count", setField(user.design().groups[0].id, &Group::count, 12));
    return path;
}

/// The part that a second process plays: it edits, saves without end if it is told to, and waits to be killed.
int playVictim(const QStringList& arguments)
{
    const WindowDriver user;
    qputenv("XDG_DATA_HOME", arguments[2].toUtf8());
    MainWindow window;
    window.files().open(arguments[3]);
    window.document().edit("count", setField(window.document().design().groups[0].id, &Group::count, 12));
    while (QDir(arguments[2] + "/Spinewright/recovery").entryList({"*.spine.json"}).empty())
        QTest::qWait(20);
    if (arguments[1] == "--save" && !window.files().save())
        return 1;
    std::puts("ready");
    std::fflush(stdout);
    while (arguments[1] == "--save")
        window.files().save();
    return QApplication::exec();
}

void killVictim(const WindowDriver& user, const QString& part, const QString& path, int afterMs)
{
    QProcess victim;
    victim.start(QCoreApplication::applicationFilePath(), {part, user.path("data"), path});
    QVERIFY(victim.waitForReadyRead(60'000));
    QTest::qWait(afterMs);
    victim.kill();
    QVERIFY(victim.waitForFinished());
}

void takeRandomStep(const WindowDriver& user, Dice& dice)
{
    Document& document = user.document();
    const Design& design = document.design();
    const int roll = dice.between(0, 19);
    if (roll < 3)
        document.undoStack().undo();
    else if (roll == 3)
        document.undoStack().redo();
    else if (roll < 7)
        user.window().workspace().showView(dice.pick(viewTable()).id);
    else if (roll == 7 && !design.groups.empty())
        document.select({dice.pick(design.groups).id});
    else if (roll == 8 && !design.groups.empty())
        document.tryEdit("phase", design.phases.size() < 3
                                      ? addPhase()
                                      : putInPhase(dice.pick(design.groups).id, dice.between(0, 2)));
    else if (roll == 9 && !design.phases.empty())
        document.setPhase(dice.pick(design.phases).id);
    else
        document.tryEdit("edit", randomEdit(design, dice));
}

} // namespace

class NoLossTest : public QObject {
    Q_OBJECT

private slots:
    void workIsRecoveredAfterAKill()
    {
        WindowDriver user;
        const QString path = user.path("a.spine.json");
        saveDesign(TwoTiers().design, path.toStdString());
        killVictim(user, "--edit", path, 0);
        QCOMPARE(must(loadDesign(path.toStdString())).groups[0].count, 16);
        user.onMessage("Recover");
        user.window().offerRecovery();
        QCOMPARE(user.design().groups.at(0).count, 12);
        QVERIFY(user.document().isModified() && user.files().save());
        QCOMPARE(must(loadDesign(path.toStdString())).groups[0].count, 12);
        QVERIFY(findOrphans().empty());
    }

    void aKillInTheMiddleOfASaveLeavesAWholeFile()
    {
        for (const int afterMs : {30, 71, 113}) {
            const WindowDriver user;
            const QString path = user.path("a.spine.json");
            saveDesign(TwoTiers().design, path.toStdString());
            killVictim(user, "--save", path, afterMs);
            QCOMPARE(must(loadDesign(path.toStdString())).groups[0].count, 12);
        }
    }

    void aFullDiskOrAVanishedFolderLosesNothing()
    {
        WindowDriver user;
        const QString path = openAndEdit(user);
        const std::string before = bytesOf(path);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit full{1000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
        user.onMessage("OK");
        const bool saved = user.files().save();
        setrlimit(RLIMIT_FSIZE, &usual);
        QVERIFY(!saved && user.document().isModified());
        VERIFY_HOLDS(user.lastMessage(), "a.spine.json\nCannot be written");
        QCOMPARE(bytesOf(path), before);

        user.document().markSaved(user.path("gone/a.spine.json"), user.design());
        user.onMessage("OK");
        QVERIFY(!user.files().save());
        VERIFY_HOLDS(user.lastMessage(), "does not exist");
        QCOMPARE(user.design().groups[0].count, 12);
    }

    void aReadOnlyFolderLosesNothing()
    {
        WindowDriver user;
        const QString path = openAndEdit(user);
        const std::string before = bytesOf(path);
        const QString folder = QFileInfo(path).path();
        const QFile::Permissions usual = QFile::permissions(folder);
        QVERIFY(QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner | QFile::ReadGroup | QFile::ExeGroup |
                                                  QFile::ReadOther | QFile::ExeOther));
        // No folder is read-only to root.
        constexpr uid_t nobody = 65534;
        const uid_t self = geteuid();
        QCOMPARE(seteuid(self == 0 ? nobody : self), 0);
        user.onMessage("OK");
        const bool saved = user.files().save();
        QCOMPARE(seteuid(self), 0);
        QVERIFY(QFile::setPermissions(folder, usual));
        QVERIFY(!saved && user.document().isModified());
        VERIFY_HOLDS(user.lastMessage(), "a.spine.json\nCannot be written");
        QCOMPARE(bytesOf(path), before);
        QVERIFY(user.files().save());
    }

    void aChangeOnDiskIsNoticed()
    {
        WindowDriver user;
        const QString path = openAndEdit(user);
        saveDesign(TwoTiers(4).design, path.toStdString());
        user.onMessage("Cancel");
        QVERIFY(!user.files().save());
        VERIFY_HOLDS(user.lastMessage(), "changed on disk");
        QCOMPARE(must(loadDesign(path.toStdString())).groups[0].count, 4);
        user.onMessage("Replace");
        QVERIFY(user.files().save());
        QVERIFY(user.files().save());
    }

    void aSecondWindowOpensItReadOnly()
    {
        WindowDriver user;
        const QString path = openAndEdit(user);
        MainWindow second;
        second.files().open(path);
        const Edit edit = setField(user.design().groups[0].id, &Group::count, 4);
        VERIFY_HOLDS(must(second.document().tryEdit("count", edit)).message, "read-only");
        second.files().setReadOnly(false);
        QVERIFY(second.document().edit("count", edit));
        user.onMessage("Cancel");
        QVERIFY(!second.files().save());
        VERIFY_HOLDS(user.lastMessage(), "open in another window");
    }

    /// SPINEWRIGHT_STEPS=10000 gives the long run.
    void randomUseHoldsTheInvariants()
    {
        constexpr int stepsEach = 100;
        const WindowDriver user;
        for (int seed = 0; seed < std::max(4, qEnvironmentVariableIntValue("SPINEWRIGHT_STEPS") / stepsEach); ++seed) {
            Dice dice(seed);
            user.files().startEmpty();
            const std::string first = designJson(user.design());
            for (int step = 1; step <= stepsEach; ++step) {
                takeRandomStep(user, dice);
                QApplication::processEvents();
                QVERIFY(!validate(user.design()));
            }
            user.settle();
            QCOMPARE(summariseFindings(user.document().wholeEvaluation()->report),
                     summariseFindings(evaluate(user.design()).report));
            QCOMPARE(countOf(user.document().wholeEvaluation()->plan.links),
                     countOf(evaluate(user.design()).plan.links));
            QVERIFY(must(parseDesign(designJson(user.design()))) == user.design());
            user.document().undoStack().setIndex(0);
            QCOMPARE(designJson(user.design()), first);
        }
    }
};

int main(int argc, char** argv)
try {
    const QApplication application(argc, argv);
    if (const QStringList arguments = QApplication::arguments();
        arguments.contains("--edit") || arguments.contains("--save"))
        return playVictim(arguments);
    NoLossTest test;
    return QTest::qExec(&test, argc, argv);
} catch (const std::exception& error) {
    qFatal("%s", error.what());
}

#include "no_loss_test.moc"
