#pragma once

#include "core/base/indexing.h"
#include "core/base/shareable_vector.h"
#include "core/catalog/ports.h"
#include "core/model/design.h"

#include <limits>

namespace spinewright {

// Integer ids here are indices into the Plan's vectors or its design's, and last for one Plan.

/// One copy of a unit, or the whole site, which is scope 0. Scopes are in depth-first order.
struct Scope {
    int unit = noIndex;
    int parent = noIndex;
    int end = 0;     ///< One past the last scope inside this one.
    int copy = 1;    ///< Among its parent's copies of the unit, from 1.
    int ordinal = 1; ///< Among all copies of the unit, from 1.
    int hall = 0;    ///< Of its own racks.
};

/// A reserved device only holds its rack slot. A failed one is switched off, in a what-if.
enum class DeviceState { Working, Reserved, Failed };

struct Device {
    std::string name;
    const Part* part = nullptr;
    Role role = Role::Node;
    int group = noIndex;
    int scope = 0;
    int index = 0;   ///< Within its group in its scope, from 0.
    int fitting = 0; ///< As in DeviceKey.
    int rack = noIndex;
    int u = 1; ///< The lowest unit taken.
    int heightU = 0;
    std::optional<Watts> power; ///< Design power, with its modules.
    std::optional<Kilograms> weight;
    Total<Watts> modulePower; ///< The part of `power` that modules add.
    DeviceState state = DeviceState::Working;
    int usedCages = 0;
    int links = 0;
    Watts optics; ///< What its modules draw, whether or not its part's figure includes them.
    bool isPinned = false;
    int was = noIndex; ///< The baseline's device that this is.
    int serial = 0; ///< Its number in its group, from 0, which it keeps once it is built. Its addresses follow from it.

    /// Pluggable modules are cooled by air even in a liquid-cooled device.
    Watts toLiquid() const { return power ? (*power - modulePower.known) * part->liquidFraction : Watts(); }
};

struct LinkEnd {
    int device = noIndex;
    Port port;
};

struct Link {
    int connection = noIndex;
    int fabric = noIndex;
    LinkEnd lower;
    LinkEnd upper;
    Gbps gbps;
    Metres route;
    Metres length;                            ///< Stocked, or the route where nothing reaches.
    std::optional<Medium> medium;             ///< Absent where nothing reaches and fits.
    bool isListed = false;                    ///< Its route and length are those that a list gives for its cable.
    Medium leastMedium = Medium::TwistedPair; ///< As in an ExplicitLink.
    int media = noIndex;                      ///< Into the plan's `linkMedia`.
    int trunk = noIndex;
    int cords = noIndex;    ///< With a trunk: into the plan's `cords`.
    int leg = 0;            ///< Which of its trunk's or its cable assembly's links this is.
    int assembly = noIndex; ///< Links that share one cable assembly share this number.
    int number = 0;         ///< Of its cable, where that is fixed and does not follow from the plan's order.
    int was = noIndex;      ///< The baseline's link between the same ports.
};

/// What a link is made of. Few differ, so links share them.
struct LinkMedia {
    const Part* cable = nullptr; ///< An assembly or a fibre.
    const Part* lowerModule = nullptr;
    const Part* upperModule = nullptr;
    auto operator<=>(const LinkMedia&) const = default;
};

/// A bundle of fibres between patch panels in two racks. Index 0 is the end at its links' lower devices.
struct Trunk {
    const Part* part = nullptr;
    int fabric = noIndex;
    std::array<int, 2> racks{};
    Metres route;
    Metres length;
    int legs = 0;                    ///< In use.
    std::array<int, 2> firstPorts{}; ///< Counted from 0 through all the panels of the rack.
    int number = 0;                  ///< As a link's.
};

/// The stocked lengths from a trunked link's lower and upper device to the panels.
using Cords = std::array<Metres, 2>;

/// What a rack holds, summed.
struct RackLoad {
    int usedU = 0;
    Total<Watts> power;
    Watts liquid;              ///< From cold plates, and what a rear door takes from the air.
    Total<Kilograms> contents; ///< Devices, PDUs, cabling and coolant.
    Kilograms cabling;
    Kilograms coolant;
    Watts doorCapacity;
    Watts doorHeat;
    int patchedPorts = 0;           ///< While packing: how many to keep panel space for.
    const Part* lastPart = nullptr; ///< With `run`: the like devices that were added last, which may share units.
    int run = 0;

    Total<Watts> air() const { return {power.known - liquid, power.incomplete}; }
    void add(const Device& device, Kilograms itsCabling, Kilograms coolantPerKilowatt = {});
    void addAirHeat(Watts heat);
};

/// Why a rack took no more devices.
struct RackStop {
    enum Cause { NothingLeft, Height, StaticRating, VendorMaximum, FacilityLimit, Pinned, RackScaleSystem, MovedOut };
    Cause cause = NothingLeft;
    int limit = noIndex;
};

/// A rack, or a CDU, which stands on the floor in the same way and holds nothing.
struct Rack {
    std::string name;
    const Part* part = nullptr; ///< A rack, a rack-scale system or a CDU.
    Cabinet cabinet;
    RackUse use = RackUse::Compute;
    int scope = 0;
    std::vector<int> devices; ///< What the rack is for comes first, and its fittings last.
    RackStop stop;
    RackLoad load;
    int row = 0;
    Metres x; ///< Of the outline's corner nearest its hall's.
    Metres y;
    Facing facing = Facing::North;
    int number = 1;          ///< As in its RackKey.
    std::vector<int> limits; ///< Those of the design's that hold for it.
    Metres doorDepth;
    bool standsApart = false; ///< After the racks that it serves, and not among them.
    bool isMoved = false;     ///< By the user.
    int was = noIndex;        ///< The baseline's cabinet that this is.
    int hall = 0;
    Supply supply;
    std::optional<SquareMetres> spread; ///< The floor that bears its weight, once it stands.
    bool isDown = false;                ///< In a what-if.

    SquareMetres footprint() const { return cabinet.width * cabinet.depth; }
    Total<Kilograms> weight() const;
    /// The floor that it covers, with its rear door.
    Box outline() const;
};

/// Where a cabinet stands.
struct Stand {
    Metres x;
    Metres y;
    Facing facing = Facing::North;
    int row = 0;
};

/// Cabinets that face one way, with their fronts in line.
struct Row {
    Facing facing = Facing::North;
    std::vector<int> cabinets; ///< Empty where the user has moved them all to other rows.
    Box outline;
    int hall = 0;
};

/// A straight run of overhead tray.
struct Tray {
    Point from;
    Point to;
    int hall = 0;
};

/// A run of consecutive devices.
struct DeviceRange {
    int begin = 0;
    int end = 0;
    int size() const { return end - begin; }
};

struct GroupPlacement {
    DeviceRange devices;
    int racks = 0;
    int mostInRack = 0;
    int fitInRack = 0; ///< How many an empty rack takes within every limit. 0 where one device alone passes a limit.
};

/// Why a connection could not be made in full.
struct WiringFault {
    /// The ports that were asked for do not go together.
    struct PortMismatch {
        LinkRequest request;
    };
    struct OutOfPorts {
        bool atUpperEnd = true;
        int devices = 0;
        bool isEveryDevice = false;
        long long needed = 0; ///< On the device that is shortest of them.
        int free = 0;
    };
    struct WrongSwitchCount {
        enum Purpose { ToDivideAmongPlanes, ToTakeEveryRail, ToShareEqually, ToFillEveryRack };
        Purpose purpose = ToDivideAmongPlanes;
        int of = 0; ///< Planes, rails, lower switches, or switches in a rack.
        int railsPerLeaf = 0;
        int needed = 0;
        int present = 0;
        int groupCount = 0; ///< The count for the upper group that gives what is needed.
    };
    /// Of the first listed link that cannot be made.
    struct BadLink {
        enum Cause { NoSuchDevice, NoSuchPort, PortTaken, LoopsBack, NoProtocol };
        Cause cause = NoSuchDevice;
        bool atUpperEnd = false;
        std::string device;
        int link = 0;
        int failed = 0; ///< How many cannot be made in all.
    };

    std::variant<PortMismatch, OutOfPorts, WrongSwitchCount, BadLink> cause;
    double shortfall = 0; ///< In ports, switches or links.
    std::vector<int> devices;
};

/// How a connection came out, with the settings that it left to the design filled in.
struct Wiring {
    int links = 0;
    Gbps gbps;    ///< Of the fastest link.
    Gbps offered; ///< By the lower end's ports.
    int rails = 0;
    int railsPerLeaf = 0;
    int idleLeaves = 0; ///< Too few to make another set of rails, so without hosts.
    int linksEach = 0;
    int uncabled = 0; ///< Links for which nothing fits and reaches.
    std::vector<WiringFault> faults;
};

/// Modules, fibres or cables of one part and length, for one connection in one copy of a unit.
struct MediaCount {
    const Part* part = nullptr;
    int fabric = noIndex;
    std::optional<Metres> length;
    int quantity = 0;
    int connection = noIndex;
    int scope = 0; ///< Of a module's device, or of a cable's lower end.
    int hall = 0;  ///< The same.
};

/// The values of a limit for which the racks would be filled as they are.
struct LimitLeeway {
    double mostAllowed = 0; ///< The greatest load that it let pass.
    double leastRefused = std::numeric_limits<double>::infinity();
};

struct Built;

/// Every device, rack, port and cable that a design stands for. Its pointers lead into its own design's parts.
struct Plan {
    Design design;
    std::vector<Scope> scopes;
    ShareableVector<Device> devices; ///< Group by group, scope by scope; then the racks' fittings.
    std::vector<GroupPlacement> groups;
    ShareableVector<Rack> racks;
    ShareableVector<Link> links;
    std::vector<Wiring> wirings; ///< One for each connection.
    ShareableVector<MediaCount> media;
    std::vector<int> renamed; ///< Devices that got a suffix because their name was taken.
    std::vector<Rack> cdus;
    std::vector<Row> rows;
    std::vector<Tray> trays;
    std::vector<LinkMedia> linkMedia; ///< In no particular order.
    ShareableVector<Trunk> trunks;
    ShareableVector<Cords> cords;
    /// By link: the next of those that it shares cages with, and from the last to the first. Only cable() sets it.
    ShareableVector<int> nextInSet;
    std::vector<int> idlePins;                    ///< Those of the design's pins that could not be followed.
    std::optional<int> phase;                     ///< The index of the one that it is as of. Absent for the whole.
    ShareableVector<int> devicePhases;            ///< With `phase`: the one in which each device comes.
    std::vector<std::pair<int, int>> failedCubes; ///< In a what-if: slices, each with one of its cubes.
    std::vector<FailureKey> failedPower;          ///< In a what-if: trains, their stages and panels.
    bool hasFailures = false;
    std::vector<LimitLeeway> leeways; ///< One for each limit.
    /// Each cabinet as the automatic layout left it, before the user's moves. Empty where that depends on them.
    ShareableVector<Stand> laidOut;
    int laidOutRows = 0;
    std::shared_ptr<const Built> built; ///< The design's baseline, if it has one.
    int lastCable = 0;                  ///< The highest numbers that earlier revisions gave.
    int lastTrunk = 0;
    std::vector<int>
        recabled; ///< By fabric: the baseline's links that cannot stay, though their hosts and switches do.

    /// A copy that borrows the long lists. This plan must never change again.
    Plan lent() const;

    /// Cabinets are the racks and then the CDUs, so a rack's id is also its cabinet's.
    int cabinetCount() const { return countOf(racks) + countOf(cdus); }
    const Rack& cabinet(int id) const { return id < countOf(racks) ? racks[id] : cdus[id - racks.size()]; }
    Rack& cabinet(int id) { return id < countOf(racks) ? racks[id] : cdus[id - racks.size()]; }
    int hallOf(const LinkEnd& end) const { return racks[devices[end.device].rack].hall; }
    bool crossesHalls(const Link& link) const
    {
        return design.halls.size() > 1 && hallOf(link.lower) != hallOf(link.upper);
    }
    /// Its place in `linkMedia`, where it is added if it is new.
    int numberOf(const LinkMedia& bought);
    void addCords(Link& link, const Cords& lengths);
    /// The groups' devices come before the racks' fittings.
    int equipmentCount() const { return groups.empty() ? 0 : groups.back().devices.end; }
    RackKey keyOf(const Rack& rack) const;
    /// For each key, its cabinet or noIndex.
    std::vector<int> cabinetsWith(const std::vector<RackKey>& keys) const;
    int cabinetWith(const RackKey& key) const { return cabinetsWith({key}).front(); }
    /// The copy of a unit that a path leads to, or noIndex.
    int scopeAt(ItemId unit, const std::vector<UnitCopy>& path) const;
    std::vector<UnitCopy> pathTo(int scope) const;
    /// The highest unit that a device in the rack takes.
    int topOf(const Rack& rack) const;

    ItemId unitOf(int scope) const;
    /// The copies of a unit; for ItemId::None, the hall.
    std::vector<int> scopesOf(ItemId unit) const;
    /// The pod, or the unit that is in none, that holds a scope. 0 for 0.
    int outermost(int scope) const;
    /// "su3", or "" for the site.
    std::string scopeName(int scope) const;
    /// The same with "hall", or "site" where there are several.
    std::string placeName(int scope) const;
    DeviceRange devicesOf(ItemId group, int scope = 0) const;
    const Group& groupOf(const Device& device) const { return design.groups[device.group]; }

    DeviceKey keyOf(int device) const;
    /// The device of a group with this address, or noIndex.
    int deviceAt(ItemId group, const DeviceAddress& address) const;
    int deviceNamed(std::string_view name) const;
    /// The device with this key, or noIndex.
    int deviceWith(const DeviceKey& key) const;
    /// The links that end on a device, each with that end first, in port order.
    std::vector<Link> linksAt(int device) const;
    /// The link on a port, with that end first.
    std::optional<Link> linkAt(const PortKey& port) const;
    std::vector<std::string> deviceNames(const std::vector<int>& ids) const;
    /// Of cabinets.
    std::vector<std::string> rackNames(const std::vector<int>& ids) const;
    std::string portName(const LinkEnd& end) const;
    /// Which plane a switch is in: each copy of its group is divided into equal runs.
    int planeOf(int device, int planes) const;
};

/// Every cabinet, in the natural order of their names.
std::vector<int> cabinetsByName(const Plan& plan);
/// The units that so many of a part reach into when they are stacked.
int unitsOfStack(const Part& part, int count);
/// "row 2", for the index 1.
std::string rowName(int row);

/// Sets each rack's load from its devices as they are.
void sumRackLoads(Plan& plan);

} // namespace spinewright
