#include "core/io/design/catalog_file.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "widgets/document/document.h"
#include "widgets/render/network/load_colours.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/views/network/network_view.h"

#include <QComboBox>
#include <QTest>

namespace {

bool shows(const WindowDriver& user, const std::string& text)
{
    return user.shownText().find(text) != std::string::npos;
}

void pick(const WindowDriver& user, const QString& field, const QString& choice)
{
    auto* box = qobject_cast<QComboBox*>(WindowDriver::named(user.window(), field));
    box->setCurrentIndex(box->findText(choice));
    emit box->activated(box->currentIndex());
}

} // namespace

class TrafficWindowTest : public QObject {
    Q_OBJECT

private slots:
    void thePictureAndTheFiguresFollowTheSettings()
    {
        WindowDriver user;
        user.files().start(sized({.node = "dgx-h100", .nodes = 128, .fabricSwitch = "qm9700", .computeOnly = true}));
        user.settle();
        user.press(QKeySequence("Ctrl+Shift+T"));
        QTRY_VERIFY(shows(user, "All-reduce on 1,024 GPUs, with adaptive routing"));
        pick(user, "Pattern", "Permutation");
        QTRY_VERIFY(shows(user, "Permutation on 1,024 GPUs"));
        const auto* drawing = qobject_cast<NetworkView*>(WindowDriver::named(user.window(), "Links by load"));
        const auto hottestBand = [drawing] {
            return std::ranges::count_if(drawing->picture().cells, [&](const NetworkPicture::Cell& cell) {
                return drawing->picture().colourOf(cell.device) == valueOfBand(loadBands - 1).colour;
            });
        };
        QCOMPARE(hottestBand(), 0);
        pick(user, "Fail", "spine1");
        QTRY_VERIFY(shows(user, "100% → 94%"));
        pick(user, "Fail", "Nothing");
        user.settle();
        pick(user, "Routing", "ECMP");
        QTRY_VERIFY(shows(user, "The middle of 9 seeds"));
        QTRY_VERIFY(hottestBand() > 0);
    }

    void aWorkloadWithNoHardwareIsEstimatedOnARecommendedDesign()
    {
        WindowDriver user;
        user.files().start(emptyDesign(builtInCatalog()));
        user.press(QKeySequence("Ctrl+8"));
        user.click("Describe a workload");
        user.choose("Model", "DeepSeek V3");
        QTRY_VERIFY_WITH_TIMEOUT(shows(user, "Expert all-to-all"), 30'000);
        VERIFY_HOLDS(user.shownText(), "estimated on a recommended one");
        VERIFY_HOLDS(user.shownText(), "mixture-of-experts training were off by");
        user.choose("Job", "Serving");
        QTRY_VERIFY_WITH_TIMEOUT(shows(user, "Time to first token"), 30'000);
    }
};

QTEST_MAIN(TrafficWindowTest)
#include "traffic_window_test.moc"
