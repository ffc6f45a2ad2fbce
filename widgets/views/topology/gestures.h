#pragma once

#include "widgets/render/topology/picture_painter.h"

namespace spinewright {

class Document;

/// One press, drag and release on the canvas, in canvas coordinates. Dropping it unfinished changes nothing.
class Gesture {
public:
    Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    virtual ~Gesture() = default;

    virtual void moveTo(QPointF point) = 0;
    virtual void finish() = 0;

    /// The design to draw in place of the document's.
    virtual const Design* preview() const { return nullptr; }
    virtual void emphasise(Emphasis&) const {}
    virtual void paint(QPainter&) const {}
    /// Words to show at the pointer.
    virtual QString hint() const { return {}; }
};

/// Moves the selection, into and out of units.
std::unique_ptr<Gesture> startMove(Document& document, ItemId grabbed, QPointF point);
/// Draws a wire from a card. Cards that cannot take it are dimmed, and say why.
std::unique_ptr<Gesture> startWire(Document& document, const Picture& picture, ItemId from, QPointF point);
std::unique_ptr<Gesture> startRubberBand(Document& document, const Picture& picture, QPointF point);

void paintDashedWire(QPainter& painter, QPointF from, QPointF to);

} // namespace spinewright
