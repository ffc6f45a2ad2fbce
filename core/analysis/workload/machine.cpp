#include "core/analysis/workload/machine.h"

#include "core/base/strings.h"
#include "core/model/structure.h"

namespace spinewright {

namespace {

Result<Machine, Obstacle> oneOf(const Part& part)
{
    const Accelerators figures = part.accelerators.value_or(Accelerators{});
    if (!figures.memoryGb || !figures.memoryTbPerS || !figures.bf16Tflops)
        return Obstacle{Obstacle::UnknownFigures, &part};
    return Machine{.accelerators = {figures.model},
                   .isTpu = part.torus.has_value(),
                   .runsCuda = !figures.lacksCuda,
                   .domain = figures.count * part.nodesPerItem(),
                   .memoryGb = *figures.memoryGb,
                   .memoryRate = GigabytesPerSecond(*figures.memoryTbPerS * 1000),
                   .bf16Tflops = *figures.bf16Tflops,
                   .fp8Tflops = figures.fp8Tflops,
                   .fp4Tflops = figures.fp4Tflops,
                   .scaleUp = figures.scaleUp ? *figures.scaleUp / 2 : pcieRate,
                   .perNode = figures.count};
}

void slowTo(Machine& machine, const Machine& other)
{
    addOnce(machine.accelerators, other.accelerators.front());
    machine.runsCuda = machine.runsCuda && other.runsCuda;
    machine.domain = std::min(machine.domain, other.domain);
    machine.memoryGb = std::min(machine.memoryGb, other.memoryGb);
    machine.memoryRate = std::min(machine.memoryRate, other.memoryRate);
    machine.bf16Tflops = std::min(machine.bf16Tflops, other.bf16Tflops);
    machine.fp8Tflops = std::min(machine.fp8Tflops, other.fp8Tflops);
    machine.fp4Tflops = std::min(machine.fp4Tflops, other.fp4Tflops);
    machine.scaleUp = std::min(machine.scaleUp, other.scaleUp);
}

/// A collective runs at the pace of its slowest member.
bool joinBy(Machine& machine, const Plan& plan, const Analysis& analysis, FabricRole role)
{
    const Fabric* fabric = fabricWithRole(plan.design, role);
    const int index = fabric ? indexOf<Fabric>(plan.design, fabric->id) : noIndex;
    if (!fabric || !analysis.fabrics[index].bisection)
        return false;
    const FabricAnalysis& joined = analysis.fabrics[index];
    std::vector<Gbps> wired(plan.devices.size());
    for (const Link& link : plan.links)
        if (link.fabric == index && plan.devices[link.lower.device].role == Role::Node)
            wired[link.lower.device] += link.gbps;
    for (const int host : joined.strandedHosts)
        wired[host] = Gbps();
    Gbps weakest(std::numeric_limits<double>::max());
    int nodes = 0;
    machine.count = 0;
    for (int id = 0; id < countOf(wired); ++id) {
        if (const int own = plan.devices[id].part->acceleratorCount(); wired[id] != Gbps() && own > 0) {
            weakest = std::min(weakest, wired[id] / own);
            machine.count += own;
            ++nodes;
        }
    }
    if (nodes < 2)
        return false;
    machine.networkName = fabric->name;
    machine.fabric = index;
    machine.nic = inBytes(weakest);
    const int half = nodes / 2;
    if (nodes < joined.nodes) {
        // The bisection is of all the nodes, and so says nothing of those that still reach each other.
        machine.network =
            inBytes(weakest) / (joined.oversubscription() ? std::max(1.0, joined.oversubscription()->ratio()) : 1);
        machine.networkBasis = Machine::LargestPart;
        return true;
    }
    const Gbps across = joined.bisection->cut / (1.0 * half * machine.count / nodes);
    machine.network = inBytes(std::min(weakest, across));
    machine.networkBasis = exceeds(weakest.value, across.value) ? Machine::Bisection : Machine::WeakestNode;
    return true;
}

Result<Machine, Obstacle> largestSlice(const Plan& plan, const Analysis& analysis)
{
    const auto largest = std::ranges::max_element(analysis.slices, {}, &SliceAnalysis::chips);
    const Slice& slice = plan.design.slices[largest - analysis.slices.begin()];
    TRY(Machine machine, machineOf(plan.design.part(slice.part), *largest));
    machine.inAll += static_cast<int>((sliceCount(plan.design, slice) - 1) * chipsIn(slice.shape));
    return machine;
}

} // namespace

Precision precisionOn(const Machine& machine, const Workload& workload)
{
    if (!workload.choosesPrecision)
        return workload.precision;
    if (workload.job == Job::Serving && machine.fp4Tflops)
        return Precision::Fp4;
    return machine.fp8Tflops ? Precision::Fp8 : Precision::Bf16;
}

Result<Machine, Obstacle> machineOf(const Part& node, int nodes)
{
    TRY(Machine machine, oneOf(node));
    machine.count = machine.inAll = nodes * node.acceleratorCount();
    if (const PortBank* nics = hostBank(node, FabricRole::Compute))
        machine.nic = machine.network = inBytes(nics->modes.front().gbps * nicCount(*nics)) / node.acceleratorCount();
    else
        machine.count = std::min(machine.count, machine.domain);
    return machine;
}

Result<Machine, Obstacle> machineOf(const Part& tpu, const SliceAnalysis& slice)
{
    TRY(Machine machine, slice.chips > 0 ? oneOf(tpu) : Obstacle{Obstacle::NoChipsLeft});
    machine.count = machine.inAll = machine.domain = slice.chips;
    // Each collective has one axis, which a ring uses in both directions if it wraps around.
    machine.scaleUp = machine.nic = machine.network = inBytes(slice.linkSpeed) * (slice.isTorus() ? 2 : 1);
    machine.networkBasis = Machine::OneAxis;
    machine.networkName = slice.kind();
    return machine;
}

Result<Machine, Obstacle> machineOf(const Plan& plan, const Analysis& analysis)
{
    const int gpus = analysis.totals.accelerators - analysis.totals.tpuChips;
    if (gpus == 0)
        return analysis.slices.empty() ? Obstacle{Obstacle::NoAccelerators} : largestSlice(plan, analysis);
    std::optional<Machine> machine;
    for (int group = 0; group < countOf(plan.groups); ++group) {
        const Part& part = plan.design.partOf(plan.design.groups[group]);
        if (!part.accelerators || plan.groups[group].devices.size() == 0)
            continue;
        TRY(const Machine one, oneOf(part));
        if (!machine)
            machine = one;
        slowTo(*machine, one);
    }
    machine->inAll = gpus;
    if (!joinBy(*machine, plan, analysis, FabricRole::Compute) &&
        !joinBy(*machine, plan, analysis, FabricRole::FrontEnd))
        machine->count = std::min(gpus, machine->domain);
    return *machine;
}

} // namespace spinewright
