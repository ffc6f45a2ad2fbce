#pragma once

#include "core/base/result.h"
#include "core/catalog/part.h"

#include <cstdint>

namespace spinewright {

inline constexpr int maxPortsPerCage = 8;

/// A port of a device. Cages count from 0 across all of the part's banks.
struct Port {
    std::uint16_t cage = 0;
    std::uint8_t slot = 0; ///< Which of the cage's ports.
    std::uint8_t ways = 1; ///< How many ports the cage is divided into.
    bool operator==(const Port&) const = default;
};

/// A bank of a part, divided one way: the ports that one end of a connection draws from.
struct PortPool {
    const PortBank* bank = nullptr;
    int firstCage = 0;
    int ways = 1;
    Gbps gbps;

    int size() const { return bank->cages * ways; }
    Port port(int index) const;
};

inline const PortBank& bankOfCage(const Part& part, int cage)
{
    for (const PortBank& bank : part.ports) {
        if (cage < bank.cages)
            return bank;
        cage -= bank.cages;
    }
    return part.ports.back();
}

int firstCageOf(const Part& part, const PortBank& bank);
/// The bank that a host keeps for this fabric, if it has one.
const PortBank* hostBank(const Part& part, FabricRole role);
/// The bank that a host is wired by in a fabric. Storage brings its storage ports to whichever fabric carries it.
const PortBank* bankJoining(const Part& part, FabricRole role);
/// A switch's bank for twisted pair, or its bank for modules and cable assemblies.
const PortBank* switchBank(const Part& part, bool twistedPair);
/// The NICs in a host's bank: for the compute fabric, its rails.
int nicCount(const PortBank& bank);
/// The place among the bank's NICs, cage by cage, of the one for this rail. Both count from 0.
int nicForRail(const PortBank& bank, int rail);

/// Which NIC of a host a port belongs to.
struct NicPort {
    const PortBank* bank = nullptr;
    int rail = 0;
    int share = 0; ///< Which of the NIC's ports it is, where the NIC is split.
    int shares = 1;
};
NicPort nicOf(const Part& host, Port port);
/// The bank's map, or else one that has the cages in order and no names.
std::vector<NicNames> nicMapOf(const PortBank& bank);
/// How many of them one fabric gets. A bank that serves several is split among them, unless one fabric does for all.
int nicsForOneFabric(const PortBank& bank, bool isConverged);
Gbps fastestSpeed(const PortBank& bank);
/// The bank divided into as many ports as still run at `wanted`, or into its fastest ports where none do.
PortPool poolFor(const Part& part, const PortBank& bank, Gbps wanted);

struct PortPools {
    PortPool lower;
    PortPool upper;
    Gbps gbps; ///< The speed of a link between them.
};

struct LinkRequest {
    FabricRole role = FabricRole::Compute;
    int planes = 1;
    std::optional<Gbps> chosenSpeed; ///< Set by the user.
    std::optional<Gbps> hostSpeed;   ///< Of the fabric's host links, which links between switches follow by default.
    bool management = false;         ///< The lower part is a switch that joins as a host, by its management port.
};

/// The ports on which `lower`, a host or a switch, can be linked to the switch `upper`, or why there are none.
Result<PortPools> matchPorts(const Part& lower, const Part& upper, const LinkRequest& request);
bool shareProtocol(const PortBank& a, const PortBank& b);

/// "17/2" on a switch, "compute3/1" or "bmc" on a host.
std::string portName(const Part& part, Port port);
/// The port with this name, with its cage divided for `speed` or else as the name implies.
std::optional<Port> portNamed(const Part& part, std::string_view name, Gbps speed);
Gbps portSpeed(const Part& part, Port port);
/// The same when it is linked to this bank, which may speak only Ethernet.
Gbps portSpeed(const Part& part, Port port, const PortBank& peer);
/// The planes in which the node's compute NICs give their whole speed on this switch: two for a NIC that runs Ethernet
/// only as two ports, and otherwise one.
int usualPlanes(const Part& node, const Part& fabricSwitch);

/// The node as it is ordered with these compute NICs: a part of its own, whose id is "node+nic".
Part withNic(const Part& node, const Part& nic);
/// The id of the node that a variant was made from.
std::string baseIdOf(const Part& part);

} // namespace spinewright
