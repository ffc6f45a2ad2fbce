#include "widgets/render/topology/slice_and_note_shapes.h"

#include "core/edits/canvas_layout.h"
#include "core/edits/slice_edits.h"
#include "core/model/structure.h"
#include "core/wording/review_facts.h"
#include "core/wording/slice_facts.h"
#include "widgets/common/text.h"

#include <QCoreApplication>

namespace spinewright {

namespace {

QRectF rectOfItem(const Design& design, ItemId id)
{
    const Box box = boxOf(design, id);
    return {box.x, box.y, box.width, box.height};
}

} // namespace

void addSlices(Picture& picture, const Design& design, const Evaluation& evaluation)
{
    for (const Slice& slice : design.slices) {
        const Torus& torus = *design.part(slice.part).torus;
        const bool hasCubes = cubesIn(torus, slice.shape) > 1;
        Picture::SliceCard card{.id = slice.id,
                                .rect = rectOfItem(design, slice.id),
                                .title = qs(titleOf(design, slice)),
                                .cells = slice.shape};
        for (int& side : card.cells)
            side /= hasCubes ? *torus.cubeSide : 1;
        const Design& evaluated = evaluation.plan.design;
        if (findItem<Slice>(evaluated, slice.id)) {
            const SliceAnalysis& analysis = evaluation.report.slices[indexOf<Slice>(evaluated, slice.id)];
            card.caption = qs(describeSlice(analysis));
            card.footer = qs(describeCubes(torus, analysis));
            card.wraps = analysis.wraps;
            card.failedCubes = hasCubes ? analysis.failedCubes : std::vector<int>();
            card.swappedCubes = analysis.swappedCubes;
            card.circuitSwitches = analysis.cubes > 0 ? torus.circuitSwitches.value_or(0) : 0;
        }
        card.tooltip = card.title + '\n' + card.caption + '\n' +
                       (hasCubes ? QCoreApplication::translate("Slice", "Each block is a cube.")
                                 : QCoreApplication::translate("Slice", "Each block is a chip."));
        picture.slices.push_back(std::move(card));
    }
}

void addNotes(Picture& picture, const Design& design)
{
    constexpr double pinSize = 24;
    std::map<ItemId, int> pins;
    for (const Note& note : design.review.notes) {
        QRectF rect = note.item == ItemId::None ? rectOfItem(design, note.id) : picture.rectOf(note.item);
        if (rect.isEmpty())
            continue;
        if (note.item != ItemId::None)
            rect = {rect.topRight() - QPointF((pinSize * 0.7) + ((pinSize + 2) * pins[note.item]++), pinSize * 0.6),
                    QSizeF(pinSize, pinSize)};
        picture.notes.push_back({note.id, rect, qs(note.text), qs(note.text + '\n' + describeNote(design, note)),
                                 note.item != ItemId::None, note.isResolved});
    }
}

} // namespace spinewright
