#include "core/report/cable_changes.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/design/structure.h"

#include <fmt/core.h>

#include <map>
#include <set>

namespace spinewright {
namespace {

using Ends = std::pair<std::string, std::string>;
using PortNames = std::map<FabricRole, std::set<std::string, bool (*)(std::string_view, std::string_view)>>;

FabricRole roleOf(const Plan& plan, const Link& link)
{
    return plan.design.fabrics[link.fabric].role;
}

/// gpu07 is still itself when a larger count pads it to gpu007.
std::string unpadded(const std::string& name)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    std::string plain;
    for (const char c : lowerCased(name))
        if (c != '0' || (!plain.empty() && isDigit(plain.back())))
            plain += c;
    return plain;
}

PortNames nodePortsOf(const Plan& plan)
{
    PortNames names;
    for (const Link& link : plan.links)
        if (plan.devices[link.lower.device].role == Role::Node)
            names.try_emplace(roleOf(plan, link), naturalLess).first->second.insert(plan.portName(link.lower));
    return names;
}

std::string eitherWay(const Ends& ends)
{
    return std::min(ends.first, ends.second) + std::max(ends.first, ends.second);
}

class CableMatcher {
public:
    CableMatcher(const Plan& before, const Plan& after)
        : m_before(before), m_after(after),
          m_hasImport(hasPlaceholders(before.design) || hasPlaceholders(after.design)), m_old(endsOf(before)),
          m_new(endsOf(after))
    {
    }

    std::vector<CableChange> run()
    {
        const std::size_t fewest = std::min(m_old.size(), m_new.size());
        pairUp(eitherWay, CableChange::Replace);
        // If most links are found as they stand, the import names its ports as we do.
        m_isLoose = m_hasImport && 2 * std::min(m_old.size(), m_new.size()) > fewest;
        loosen(m_old, m_before, m_after);
        loosen(m_new, m_after, m_before);
        pairUp(eitherWay, CableChange::Replace);
        pairUp([](const Ends& ends) { return ends.first; }, CableChange::Move);
        if (!m_isLoose)
            pairUp([](const Ends& ends) { return ends.second; }, CableChange::Move);
        pairUp(
            [](const Ends& ends) {
                return ends.first.substr(0, ends.first.find('\n') + 1) + ends.second.substr(0, ends.second.find('\n'));
            },
            CableChange::Move);
        for (const auto& [link, ends] : m_old)
            m_changes.push_back({CableChange::Remove, link, noIndex});
        for (const auto& [link, ends] : m_new)
            m_changes.push_back({CableChange::Add, noIndex, link});
        return std::move(m_changes);
    }

private:
    static std::map<int, Ends> endsOf(const Plan& plan)
    {
        const auto keyOf = [&](const LinkEnd& end) {
            stopIfCancelled();
            return plan.devices[end.device].name + '\n' + plan.portName(end) + '\n';
        };
        std::map<int, Ends> ends;
        for (int id = 0; id < countOf(plan.links); ++id)
            ends.try_emplace(ends.end(), id, keyOf(plan.links[id].lower), keyOf(plan.links[id].upper));
        return ends;
    }

    /// Gives the links that are left the ends that they may go by on the other side.
    void loosen(std::map<int, Ends>& left, const Plan& plan, const Plan& other) const
    {
        const PortNames own = m_isLoose ? nodePortsOf(plan) : PortNames();
        const PortNames others = m_isLoose ? nodePortsOf(other) : PortNames();
        const auto keyOf = [&](const LinkEnd& end, FabricRole role) {
            const Device& device = plan.devices[end.device];
            std::string port = m_isLoose ? "" : plan.portName(end);
            if (device.role == Role::Node && own.contains(role) && others.contains(role) &&
                own.at(role).size() == others.at(role).size())
                port = std::to_string(std::distance(own.at(role).begin(), own.at(role).find(plan.portName(end))));
            return unpadded(device.name) + '\n' + port + '\n';
        };
        const std::vector<bool> isCompared = comparedFabrics(plan, other);
        std::erase_if(left, [&](const auto& entry) { return !isCompared[plan.links[entry.first].fabric]; });
        for (auto& [id, ends] : left) {
            stopIfCancelled();
            const Link& link = plan.links[id];
            ends = {keyOf(link.lower, roleOf(plan, link)), keyOf(link.upper, roleOf(plan, link))};
        }
    }

    bool isSameCable(const Link& was, const Link& now) const
    {
        const auto boughtFor = [](const Plan& plan, const Link& link) {
            const LinkMedia media = link.bought == noIndex ? LinkMedia() : plan.linkMedia[link.bought];
            std::string ids = link.trunk == noIndex ? "" : "trunk";
            for (const Part* part : {media.cable, media.lowerModule, media.upperModule})
                ids += '\n' + (part ? part->id : "");
            return std::pair(ids, link.length);
        };
        return was.gbps == now.gbps && (m_hasImport || boughtFor(m_before, was) == boughtFor(m_after, now));
    }

    void pairUp(std::string (*keyOf)(const Ends&), CableChange::Kind kind)
    {
        std::multimap<std::string, int> waiting;
        for (const auto& [link, ends] : m_old) {
            stopIfCancelled();
            waiting.emplace(keyOf(ends), link);
        }
        for (auto next = m_new.begin(); next != m_new.end();) {
            stopIfCancelled();
            const auto link = next++;
            const auto [match, end] = waiting.equal_range(keyOf(link->second));
            if (match == end)
                continue;
            if (kind == CableChange::Move || !isSameCable(m_before.links[match->second], m_after.links[link->first]))
                m_changes.push_back({kind, match->second, link->first});
            m_old.erase(match->second);
            waiting.erase(match);
            m_new.erase(link);
        }
    }

    const Plan& m_before;
    const Plan& m_after;
    bool m_hasImport;
    bool m_isLoose = false;
    std::map<int, Ends> m_old; ///< The links that have no partner yet.
    std::map<int, Ends> m_new;
    std::vector<CableChange> m_changes;
};

} // namespace

bool hasPlaceholders(const Design& design)
{
    return std::ranges::any_of(design.groups, [](const Group& group) { return group.part.starts_with("imported-"); });
}

std::vector<bool> comparedFabrics(const Plan& plan, const Plan& other)
{
    std::vector<bool> isCompared;
    isCompared.reserve(plan.design.fabrics.size());
    for (const Fabric& fabric : plan.design.fabrics)
        isCompared.push_back(!hasPlaceholders(other.design) || fabricWithRole(other.design, fabric.role) ||
                             std::ranges::count(other.design.fabrics, fabric.name, &Fabric::name) > 0);
    return isCompared;
}

std::vector<CableChange> compareCables(const Plan& before, const Plan& after)
{
    return CableMatcher(before, after).run();
}

std::string describeLink(const Plan& plan, int link)
{
    if (link == noIndex)
        return {};
    const Link& own = plan.links[link];
    return fmt::format("{}:{} – {}:{}, {}{}", plan.devices[own.lower.device].name, plan.portName(own.lower),
                       plan.devices[own.upper.device].name, plan.portName(own.upper), formatSpeed(own.gbps),
                       own.medium ? fmt::format(", {} {}", displayStocked(own.length), nameOf(*own.medium)) : "");
}

} // namespace spinewright
