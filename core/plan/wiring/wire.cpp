#include "core/base/strings.h"
#include "core/model/structure.h"
#include "core/plan/stages.h"
#include "core/plan/wiring/patterns.h"
#include "core/plan/wiring/port_book.h"

#include "core/base/cancellation.h"
#include "core/plan/baseline/built.h"
#include "core/plan/wiring/accepted_ports.h"
#include "core/plan/wiring/kept_links.h"
#include "core/plan/wiring/wire.h"

#include <cmath>
#include <set>

namespace spinewright {
namespace {

/// What the connections made so far leave for the next one.
struct WiringState {
    PortBook ports;
    std::vector<Gbps> downlinks;                ///< By device.
    std::vector<std::optional<Gbps>> hostSpeed; ///< By fabric: its fastest host link.
    KeptLinks* kept = nullptr;
    std::vector<int> links;          ///< By device.
    std::vector<WantedLinks> wanted; ///< Of the connection in hand. It is here so that its room is used again.
};

/// Makes the links of one connection.
class ConnectionWirer {
public:
    ConnectionWirer(Plan& plan, WiringState& state, int index)
        : m_plan(plan), m_design(plan.design), m_state(state), m_index(index),
          m_connection(m_design.connections[index]), m_lower(itemOf<Group>(m_design, m_connection.lower)),
          m_upper(itemOf<Group>(m_design, m_connection.upper)),
          m_fabric(indexOf<Fabric>(m_design, m_connection.fabric)), m_planes(m_design.fabrics[m_fabric].planes),
          m_unit(commonUnit(m_design, m_lower.unit, m_upper.unit)), m_wiring(plan.wirings[index]),
          m_links(plan.links.edit()), m_wanted(state.wanted)
    {
    }

    void run()
    {
        const int before = countOf(m_links);
        if (m_connection.pattern == Pattern::Explicit)
            wireExplicitLinks();
        else
            wireByPattern();
        m_wiring.links = countOf(m_links) - before;
        std::optional<Gbps>& hostSpeed = m_state.hostSpeed[m_fabric];
        if (m_wiring.links > 0 && isHost(m_lower.role) && m_connection.pattern != Pattern::SparePorts)
            hostSpeed = std::max(m_wiring.gbps, hostSpeed.value_or(Gbps()));
    }

private:
    using SwitchCount = WiringFault::WrongSwitchCount;
    using BadLink = WiringFault::BadLink;

    void wireByPattern()
    {
        m_wanted.clear();
        const LinkRequest request{m_design.fabrics[m_fabric].role, m_planes, m_connection.gbps,
                                  m_state.hostSpeed[m_fabric], m_connection.management};
        TRY_OR(m_pools, matchPorts(m_design.partOf(m_lower), m_design.partOf(m_upper), request),
               return m_wiring.faults.push_back({WiringFault::PortMismatch{request}}));
        if (m_state.kept)
            m_state.kept->begin(m_index, m_pools);
        m_wiring.gbps = m_pools.gbps;
        m_wiring.offered = m_pools.lower.gbps;
        m_wiring.linksEach = m_connection.linksEach.value_or(
            startsAtHosts(m_design, m_connection) ? usualHostLinks(m_design, m_connection, *m_pools.lower.bank)
                                                  : uplinksToMatch());
        if (m_upper.count % m_planes != 0)
            needSwitches(divideRoundingUp(deviceCountIn(m_design, m_upper, m_unit), m_planes) * m_planes,
                         {SwitchCount::ToDivideAmongPlanes, m_planes});

        for (const int scope : m_plan.scopesOf(m_unit))
            for (int plane = 0; plane < m_planes; ++plane)
                followPattern(inputFor(scope, plane));
        checkPorts(m_pools.lower, false);
        checkPorts(m_pools.upper, true);
        if (m_state.kept)
            keepBuiltLinks();
        takePorts();
    }

    /// As many as make the fullest switch 1:1, or as many as it has ports left for.
    int uplinksToMatch() const
    {
        Gbps most;
        int free = m_pools.lower.size();
        const DeviceRange range = m_plan.devicesOf(m_lower.id);
        for (int device = range.begin; device < range.end; ++device) {
            most = std::max(most, m_state.downlinks[device]);
            free = std::min(free, m_state.ports.freeIn(device, m_pools.lower));
        }
        const double matching = most.value > 0 ? std::ceil((most / m_pools.gbps) - 1e-9) : m_pools.lower.size() / 2.0;
        return std::max(1, static_cast<int>(std::min<double>(matching, free)));
    }

    PatternInput inputFor(int scope, int plane) const
    {
        const auto inPlane = [&](const Group& group) {
            std::vector<int> devices;
            const DeviceRange range = m_plan.devicesOf(group.id, scope);
            for (int device = range.begin; device < range.end; ++device)
                if (m_planes == 1 || isHost(group.role) || (&group == &m_lower && m_connection.management) ||
                    m_plan.planeOf(device, m_planes) == plane)
                    devices.push_back(device);
            return devices;
        };
        return {inPlane(m_lower), inPlane(m_upper), plane, m_planes, deviceCountIn(m_design, m_lower, m_unit),
                m_state.kept};
    }

    void followPattern(const PatternInput& input)
    {
        if (input.lowers.empty())
            return;
        if (m_connection.pattern == Pattern::Spread)
            spreadOverAll(input, m_wiring.linksEach, m_wanted);
        else if (m_connection.pattern == Pattern::TopOfRack)
            followRacks(input);
        else if (m_connection.pattern == Pattern::SparePorts)
            followSparePorts(input);
        else if (startsAtHosts(m_design, m_connection))
            followRails(input);
        else
            followPositions(input);
    }

    void followRails(const PatternInput& input)
    {
        const int rails = nicCount(*m_pools.lower.bank);
        const int leaves = countOf(input.uppers);
        const int leavesPerBlock = m_connection.railsPerLeaf ? divideRoundingUp(rails, *m_connection.railsPerLeaf)
                                                             : std::clamp(leaves, 1, rails);
        m_wiring.rails = m_wiring.linksEach = rails;
        m_wiring.railsPerLeaf = m_connection.railsPerLeaf.value_or(divideRoundingUp(rails, leavesPerBlock));
        if (leaves < leavesPerBlock)
            needSwitches(leavesPerBlock * m_planes, {SwitchCount::ToTakeEveryRail, rails, m_wiring.railsPerLeaf});
        else
            m_wiring.idleLeaves += leaves % leavesPerBlock;
        if (m_railNics.empty() && m_state.kept)
            m_railNics = m_state.kept->builtRails(m_pools.lower, m_planes);
        for (int rail = countOf(m_railNics); rail < rails; ++rail)
            m_railNics.push_back(nicForRail(*m_pools.lower.bank, rail));
        alignRails(input, m_railNics, leavesPerBlock, m_connection.railsPerLeaf, m_wanted);
    }

    void followPositions(const PatternInput& input)
    {
        const int positions = divideRoundingUp(m_lower.count, m_planes);
        const int uppers = std::max(1, countOf(input.uppers));
        if (uppers % positions != 0)
            needSwitches(divideRoundingUp(uppers, positions) * positions * m_planes,
                         {SwitchCount::ToShareEqually, positions});
        alignSwitches(m_plan, input, positions, m_wiring.linksEach, m_wanted);
    }

    void followSparePorts(const PatternInput& input)
    {
        std::vector<int> spare(input.uppers.size());
        std::ranges::transform(input.uppers, spare.begin(),
                               [&](int upper) { return m_state.ports.freeIn(upper, m_pools.upper); });
        takeSparePorts(input, std::move(spare), m_wiring.linksEach, m_wanted);
    }

    void followRacks(const PatternInput& input)
    {
        std::set<int> racks;
        for (const int host : wireWithinRacks(m_plan, input, m_wiring.linksEach, m_wanted))
            racks.insert(m_plan.devices[host].rack);
        if (racks.empty())
            return;
        const int switches = countOf(input.uppers) + (countOf(racks) * m_connection.switchesPerRack);
        needSwitches(switches * m_planes, {SwitchCount::ToFillEveryRack, m_connection.switchesPerRack * m_planes});
    }

    /// Reports once that a copy of the connection calls for this many upper switches.
    void needSwitches(int needed, SwitchCount count)
    {
        if (!m_wiring.faults.empty())
            return;
        const int present = deviceCountIn(m_design, m_upper, m_unit);
        const int copies = std::max(1, present / m_upper.count);
        count.needed = needed;
        count.present = present;
        count.groupCount = divideRoundingUp(divideRoundingUp(needed, copies), m_planes) * m_planes;
        m_wiring.faults.push_back({count, 1.0 * needed - present});
    }

    void checkPorts(const PortPool& pool, bool atUpperEnd)
    {
        const Group& group = atUpperEnd ? m_upper : m_lower;
        const DeviceRange range = m_plan.devicesOf(group.id);
        std::vector<long long> needed(range.size());
        for (const WantedLinks& wanted : m_wanted)
            needed[(atUpperEnd ? wanted.upper : wanted.lower) - range.begin] += wanted.count;
        WiringFault fault;
        long long worstNeed = 0;
        int worstFree = 0;
        for (int device = range.begin; device < range.end; ++device) {
            const long long need = needed[device - range.begin];
            const int free = m_state.ports.freeIn(device, pool);
            if (need > free)
                fault.devices.push_back(device);
            if (need - free > worstNeed - worstFree)
                std::tie(worstNeed, worstFree) = std::pair(need, free);
        }
        if (fault.devices.empty())
            return;
        fault.cause = WiringFault::OutOfPorts{atUpperEnd, countOf(fault.devices),
                                              countOf(fault.devices) == range.size(), worstNeed, worstFree};
        fault.shortfall = static_cast<double>(worstNeed - worstFree);
        m_wiring.faults.push_back(std::move(fault));
    }

    /// A port that a built link is waiting to keep is the last resort.
    Port nextPort(int device, const PortPool& pool) const
    {
        if (m_state.kept)
            if (const Port clear = m_state.kept->clearPorts().next(device, pool, m_index);
                exists(clear) && m_state.ports.isFree(device, clear))
                return clear;
        return m_state.ports.next(device, pool, m_index);
    }

    void keepBuiltLinks()
    {
        for (WantedLinks& wanted : m_wanted) {
            const std::optional<Port> port =
                wanted.lowerPort == noIndex ? std::nullopt : std::optional(m_pools.lower.port(wanted.lowerPort));
            for (; wanted.count > 0; --wanted.count) {
                const KeptLinks::Entry* built = m_state.kept->take(wanted.lower, wanted.upper, port, m_state.ports);
                if (!built)
                    break;
                addLink({wanted.lower, built->lowerPort}, built->upper, m_pools.gbps, built->was);
            }
        }
        m_state.kept->releaseRest(m_state.ports);
    }

    Port lowerPortFor(const WantedLinks& wanted) const
    {
        if (wanted.lowerPort != noIndex)
            return m_pools.lower.port(wanted.lowerPort);
        if (m_planes == 1 || !isHost(m_lower.role))
            return nextPort(wanted.lower, m_pools.lower);
        // Each plane has its own share of every NIC.
        for (int index = m_plan.planeOf(wanted.upper, m_planes); index < m_pools.lower.size(); index += m_planes)
            if (m_state.ports.isFree(wanted.lower, m_pools.lower.port(index)))
                return m_pools.lower.port(index);
        return noPort;
    }

    /// Makes the links for which there are ports. Flattened, the ports stay in registers.
    [[gnu::flatten]] void takePorts()
    {
        for (const WantedLinks& wanted : m_wanted) {
            for (int i = 0; i < wanted.count; ++i) {
                const Port below = lowerPortFor(wanted);
                const Port above = nextPort(wanted.upper, m_pools.upper);
                if (!exists(below) || !exists(above) || !m_state.ports.isFree(wanted.lower, below))
                    break;
                addLink({wanted.lower, below}, {wanted.upper, above}, m_pools.gbps);
            }
        }
    }

    void addLink(LinkEnd lower, LinkEnd upper, Gbps gbps, int was = noIndex)
    {
        m_state.ports.take(lower.device, lower.port, m_index);
        m_state.ports.take(upper.device, upper.port, m_index);
        ++m_state.links[lower.device];
        ++m_state.links[upper.device];
        Link& link = m_links.emplace_back();
        std::tie(link.connection, link.fabric, link.lower, link.upper, link.gbps, link.was) =
            std::tie(m_index, m_fabric, lower, upper, gbps, was);
        if (m_state.kept && was == noIndex) {
            link.was = m_state.kept->find(link);
            m_state.kept->clearPorts().take(lower.device, lower.port, m_index);
            m_state.kept->clearPorts().take(upper.device, upper.port, m_index);
        }
        m_state.downlinks[upper.device] += gbps;
    }

    Result<LinkEnd, BadLink> resolve(const ExplicitLink& link, bool atUpperEnd) const
    {
        const ExplicitEnd& end = atUpperEnd ? link.upper : link.lower;
        const int device = m_plan.deviceAt((atUpperEnd ? m_upper : m_lower).id, end.device);
        if (device == noIndex)
            return BadLink{BadLink::NoSuchDevice, atUpperEnd};
        const std::optional<Port> port = portNamed(*m_plan.devices[device].part, end.port, link.gbps);
        if (!port || !m_state.ports.isFree(device, *port))
            return BadLink{port ? BadLink::PortTaken : BadLink::NoSuchPort, atUpperEnd, m_plan.devices[device].name};
        return LinkEnd{device, *port};
    }

    std::optional<BadLink> addExplicitLink(const ExplicitLink& link)
    {
        TRY(const LinkEnd lower, resolve(link, false));
        TRY(const LinkEnd upper, resolve(link, true));
        if (lower.device == upper.device)
            return BadLink{BadLink::LoopsBack, false, m_plan.devices[lower.device].name};
        const Part& below = m_design.partOf(m_lower);
        const Part& above = m_design.partOf(m_upper);
        if (!shareProtocol(bankOfCage(below, lower.port.cage), bankOfCage(above, upper.port.cage)))
            return BadLink{BadLink::NoProtocol};
        addLink(lower, upper,
                std::min({link.gbps, portSpeed(below, lower.port, bankOfCage(above, upper.port.cage)),
                          portSpeed(above, upper.port)}));
        Link& made = m_links.back();
        m_wiring.gbps = std::max(m_wiring.gbps, made.gbps);
        const auto isAsBuilt = [&](int id) {
            const Device& device = m_plan.devices[id];
            return sitsAsBuilt(m_plan, device) && standsAsBuilt(m_plan, m_plan.racks[device.rack]);
        };
        // A cable whose end has been moved since it was listed has to be measured again.
        made.isListed =
            link.length > Metres() && (made.was == noIndex || (isAsBuilt(lower.device) && isAsBuilt(upper.device)));
        made.route = made.isListed ? link.length : Metres();
        made.leastMedium = link.leastMedium;
        return std::nullopt;
    }

    void wireExplicitLinks()
    {
        BadLink first;
        int index = 0;
        for (const ExplicitLink& link : m_connection.links) {
            stopIfCancelled();
            if (const std::optional<BadLink> fault = addExplicitLink(link); fault && first.failed++ == 0)
                first = {fault->cause, fault->atUpperEnd, fault->device, index, 1};
            ++index;
        }
        m_wiring.offered = m_wiring.gbps;
        if (first.failed > 0)
            m_wiring.faults.push_back({first, 1.0 * first.failed});
    }

    Plan& m_plan;
    const Design& m_design;
    WiringState& m_state;
    int m_index;
    const Connection& m_connection;
    const Group& m_lower;
    const Group& m_upper;
    int m_fabric;
    int m_planes;
    ItemId m_unit;
    Wiring& m_wiring;
    std::vector<Link>& m_links;
    std::vector<WantedLinks>& m_wanted;
    PortPools m_pools;
    std::vector<int> m_railNics;
};

/// Enough that the list of links need not grow, and little more, since the window holds several plans at once.
std::size_t linksExpected(const Design& design, const PortBook& ports)
{
    std::size_t links = 0;
    for (const Connection& connection : design.connections) {
        const Group& lower = itemOf<Group>(design, connection.lower);
        const Fabric& fabric = itemOf<Fabric>(design, connection.fabric);
        const PortBank* bank =
            startsAtHosts(design, connection) ? bankJoining(design.partOf(lower), fabric.role) : nullptr;
        const int each =
            bank ? nicCount(*bank) * fabric.planes : connection.linksEach.value_or(design.partOf(lower).cageCount());
        links += connection.pattern == Pattern::Explicit ? connection.links.size() : deviceCount(design, lower) * each;
    }
    constexpr std::size_t mostReserved = 8'000'000;
    return std::min({links, ports.cageCount() * maxPortsPerCage / 2, mostReserved});
}

} // namespace

void wireConnections(Plan& plan, KeptLinks* kept)
{
    const Design& design = plan.design;
    WiringState state{PortBook(plan), std::vector<Gbps>(plan.devices.size()),
                      std::vector<std::optional<Gbps>>(design.fabrics.size()), kept,
                      std::vector<int>(plan.equipmentCount())};
    plan.wirings.resize(design.connections.size());
    plan.links.reserve(linksExpected(design, state.ports));
    // Explicit links have their ports already, so patterns work around them. Then upwards, as uplinks follow downlinks.
    // Spare ports are what is left at the end.
    std::vector<int> order = indices(countOf(design.connections));
    std::ranges::stable_sort(order, {}, [&](int index) {
        const Connection& connection = design.connections[index];
        const int tier = connection.management ? 0 : tierOf(itemOf<Group>(design, connection.lower).role);
        return std::tuple(connection.pattern != Pattern::Explicit, connection.pattern == Pattern::SparePorts, tier);
    });
    for (const int connection : order) {
        stopIfCancelled();
        ConnectionWirer(plan, state, connection).run();
    }
    for (int id = 0; id < plan.equipmentCount(); ++id)
        plan.devices[id].links = state.links[id];
    followAcceptedPorts(plan);
}

} // namespace spinewright
