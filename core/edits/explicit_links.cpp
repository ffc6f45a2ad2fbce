#include "core/edits/explicit_links.h"

#include "core/edits/review_edits.h"
#include "core/edits/wiring_refusal.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"
#include "core/plan/stages.h"

#include <map>
#include <unordered_map>

namespace spinewright {
namespace {

Error gone()
{
    return {tr("the connection is no longer in the design")};
}

std::vector<const Link*> linksOf(const Plan& plan, ItemId connection)
{
    const int index = indexOf<Connection>(plan.design, connection);
    std::vector<const Link*> links;
    for (const Link& link : plan.links)
        if (link.connection == index)
            links.push_back(&link);
    return links;
}

/// Listing the links must not move the switches.
void switchPattern(Connection& connection, Pattern pattern)
{
    connection.inHostRacks =
        pattern == Pattern::Explicit && (connection.inHostRacks || connection.pattern == Pattern::TopOfRack);
    connection.pattern = pattern;
}

class EndFinder {
public:
    EndFinder(const Plan& plan, ItemId group) : m_plan(plan), m_group(itemOf<Group>(plan.design, group))
    {
        const DeviceRange range = plan.devicesOf(group);
        for (int device = range.begin; device < range.end; ++device)
            m_byName[plan.devices[device].name] = device;
    }

    Result<ExplicitEnd> find(const std::string& device, const std::string& port) const
    {
        const auto found = m_byName.find(device);
        if (found == m_byName.end())
            return Error{tr("\"{}\" is not one of the {}", device, labelOf(m_plan.design, m_group))};
        return ExplicitEnd{m_plan.keyOf(found->second).address, port};
    }

private:
    const Plan& m_plan;
    const Group& m_group;
    std::unordered_map<std::string, int> m_byName;
};

} // namespace

Edit setPattern(ItemId connection, Pattern pattern)
{
    return [connection, pattern](Design design) -> Result<Design> {
        auto* changed = findItem<Connection>(design, connection);
        if (!changed)
            return gone();
        if (changed->pattern == pattern)
            return design;
        std::vector<ExplicitLink> listed;
        if (pattern == Pattern::Explicit) {
            const Plan plan = makePlan(thawed(design));
            const auto endOf = [&](const LinkEnd& end) {
                return ExplicitEnd{plan.keyOf(end.device).address, plan.portName(end)};
            };
            for (const Link* link : linksOf(plan, connection))
                listed.push_back({endOf(link->lower), endOf(link->upper), link->gbps});
        }
        changed->links = std::move(listed);
        switchPattern(*changed, pattern);
        return design;
    };
}

std::vector<NamedLink> namedLinks(const Plan& plan, ItemId connection)
{
    const Connection& subject = itemOf<Connection>(plan.design, connection);
    std::vector<NamedLink> links;
    if (subject.pattern != Pattern::Explicit) {
        for (const Link* link : linksOf(plan, connection))
            links.push_back({plan.devices[link->lower.device].name, plan.portName(link->lower),
                             plan.devices[link->upper.device].name, plan.portName(link->upper), link->gbps});
        return links;
    }
    const auto nameAt = [&](ItemId group, const DeviceAddress& address) {
        const int device = plan.deviceAt(group, address);
        return device == noIndex ? tr("(missing {})", address.index) : plan.devices[device].name;
    };
    for (const ExplicitLink& link : subject.links)
        links.push_back({nameAt(subject.lower, link.lower.device), link.lower.port,
                         nameAt(subject.upper, link.upper.device), link.upper.port, link.gbps});
    return links;
}

Edit setExplicitLinks(ItemId connection, std::vector<NamedLink> links)
{
    return [connection, links = std::move(links)](Design design) -> Result<Design> {
        auto* changed = findItem<Connection>(design, connection);
        if (!changed)
            return gone();
        const Plan plan = makePlan(thawed(design));
        const EndFinder below(plan, changed->lower);
        const EndFinder above(plan, changed->upper);
        switchPattern(*changed, Pattern::Explicit);
        // A cable that stays between the same ports keeps the length and the medium that a list gave it.
        std::map<std::string, std::pair<Metres, Medium>> cables;
        const auto endsOf = [](const ExplicitLink& link) {
            return fmt::format("{} {} {} {}", DeviceKey{{}, link.lower.device}.text(), link.lower.port,
                               DeviceKey{{}, link.upper.device}.text(), link.upper.port);
        };
        for (const ExplicitLink& link : changed->links)
            cables[endsOf(link)] = {link.length, link.leastMedium};
        std::vector<ExplicitLink> listed;
        for (const NamedLink& link : links) {
            const std::string place = tr("link {}", listed.size() + 1);
            TRY_OR(const ExplicitEnd lower, below.find(link.lowerDevice, link.lowerPort),
                   return Error{error.message, place});
            TRY_OR(const ExplicitEnd upper, above.find(link.upperDevice, link.upperPort),
                   return Error{error.message, place});
            if (!(link.gbps.value > 0))
                return Error{tr("its speed must be a number of Gb/s above 0"), place};
            listed.push_back({lower, upper, link.gbps});
            std::tie(listed.back().length, listed.back().leastMedium) = cables[endsOf(listed.back())];
        }
        changed->links.assign(std::move(listed));
        const Wiring wiring = wiringOf(design, connection);
        if (!wiring.faults.empty())
            return Error{describeFault(design, *changed, wiring.faults.front())};
        return design;
    };
}

} // namespace spinewright
