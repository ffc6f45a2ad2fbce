#include "core/io/import/wiring_roles.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"

#include <set>

namespace spinewright {
namespace {

class TierFinder {
public:
    TierFinder(std::vector<WiredDevice>& devices, bool trustsNames)
        : m_devices(devices), m_switches(devices.size()), m_trustsNames(trustsNames)
    {
    }

    void run()
    {
        readNeighbours();
        measureFrom(leaves());
        for (Switch& one : m_switches)
            std::ranges::copy_if(one.peers, std::back_inserter(one.leaves),
                                 [&](int id) { return m_switches[id].distance == 1; });
        // Past the cores the way leads down again, into pods that have no hosts.
        constexpr std::array tiers{Role::Leaf, Role::Leaf, Role::Spine, Role::Core, Role::Spine, Role::Leaf};
        for (int id = 0; id < countOf(m_devices); ++id) {
            WiredDevice& device = m_devices[id];
            const int distance = m_switches[id].distance;
            if (device.kind != RoleHint::Switch || device.basis != RoleBasis::Wiring)
                continue;
            if (const std::optional<Role> named = tierByName(id))
                std::tie(device.role, device.basis) = std::pair(*named, RoleBasis::Name);
            else
                device.role = distance == 3 && isLikeALeaf(id) ? Role::Leaf : tiers.at(std::min(distance, 5));
        }
    }

private:
    struct Switch {
        std::vector<int> peers;  ///< The switches that it carries traffic with.
        std::vector<int> leaves; ///< Those of them that are leaves with hosts.
        int hostLinks = 0;
        int distance = 0; ///< 1 for a leaf with hosts, and 0 where there is no way to one.
    };

    void readNeighbours()
    {
        for (int id = 0; id < countOf(m_devices); ++id) {
            if (m_devices[id].kind != RoleHint::Switch)
                continue;
            std::set<int> peers;
            for (const int other : m_devices[id].neighbours) {
                if (m_devices[other].kind == RoleHint::Switch &&
                    m_devices[other].isOutOfBand == m_devices[id].isOutOfBand)
                    peers.insert(other);
                else if (m_devices[other].kind == RoleHint::Host || m_devices[id].isOutOfBand)
                    ++m_switches[id].hostLinks;
            }
            m_switches[id].peers.assign(peers.begin(), peers.end());
        }
    }

    std::optional<Role> givenTier(int id) const
    {
        if (m_devices[id].basis != RoleBasis::Wiring)
            return m_devices[id].role;
        // A core has no hosts, so there the word names a site or a room.
        const std::optional<Role> named = m_devices[id].byName.role;
        return m_trustsNames && (named != Role::Core || m_switches[id].hostLinks < 2) ? named : std::nullopt;
    }

    /// The top of two tiers is often called the core, and is the spine here.
    std::optional<Role> tierByName(int id) const
    {
        const bool isAboveLeaves =
            m_switches[id].distance == 2 &&
            std::ranges::none_of(m_switches[id].peers, [&](int peer) { return givenTier(peer) == Role::Spine; });
        return givenTier(id) == Role::Core && isAboveLeaves ? std::nullopt : givenTier(id);
    }

    /// From the switch with the most hosts down. One that lies between leaves that have twice its hosts is above them.
    std::vector<int> leaves()
    {
        std::vector<int> order = indices(countOf(m_devices));
        std::ranges::stable_sort(order, std::greater(), [&](int id) { return m_switches[id].hostLinks; });
        std::vector<int> found;
        for (const int id : order) {
            Switch& one = m_switches[id];
            const auto isFullerLeaf = [&](int peer) {
                return m_switches[peer].distance == 1 && m_switches[peer].hostLinks >= 2 * one.hostLinks;
            };
            const bool hasHosts = one.hostLinks > 0 && std::ranges::count_if(one.peers, isFullerLeaf) < 2;
            if (m_devices[id].kind == RoleHint::Switch && (givenTier(id) ? givenTier(id) == Role::Leaf : hasHosts)) {
                one.distance = 1;
                found.push_back(id);
            }
        }
        return found;
    }

    void measureFrom(std::vector<int> queue)
    {
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const int id : m_switches[queue[next]].peers) {
                if (m_switches[id].distance == 0) {
                    m_switches[id].distance = m_switches[queue[next]].distance + 1;
                    queue.push_back(id);
                }
            }
        }
    }

    /// A leaf with no hosts is as far from them as a core is, but it has the same spines as the leaves beside it.
    bool isLikeALeaf(int id) const
    {
        stopIfCancelled();
        std::unordered_map<int, int> shared;
        for (const int spine : m_switches[id].peers)
            for (const int leaf : m_switches[spine].leaves)
                ++shared[leaf];
        return std::ranges::any_of(shared, [&](const auto& entry) {
            return 4 * entry.second >
                   3 * std::max(countOf(m_switches[entry.first].peers), countOf(m_switches[id].peers));
        });
    }

    std::vector<WiredDevice>& m_devices;
    std::vector<Switch> m_switches;
    bool m_trustsNames;
};

struct HostLinks {
    int compute = 0;
    int storage = 0;
    int frontEnd = 0;
};

std::vector<HostLinks> linksOfHosts(const ListedWiring& wiring)
{
    std::vector<HostLinks> links(wiring.devices.size());
    std::map<std::string, FabricRole> roles;
    for (const ListedWiring::Cable& cable : wiring.cables) {
        const auto [entry, isNew] = roles.try_emplace(cable.fabric);
        if (isNew)
            entry->second = roleOfFabric(cable.fabric);
        for (const int id : {cable.a.device, cable.b.device}) {
            links[id].compute += entry->second == FabricRole::Compute ? 1 : 0;
            links[id].storage += entry->second == FabricRole::Storage ? 1 : 0;
            links[id].frontEnd += entry->second == FabricRole::FrontEnd ? 1 : 0;
        }
    }
    return links;
}

/// The number of compute links that most such links' hosts have.
int usualLinksOf(const std::vector<int>& hosts, const std::vector<HostLinks>& links)
{
    std::map<int, int> weights{{0, 0}};
    for (const int id : hosts)
        weights[links[id].compute] += links[id].compute;
    return std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; })->first;
}

} // namespace

void assignTiers(std::vector<WiredDevice>& devices, const ListedWiring& wiring)
{
    TierFinder(devices, wiring.namesTellTiers).run();
}

int assignHostRoles(std::vector<WiredDevice>& devices, const ListedWiring& wiring, std::optional<int> leastLinks)
{
    const std::vector<HostLinks> links = linksOfHosts(wiring);
    std::vector<int> hosts = indices(countOf(devices));
    std::erase_if(hosts, [&](int id) {
        return devices[id].kind != RoleHint::Host ||
               (devices[id].basis != RoleBasis::Wiring && devices[id].role != Role::Node);
    });
    std::vector<int> likely = hosts;
    std::erase_if(likely, [&](int id) { return devices[id].basis == RoleBasis::Wiring && devices[id].byName.role; });
    const bool areAllNamed = likely.empty();
    const int usual = usualLinksOf(areAllNamed ? hosts : likely, links);
    std::set<std::string> nodeFamilies;
    for (const int id : likely)
        if (4 * links[id].compute >= 3 * usual)
            nodeFamilies.insert(devices[id].family);

    for (const int id : hosts) {
        WiredDevice& host = devices[id];
        if (host.basis != RoleBasis::Wiring)
            continue;
        const int count = links[id].compute;
        // Four links or more in the compute fabric outweigh a name.
        const bool isNamedOtherwise = host.byName.role && (count < 4 || count != usual);
        const bool isWiredAsANode = 4 * count >= 3 * usual || (4 * count > usual && nodeFamilies.contains(host.family));
        if (leastLinks ? count >= *leastLinks : isWiredAsANode && !isNamedOtherwise)
            host.role = Role::Node;
        else if (host.byName.role)
            std::tie(host.role, host.basis) = std::pair(*host.byName.role, RoleBasis::Name);
        else
            host.role = links[id].storage > 0 && links[id].frontEnd == 0 ? Role::Storage : Role::Service;
    }
    return usual;
}

} // namespace spinewright
