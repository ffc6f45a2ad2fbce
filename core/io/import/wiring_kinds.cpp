#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/io/import/name_hints.h"
#include "core/io/import/wiring_roles.h"

#include <set>

namespace spinewright {
namespace {

class KindFinder {
public:
    explicit KindFinder(const ListedWiring& wiring)
        : m_wiring(wiring), m_devices(wiring.devices.size()), m_portVotes(wiring.devices.size())
    {
    }

    std::vector<WiredDevice> run()
    {
        readCables();
        for (int id = 0; id < countOf(m_devices); ++id)
            readHints(id);
        findUnnamedLeaves();
        if (!m_foundByWiring.empty() || guessHostFamily())
            findUnnamedUpperTiers();
        for (WiredDevice& device : m_devices)
            device.kind = device.kind == RoleHint::Unknown ? RoleHint::Host : device.kind;
        findOutOfBandSwitches();
        return std::move(m_devices);
    }

private:
    void readCables()
    {
        std::unordered_map<std::string, RoleHint::Kind> kindsOfPorts;
        for (const ListedWiring::Cable& cable : m_wiring.cables) {
            stopIfCancelled();
            for (const auto& [own, far] : {std::pair(&cable.a, &cable.b), std::pair(&cable.b, &cable.a)}) {
                m_devices[own->device].neighbours.push_back(far->device);
                const auto [entry, isNew] = kindsOfPorts.try_emplace(own->port);
                if (isNew)
                    entry->second = hintOfPort(own->port);
                m_portVotes[own->device] += entry->second == RoleHint::Switch ? 1 : 0;
                m_portVotes[own->device] -= entry->second == RoleHint::Host ? 1 : 0;
            }
        }
    }

    void readHints(int id)
    {
        stopIfCancelled();
        const ListedWiring::Device& listed = m_wiring.devices[id];
        WiredDevice& device = m_devices[id];
        device.family = familyOf(listed.name);
        device.byName = hintOfName(listed.name, listed.hint.kind == RoleHint::Host || m_portVotes[id] < 0 ||
                                                    (m_portVotes[id] == 0 && device.neighbours.size() == 1));
        device.kind = listed.hint.kind == RoleHint::Unknown ? device.byName.kind : listed.hint.kind;
        if (device.kind == RoleHint::Unknown && m_portVotes[id] != 0)
            device.kind = m_portVotes[id] > 0 ? RoleHint::Switch : RoleHint::Host;
        if (device.byName.kind != device.kind)
            device.byName = {};
        if (listed.hint.role)
            std::tie(device.role, device.basis) = std::pair(*listed.hint.role, RoleBasis::Stated);
    }

    int neighboursOfKind(const WiredDevice& device, RoleHint::Kind kind) const
    {
        std::set<int> found;
        for (const int id : device.neighbours)
            if (m_devices[id].kind == kind)
                found.insert(id);
        return countOf(found);
    }

    /// Hosts do not forward, so what joins several of them is a switch, whatever its ports are called.
    void findUnnamedLeaves()
    {
        std::vector<int> found;
        for (int id = 0; id < countOf(m_devices); ++id) {
            const WiredDevice& device = m_devices[id];
            const bool isNamed = m_wiring.devices[id].hint.kind != RoleHint::Unknown || device.byName != RoleHint();
            if (isNamed || device.kind == RoleHint::Switch)
                continue;
            const auto isSmallerHost = [&](int other) {
                return m_devices[other].kind == RoleHint::Host && m_devices[other].family != device.family &&
                       (m_devices[other].byName != RoleHint() ||
                        m_devices[other].neighbours.size() < device.neighbours.size());
            };
            if (std::ranges::any_of(device.neighbours, isSmallerHost) &&
                neighboursOfKind(device, RoleHint::Host) >= (device.kind == RoleHint::Host ? 2 : 1) &&
                device.neighbours.size() > 1)
                found.push_back(id);
        }
        for (const int id : found)
            m_devices[id].kind = RoleHint::Switch;
        m_foundByWiring = found;
    }

    /// With nothing else to go by, the hosts are the largest family that has no cable within it.
    bool guessHostFamily()
    {
        if (std::ranges::count(m_devices, RoleHint::Switch, &WiredDevice::kind) > 0)
            return false;
        std::map<std::pair<std::string, std::size_t>, std::vector<int>> families;
        for (int id = 0; id < countOf(m_devices); ++id)
            if (m_devices[id].kind == RoleHint::Unknown && !m_devices[id].neighbours.empty())
                families[{m_devices[id].family, m_devices[id].neighbours.size()}].push_back(id);
        const auto largest =
            std::ranges::max_element(families, {}, [](const auto& entry) { return entry.second.size(); });
        if (largest == families.end() || largest->second.size() < 2)
            return false;
        for (const int id : largest->second)
            m_devices[id].kind = RoleHint::Host;
        findUnnamedLeaves();
        return true;
    }

    /// Where the leaves' names told nothing, neither will the spines'.
    void findUnnamedUpperTiers()
    {
        std::set<std::string> leafFamilies;
        std::set<std::string> hostFamilies;
        for (const WiredDevice& device : m_devices)
            if (device.kind != RoleHint::Unknown)
                (device.kind == RoleHint::Host ? hostFamilies : leafFamilies).insert(device.family);
        for (std::size_t next = 0; next < m_foundByWiring.size(); ++next) {
            stopIfCancelled();
            for (const int id : m_devices[m_foundByWiring[next]].neighbours) {
                WiredDevice& device = m_devices[id];
                if (device.kind != RoleHint::Unknown ||
                    (hostFamilies.contains(device.family) && !leafFamilies.contains(device.family)) ||
                    neighboursOfKind(device, RoleHint::Switch) < 2)
                    continue;
                device.kind = RoleHint::Switch;
                m_foundByWiring.push_back(id);
            }
        }
    }

    bool isManagement(const ListedWiring::End& end) const
    {
        return isManagementPort(end.port) || (end.port == "eth0" && m_portVotes[end.device] > 0);
    }

    /// One is known by its name, by its links' fabric, or by the management ports that it serves.
    void findOutOfBandSwitches()
    {
        std::vector<int> outOfBandLinks(m_devices.size());
        std::vector<int> managed(m_devices.size());
        std::map<std::string, bool> isOutOfBand;
        for (const ListedWiring::Cable& cable : m_wiring.cables) {
            const auto [entry, isNew] = isOutOfBand.try_emplace(cable.fabric);
            if (isNew)
                entry->second = roleOfFabric(cable.fabric) == FabricRole::OutOfBand;
            for (const auto& [own, far] : {std::pair(&cable.a, &cable.b), std::pair(&cable.b, &cable.a)}) {
                outOfBandLinks[own->device] += entry->second ? 1 : 0;
                if (cable.fabric.empty())
                    managed[own->device] += isManagement(*far) && !isManagement(*own) ? 1 : -1;
            }
        }
        const bool hasFabrics = !isOutOfBand.contains("") || isOutOfBand.size() > 1;
        for (int id = 0; id < countOf(m_devices); ++id)
            m_devices[id].isOutOfBand =
                m_devices[id].kind == RoleHint::Switch && m_wiring.namesTellTiers &&
                (hasFabrics ? outOfBandLinks[id] == countOf(m_devices[id].neighbours)
                            : managed[id] > 0 || fabricByName(m_wiring.devices[id].name) == FabricRole::OutOfBand);
    }

    const ListedWiring& m_wiring;
    std::vector<WiredDevice> m_devices;
    std::vector<int> m_portVotes; ///< Ports named as a switch's are, less those named as a host's.
    std::vector<int> m_foundByWiring;
};

} // namespace

std::vector<WiredDevice> hostsAndSwitchesOf(const ListedWiring& wiring)
{
    return KindFinder(wiring).run();
}

} // namespace spinewright
