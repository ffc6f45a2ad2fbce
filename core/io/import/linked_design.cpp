#include "core/base/background.h"
#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/catalog/describe.h"
#include "core/edits/canvas_layout.h"
#include "core/io/import/cable_list.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/validate.h"

#include <fmt/format.h>

#include <functional>
#include <ranges>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace spinewright {
void ListedLink::putLowerFirst()
{
    if (std::pair(tierOf(lower.role), std::string_view(lower.device)) >
        std::pair(tierOf(upper.role), std::string_view(upper.device)))
        std::swap(lower, upper);
}

std::string ListedLink::tiers() const
{
    return fmt::format("{}-{}", nameOf(lower.role), nameOf(upper.role));
}

Gbps speedFor(const ListedLink& link, const TierSpeeds& speeds)
{
    const std::string asNode = isHost(link.lower.role) ? fmt::format("node-{}", nameOf(link.upper.role)) : link.tiers();
    for (const std::string& key : {link.fabric + ':' + link.tiers(), link.tiers(), link.fabric + ':' + asNode, asNode})
        if (const auto found = speeds.find(key); found != speeds.end())
            return found->second;
    return {};
}

std::optional<Error> firstWithoutSpeed(const std::vector<ListedLink>& links)
{
    const auto link = std::ranges::find(links, Gbps(), &ListedLink::gbps);
    if (link == links.end())
        return std::nullopt;
    return Error{tr("this link has no speed; add it to the file, or give --gbps {}=400", link->tiers()),
                 link->line == 0 ? "" : tr("line {}", link->line)};
}

FabricRole roleOfFabric(const std::string& name)
{
    const std::string lower = lowerCased(name);
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
    };
    if (mentions({"stor"}))
        return FabricRole::Storage;
    if (lower == "fe" || mentions({"front", "in-band", "inband", "north"}))
        return FabricRole::FrontEnd;
    return mentions({"oob", "out-of", "out of", "out_of", "mgmt", "manage", "bmc", "ipmi"}) ? FabricRole::OutOfBand
                                                                                            : FabricRole::Compute;
}

namespace {

/// The devices that will share a card, and every port name that any of them has.
struct Members {
    std::unordered_map<std::string, int> indexByName;
    std::unordered_set<std::string> ports;
    Gbps fastest;
    ItemId group{};
};

template <class Names>
std::vector<std::string> inNaturalOrder(const Names& names)
{
    std::vector<std::string> sorted(names.begin(), names.end());
    std::ranges::sort(sorted, naturalLess);
    return sorted;
}

class DesignBuilder {
public:
    DesignBuilder(std::vector<ListedLink> links, const PartList& catalog)
        : m_links(std::move(links)), m_design(emptyDesign(catalog))
    {
    }

    Result<Design> build()
    {
        if (std::optional<Error> error = assignSwitches())
            return *error;
        auto order = inBackground(m_links.size(), [this] { return linksInOrder(); });
        for (const ListedLink& link : m_links) {
            for (const ListedLink::End* end : {&link.lower, &link.upper}) {
                Members& members = membersOf(*end);
                members.indexByName[end->device] = 0;
                members.ports.insert(end->port);
                members.fastest = std::max(members.fastest, link.gbps);
            }
        }
        for (auto& [kind, members] : m_members)
            addGroupOf(kind.first, kind.second, members);
        addFabrics();
        for (const int index : order.get())
            addLink(m_links[index]);
        for (auto& [connection, links] : m_explicitLinks)
            m_design.connections[connection].links = std::move(links);
        if (std::optional<Error> error = validate(m_design))
            return Error{error->message};
        tidy(m_design);
        return std::move(m_design);
    }

private:
    /// By the names of their lower ends, so that the order of the rows does not show in the design.
    std::vector<int> linksInOrder() const
    {
        std::unordered_map<std::string, int> ranks;
        for (const ListedLink& link : m_links)
            ranks[link.lower.device] = ranks[link.lower.port] = 0;
        int next = 0;
        for (const std::string& name : inNaturalOrder(std::views::keys(ranks)))
            ranks[name] = next++;
        std::vector<std::pair<int, int>> keys(m_links.size());
        std::ranges::transform(m_links, keys.begin(), [&](const ListedLink& link) {
            stopIfCancelled();
            return std::pair(ranks[link.lower.device], ranks[link.lower.port]);
        });
        std::vector<int> order = indices(countOf(m_links));
        std::ranges::sort(order, {}, [&](int index) { return keys[index]; });
        return order;
    }

    /// A switch serves one fabric. On an out-of-band one that it does not serve, it is wired as a host is.
    std::optional<Error> assignSwitches()
    {
        std::map<std::string, FabricRole> roles;
        const auto isOutOfBand = [&](const ListedLink& link) {
            const auto [role, isNew] = roles.try_emplace(link.fabric);
            if (isNew)
                role->second = roleOfFabric(link.fabric);
            return link.isManagement || role->second == FabricRole::OutOfBand;
        };
        std::ranges::stable_partition(m_links, std::not_fn(isOutOfBand));
        std::ranges::stable_partition(m_links, std::not_fn(&ListedLink::isManagement));
        const auto servesAnother = [&](const ListedLink& link, const ListedLink::End& end) {
            return isSwitch(end.role) && m_served.try_emplace(end.device, link.fabric).first->second != link.fabric;
        };
        for (ListedLink& link : m_links) {
            stopIfCancelled();
            if (isOutOfBand(link) && isSwitch(link.lower.role) && servesAnother(link, link.upper))
                std::swap(link.lower, link.upper);
            for (const ListedLink::End* end : {&link.lower, &link.upper})
                if (servesAnother(link, *end) && (end == &link.upper || !isOutOfBand(link)))
                    return Error{
                        tr("{} is in both the {} and the {} fabric; a switch can serve only one fabric, so give its "
                           "links one fabric name",
                           end->device, m_served[end->device], link.fabric),
                        tr("line {}", link.line)};
        }
        return std::nullopt;
    }

    Members& membersOf(const ListedLink::End& end)
    {
        stopIfCancelled();
        return m_members[{end.role, isSwitch(end.role) ? m_served[end.device] : ""}];
    }

    void addGroupOf(Role role, const std::string& fabric, Members& members)
    {
        const std::map<Role, Category> hostCategories{
            {Role::Node, Category::Node}, {Role::Storage, Category::Storage}, {Role::Service, Category::Service}};
        Part part;
        part.id = fmt::format("imported-{}{}{}", fabric, fabric.empty() ? "" : "-", nameOf(role));
        part.category = isSwitch(role) ? Category::Switch : hostCategories.at(role);
        part.name = tr("imported {}", nounFor(role).one);
        part.description = tr("Imported; its model is not known");
        part.heightU = 1;
        part.isPlaceholder = true;
        part.ports = {{.form = CageForm::Unknown,
                       .cages = countOf(members.ports),
                       .modes = {{1, members.fastest}},
                       .protocols = {Protocol::InfiniBand, Protocol::Ethernet},
                       .portNames = inNaturalOrder(members.ports)}};
        part.source = {Grade::Assumed, tr("It has the ports that the list names, and is taken as 1U")};
        Group group{.role = role, .count = countOf(members.indexByName)};
        std::vector<std::string> names = inNaturalOrder(std::views::keys(members.indexByName));
        for (int index = 0; index < countOf(names); ++index)
            members.indexByName[names[index]] = index + 1;
        group.deviceNames = std::move(names);
        members.group = addGroup(m_design, SharedPart(part), std::move(group));
    }

    void addFabrics()
    {
        std::set<std::pair<FabricRole, std::string>> fabrics;
        for (const auto& [device, fabric] : m_served)
            fabrics.emplace(roleOfFabric(fabric), fabric);
        for (const auto& [role, name] : fabrics)
            m_design.fabrics.push_back({.id = m_design.takeId(), .name = name, .role = role});
    }

    void addLink(const ListedLink& link)
    {
        const Members& lower = membersOf(link.lower);
        const Members& upper = membersOf(link.upper);
        const auto [entry, isNew] = m_connections.try_emplace({lower.group, upper.group}, m_design.connections.size());
        if (isNew)
            m_design.connections.push_back(
                {.id = m_design.takeId(),
                 .fabric = std::ranges::find(m_design.fabrics, link.fabric, &Fabric::name)->id,
                 .lower = lower.group,
                 .upper = upper.group,
                 .pattern = Pattern::Explicit,
                 .management = isSwitch(link.lower.role) && m_served[link.lower.device] != link.fabric});
        m_explicitLinks[entry->second].push_back({{{{}, lower.indexByName.at(link.lower.device)}, link.lower.port},
                                                  {{{}, upper.indexByName.at(link.upper.device)}, link.upper.port},
                                                  link.gbps,
                                                  link.length,
                                                  link.medium});
    }

    std::vector<ListedLink> m_links;
    Design m_design;
    std::unordered_map<std::string, std::string> m_served; ///< Each switch's fabric.
    std::map<std::pair<Role, std::string>, Members> m_members;
    std::map<std::pair<ItemId, ItemId>, std::size_t> m_connections;
    std::map<std::size_t, std::vector<ExplicitLink>> m_explicitLinks; ///< By the index of their connection.
};

} // namespace

Result<Design> designFromLinks(const std::vector<ListedLink>& links, const PartList& catalog)
{
    return DesignBuilder(links, catalog).build();
}

} // namespace spinewright
