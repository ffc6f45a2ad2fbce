#include "core/catalog/ports.h"

#include "core/base/indexing.h"
#include "core/catalog/describe.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/format.h>

namespace spinewright {
namespace {

PortPool poolIn(const Part& part, const PortBank& bank, const PortMode& mode)
{
    return {&bank, firstCageOf(part, bank), mode.ports, mode.gbps};
}

std::string cageName(const Part& part, int cage)
{
    const PortBank& bank = bankOfCage(part, cage);
    if (!bank.portNames.empty())
        return bank.portNames[cage - firstCageOf(part, bank)];
    if (bank.name.empty())
        return std::to_string(cage + 1);
    return bank.cages == 1 ? bank.name : bank.name + std::to_string(cage - firstCageOf(part, bank) + 1);
}

Result<PortPool> hostPool(const Part& host, const LinkRequest& request)
{
    const PortBank* bank = bankJoining(host, request.role);
    if (!bank)
        return Error{tr("{} has no {} ports", host.name, nameOf(request.role))};
    for (const PortMode& mode : bank->modes)
        if (mode.ports == bank->modes.front().ports * request.planes)
            return poolIn(host, *bank, mode);
    return Error{tr("{} cannot split its {} NICs across {} planes", host.name, nameOf(request.role), request.planes)};
}

Result<PortPools> matchHost(const Part& host, const Part& upper, const LinkRequest& request)
{
    TRY(const PortPool lower, hostPool(host, request));
    const bool twistedPair = lower.bank->form == CageForm::Rj45;
    const PortBank* bank = switchBank(upper, twistedPair);
    if (!bank)
        return Error{tr("{} has no {} for the {} ports of {}", upper.name, twistedPair ? tr("RJ45 ports") : "cages",
                        nameOf(request.role), host.name)};
    const Gbps wanted = std::min(portSpeed(host, lower.port(0), *bank), request.chosenSpeed.value_or(lower.gbps));
    const PortPool pool = poolFor(upper, *bank, wanted);
    return PortPools{lower, pool, std::min(wanted, pool.gbps)};
}

Result<PortPools> matchSwitches(const Part& lower, const Part& upper, const LinkRequest& request)
{
    for (const bool twistedPair : {false, true}) {
        const PortBank* lowerBank = switchBank(lower, twistedPair);
        const PortBank* upperBank = switchBank(upper, twistedPair);
        if (!lowerBank || !upperBank)
            continue;
        const Gbps fastest = std::min(fastestSpeed(*lowerBank), fastestSpeed(*upperBank));
        const Gbps wanted = std::min(fastest, request.chosenSpeed.value_or(request.hostSpeed.value_or(fastest)));
        const PortPool below = poolFor(lower, *lowerBank, wanted);
        const PortPool above = poolFor(upper, *upperBank, wanted);
        return PortPools{below, above, std::min({below.gbps, above.gbps, request.chosenSpeed.value_or(fastest)})};
    }
    return Error{tr("{} and {} have no port type in common", lower.name, upper.name)};
}

} // namespace

Port PortPool::port(int index) const
{
    return {static_cast<std::uint16_t>(firstCage + (index / ways)), static_cast<std::uint8_t>(index % ways),
            static_cast<std::uint8_t>(ways)};
}

int firstCageOf(const Part& part, const PortBank& bank)
{
    int first = 0;
    for (const PortBank* earlier = part.ports.data(); earlier != &bank; ++earlier)
        first += earlier->cages;
    return first;
}

const PortBank* hostBank(const Part& part, FabricRole role)
{
    for (const PortBank& bank : part.ports)
        if (bank.roles.empty() ? part.category != Category::Switch : contains(bank.roles, role))
            return &bank;
    return nullptr;
}

const PortBank* bankJoining(const Part& part, FabricRole role)
{
    const PortBank* own = hostBank(part, role);
    return !own && part.category == Category::Storage && role != FabricRole::OutOfBand
               ? hostBank(part, FabricRole::Storage)
               : own;
}

const PortBank* switchBank(const Part& part, bool twistedPair)
{
    for (const PortBank& bank : part.ports)
        if (bank.roles.empty() && (bank.form == CageForm::Rj45) == twistedPair)
            return &bank;
    return nullptr;
}

int nicCount(const PortBank& bank)
{
    return bank.cages * bank.modes.front().ports;
}

int nicForRail(const PortBank& bank, int rail)
{
    if (bank.nics.empty())
        return rail;
    return ((bank.nics[rail].cage - 1) * bank.modes.front().ports) + bank.nics[rail].port - 1;
}

NicPort nicOf(const Part& host, Port port)
{
    const PortBank& bank = bankOfCage(host, port.cage);
    const int inCage = bank.modes.front().ports;
    const int place = ((port.cage - firstCageOf(host, bank)) * inCage) + (port.slot * inCage / port.ways);
    NicPort nic{&bank, bank.nics.empty() ? place : 0, 0, divideRoundingUp(port.ways, inCage)};
    nic.share = port.slot % nic.shares;
    while (nicForRail(bank, nic.rail) != place)
        ++nic.rail;
    return nic;
}

std::vector<NicNames> nicMapOf(const PortBank& bank)
{
    std::vector<NicNames> nics = bank.nics;
    const int inCage = bank.modes.front().ports;
    for (int place = countOf(nics); place < nicCount(bank); ++place)
        nics.push_back({(place / inCage) + 1, (place % inCage) + 1});
    return nics;
}

int nicsForOneFabric(const PortBank& bank, bool isConverged)
{
    return std::max(1, nicCount(bank) / (isConverged ? 1 : std::max(1, countOf(bank.roles))));
}

Gbps fastestSpeed(const PortBank& bank)
{
    return std::ranges::max_element(bank.modes, {}, &PortMode::gbps)->gbps;
}

PortPool poolFor(const Part& part, const PortBank& bank, Gbps wanted)
{
    const PortMode* best = &*std::ranges::max_element(bank.modes, {}, &PortMode::gbps);
    for (const PortMode& mode : bank.modes)
        if (mode.gbps >= wanted && mode.ports > best->ports)
            best = &mode;
    return poolIn(part, bank, *best);
}

bool shareProtocol(const PortBank& a, const PortBank& b)
{
    return std::ranges::any_of(a.protocols, [&](Protocol protocol) { return contains(b.protocols, protocol); });
}

Result<PortPools> matchPorts(const Part& lower, const Part& upper, const LinkRequest& request)
{
    TRY(const PortPools pools, lower.category == Category::Switch && !request.management
                                   ? matchSwitches(lower, upper, request)
                                   : matchHost(lower, upper, request));
    if (!shareProtocol(*pools.lower.bank, *pools.upper.bank))
        return Error{tr("{} speaks {} on these ports, and {} speaks {}", lower.name,
                        describeProtocols(*pools.lower.bank), upper.name, describeProtocols(*pools.upper.bank))};
    return pools;
}

std::string portName(const Part& part, Port port)
{
    const std::string cage = cageName(part, port.cage);
    return port.ways == 1 ? cage : fmt::format("{}/{}", cage, port.slot + 1);
}

std::optional<Port> portNamed(const Part& part, std::string_view name, Gbps speed)
{
    for (const PortBank& bank : part.ports)
        if (const auto named = std::ranges::find(bank.portNames, name); named != bank.portNames.end())
            return Port{static_cast<std::uint16_t>(firstCageOf(part, bank) + (named - bank.portNames.begin()))};
    const std::string_view wantedCage = name.substr(0, name.find('/'));
    for (int cage = 0; cage < part.cageCount(); ++cage) {
        if (cageName(part, cage) != wantedCage)
            continue;
        const PortBank& bank = bankOfCage(part, cage);
        std::vector<PortPool> pools{poolFor(part, bank, speed)};
        for (const PortMode& mode : bank.modes)
            pools.push_back(poolIn(part, bank, mode));
        for (const PortPool& pool : pools) {
            for (int slot = 0; slot < pool.ways; ++slot) {
                const Port port = pool.port(((cage - pool.firstCage) * pool.ways) + slot);
                if (portName(part, port) == name)
                    return port;
            }
        }
    }
    return std::nullopt;
}

Gbps portSpeed(const Part& part, Port port)
{
    const PortBank& bank = bankOfCage(part, port.cage);
    const auto mode = std::ranges::find(bank.modes, int{port.ways}, &PortMode::ports);
    return mode == bank.modes.end() ? fastestSpeed(bank) : mode->gbps;
}

Gbps portSpeed(const Part& part, Port port, const PortBank& peer)
{
    const PortBank& bank = bankOfCage(part, port.cage);
    const auto mode = std::ranges::find(bank.modes, int{port.ways}, &PortMode::ports);
    if (mode == bank.modes.end() || contains(peer.protocols, Protocol::InfiniBand))
        return portSpeed(part, port);
    return mode->ethernetGbps.value_or(mode->gbps);
}

int usualPlanes(const Part& node, const Part& fabricSwitch)
{
    const PortBank* nics = hostBank(node, FabricRole::Compute);
    const PortBank* cages = switchBank(fabricSwitch, false);
    if (!nics || !cages || !nics->modes.front().ethernetGbps || contains(cages->protocols, Protocol::InfiniBand))
        return 1;
    return std::ranges::count(nics->modes, 2 * nics->modes.front().ports, &PortMode::ports) > 0 ? 2 : 1;
}

Part withNic(const Part& node, const Part& nic)
{
    Part variant = node;
    variant.id = node.id + '+' + nic.id;
    variant.nic = nic.id;
    for (PortBank& bank : variant.ports) {
        if (!contains(bank.roles, FabricRole::Compute) || nic.ports.empty())
            continue;
        const PortBank& card = nic.ports.front();
        variant.description += tr(", with {} × {}", nicCount(bank), nic.name);
        bank = {bank.name, bank.roles, card.form, nicCount(bank), card.modes, card.protocols};
        variant.figureSources["ports/" + bank.name] = nic.sourceOf("ports");
    }
    return variant;
}

std::string baseIdOf(const Part& part)
{
    return part.nic.empty() ? part.id : part.id.substr(0, part.id.rfind('+'));
}

} // namespace spinewright
