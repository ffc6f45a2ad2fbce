#include "widgets/common/shaped_text.h"

#include <QCoreApplication>
#include <QGlyphRun>
#include <QHash>
#include <QPainter>
#include <QTextLayout>

namespace spinewright {

namespace {

struct ShapedText {
    QList<QGlyphRun> runs;
    QSizeF size;
};

using ShapedTexts = QHash<std::pair<QString, int>, ShapedText>;

ShapedTexts& keptTexts()
{
    static ShapedTexts texts;
    // Glyphs hold on to their fonts, which must go before the application does.
    [[maybe_unused]] static const bool isTidied = (qAddPostRoutine([] { texts.clear(); }), true);
    return texts;
}

ShapedText shape(QString text, const QFont& font)
{
    QTextLayout layout(text.replace('\n', ' '), font);
    layout.beginLayout();
    QTextLine line = layout.createLine();
    line.setNumColumns(static_cast<int>(text.size()));
    layout.endLayout();
    return {layout.glyphRuns(), {line.naturalTextWidth(), line.height()}};
}

} // namespace

void paintShapedText(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
                     Qt::Alignment alignment)
{
    constexpr int mostKept = 5000;
    ShapedTexts& texts = keptTexts();
    if (texts.size() > mostKept)
        texts.clear();
    ShapedText& shaped = texts[{text, (font.pixelSize() * 1000) + font.weight()}];
    if (shaped.runs.empty())
        shaped = shape(text, font);
    QPointF corner(rect.left(), rect.center().y() - (shaped.size.height() / 2));
    if (alignment.testAnyFlags(Qt::AlignRight | Qt::AlignHCenter))
        corner.rx() += (rect.width() - shaped.size.width()) / (alignment.testFlag(Qt::AlignRight) ? 1 : 2);
    for (const QGlyphRun& run : std::as_const(shaped.runs))
        painter.drawGlyphRun(corner, run);
}

} // namespace spinewright
