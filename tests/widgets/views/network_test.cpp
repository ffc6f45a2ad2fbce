#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "widgets/common/table.h"
#include "widgets/document/selection.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/workspace.h"
#include "widgets/views/network/network_tools.h"
#include "widgets/views/network/network_view.h"

#include <QAbstractButton>
#include <QImage>
#include <QUndoStack>

/// Each test starts with a window as a new user first has it.
class NetworkTest : public QObject {
    Q_OBJECT
private slots:
    void init() { m_user = std::make_unique<WindowDriver>(WindowDriver::Panels::AsAtFirst); }
    void cleanup() { m_user.reset(); }

    void theComputeFabricShowsFirstAndHasTheScreen()
    {
        m_user->window().resize(1366, 768);
        open("superpod-h100");
        QVERIFY(view().width() * view().height() >= 0.7 * 1366 * 768);
        QCOMPARE(view().camera().zoom(), 1.0);
        QVERIFY(WindowDriver::button(m_user->window(), "Nodes"));
        const auto role = [this] { return m_user->design().fabrics.at(picture().fabric).role; };
        QCOMPARE(role(), FabricRole::Compute);
        WindowDriver::button(*m_user->window().findChild<NetworkTools*>(), "Storage")->click();
        m_user->settle();
        QCOMPARE(role(), FabricRole::Storage);
        m_user->click("All");
        QCOMPARE(picture().fabric, noIndex);
    }

    void podsAndUnitsOpenAndTheBreadcrumbLeadsBack()
    {
        open("meta-24576");
        doubleClick("Pod 2");
        QCOMPARE(picture().pod, 1);
        doubleClick("Rack 193");
        QCOMPARE(picture().unit, 192);
        QVERIFY(picture().cellOf(plan().deviceNamed("gpu0385")));
        m_user->click("Pod 2 of 8");
        QCOMPARE((std::vector{picture().pod, picture().unit}), (std::vector{1, noIndex}));
        m_user->click("Cluster");
        QCOMPARE(picture().pod, noIndex);
    }

    void hoveringASwitchLightsItsLinks()
    {
        start(TwoTiers().design);
        const QPoint midway = (pixelOf("leaf1") + pixelOf("spine2")) / 2;
        const auto darkest = [&] {
            const QImage around = view().grab({midway - QPoint(8, 8), QSize(17, 17)}).toImage();
            int least = 255;
            for (int index = 0; index < 17 * 17; ++index)
                least = std::min(least, around.pixelColor(index % 17, index / 17).value());
            return least;
        };
        QVERIFY(darkest() > 120);
        QTest::mouseMove(&view(), pixelOf("spine2"));
        QVERIFY(darkest() < 100);
    }

    void theKeptFrameIsWhatAFreshOneWouldBe()
    {
        const TwoTiers drawing;
        start(drawing.design);
        const auto expectFresh = [&](bool differs, const std::function<void()>& change) {
            const QImage before = view().grab().toImage();
            change();
            m_user->settle();
            const QImage kept = view().grab().toImage();
            QCOMPARE(kept != before, differs);
            QEvent repaint(QEvent::StyleChange);
            QApplication::sendEvent(&view(), &repaint);
            QCOMPARE(view().grab().toImage(), kept);
        };
        Document& document = m_user->document();
        expectFresh(false, [&] { document.edit("PUE", changeDesign([](Design& design) { design.hall.pue = 1.3; })); });
        expectFresh(true,
                    [&] { document.edit("Names", setField(drawing.spines, &Group::names, std::string("top{n}"))); });
        expectFresh(true, [&] { document.selectDevice(plan().keyOf(plan().deviceNamed("leaf1"))); });
        expectFresh(true, [&] { document.select({}); });
        expectFresh(true, [&] { document.toggleFailure("top1"); });
    }

    /// Two nodes a rack and 192 racks a pod put the 2,077th in the 1,039th rack, in the sixth pod.
    void aNodeIsFoundAndALinkFollowed()
    {
        open("meta-24576");
        m_user->type("Find or do anything", "gpu2077");
        m_user->settle();
        QCOMPARE((std::vector{picture().pod, picture().unit}), (std::vector{5, 1038}));
        auto* links = qobject_cast<Table*>(WindowDriver::named(m_user->window(), "Links of the device"));
        QVERIFY2(links->textAt(0, 0).contains(QRegularExpression("C\\d+, [\\d.]+\\Wm")),
                 qPrintable(links->textAt(0, 0)));
        VERIFY_HOLDS(links->textAt(0, 1).toStdString(), "1039\u2028port swp1");
        links->setCurrentIndex(links->model()->index(0, 0));
        QTest::keyClick(links, Qt::Key_Return);
        m_user->settle();
        QCOMPARE(plan().devices[view().emphasis().devices.at(0)].role, Role::Leaf);
        QVERIFY(picture().cellOf(view().emphasis().devices[0]));
    }

    void aCableIsShownInEveryDrawing()
    {
        start(TwoTiers().design);
        m_user->trigger("Cables");
        auto* table = qobject_cast<QTableView*>(WindowDriver::named(m_user->window(), "Cable schedule"));
        QTRY_COMPARE(table->model()->rowCount(), 256);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(2, 1)).center());
        m_user->settle();
        const QString number = table->model()->index(2, 0).data().toString();
        const Highlight marked = highlightOf(m_user->document());
        QVERIFY(marked.link && marked.cable.startsWith(number));
        QCOMPARE(std::ranges::count(marked.cabinets, true), 2);
        m_user->trigger("Topology");
        QCOMPARE(countOf(view().emphasis().links), 1);
        QVERIFY(view().emphasis().tag.startsWith(number));
    }

    void twoNodesShowThePathsBetweenThem()
    {
        start(TwoTiers(32, 8, 16, 4).design);
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pixelOf("gpu01"));
        QTest::mouseClick(&view(), Qt::LeftButton, Qt::ControlModifier, pixelOf("gpu33"));
        m_user->settle();
        QCOMPARE(countOf(view().emphasis().links), 16 + (16 * 32));
        QTRY_COMPARE(lacking(m_user->shownText(), "4,096 paths"), "");
    }

    void aFailedSpineShowsWhatIsLeft()
    {
        start(TwoTiers(32, 8, 8, 2).design);
        m_user->choose("Colour by", "Rack");
        QVERIFY(!labelled("su1-r01 and 2 more").isEmpty());
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pixelOf("spine3"));
        QTRY_VERIFY(m_user->shownText().find("spine3") != std::string::npos);
        m_user->click("Simulate failure, or restore");
        QVERIFY(!labelled("448 of 512 × 400G").isEmpty());
        QVERIFY(!labelled("has less bandwidth").isEmpty());
    }

    void thePictureIsExportedAsASlide()
    {
        open("meta-24576");
        doubleClick("Pod 3");
        m_user->onFileDialog(m_user->path("slide.png"));
        m_user->trigger("This view as PNG…");
        QCOMPARE(QImage(m_user->path("slide.png")).size(), QSize(2560, 1440));
    }

    void aSwitchTakesTheRoleOfItsLaneOrOffersToReplace()
    {
        m_user->click("New design");
        m_user->dropOn(view(), "node:dgx-h100", view().rect().center());
        m_user->dropOn(view(), "leaf:qm9700", view().camera().toView(picture().lanes.at(2).center()).toPoint());
        QCOMPARE(m_user->design().groups.back().role, Role::Spine);

        m_user->document().undoStack().setClean();
        start(sized({"dgx-h100", 64, "qm9700"}));
        m_user->dropOn(view(), "leaf:sn5600", pixelOf("leaf1"));
        m_user->click("Replace");
        QCOMPARE(firstGroup(m_user->design(), Role::Leaf).part, "sn5600");
    }

private:
    NetworkView& view() const { return m_user->network(); }
    const NetworkPicture& picture() const { return view().picture(); }
    const Plan& plan() const { return picture().map->plan(); }

    void start(const Design& design) const
    {
        m_user->files().start(design);
        m_user->settle();
    }

    void open(const std::string& name) const { start(sample(name)); }

    QPoint pixelOf(const std::string& device) const
    {
        return view().camera().toView(picture().places.at(plan().deviceNamed(device)).center()).toPoint();
    }

    QRectF labelled(const QString& start) const
    {
        const auto found =
            std::ranges::find_if(picture().labels, [&](const auto& label) { return label.text.startsWith(start); });
        return found == picture().labels.end() ? QRectF() : found->rect;
    }

    void doubleClick(const QString& label) const
    {
        const QPoint pixel = view().camera().toView(labelled(label).center()).toPoint();
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pixel);
        QTest::mouseDClick(&view(), Qt::LeftButton, {}, pixel);
        m_user->settle();
    }

    std::unique_ptr<WindowDriver> m_user;
};

QTEST_MAIN(NetworkTest)
#include "network_test.moc"
