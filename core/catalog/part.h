#pragma once

#include "core/base/enum_names.h"
#include "core/base/quantity.h"
#include "core/base/shared.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace spinewright {

/// Keys of a JSON object that this version does not know, kept as JSON text so that a save does not lose them.
using UnknownKeys = std::optional<Shared<std::string>>;

enum class Grade { Published, SecondHand, Unconfirmed, Assumed };
constexpr auto namesOf(Grade)
{
    return nameList("published", "second-hand", "unconfirmed", "assumed");
}

enum class Category {
    Node,
    Switch,
    Storage,
    Service,
    Module,
    Fibre,
    Cable,
    Rack,
    Power,
    Cooling,
    Licence,
    Nic,
    Other,
    Tpu
};
constexpr auto namesOf(Category)
{
    return nameList("node", "switch", "storage", "service", "module", "fibre", "cable", "rack", "power", "cooling",
                    "licence", "nic", "other", "tpu");
}

/// What a device does in a design. One switch part can be a leaf here and a spine there.
enum class Role { Node, Leaf, Spine, Core, Storage, Service, Power, Cooling, ScaleUp, Patch };
constexpr auto namesOf(Role)
{
    return nameList("node", "leaf", "spine", "core", "storage", "service", "power", "cooling", "scale-up", "patch");
}

enum class FabricRole { Compute, Storage, FrontEnd, OutOfBand };
constexpr auto namesOf(FabricRole)
{
    return nameList("compute", "storage", "front-end", "out-of-band");
}

enum class Protocol { InfiniBand, Ethernet };
constexpr auto namesOf(Protocol)
{
    return nameList("infiniband", "ethernet");
}

/// An imported port's form is unknown, so no cable is chosen for it.
enum class CageForm { Osfp, Qsfp, Rj45, Unknown, QsfpDd };
constexpr auto namesOf(CageForm)
{
    return nameList("osfp", "qsfp", "rj45", "unknown", "qsfp-dd");
}

/// In order of preference: a link takes the first that reaches and fits.
enum class Medium : std::uint8_t { TwistedPair, PassiveCopper, ActiveCopper, ActiveOptical, Multimode, SingleMode };
constexpr auto namesOf(Medium)
{
    return nameList("twisted-pair", "passive-copper", "active-copper", "active-optical", "multimode", "single-mode");
}

/// OSFP plugs are finned for switches and flat for hosts.
enum class PlugHost { Any, Switch, Host };
constexpr auto namesOf(PlugHost)
{
    return nameList("any", "switch", "host");
}

enum class Connector { Mpo12, DuplexLc };
constexpr auto namesOf(Connector)
{
    return nameList("mpo-12", "duplex-lc");
}

/// A fibre's end face is angled or flat. Joining the two loses the light, and can damage both.
enum class Polish { Apc, Upc };
constexpr auto namesOf(Polish)
{
    return nameList("apc", "upc");
}

/// Of an MPO cord. Type B crosses over, so that one module's transmitters meet the other's receivers.
enum class Polarity { A, B, C };
constexpr auto namesOf(Polarity)
{
    return nameList("a", "b", "c");
}

/// Whether a switch draws its air in at the power supplies or at the ports.
enum class AirDirection { PowerToConnector, ConnectorToPower };
constexpr auto namesOf(AirDirection)
{
    return nameList("p2c", "c2p");
}

/// Where a figure comes from. For an assumed figure, `text` is the reasoning.
struct Source {
    Grade grade = Grade::Assumed;
    std::string text;
    std::string url;
    UnknownKeys unknown;
    bool operator==(const Source&) const = default;
};

/// One way to divide a cage into ports.
struct PortMode {
    int ports = 1;
    Gbps gbps;
    std::optional<Gbps> ethernetGbps; ///< Where that is less.
    UnknownKeys unknown;
    bool operator==(const PortMode&) const = default;
};

/// Where one NIC of a host is, and what the host calls it. A NIC that is split across planes has a name for each.
struct NicNames {
    int cage = 1;      ///< In its bank, from 1.
    int port = 1;      ///< Among that cage's NICs.
    std::string label; ///< As printed on the chassis.
    std::vector<std::string> infiniband;
    std::vector<std::string> ethernet;
    std::vector<std::string> rdma;
    UnknownKeys unknown;
    bool operator==(const NicNames&) const = default;
};

/// A run of identical cages.
struct PortBank {
    std::string name;              ///< Starts each port's name. Empty on a switch's front panel.
    std::vector<FabricRole> roles; ///< Empty where any fabric may use the bank.
    CageForm form = CageForm::Osfp;
    int cages = 0;
    std::vector<PortMode> modes; ///< On a host the first mode has one port for each NIC.
    std::vector<Protocol> protocols;
    std::vector<std::string> portNames; ///< One for each cage, in place of numbers.
    std::vector<NicNames> nics; ///< In the order of the rails. Empty where that is taken to be the order of the cages.
    int cagesPerCard = 0;       ///< Of a chassis switch.
    int firstCardSlot = 1;
    UnknownKeys unknown;
    bool operator==(const PortBank&) const = default;
};

struct Accelerators {
    std::string model;
    int count = 0;
    std::optional<double> memoryGb;
    std::optional<double> memoryTbPerS;
    std::optional<double> bf16Tflops;
    std::optional<double> fp8Tflops;
    std::optional<GigabytesPerSecond> scaleUp; ///< Both ways. Absent where the accelerators have only PCIe.
    bool lacksCuda = false;
    std::optional<double> fp4Tflops;
    UnknownKeys unknown;
    bool operator==(const Accelerators&) const = default;
};

/// How TPU chips are joined to each other.
struct Torus {
    Gbps link;                            ///< One way.
    std::vector<std::vector<int>> shapes; ///< Those that are not whole cubes.
    std::optional<int> cubeSide;          ///< Any box of whole cubes is a slice too, and wraps around.
    int mostChips = 1;
    std::optional<int> wrapsAt;         ///< Outside cubes, the length at which an axis wraps around.
    std::optional<int> circuitSwitches; ///< The optical ones that join a pod's cubes.
    UnknownKeys unknown;
    bool operator==(const Torus&) const = default;
};

struct PowerSupplies {
    std::optional<int> needed;
    int fitted = 0;
    std::string inlet; ///< As IEC 60320 names it, such as "C20". Empty where it is not known.
    UnknownKeys unknown;
    bool operator==(const PowerSupplies&) const = default;
};

struct StorageFigures {
    std::optional<double> terabytes;
    std::optional<GigabytesPerSecond> read;
    std::optional<GigabytesPerSecond> write;
    UnknownKeys unknown;
    bool operator==(const StorageFigures&) const = default;
};

struct Cabinet {
    int heightU = 0;
    Metres width;
    Metres depth;
    std::optional<Kilograms> staticLoad;
    UnknownKeys unknown;
    bool operator==(const Cabinet&) const = default;
};

/// Equipment that comes inside a rack-scale system, with its share of the rack's figures.
struct Fitting {
    std::string name;
    Role role = Role::ScaleUp;
    int count = 0;
    int heightU = 1;
    Watts power;
    Kilograms weight;
    std::optional<Watts> supply; ///< What a power shelf can deliver.
    std::vector<int> units;      ///< Where each one sits, by its lowest unit. Empty where that is not known.
    UnknownKeys unknown;
    bool operator==(const Fitting&) const = default;
};

/// A system bought as one rack. Its part's power and weight are the whole rack's; ports and height are one node's.
struct RackScale {
    int nodes = 0;
    Kilograms nodeWeight;
    std::vector<Fitting> fittings;
    int managementSwitches = 0; ///< Those that it holds, and that its power and weight cover.
    std::vector<int> nodeUnits; ///< As a fitting's.
    UnknownKeys unknown;
    bool operator==(const RackScale&) const = default;
};

/// What a module or one end of a cable plugs into.
struct Plug {
    CageForm form = CageForm::Osfp;
    int ports = 1;
    PlugHost host = PlugHost::Any;
    UnknownKeys unknown;
    bool operator==(const Plug&) const = default;
};

/// A module, a fibre or a cable assembly. The part's design power is for one end.
struct Media {
    Medium medium = Medium::Multimode;
    std::optional<Gbps> gbps;        ///< The fastest a port may run. A fibre has none.
    std::optional<Plug> plug;        ///< A fibre has none.
    std::optional<Plug> legPlug;     ///< The far ends of a cable, where they differ from `plug`.
    std::optional<Metres> reach;     ///< Of a module.
    std::vector<Metres> lengths;     ///< Stocked, shortest first.
    std::vector<Protocol> protocols; ///< Empty where they are not stated, and for a fibre.
    // Of a fibre, or of the fibre that a module takes. What is not stated is taken to fit.
    std::optional<Connector> connector;
    std::optional<Polish> polish;
    std::optional<Polarity> polarity;
    std::optional<double> lossBudget; ///< Of a module, in decibels.
    std::optional<double> diameterMm; ///< Of a cable, a fibre or a trunk.
    UnknownKeys unknown;
    bool operator==(const Media&) const = default;
};

struct FlowPoint {
    double celsius = 0; ///< Of the supply.
    LitresPerMinute flow;
    UnknownKeys unknown;
    bool operator==(const FlowPoint&) const = default;
};

/// What a liquid-cooled part asks of its coolant.
struct CoolantNeeds {
    std::optional<double> minCelsius;
    std::optional<double> maxCelsius;
    std::vector<FlowPoint> flows; ///< Coldest first. For a rack-scale system, the whole rack's.
    UnknownKeys unknown;
    bool operator==(const CoolantNeeds&) const = default;
};

/// A part of the hall that follows from the design, and is never drawn.
struct Accessory {
    enum class Kind { Cdu, RearDoor, Panel, Trunk, Whip, TapBox, Busway };
    Kind kind = Kind::Cdu;
    std::optional<Watts> heat;           ///< What a CDU or a door removes.
    std::optional<LitresPerMinute> flow; ///< What a CDU pumps.
    std::optional<int> ports;            ///< The links that a panel or a trunk carries.
    std::optional<Metres> length;        ///< Of a section of busway.
    UnknownKeys unknown;
    bool operator==(const Accessory&) const = default;
};
constexpr auto namesOf(Accessory::Kind)
{
    return nameList("cdu", "rear-door", "panel", "trunk", "whip", "tap-box", "busway");
}

/// A licence that is bought for each GPU.
struct LicenceTerms {
    int years = 1;
    std::vector<std::string> models; ///< Of the GPUs that need it. Empty for all.
    UnknownKeys unknown;

    bool covers(const std::string& model) const { return models.empty() || std::ranges::count(models, model) > 0; }
    bool operator==(const LicenceTerms&) const = default;
};

/// Something that an order needs besides the equipment, and whose quantity follows from it.
struct AddOn {
    enum class Per { Supply, RackedDevice, Device, InfiniBandHost, EthernetSwitch, Rack };
    Per per = Per::Device;
    std::string inlet; ///< For a cord: it is bought for the supplies that have just this inlet.
    std::optional<int> years;
    UnknownKeys unknown;
    bool operator==(const AddOn&) const = default;
};
constexpr auto namesOf(AddOn::Per)
{
    return nameList("supply", "racked-device", "device", "infiniband-host", "ethernet-switch", "rack");
}

/// What a part is ordered by, in one length or with one direction of air.
struct OrderNumber {
    std::optional<Metres> length;
    std::optional<AirDirection> air;
    std::string number;            ///< Empty for a variant that is known to exist, and whose number is not.
    std::vector<std::string> also; ///< Other numbers of the same thing, which a quote may use.
    UnknownKeys unknown;
    bool operator==(const OrderNumber&) const = default;
};

struct EndOfLife {
    std::string successor; ///< A model's name, if there is one.
    UnknownKeys unknown;
    bool operator==(const EndOfLife&) const = default;
};

struct Part {
    // Out of line, so that they are compiled once.
    Part();
    Part(const Part& other);
    Part(Part&& other) noexcept;
    Part& operator=(const Part& other);
    Part& operator=(Part&& other) noexcept;
    ~Part();

    std::string id;
    int revision = 1;
    Category category = Category::Node;
    std::string name;
    std::string vendor;
    std::optional<std::string> partNumber;
    std::string description;
    int heightU = 0;          ///< The units that it reaches into: 2 for a part of 1.5U.
    bool endsHalfway = false; ///< It leaves half of its last unit free.
    bool isHalfWidth = false;
    bool hasPortsInFront = false;
    std::optional<Metres> depth;
    std::optional<Kilograms> weight;
    std::optional<Watts> typicalPower;
    std::optional<Watts> designPower;
    std::optional<Watts> excursionPower;
    bool powerIncludesOptics = false;
    double liquidFraction = 0;
    std::optional<Cfm> airflow;
    std::optional<double> maxAirCelsius;
    std::optional<int> maxPerRack;
    bool isPlaceholder = false; ///< Stands in for an imported device whose model is not known.
    bool isSubnetManager = false;
    std::vector<std::string> nicChoices; ///< Ids of the compute NICs that a node can be ordered with.
    std::string nic;                     ///< The one that this variant of the node has.

    std::vector<PortBank> ports;
    std::optional<Accelerators> accelerators;
    std::optional<PowerSupplies> supplies;
    std::optional<StorageFigures> storage;
    std::optional<Cabinet> cabinet;
    std::optional<RackScale> rackScale;
    std::optional<Media> media;
    std::optional<Metres> width; ///< Of the narrowest cabinet that takes it.
    std::optional<double> minAirCelsius;
    std::optional<CoolantNeeds> coolant;
    std::optional<Accessory> accessory;
    std::optional<LicenceTerms> licence;
    std::optional<Torus> torus;
    std::optional<AddOn> addOn;
    std::vector<OrderNumber> orderNumbers; ///< Where there are none, `partNumber` serves.
    std::string orderNote;                 ///< For a bidder.
    std::optional<EndOfLife> endOfLife;
    bool isUnmanaged = false; ///< A switch that cannot run a subnet manager.

    Source source;
    std::map<std::string, Source> figureSources; ///< By JSON key, for figures whose source differs from the part's.
    UnknownKeys unknown;

    const Source& sourceOf(const std::string& key) const;
    /// The weakest grade among the figures that the totals rest on: power, weight and liquid fraction.
    Grade weakestGrade() const;
    bool is(Accessory::Kind kind) const { return accessory && accessory->kind == kind; }
    /// It is on the order, and has no place in a plan.
    bool isOnlyBought() const { return !accessory && (category == Category::Licence || category == Category::Other); }
    /// Whether the two are one subscription or service, for different terms.
    bool excludes(const Part& other) const;
    /// Whether a design keeps it even while nothing uses it, because the next edit may call for it.
    bool isAlwaysCarried() const { return media || (accessory && !is(Accessory::Kind::RearDoor)); }
    /// Cables count by an allowance, and what hangs overhead is no load on the floor.
    bool isWeighed() const
    {
        return !media && category < Category::Licence && (!accessory || category != Category::Power);
    }
    double exactHeightU() const { return heightU - (endsHalfway ? 0.5 : 0); }
    /// Whether another device can sit in a unit that it reaches into.
    bool sharesUnits() const { return endsHalfway || isHalfWidth; }
    int cageCount() const;
    int acceleratorCount() const { return accelerators ? accelerators->count : 0; }
    /// How many nodes one purchased item holds.
    int nodesPerItem() const { return rackScale ? rackScale->nodes : 1; }
    /// One device's figures: for a rack-scale system, a compute tray's share of the rack.
    std::optional<Watts> devicePower() const;
    std::optional<Kilograms> deviceWeight() const;
    /// The cabinet's weight without the devices in it.
    std::optional<Kilograms> emptyWeight() const;

    bool operator==(const Part& other) const;
};

using SharedPart = Shared<Part>;

/// Parts in the order their author listed them, which is the order of preference among media.
class PartList {
public:
    const SharedPart* find(std::string_view id) const;
    /// Adds the part, or replaces the one with its id.
    void put(const SharedPart& part);
    const std::vector<SharedPart>& all() const { return m_parts; }
    template <class Predicate>
    void removeIf(Predicate predicate)
    {
        std::erase_if(m_parts, predicate);
    }
    bool operator==(const PartList&) const = default;

private:
    std::vector<SharedPart> m_parts;
};

constexpr bool isSwitch(Role role)
{
    return role == Role::Leaf || role == Role::Spine || role == Role::Core;
}
constexpr bool isHost(Role role)
{
    return role == Role::Node || role == Role::Storage || role == Role::Service;
}
/// 0 for hosts, then 1 to 3 from leaf to core.
constexpr int tierOf(Role role)
{
    return isSwitch(role) ? static_cast<int>(role) : 0;
}
/// Whether a group of this part can have this role.
bool canPlay(const Part& part, Role role);

} // namespace spinewright
