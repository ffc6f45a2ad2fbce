#include "core/sizing/listed/follow_listed.h"

#include "core/base/strings.h"
#include "core/model/structure.h"
#include "core/sizing/listed/imitation.h"

#include <algorithm>
#include <set>

namespace spinewright {

namespace {

/// "dgx-010" after "dgx-009".
std::string nameAfter(const std::string& name)
{
    constexpr std::string_view digits = "0123456789";
    constexpr std::size_t longest = 9;
    const std::size_t last = name.find_last_of(digits);
    if (last == std::string::npos)
        return name + '2';
    const std::size_t size = std::min(longest, last - name.find_last_not_of(digits, last));
    const std::size_t first = last + 1 - size;
    return fmt::format("{}{:0{}}{}", name.substr(0, first), std::stoll(name.substr(first, size)) + 1, size,
                       name.substr(last + 1));
}

/// New devices of a group whose devices all have names go on from the last of those.
void continueNames(const Design& before, Design& after)
{
    std::set<std::string> taken;
    for (const Group& group : after.groups)
        for (const std::string& name : group.deviceNames)
            taken.insert(lowerCased(name));
    for (Group& group : after.groups) {
        const auto* old = findItem<Group>(before, group.id);
        if (!old || group.count <= old->count || countOf(group.deviceNames) < old->count || !group.names.empty())
            continue;
        group.deviceNames.edit([&](std::vector<std::string>& names) {
            for (std::string name = names.back(); countOf(names) < group.count;) {
                name = nameAfter(name);
                if (taken.insert(lowerCased(name)).second)
                    names.push_back(name);
            }
        });
    }
}

int lastIndexBelow(const Design& design, ItemId switches)
{
    int last = 0;
    for (const Connection& connection : design.connections)
        for (const ExplicitLink& link : connection.upper == switches && connection.lower != switches
                                            ? connection.links
                                            : SharedList<ExplicitLink>())
            last = std::max(last, link.upper.device.index);
    return last;
}

/// Takes away the links of devices that are gone, and the last switches if that leaves them nothing to serve.
void unwireThoseGone(const Design& before, Design& after, ItemId id)
{
    const int count = itemOf<Group>(after, id).count;

    for (Connection& connection : after.connections) {
        if ((connection.lower != id && connection.upper != id) ||
            !isListed(after, itemOf<Fabric>(after, connection.fabric)))
            continue;
        connection.links.eraseIf([&](const ExplicitLink& link) {
            return (connection.lower == id && link.lower.device.index > count) ||
                   (connection.upper == id && link.upper.device.index > count);
        });
        Group& upper = itemOf<Group>(after, connection.upper);
        // What is built stays, even if it is empty.
        const auto* built = after.built() ? findItem<Group>(*after.built(), upper.id) : nullptr;
        const int needed = std::max({1, lastIndexBelow(after, upper.id), built ? built->count : 0});
        if (upper.id == id || needed >= std::min(upper.count, lastIndexBelow(before, upper.id)))
            continue;
        upper.count = needed;
        unwireThoseGone(before, after, upper.id);
    }
}

} // namespace

Result<Design> followListed(const Design& before, Design after)
{
    const auto growthOf = [&](ItemId id) {
        const auto* old = findItem<Group>(before, id);
        return old ? itemOf<Group>(after, id).count - old->count : 0;
    };
    // Out-of-band comes last, as the other fabrics' new switches join it.
    std::vector<int> feeds = indices(countOf(after.connections));
    std::erase_if(feeds, [&](int index) {
        const Connection& connection = after.connections[index];
        return !startsAtHosts(after, connection) || !isListed(after, itemOf<Fabric>(after, connection.fabric));
    });
    std::ranges::stable_sort(feeds, {},
                             [&](int index) { return itemOf<Fabric>(after, after.connections[index].fabric).role; });
    for (const int index : feeds) {
        const ItemId hosts = after.connections[index].lower;
        if (growthOf(hosts) < 0) {
            unwireThoseGone(before, after, hosts);
        } else if (growthOf(hosts) > 0) {
            TRY(after, wireLikeTheRest(after, index, itemOf<Group>(before, hosts).count + 1));
        }
    }
    if (!feeds.empty())
        continueNames(before, after);
    return after;
}

} // namespace spinewright
