#include "core/io/import/ib_fabric.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/language/text.h"
#include "core/language/translation.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace spinewright {
namespace {

std::string trimmed(const std::string& text)
{
    const std::size_t first = text.find_first_not_of(" \t");
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

/// "MF0;leaf1:MQM9700/U1" is leaf1. In a director, "MF0;core:CS8500/L03/U1" is core-L03-U1.
std::string switchName(const std::string& description)
{
    const std::size_t colon = description.rfind(':');
    if (!description.starts_with("MF0;") || colon == std::string::npos)
        return trimmed(description);
    std::string module = description.substr(std::min(description.find('/', colon), description.size()));
    std::ranges::replace(module, '/', '-');
    return trimmed(description.substr(4, colon - 4)) + (module == "-U1" ? "" : module);
}

bool isUnnamed(const std::string& firstWord)
{
    const std::string word = lowerCased(firstWord);
    const bool isModel = word.size() > 2 && word.starts_with("mt") &&
                         word.find_first_not_of("0123456789", 2) == std::string::npos && word.size() >= 6;
    return word.empty() || isModel || word.starts_with("localhost") || word.starts_with("connectx") ||
           word == "mellanox" || word == "(none)";
}

class FabricMaker {
public:
    FabricMaker(const IbDump& dump, const IbChoices& choices) : m_dump(dump), m_choices(choices) {}

    IbFabric run()
    {
        keepLinks();
        nameDevices();
        assignHostRoles();
        assignTiers();
        for (const IbDump::Link* link : m_kept)
            addLink(*link);
        if (m_dump.listedFromOneEnd > 0)
            m_fabric.notes.push_back(counted(m_dump.listedFromOneEnd, "link is", "links are") +
                                     tr(" listed from one end only, so the dump may be cut short"));
        return std::move(m_fabric);
    }

private:
    struct Device {
        std::string name;
        Role role = Role::Service;
        bool isSwitch = false;
        bool isNamed = true;
        std::set<std::string> adapters;
        std::set<int> neighbours;
        int distance = 0;
        std::vector<int> leaves; ///< Its neighbours that have hosts.
        int uplinks = 0;         ///< Its neighbours that are switches.
    };

    void keepLinks()
    {
        int aggregation = 0;
        int others = 0;
        for (const IbDump::Link& link : m_dump.links) {
            stopIfCancelled();
            const IbDump::Node& a = m_dump.nodes.at(link.a.node);
            const IbDump::Node& b = m_dump.nodes.at(link.b.node);
            if ((a.isSwitch ? b : a).description.find("Aggregation Node") != std::string::npos)
                ++aggregation;
            else if ((!a.isSwitch && !b.isSwitch) || link.a.node == link.b.node)
                ++others;
            else
                m_kept.push_back(&link);
        }
        if (aggregation > 0)
            m_fabric.notes.push_back(counted(aggregation, "aggregation node is", "aggregation nodes are") +
                                     tr(" left out"));
        if (others > 0)
            m_fabric.notes.push_back(counted(others, "link", "links") +
                                     tr(" between two hosts, or from a switch to itself, cannot be drawn"));
    }

    int addDevice(std::string name, const std::string& id, bool isSwitch)
    {
        if (name.empty() || m_byName.contains(lowerCased(name)))
            name = (name.empty() ? "switch" : name) + '-' + id.substr(id.find('-') + 1);
        while (!m_byName.try_emplace(lowerCased(name), countOf(m_devices)).second)
            name += '+';
        m_devices.push_back({.name = std::move(name), .isSwitch = isSwitch});
        return countOf(m_devices) - 1;
    }

    void addAdapter(const std::string& id, const std::string& description)
    {
        const std::string host = description.substr(0, description.find_first_of(" \t"));
        const bool isNamed = !isUnnamed(host);
        std::string adapter = isNamed ? trimmed(description.substr(host.size())) : "";
        const auto known = m_byName.find(lowerCased(host));
        // Two adapters of one name are in two hosts that were both left with a default name.
        const bool joins = isNamed && known != m_byName.end() && !m_devices[known->second].isSwitch &&
                           (adapter.empty() || !m_devices[known->second].adapters.contains(adapter));
        const int device =
            joins ? known->second : addDevice(isNamed ? host : "adapter-" + id.substr(id.find('-') + 1), id, false);
        if (adapter.empty())
            adapter = fmt::format("hca{}", m_devices[device].adapters.size() + 1);
        m_devices[device].isNamed = isNamed;
        m_devices[device].adapters.insert(adapter);
        m_places[id] = {device, adapter};
    }

    void nameDevices()
    {
        // In the -p layout each port of an adapter has a GUID of its own, and only its name says that they are one.
        std::map<std::string, std::set<int>> portsOf;
        for (const IbDump::Link* link : m_kept) {
            stopIfCancelled();
            portsOf[link->a.node].insert(link->a.port);
            portsOf[link->b.node].insert(link->b.port);
        }
        std::map<std::string, std::pair<std::string, std::set<int>>> firstNamed;
        for (const auto& [id, ports] : portsOf) {
            stopIfCancelled();
            const IbDump::Node& node = m_dump.nodes.at(id);
            const std::string description = trimmed(node.description);
            auto& [first, taken] = firstNamed.try_emplace(description, id, std::set<int>()).first->second;
            const bool isOtherPort = first != id && std::ranges::find_first_of(ports, taken) == ports.end() &&
                                     m_devices[m_places[first].first].isNamed;
            taken.insert(ports.begin(), ports.end());
            if (node.isSwitch)
                m_places[id] = {addDevice(switchName(description), id, true), ""};
            else if (isOtherPort)
                m_places[id] = m_places[first];
            else
                addAdapter(id, description);
        }
        for (const IbDump::Link* link : m_kept) {
            stopIfCancelled();
            m_devices[m_places[link->a.node].first].neighbours.insert(m_places[link->b.node].first);
            m_devices[m_places[link->b.node].first].neighbours.insert(m_places[link->a.node].first);
        }
    }

    void assignHostRoles()
    {
        // The usual number is the one that most adapters' hosts have.
        std::map<int, int> adapters;
        int unnamed = 0;
        for (const Device& device : m_devices) {
            if (!device.isSwitch && device.isNamed)
                adapters[countOf(device.adapters)] += countOf(device.adapters);
            unnamed += device.isNamed ? 0 : 1;
        }
        m_fabric.usualAdapters = adapters.empty() ? 1 : std::ranges::max_element(adapters, {}, [](const auto& entry) {
                                                            return entry.second;
                                                        })->first;
        for (Device& device : m_devices) {
            const int count = countOf(device.adapters);
            if (!device.isSwitch &&
                (m_choices.leastAdapters ? count >= *m_choices.leastAdapters : count == m_fabric.usualAdapters))
                device.role = Role::Node;
        }
        if (unnamed > 0)
            m_fabric.notes.push_back(
                counted(unnamed, "adapter has no host name, and is", "adapters have no host name, and each is") +
                tr(" taken as a host of its own"));
    }

    /// A leaf with no hosts is as far from them as a core is, but it has the same spines as the leaves beside it.
    bool isLikeALeaf(const Device& device) const
    {
        stopIfCancelled();
        std::unordered_map<int, int> shared;
        for (const int spine : device.neighbours)
            for (const int leaf : m_devices[spine].leaves)
                ++shared[leaf];
        return std::ranges::any_of(shared, [&](const auto& entry) {
            return 4 * entry.second > 3 * std::max(m_devices[entry.first].uplinks, countOf(device.neighbours));
        });
    }

    void assignTiers()
    {
        std::vector<int> queue = indices(countOf(m_devices));
        std::erase_if(queue, [&](int id) { return m_devices[id].isSwitch; });
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const int id : m_devices[queue[next]].neighbours) {
                if (m_devices[id].isSwitch && m_devices[id].distance == 0) {
                    m_devices[id].distance = m_devices[queue[next]].distance + 1;
                    queue.push_back(id);
                }
            }
        }
        for (Device& device : m_devices) {
            for (const int id : device.neighbours) {
                device.uplinks += m_devices[id].isSwitch ? 1 : 0;
                if (m_devices[id].distance == 1)
                    device.leaves.push_back(id);
            }
        }
        // Past the cores the way leads down again, into pods that have no hosts.
        constexpr std::array tiers{Role::Leaf, Role::Leaf, Role::Spine, Role::Core, Role::Spine, Role::Leaf};
        for (Device& device : m_devices)
            if (device.isSwitch)
                device.role =
                    device.distance == 3 && isLikeALeaf(device) ? Role::Leaf : tiers.at(std::min(device.distance, 5));
    }

    void addLink(const IbDump::Link& link)
    {
        stopIfCancelled();
        const auto endOf = [&](const IbDump::End& end) {
            const auto& [id, adapter] = m_places[end.node];
            const std::string port = std::to_string(end.port);
            const std::string ofAdapter = end.port == 1 ? adapter : adapter + '/' + port;
            return ListedLink::End{m_devices[id].name, m_devices[id].isSwitch ? port : ofAdapter, m_devices[id].role};
        };
        ListedLink listed{endOf(link.a), endOf(link.b), {}, std::string(nameOf(FabricRole::Compute)), link.line};
        listed.putLowerFirst();
        listed.gbps = link.gbps.value_or(speedFor(listed, m_choices.speeds));
        m_fabric.links.push_back(std::move(listed));
    }

    const IbDump& m_dump;
    const IbChoices& m_choices;
    IbFabric m_fabric;
    std::vector<const IbDump::Link*> m_kept;
    std::vector<Device> m_devices;
    std::map<std::string, int> m_byName;
    std::map<std::string, std::pair<int, std::string>> m_places; ///< Each node's device and, for an adapter, its name.
};

class DumpContent : public FabricContent {
public:
    explicit DumpContent(IbDump dump) : m_dump(std::move(dump)) {}

    Result<ImportDraft> draft(const ImportChoices& choices) const override
    {
        IbFabric fabric = fabricOf(m_dump, {choices.leastAdapters, choices.cables.speeds});
        if (fabric.links.empty())
            return Error{tr("the dump has no link between a switch and a host or another switch")};
        return ImportDraft{std::move(fabric.links), {}, std::move(fabric.notes), fabric.usualAdapters};
    }
    /// A fabric that answers ibnetdiscover is InfiniBand, and something is managing it.
    void describe(Fabric& fabric) const override
    {
        fabric.transport = Transport::InfiniBand;
        fabric.subnetManagerOnSwitch = true;
    }

private:
    IbDump m_dump;
};

} // namespace

IbFabric fabricOf(const IbDump& dump, const IbChoices& choices)
{
    return FabricMaker(dump, choices).run();
}

ReadFabric readIbDump(std::string_view text)
{
    TRY(IbDump dump, parseIbDump(text));
    return {std::make_shared<const DumpContent>(std::move(dump))};
}

} // namespace spinewright
