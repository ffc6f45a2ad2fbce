// Times an edit from the call that makes it to the new figures. docs/architecture.md has the results.
#include "tests/support/designs.h"
#include "tests/support/window_driver.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/workspace.h"
#include "widgets/views/hall/floor_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>

#include <cstdio>

using namespace spinewright;
using namespace spinewright::test;

namespace {

void report(const char* what, std::vector<double> milliseconds)
{
    std::ranges::sort(milliseconds);
    std::printf("  %-34s median %7.2f ms   95th percentile %7.2f ms\n", what, milliseconds[milliseconds.size() / 2],
                milliseconds[milliseconds.size() * 95 / 100]);
}

double elapsedMs(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void measure(int nodes, int rounds)
{
    const Design design =
        sized({.node = "dgx-h100", .nodes = nodes, .fabricSwitch = "qm9700", .rackPower = Watts(45000)});
    const WindowDriver user;
    user.files().start(design);
    user.settle();
    const Group group = design.groups.front();
    user.document().select({group.id});
    user.settle();

    std::vector<double> core;
    std::vector<double> figures;
    std::vector<double> painted;
    for (int round = 0; round < rounds; ++round) {
        const Edit edit = setField(group.id, &Group::count, group.count - 1 + (round % 2));
        QElapsedTimer timer;
        timer.start();
        evaluate(must(applyEdit(design, edit)));
        core.push_back(elapsedMs(timer));

        // This connection is made after the views', so it is called when they all have the new figures.
        QEventLoop loop;
        QObject::connect(&user.document(), &Document::evaluated, &loop, [&] {
            figures.push_back(elapsedMs(timer));
            loop.quit();
        });
        timer.restart();
        user.document().edit("count", edit);
        loop.exec();
        QApplication::processEvents();
        QApplication::processEvents();
        painted.push_back(elapsedMs(timer));
    }
    std::printf("%d GPUs, %zu links, %d edits\n", nodes * 8, user.document().evaluation().plan.links.size(), rounds);
    report("edit and evaluate, core alone", core);
    report("edit to figures in every view", figures);
    report("edit to the window repainted", painted);
}

/// From the mouse's move, by half a tile each time, to the new figures and to the floor plan repainted.
void measureDrag(int nodes, int rounds)
{
    const WindowDriver user;
    user.files().start(
        sized({.node = "dgx-h100", .nodes = nodes, .fabricSwitch = "qm9700", .rackPower = Watts(45000)}));
    user.trigger("Floor");
    FloorView& floor = user.window().workspace().floor();
    const Point from = user.document().evaluation().plan.racks.front().outline().centre();
    const auto send = [&](QEvent::Type type, Qt::MouseButton button, double down) {
        const QPointF pixel = floor.camera().toView({from.x, from.y + down});
        QMouseEvent event(type, pixel, floor.mapToGlobal(pixel), button, Qt::LeftButton, {});
        QApplication::sendEvent(&floor, &event);
    };
    send(QEvent::MouseButtonPress, Qt::LeftButton, 0);
    user.settle();

    std::vector<double> figures;
    std::vector<double> painted;
    for (int round = 0; round < rounds; ++round) {
        QElapsedTimer timer;
        QEventLoop loop;
        QObject::connect(&user.document(), &Document::evaluated, &loop, [&] {
            figures.push_back(elapsedMs(timer));
            loop.quit();
        });
        timer.start();
        send(QEvent::MouseMove, Qt::NoButton, 0.9 + (0.3 * (round % 12)));
        loop.exec();
        QApplication::processEvents();
        QApplication::processEvents();
        painted.push_back(elapsedMs(timer));
    }
    std::printf("%d GPUs, a rack dragged in %d steps\n", nodes * 8, rounds);
    report("move to figures in every view", figures);
    report("move to the window repainted", painted);
}

} // namespace

int main(int argc, char** argv)
try {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication app(argc, argv);
    measure(16, 200);
    measure(128, 200);
    measureDrag(128, 200);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
