#include "core/sizing/side_fabrics.h"

#include "core/edits/connect.h"
#include "core/language/translation.h"
#include "core/model/structure.h"
#include "core/plan/stages.h"
#include "core/sizing/clos.h"

#include <cmath>

namespace spinewright {
namespace {

// NVIDIA's highest storage target for 32 H100 nodes, which is 256 GPUs.
constexpr double readPerAccelerator = 125.0 / 256;
constexpr double writePerAccelerator = 62.0 / 256;
constexpr double storageRatio = 4.0 / 3;
constexpr double frontEndRatio = 2;
constexpr Gbps frontEndSpeed{100};

int roundUp(int amount, int step)
{
    return divideRoundingUp(amount, step) * step;
}

class SideFabrics {
public:
    SideFabrics(Design& design, ItemId nodes, const Requirements& wanted, const PartList& catalog)
        : m_design(design), m_nodes(nodes), m_wanted(wanted), m_catalog(catalog)
    {
    }

    void add()
    {
        const bool isInfiniBand = contains(part(m_wanted.fabricSwitch)->ports.front().protocols, Protocol::InfiniBand);
        if (m_design.purpose == Purpose::Unstated)
            m_design.purpose = m_wanted.reserveOnly ? Purpose::Inference : Purpose::Training;
        if (m_design.schedulers.empty())
            m_design.schedulers = {Scheduler::ClusterManager,
                                   m_wanted.reserveOnly ? Scheduler::Kubernetes : Scheduler::Slurm};
        const ItemId storage = existingOr(Role::Storage, [&] { return addStorage(); });
        const ItemId service = existingOr(Role::Service, [&] {
            return addGroup(
                m_design, part("management-server"),
                {.role = Role::Service, .count = controlPlaneHosts(m_design.schedulers), .label = tr("control plane")});
        });
        if (m_wanted.converged) {
            addFabric(FabricRole::FrontEnd, "sn5600", {m_nodes, storage, service}, storageRatio, std::nullopt);
        } else {
            const std::string ethernet = part(m_wanted.fabricSwitch)->designPower &&
                                                 fastestSpeed(part(m_wanted.fabricSwitch)->ports.front()) >= Gbps(400)
                                             ? m_wanted.fabricSwitch
                                             : "sn5600";
            addFabric(FabricRole::Storage, isInfiniBand ? "qm9700" : ethernet, {m_nodes, storage}, storageRatio,
                      std::nullopt);
            addFabric(FabricRole::FrontEnd, "sn4600c", {m_nodes, service}, frontEndRatio, frontEndSpeed);
        }
        for (const FabricRole role : {FabricRole::Compute, FabricRole::Storage})
            addFabricManagers(role);
        addOutOfBand();
    }

    void addFabricManagers(FabricRole role);
    void addOutOfBand();

private:
    /// Links of one speed that all the leaves of a fabric share.
    struct Load {
        int links = 0;
        PortPools pools;
        bool reachesTwoLeaves = false; ///< Each host has at least two links.
    };

    const SharedPart& part(const std::string& id) const { return *m_catalog.find(id); }
    const Group& group(ItemId id) const { return itemOf<Group>(m_design, id); }

    template <class Add>
    ItemId existingOr(Role role, Add addOne)
    {
        const auto found = std::ranges::find_if(m_design.groups, [&](const Group& each) {
            return each.role == role && !hasUplink(m_design, each) && !m_design.partOf(each).isSubnetManager;
        });
        return found == m_design.groups.end() ? addOne() : found->id;
    }

    ItemId addStorage()
    {
        const SharedPart& appliance = part("wekapod-8");
        const StorageFigures figures = appliance->storage.value();
        const auto accelerators = static_cast<double>(deviceCount(m_design, group(m_nodes)) *
                                                      m_design.partOf(group(m_nodes)).acceleratorCount());
        const double needed = accelerators * std::max(readPerAccelerator / figures.read.value().value,
                                                      writePerAccelerator / figures.write.value().value);
        return addGroup(m_design, appliance,
                        {.role = Role::Storage, .count = std::max(1, static_cast<int>(std::ceil(needed)))});
    }

    void connect(ItemId fabric, ItemId lower, ItemId upper, Connection connection = {})
    {
        connection.id = m_design.takeId();
        connection.fabric = fabric;
        connection.lower = lower;
        connection.upper = upper;
        m_design.connections.push_back(std::move(connection));
    }

    void addFabric(FabricRole role, const std::string& switchId, const std::vector<ItemId>& hosts, double ratio,
                   std::optional<Gbps> speed)
    {
        const ItemId fabric = ensureFabric(m_design, role);
        const ItemId leaves = addGroup(m_design, part(switchId), {.role = Role::Leaf});
        std::vector<Load> loads;
        for (const ItemId id : hosts) {
            TRY_OR(const PortPools pools,
                   matchPorts(m_design.partOf(group(id)), m_design.partOf(group(leaves)),
                              {.role = role, .chosenSpeed = speed}),
                   continue);
            const int each = nicsForOneFabric(*pools.lower.bank, m_wanted.converged);
            loads.push_back({static_cast<int>(deviceCount(m_design, group(id))) * each, pools, each > 1});
            connect(fabric, id, leaves, {.gbps = speed});
        }
        if (!loads.empty())
            sizeTiers(fabric, leaves, loads, ratio);

        Fabric& settings = itemOf<Fabric>(m_design, fabric);
        const bool carriesStorage = role == FabricRole::Storage || m_wanted.converged;
        if (carriesStorage && role == FabricRole::FrontEnd)
            settings.transport = Transport::RoceV2;
        stateUsualSettings(settings, transportOf(m_design, settings));
        settings.gpuDirectStorage = carriesStorage;
        settings.subnetManagerOnSwitch = transportOf(m_design, settings) == Transport::InfiniBand;
    }

    /// Two leaves that every host is on need no spines. Otherwise, the fewest leaves that have room for their uplinks.
    void sizeTiers(ItemId fabric, ItemId leaves, const std::vector<Load>& loads, double ratio)
    {
        const PortPool uplinkPool =
            std::ranges::max(loads, {}, [](const Load& load) { return load.pools.gbps; }).pools.upper;
        for (int count = 2;; ++count) {
            int freeCages = uplinkPool.bank->cages;
            Gbps down;
            for (const Load& load : loads) {
                freeCages -= divideRoundingUp(divideRoundingUp(load.links, count), load.pools.upper.ways);
                down += load.pools.gbps * divideRoundingUp(load.links, count);
            }
            itemOf<Group>(m_design, leaves).count = count;
            if (count == 2 && freeCages >= 0 && std::ranges::all_of(loads, &Load::reachesTwoLeaves))
                return;
            const int needed = static_cast<int>(std::ceil((down / uplinkPool.gbps / ratio) - 1e-9));
            // A number of uplinks with small divisors needs fewer spines than the bare minimum may.
            int best = 0;
            for (int uplinks = std::max(2, needed); uplinks <= std::min(freeCages * uplinkPool.ways, needed + 8);
                 ++uplinks)
                if (best == 0 ||
                    spinesFor(count, uplinks, uplinkPool.size()) < spinesFor(count, best, uplinkPool.size()))
                    best = uplinks;
            if (best == 0)
                continue;
            addUpperTiers(fabric, {leaves}, best, part(group(leaves).part), uplinkPool.size());
            return;
        }
    }

    /// Where the leaves outnumber a spine's ports, each set of `uplinks` spines takes half a spine's worth of leaves.
    static int spinesFor(int leaves, int uplinks, int ports)
    {
        return switchesAbove(leaves, uplinks, ports).value_or(uplinks * divideRoundingUp(leaves, ports / 2));
    }

    void addUpperTiers(ItemId fabric, const std::vector<ItemId>& leafGroups, int uplinks, const SharedPart& spine,
                       int ports)
    {

        int leaves = 0;
        for (const ItemId id : leafGroups)
            leaves += static_cast<int>(deviceCount(m_design, group(id)));
        const bool needsCores = leaves > ports;
        // Each connection deals its links from the first spine on, so each may put one more on the first spines.
        const int spineCount = needsCores ? uplinks * divideRoundingUp(leaves, (ports / 2) - countOf(leafGroups) + 1)
                                          : spinesFor(leaves, uplinks, ports);
        const ItemId spines = addGroup(m_design, spine, {.role = Role::Spine, .count = spineCount});
        for (const ItemId id : leafGroups)
            connect(fabric, id, spines, {.linksEach = uplinks});
        if (!needsCores)
            return;
        const int spineUplinks = itemOf<Fabric>(m_design, fabric).role == FabricRole::OutOfBand ? 2 : ports / 2;
        const int cores = switchesAbove(spineCount, spineUplinks, ports)
                              .value_or(roundUp(divideRoundingUp(spineCount * spineUplinks, ports), spineUplinks));
        connect(fabric, spines, addGroup(m_design, spine, {.role = Role::Core, .count = cores}),
                {.linksEach = spineUplinks});
    }

    int managementLeaves(ItemId unit, const std::vector<ItemId>& members) const
    {
        const int ports = nicCount(part("sn2201")->ports.front());
        for (int count = 1;; ++count) {
            int fullest = 0;
            for (const ItemId id : members)
                fullest += divideRoundingUp(deviceCountIn(m_design, group(id), unit) *
                                                nicCount(*hostBank(m_design.partOf(group(id)), FabricRole::OutOfBand)),
                                            count);
            if (fullest <= std::max(ports, countOf(members)))
                return count;
        }
    }

    Design& m_design;
    ItemId m_nodes;
    const Requirements& m_wanted;
    const PartList& m_catalog;
};

/// A pair on spare leaf ports. Where there are none, the subnet manager stays on a switch.
void SideFabrics::addFabricManagers(FabricRole role)
{
    const Fabric* fabric = fabricWithRole(m_design, role);
    if (!fabric || !fabric->subnetManagerOnSwitch || fabric->reserved)
        return;
    const Design before = m_design;
    const ItemId fabricId = fabric->id;
    const ItemId leaves = std::ranges::find_if(m_design.connections, [&](const Connection& each) {
                              return each.lower == m_nodes && each.fabric == fabricId;
                          })->upper;
    const std::string stem = role == FabricRole::Compute ? "fm{n}" : "storage-fm{n}";
    connect(
        fabricId,
        addGroup(m_design, part("fabric-manager"),
                 {.role = Role::Service, .count = 2, .label = fabric->name + tr(" fabric managers"), .names = stem}),
        leaves, {.pattern = Pattern::SparePorts});
    if (wiringOf(m_design, m_design.connections.back().id).faults.empty())
        itemOf<Fabric>(m_design, fabricId).subnetManagerOnSwitch = false;
    else
        m_design = before;
}

/// Twisted pair is short, so each level of units has management leaves of its own. A unit of one rack does not.
void SideFabrics::addOutOfBand()
{
    const ItemId fabric = ensureFabric(m_design, FabricRole::OutOfBand);
    std::map<ItemId, std::vector<ItemId>> byUnit;
    for (const Group& each : m_design.groups) {
        const Fabric* own = fabricOf(m_design, each);
        if (!hostBank(m_design.partOf(each), FabricRole::OutOfBand) || (own && own->reserved))
            continue;
        const bool isRack =
            m_wanted.shape == FabricShape::TopOfRack && each.unit != ItemId::None && each.unit == group(m_nodes).unit;
        byUnit[isRack ? itemOf<Unit>(m_design, each.unit).unit : each.unit].push_back(each.id);
    }
    std::vector<ItemId> leafGroups;
    for (const auto& [unit, members] : byUnit) {
        leafGroups.push_back(addGroup(m_design, part("sn2201"),
                                      {.unit = unit, .role = Role::Leaf, .count = managementLeaves(unit, members)}));
        for (const ItemId id : members)
            connect(fabric, id, leafGroups.back(), {.management = isSwitch(group(id).role)});
    }
    if (leafGroups.size() == 1 && deviceCount(m_design, group(leafGroups[0])) == 1)
        return;
    addUpperTiers(fabric, leafGroups, 2, part("sn4600c"), nicCount(part("sn4600c")->ports.front()));
}

} // namespace

void addSideFabrics(Design& design, ItemId nodes, const Requirements& wanted, const PartList& catalog)
{
    SideFabrics(design, nodes, wanted, catalog).add();
}

void addComputeFabricManagers(Design& design, ItemId nodes, const Requirements& wanted, const PartList& catalog)
{
    SideFabrics(design, nodes, wanted, catalog).addFabricManagers(FabricRole::Compute);
}

void addOutOfBandFabric(Design& design, ItemId nodes, const Requirements& wanted, const PartList& catalog)
{
    SideFabrics(design, nodes, wanted, catalog).addOutOfBand();
}

} // namespace spinewright
