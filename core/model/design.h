#pragma once

#include "core/model/fabric_request.h"
#include "core/model/frozen_plan.h"
#include "core/model/hall.h"
#include "core/model/limit.h"
#include "core/model/phase.h"
#include "core/model/procurement.h"
#include "core/model/review.h"
#include "core/model/workload.h"

#include "core/model/bring_up.h"
#include "core/model/site.h"
#include <type_traits>

namespace spinewright {

// An item's `position` is its place on the canvas, and has no effect on any figure.

enum class Transport { InfiniBand, RoceV2, UltraEthernet, Ethernet };
constexpr auto namesOf(Transport)
{
    return nameList("infiniband", "rocev2", "ultra-ethernet", "ethernet");
}

struct Fabric {
    ItemId id{};
    std::string name;
    FabricRole role = FabricRole::Compute;
    int planes = 1;
    std::optional<Transport> transport; ///< Absent for the one that its switches and role imply.
    std::string lossModel;
    std::string congestionControl;
    std::string loadBalancing;
    std::optional<int> mtu;
    bool subnetManagerOnSwitch = false;
    bool gpuDirectStorage = false;
    bool reserved = false;              ///< Its ports and rack space are kept, and nothing of it is bought.
    std::optional<FabricRequest> asked; ///< While it is on Auto.
    UnknownKeys unknown;
    bool operator==(const Fabric&) const = default;
};

/// A frame that repeats what it holds.
struct Unit {
    ItemId id{};
    ItemId unit{}; ///< The unit that holds this one.
    std::string name;
    std::string prefix; ///< Starts the names of its racks.
    int count = 1;
    std::optional<int> total;  ///< Stops the repetition early, leaving the last outer unit part-filled.
    Point position;            ///< Used while it is empty; otherwise the frame hugs what it holds.
    std::optional<int> pinned; ///< On Auto, the count that the user has typed.
    UnknownKeys unknown;
    bool operator==(const Unit&) const = default;
};

/// Where a group of switches stands.
enum class Mounting { MidRow, NetworkRacks, TopOfRack };
constexpr auto namesOf(Mounting)
{
    return nameList("mid-row", "network-racks", "top-of-rack");
}

/// A part and a count.
struct Group {
    ItemId id{};
    ItemId unit{};
    std::string part;
    Role role = Role::Node;
    int count = 1;                       ///< In each copy of its unit, over all planes.
    std::optional<int> total;            ///< Over all copies, leaving the last part-filled.
    std::optional<int> perRack;          ///< Pinned: holds even where it passes a limit.
    std::string label;                   ///< Empty for one that follows the wiring.
    std::string names;                   ///< A pattern such as "su{unit}-gpu{nn}". Empty for the default.
    SharedList<std::string> deviceNames; ///< For its first devices, in place of the pattern, as an import gives.
    Point position;
    Mounting mounting = Mounting::MidRow;
    bool isSpread = false; ///< Its switches take turns between two sets of racks, so that no rack holds them all.
    /// On Auto, what the user has typed: the nodes in a unit, or the switches or appliances in all.
    std::optional<int> pinned;
    UnknownKeys unknown;
    bool operator==(const Group&) const = default;
};

struct ExplicitEnd {
    DeviceAddress device;
    std::string port;
    UnknownKeys unknown;
    bool operator==(const ExplicitEnd&) const = default;
};

struct ExplicitLink {
    ExplicitEnd lower;
    ExplicitEnd upper;
    Gbps gbps;
    Metres length;                            ///< Of the cable that is there, or 0 where the layout decides.
    Medium leastMedium = Medium::TwistedPair; ///< What comes before it among the media is not chosen.
    UnknownKeys unknown;
    bool operator==(const ExplicitLink&) const = default;
};

enum class Pattern { RailAligned, Spread, TopOfRack, Explicit, SparePorts };
constexpr auto namesOf(Pattern)
{
    return nameList("rail-aligned", "spread", "top-of-rack", "explicit", "spare-ports");
}

/// The parts that the user has chosen for a connection's links. Those that are empty are chosen to suit them.
struct ChosenMedia {
    std::string cable; ///< An assembly or a fibre.
    std::string lowerModule;
    std::string upperModule;
    UnknownKeys unknown;
    bool isAny() const { return !cable.empty() || !lowerModule.empty() || !upperModule.empty(); }
    bool operator==(const ChosenMedia&) const = default;
};

/// Links from one group up to a group of switches, repeated in each copy of the innermost unit that holds both.
/// A setting that is absent follows the rest of the design.
struct Connection {
    ItemId id{};
    ItemId fabric{};
    ItemId lower{};
    ItemId upper{};
    Pattern pattern = Pattern::Spread;
    bool management = false;  ///< The lower group is switches of another fabric, wired by their management ports.
    bool inHostRacks = false; ///< The switches stay at the top of the hosts' racks, though the pattern is another.
    std::optional<int> railsPerLeaf;
    std::optional<int> linksEach; ///< From each lower switch, or from each host in each plane.
    int switchesPerRack = 1;      ///< In each plane, for top-of-rack.
    std::optional<Gbps> gbps;
    SharedList<ExplicitLink> links;
    bool trunked = false;      ///< Between racks its fibres run through patch panels and trunks.
    std::optional<int> pinned; ///< On Auto, the uplinks that the user has typed.
    ChosenMedia media;
    UnknownKeys unknown;
    bool operator==(const Connection&) const = default;
};

/// TPU chips that are rented as one. They have no racks, weight or BOM line.
struct Slice {
    ItemId id{};
    ItemId unit{};
    std::string part;
    std::vector<int> shape;
    int count = 1;
    bool isMesh = false; ///< Without the wrap-around links that its shape could have.
    Point position;
    UnknownKeys unknown;
    bool operator==(const Slice&) const = default;
};

enum class Purpose { Unstated, Training, Inference };
constexpr auto namesOf(Purpose)
{
    return nameList("unstated", "training", "inference");
}

enum class Scheduler { ClusterManager, Slurm, Kubernetes };
constexpr auto namesOf(Scheduler)
{
    return nameList("cluster-manager", "slurm", "kubernetes");
}

struct Design;

/// The revision that was approved before this one, with its frozen plan. It compares by value.
class Baseline {
public:
    explicit Baseline(Design approved);
    const Design& operator*() const { return *m_design; }
    const Design* operator->() const { return m_design.get(); }
    bool operator==(const Baseline& other) const;

private:
    std::shared_ptr<const Design> m_design;
};

/// What the user drew: a plain value, and the only thing saved. It carries its parts, so it needs no catalog.
struct Design {
    // Out of line, so that they are compiled once and not in every file.
    Design();
    Design(const Design& other);
    Design(Design&& other) noexcept;
    Design& operator=(const Design& other);
    Design& operator=(Design&& other) noexcept;
    ~Design();

    std::string title;
    std::string description;
    Purpose purpose = Purpose::Unstated;
    std::vector<Scheduler> schedulers;
    int nextId = 1;
    std::vector<Fabric> fabrics;
    std::vector<Unit> units;
    std::vector<Group> groups;
    std::vector<Connection> connections;
    std::vector<Limit> limits;
    Hall hall;
    PartList parts;
    SharedList<DevicePin> pins;
    SharedList<RackSpot> spots;
    SharedList<RackName> rackNames;
    std::vector<KeepOut> keepOuts;
    std::vector<DataHall> halls; ///< Empty for a design in one hall. The first has the top tier.
    SharedList<HallChoice> hallChoices;
    std::vector<PowerSystem> powerSystems;
    Procurement procurement;
    std::vector<Slice> slices;
    std::vector<Phase> phases;
    std::optional<Workload> workload;
    Renting renting;
    Review review;
    BringUp bringUp;
    std::optional<Shared<FrozenPlan>> frozen; ///< While it is approved.
    std::optional<Baseline> baseline;
    bool isAfresh = false; ///< This revision is laid out as if nothing of the baseline were built.
    UnknownKeys unknown;

    ItemId takeId() { return ItemId{nextId++}; }
    /// A part that a valid design refers to.
    const Part& part(std::string_view id) const;
    const Part& partOf(const Group& group) const { return part(group.part); }
    int hallCount() const { return std::max(1, countOf(halls)); }
    /// None for the one hall of a design that draws none.
    ItemId hallId(int index) const { return halls.empty() ? ItemId::None : halls[index].id; }
    std::string hallName(int index) const { return halls.empty() ? "hall" : halls[index].name; }
    /// 0 for None.
    int hallIndex(ItemId id) const;
    /// The approved design whose devices and cables stay put, or null.
    const Design* built() const { return baseline && !isAfresh ? &**baseline : nullptr; }

    bool operator==(const Design& other) const;
};

/// The design's list of one kind of item.
template <class Item, class AnyDesign>
auto& itemsOf(AnyDesign& design)
{
    if constexpr (std::is_same_v<Item, Fabric>) {
        return design.fabrics;
    } else if constexpr (std::is_same_v<Item, Unit>) {
        return design.units;
    } else if constexpr (std::is_same_v<Item, Group>) {
        return design.groups;
    } else if constexpr (std::is_same_v<Item, Connection>) {
        return design.connections;
    } else if constexpr (std::is_same_v<Item, KeepOut>) {
        return design.keepOuts;
    } else if constexpr (std::is_same_v<Item, DataHall>) {
        return design.halls;
    } else if constexpr (std::is_same_v<Item, PowerSystem>) {
        return design.powerSystems;
    } else if constexpr (std::is_same_v<Item, Slice>) {
        return design.slices;
    } else if constexpr (std::is_same_v<Item, Phase>) {
        return design.phases;
    } else if constexpr (std::is_same_v<Item, Note>) {
        return design.review.notes;
    } else {
        static_assert(std::is_same_v<Item, Limit>, "a new kind of item needs its list here");
        return design.limits;
    }
}

/// The item with this id, or null where there is none of that kind.
template <class Item, class AnyDesign>
auto findItem(AnyDesign& design, ItemId id) -> decltype(itemsOf<Item>(design).data())
{
    for (auto& item : itemsOf<Item>(design))
        if (item.id == id)
            return &item;
    return nullptr;
}

[[noreturn]] void throwMissingItem(ItemId id);

/// An item that a valid design refers to.
template <class Item, class AnyDesign>
auto& itemOf(AnyDesign& design, ItemId id)
{
    auto* item = findItem<Item>(design, id);
    if (!item)
        throwMissingItem(id);
    return *item;
}

template <class Item>
int indexOf(const Design& design, ItemId id)
{
    return static_cast<int>(&itemOf<Item>(design, id) - itemsOf<Item>(design).data());
}

} // namespace spinewright
