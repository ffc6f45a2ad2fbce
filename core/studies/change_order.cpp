#include "core/studies/change_order.h"

#include "core/base/cancellation.h"
#include "core/base/strings.h"
#include "core/language/translation.h"
#include "core/plan/baseline/built.h"
#include "core/plan/cabling/cable_numbers.h"

namespace spinewright {

namespace {

std::vector<int> numbersByLink(const Plan& plan)
{
    std::vector<int> numbers(plan.links.size());
    for (const auto& [link, number] : numberCables(plan))
        numbers[link] = number;
    return numbers;
}

/// `now(id)` gives what a thing is in the new plan, and `was(id)` in the old.
template <class Now, class Was, class Stays>
std::vector<PlaceChange> placeChanges(int count, int countBefore, Now now, Was was, Stays stays)
{
    std::vector<PlaceChange> changes;
    std::vector<bool> isKept(countBefore);
    for (int id = 0; id < count; ++id) {
        const int old = now(id).was;
        if (old == noIndex) {
            changes.push_back({CableChange::Add, noIndex, id});
            continue;
        }
        isKept[old] = true;
        if (now(id).part->id != was(old).part->id)
            changes.push_back({CableChange::Replace, old, id});
        else if (!stays(id))
            changes.push_back({CableChange::Move, old, id});
    }
    for (int old = 0; old < countBefore; ++old)
        if (!isKept[old])
            changes.push_back({CableChange::Remove, old, noIndex});
    return changes;
}

/// By rack, in the natural order of the names in both plans, and then as `within` says.
template <class Change, class Within>
void sortByRack(const ChangeOrder& order, std::vector<Change>& changes, Within within)
{
    std::map<std::string, std::vector<Change>, decltype(&naturalLess)> byName(naturalLess);
    std::map<const Rack*, std::vector<Change>*> lists;
    for (const Change& change : changes) {
        stopIfCancelled();
        std::vector<Change>*& list = lists[&order.rackOf(change)];
        list = list ? list : &byName[order.rackOf(change).name];
        list->push_back(change);
    }
    changes.clear();
    for (auto& [name, list] : byName) {
        std::ranges::stable_sort(list, {}, within);
        changes.insert(changes.end(), list.begin(), list.end());
    }
}

} // namespace

const Rack& ChangeOrder::rackOf(const CableChange& change) const
{
    const Plan& plan = (change.after == noIndex ? before : after)->plan;
    return plan
        .racks[plan.devices[plan.links[change.after == noIndex ? change.before : change.after].lower.device].rack];
}

const Rack& ChangeOrder::rackOf(const PlaceChange& device) const
{
    const Plan& plan = (device.after == noIndex ? before : after)->plan;
    return plan.racks[plan.devices[device.after == noIndex ? device.before : device.after].rack];
}

ChangeOrder changeOrderOf(std::shared_ptr<const Evaluation> after, const ChangeOrder* earlier)
{
    const Plan& now = after->plan;
    const bool isKnown = earlier && earlier->after->plan.design.baseline == now.design.baseline;
    ChangeOrder order{isKnown ? earlier->before
                              : std::make_shared<const Evaluation>(evaluate(*now.design.baseline.value())),
                      std::move(after)};
    const Plan& was = order.before->plan;
    order.bom = compareBoms(order.before->report.bom, order.after->report.bom);
    order.cabinets = placeChanges(
        now.cabinetCount(), was.cabinetCount(), [&](int id) -> const Rack& { return now.cabinet(id); },
        [&](int id) -> const Rack& { return was.cabinet(id); },
        [&](int id) { return standsAsBuilt(now, now.cabinet(id)); });
    order.devices = placeChanges(
        now.equipmentCount(), was.equipmentCount(), [&](int id) -> const Device& { return now.devices[id]; },
        [&](int id) -> const Device& { return was.devices[id]; },
        [&](int id) { return sitsAsBuilt(now, now.devices[id]); });
    order.cables = compareCables(was, now);
    order.numbersBefore = isKnown ? earlier->numbersBefore : numbersByLink(was);
    order.numbersAfter = numbersByLink(now);

    sortByRack(order, order.devices, [&](const PlaceChange& change) {
        return -(change.after == noIndex ? was.devices[change.before] : now.devices[change.after]).u;
    });
    // What comes out goes first, as it frees the ports.
    sortByRack(order, order.cables, [&](const CableChange& change) {
        const LinkEnd& end = (change.after == noIndex ? was.links[change.before] : now.links[change.after]).lower;
        return std::tuple(change.kind != CableChange::Remove, change.kind == CableChange::Add, end.device,
                          end.port.cage, end.port.slot);
    });
    return order;
}

Result<ChangeOrder> changeOrderFor(const Evaluation& evaluation)
{
    const Design& design = evaluation.plan.design;
    if (!design.baseline)
        return Error{design.frozen
                         ? tr("nothing has changed since the design was approved, so there is no change order")
                         : tr("a change order lists the changes since an approved revision, and this design has never "
                              "been approved")};
    return changeOrderOf(std::make_shared<const Evaluation>(evaluate(design, &evaluation)));
}

} // namespace spinewright
