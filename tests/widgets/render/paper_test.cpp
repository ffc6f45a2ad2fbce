#include "tests/support/checks.h"
#include "widgets/common/theme.h"
#include "widgets/render/hall/elevation_painter.h"
#include "widgets/render/hall/floor_painter.h"
#include "widgets/render/paper/chart_drawing.h"
#include "widgets/render/topology/picture_painter.h"

#include <QPainter>

#include <future>

namespace {

constexpr QRgb magenta = 0xffff00ff;

int magentaPixelsOf(QSizeF size, const std::function<void(QPainter&)>& paint)
{
    QImage image(size.toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paint(painter);
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            // A painter may thin a colour, or shade it.
            const QColor colour = image.pixelColor(x, y);
            count += std::abs(colour.hsvHue() - 300) <= 4 && colour.hsvSaturation() > 20 ? 1 : 0;
        }
    return count;
}

/// On the canvas, in the racks and on the floor.
std::vector<int> magentaPixelsWith(const Evaluation& shown, const Overlay& overlay)
{
    const QRectF page(0, 0, 1200, 900);
    Picture picture = makePicture(shown.plan.design, shown);
    picture.overlay = PlacedOverlay(overlay, shown.plan);
    const ElevationLayout layout(shown.plan);
    const FloorPicture floor(shown, overlay);
    Camera camera;
    camera.frame(floor.bounds(), page, 70);
    return {magentaPixelsOf(picture.bounds().size() * 2,
                            [&](QPainter& painter) {
                                painter.scale(2, 2);
                                painter.translate(-picture.bounds().topLeft());
                                paintPicture(painter, picture, {}, picture.bounds());
                            }),
            magentaPixelsOf(
                layout.bounds.size(),
                [&](QPainter& painter) {
                    ElevationPainter(shown, {overlay, shown.plan}).paintAll(painter, layout, {}, layout.bounds, 1);
                }),
            magentaPixelsOf(page.size(), [&](QPainter& painter) { floor.paint(painter, camera, page); })};
}

} // namespace

class PaperTest : public QObject {
    Q_OBJECT

private slots:
    void oneOverlayColoursTheCanvasTheRacksAndTheFloor()
    {
        const Evaluation shown =
            evaluate(sized({.node = "dgx-h100", .nodes = 16, .fabricSwitch = "qm9700", .computeOnly = true}));
        QCOMPARE(magentaPixelsWith(shown, {}), (std::vector{0, 0, 0}));
        const Overlay::Value value{QColor(magenta), "1"};
        for (const Overlay& overlay : {Overlay{.devices = {{shown.plan.keyOf(0), value}}},
                                       Overlay{.racks = {{shown.plan.keyOf(shown.plan.racks.front()), value}}}}) {
            std::vector<int> areColoured = magentaPixelsWith(shown, overlay);
            for (int& pixels : areColoured)
                pixels = std::min(pixels, 1);
            QCOMPARE(areColoured, (std::vector{1, 1, 1}));
        }
    }

    void aWorkerGetsTheWindowsChartWithItsBarsToScale()
    {
        const auto areaOf = [](double value) {
            const ChartData chart{.labels = {"a", "b"},
                                  .series = {{.colour = QColor(magenta), .values = {value, 0}},
                                             {.colour = Qt::gray, .values = {0, 100}}}};
            std::future<int> area = std::async(std::launch::async, [&] {
                const auto drawing = chartDrawing(chart, 600);
                return magentaPixelsOf(drawing.size, drawing.paint);
            });
            while (area.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
                QCoreApplication::processEvents();
            return area.get();
        };
        const double whole = areaOf(100);
        QVERIFY(whole > 1000);
        QVERIFY(std::abs((areaOf(50) / whole) - 0.5) < 0.03);
    }
};

QTEST_MAIN(PaperTest)
#include "paper_test.moc"
