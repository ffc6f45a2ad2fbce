#include "core/sizing/follow.h"

#include "core/catalog/ports.h"
#include "core/edits/asking.h"
#include "core/edits/canvas_layout.h"
#include "core/model/auto_fabric.h"
#include "core/model/items.h"
#include "core/model/structure.h"
#include "core/sizing/carry_places.h"
#include "core/sizing/fabric_editor.h"
#include "core/sizing/hand_edits.h"
#include "core/sizing/listed/follow_listed.h"
#include "core/sizing/networks.h"

namespace spinewright {

namespace {

std::vector<Point> positionsIn(const Design& design)
{
    std::vector<Point> positions;
    forEachPlaced(design, [&](const auto& item) {
        if (!findItem<Unit>(design, item.id))
            positions.push_back(item.position);
    });
    return positions;
}

/// Cards that the user has arranged stay so, and only make way.
void arrangeCards(const Design& before, Design& after)
{
    const auto nesting = [](const auto& item) { return std::pair(item.id, item.unit); };
    if (std::ranges::equal(before.groups, after.groups, {}, nesting, nesting) &&
        std::ranges::equal(before.units, after.units, {}, nesting, nesting))
        return;
    Design tidied = before;
    tidy(tidied);
    if (positionsIn(tidied) == positionsIn(before))
        tidy(after);
    else
        separate(after);
}

/// Those in which all the fabric's nodes have their whole speed.
int usualPlanesOf(const Design& design, const Fabric& fabric)
{
    std::optional<int> planes;
    for (const Connection* feed : hostConnectionsOf(design, fabric)) {
        const std::string& asked = fabric.asked->leafSwitch;
        const Part& leaf = design.part(asked.empty() ? itemOf<Group>(design, feed->upper).part : asked);
        const int own = usualPlanes(design.partOf(itemOf<Group>(design, feed->lower)), leaf);
        planes = std::min(own, planes.value_or(own));
    }
    return planes.value_or(1);
}

/// Planes that were only the usual ones follow a change of node or switch. The user's own stay.
void followPlanes(const Design& before, Design& after)
{
    for (Fabric& fabric : after.fabrics) {
        const auto* old = findItem<Fabric>(before, fabric.id);
        if (fabric.role == FabricRole::Compute && fabric.asked && old && old->asked && old->planes == fabric.planes &&
            old->planes == usualPlanesOf(before, *old))
            fabric.planes = usualPlanesOf(after, fabric);
    }
}

bool bearsOnFabrics(const Design& before, const Design& after)
{
    const auto areAlike = [](const auto& a, const auto& b) {
        return std::ranges::equal(a, b, [](auto first, const auto& second) {
            first.position = second.position;
            return first == second;
        });
    };
    return !after.frozen &&
           (before.fabrics != after.fabrics || before.connections != after.connections ||
            !areAlike(before.groups, after.groups) || !areAlike(before.units, after.units) ||
            !areAlike(before.limits, after.limits) || before.hall != after.hall || before.isAfresh != after.isAfresh ||
            std::ranges::any_of(after.groups,
                                [&](const Group& group) { return after.partOf(group) != before.partOf(group); }));
}

} // namespace

Result<Design> follow(Design design, const PartList& catalog)
{
    const Design before = design;
    // Each depends on those before it: the storage fabric on the compute switch, and out-of-band on all.
    for (const FabricRole role : allOf<FabricRole>()) {
        for (const Fabric& fabric : before.fabrics) {
            if (fabric.role != role || !fabric.asked || whyNotAuto(design, fabric) ||
                hostConnectionsOf(design, fabric).empty())
                continue;
            FabricEditor editor(design, fabric.id, catalog);
            std::optional<Error> error;
            if (role == FabricRole::Compute)
                error = followCompute(editor, catalog);
            else
                error = role == FabricRole::OutOfBand ? followOutOfBand(editor) : followSide(editor);
            if (error)
                return *error;
        }
    }
    if (std::ranges::any_of(design.fabrics, [](const Fabric& fabric) { return fabric.asked.has_value(); }))
        carryPlaces(before, design);
    arrangeCards(before, design);
    return design;
}

Result<Design> applyAndFollow(const Design& design, const Edit& edit, const PartList& catalog)
{
    TRY(Design edited, applyEdit(design, edit));
    if (!bearsOnFabrics(design, edited))
        return edited;
    if (!edited.title.empty() && edited.title == usualTitle(design))
        edited.title = usualTitle(edited);
    followPlanes(design, edited);
    return applyEdit(edited, [&](Design next) {
        return followListed(design, std::move(next)).then([&](Design grown) {
            return followHandEdits(design, std::move(grown), catalog);
        });
    });
}

} // namespace spinewright
