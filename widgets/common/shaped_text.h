#pragma once

#include <QFont>
#include <QRectF>

class QPainter;

namespace spinewright {

/// Paints one line with the painter's pen, centred in height. It keeps the line's glyphs, since shaping them takes
/// most of the time of drawText(). For the window's thread alone.
void paintShapedText(QPainter& painter, const QRectF& rect, const QString& text, const QFont& font,
                     Qt::Alignment alignment);

} // namespace spinewright
