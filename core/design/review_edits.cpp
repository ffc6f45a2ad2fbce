#include "core/design/review_edits.h"

#include "core/base/translation.h"
#include "core/design/canvas_layout.h"
#include "core/design/hall_edits.h"
#include "core/design/slice_edits.h"
#include "core/design/structure.h"

namespace spinewright {

namespace {

template <class Item>
bool sameButForPositions(const std::vector<Item>& a, const std::vector<Item>& b)
{
    return std::ranges::equal(a, b, [](Item first, const Item& second) {
        first.position = second.position;
        return first == second;
    });
}

} // namespace

Edit addNote(Note note)
{
    return keepingApart(changeDesign([note = std::move(note)](Design& design) {
        design.review.notes.push_back(note);
        design.review.notes.back().id = design.takeId();
    }));
}

std::string describeItem(const Design& design, ItemId item)
{
    if (const auto* group = findItem<Group>(design, item))
        return labelOf(design, *group);
    if (const auto* connection = findItem<Connection>(design, item))
        return labelOf(design, *connection);
    if (const auto* unit = findItem<Unit>(design, item))
        return unit->name;
    if (const auto* limit = findItem<Limit>(design, item))
        return titleOf(*limit);
    if (const auto* slice = findItem<Slice>(design, item))
        return titleOf(design, *slice);
    const auto* keepOut = findItem<KeepOut>(design, item);
    return keepOut ? keepOut->name : tr("the canvas");
}

std::string_view titleOf(ReviewStatus status)
{
    return std::array{tr("Draft"), tr("In review"), tr("Approved")}.at(static_cast<std::size_t>(status));
}

bool planAlike(const Design& a, const Design& b)
{
    const auto isKept = [&](const SharedPart& part) {
        const SharedPart* other = b.parts.find(part->id);
        return part->category == Category::Licence || part->category == Category::Other || (other && *other == part);
    };
    // What the hall costs to run moves nothing in it.
    Hall hall = a.hall;
    std::tie(hall.typicalShare, hall.pue, hall.tariff, hall.currency, hall.wue) =
        std::tie(b.hall.typicalShare, b.hall.pue, b.hall.tariff, b.hall.currency, b.hall.wue);
    return a.fabrics == b.fabrics && a.connections == b.connections && hall == b.hall && a.pins == b.pins &&
           a.spots == b.spots && a.keepOuts == b.keepOuts && sameButForPositions(a.units, b.units) &&
           sameButForPositions(a.groups, b.groups) && sameButForPositions(a.limits, b.limits) &&
           sameButForPositions(a.slices, b.slices) && std::ranges::all_of(a.parts.all(), isKept);
}

bool orderAlike(const Design& a, const Design& b)
{
    Procurement unpriced = a.procurement;
    unpriced.prices = b.procurement.prices;
    const auto isKept = [&](const std::string& id) { return b.parts.find(id) && a.part(id) == b.part(id); };
    return unpriced == b.procurement && std::ranges::all_of(a.procurement.licences, isKept) &&
           std::ranges::all_of(a.procurement.extras, isKept, &ExtraLine::part);
}

Design thawed(Design design)
{
    if (design.frozen)
        design.review.status = ReviewStatus::Draft;
    design.frozen.reset();
    return design;
}

} // namespace spinewright
