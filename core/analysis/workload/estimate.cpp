#include "core/analysis/workload/estimate.h"

#include "core/analysis/workload/model.h"
#include "core/analysis/workload/step_on_fabric.h"

namespace spinewright {

namespace {

StorageReach storageOf(const Plan& plan, const Analysis& analysis)
{
    StorageReach reach;
    for (const FabricAnalysis& fabric : analysis.fabrics) {
        if (!fabric.storage)
            continue;
        reach.exists = true;
        // Its flow would flatter the nodes that it does not reach.
        if (std::ranges::any_of(fabric.strandedHosts, [&](int host) { return plan.devices[host].role == Role::Node; }))
            continue;
        reach.read = std::max(reach.read, fabric.storage->deliverable());
        if (!fabric.storage->write.incomplete)
            reach.write = std::max(
                reach.write, std::optional(std::min(fabric.storage->write.known, inBytes(fabric.storage->network))));
    }
    if (reach.read == GigabytesPerSecond())
        return {};
    Total<double> terabytes{0};
    for (const Device& device : plan.devices)
        if (device.role == Role::Storage && device.state == DeviceState::Working)
            terabytes.add(device.part->storage.value_or(StorageFigures{}).terabytes);
    if (reach.exists && !terabytes.incomplete)
        reach.terabytes = terabytes.known;
    return reach;
}

std::optional<Obstacle> faultInAsking(const Machine& machine, const Workload& workload)
{
    const bool serves = workload.job == Job::Serving;
    if (workload.accelerators > (serves ? machine.inAll : machine.count))
        return Obstacle{Obstacle::TooManyAsked};
    if (!machine.tflopsIn(precisionOn(machine, workload)))
        return Obstacle{Obstacle::NoSuchPrecision};
    if (!serves || !workload.demand)
        return std::nullopt;
    if (workload.model.heads % workload.tensor.value_or(1) != 0)
        return Obstacle{Obstacle::TensorSplit};
    if ((workload.model.experts ? workload.model.experts->count : 1) % workload.expert.value_or(1) != 0)
        return Obstacle{Obstacle::ExpertSplit};
    return std::nullopt;
}

std::optional<double> secondsFor(double gigabytes, std::optional<GigabytesPerSecond> rate)
{
    return rate > GigabytesPerSecond() ? std::optional(gigabytes / rate->value) : std::nullopt;
}

} // namespace

double Estimate::tokensPerHour(const Workload& workload) const
{
    if (training && training->step.fits)
        return workload.tokens / training->daysInAll / 24;
    return serving ? serving->tokensPerSecondEach() * serving->replicas * 3600 : 0;
}

Training trainingOf(const Step& step, const Workload& workload, const StorageReach& storage)
{
    Training training{.step = step,
                      .days = daysOf(step, workload),
                      .checkpointGb = checkpointBytes * parametersOf(workload.model) / 1e9};
    training.checkpointSeconds = secondsFor(training.checkpointGb, storage.write);
    const double seconds = training.days * 86'400;
    const double interval = workload.checkpointMinutes * 60;
    training.stops = training.days * 24 * step.split.accelerators() / hoursBetweenStops;
    const double pauses = seconds / interval * training.checkpointSeconds.value_or(0);
    const double redone = training.stops * ((std::min(interval, seconds) / 2) +
                                            secondsFor(training.checkpointGb, storage.read).value_or(0));
    training.daysInAll = (seconds + pauses + redone) / 86'400;
    if (workload.datasetTerabytes)
        training.datasetRate = GigabytesPerSecond(*workload.datasetTerabytes * 1000 / seconds);
    return training;
}

Estimate estimate(const Plan& plan, const Analysis& analysis, const Workload& workload)
{
    TRY_OR(Machine machine, machineOf(plan, analysis), return {.obstacle = error});
    Estimate result{.machine = machine, .storage = storageOf(plan, analysis)};
    result.obstacle = faultInAsking(machine, workload);
    if (result.obstacle)
        return result;
    if (workload.accelerators) {
        machine.count = std::min(machine.count, *workload.accelerators);
        machine.inAll = *workload.accelerators;
        result.machine = machine;
    }
    if (workload.job == Job::Serving) {
        Serving& serving = result.serving.emplace(estimateServing(machine, workload));
        serving.loadSeconds = secondsFor(serving.weightsGb * std::max(1, serving.replicas), result.storage.read);
        return result;
    }
    TRY_OR(const StepOnFabric found, estimateStep(plan, analysis, machine, workload), {
        result.obstacle = error;
        return result;
    });
    Training& training = result.training.emplace(trainingOf(found.step, workload, result.storage));
    training.idealDays = training.days * found.idealSeconds / found.step.seconds();
    if (found.slowdown) {
        training.routing = workload.routing.value_or(routingOf(plan.design, plan.design.fabrics[machine.fabric]));
        result.machine->slowdown = *found.slowdown;
    }
    if (!machine.isTpu)
        training.kilowattHours = {kilowatts(analysis.totals.expected) * plan.design.hall.pue.value_or(1) *
                                      training.daysInAll * 24,
                                  analysis.totals.power.incomplete};
    return result;
}

bool suffices(const Machine& machine, const Workload& workload)
{
    if (workload.job == Job::Serving) {
        const Serving serving = estimateServing(machine, workload);
        return serving.fits && serving.meetsLatency && serving.replicas >= serving.replicasNeeded;
    }
    const std::optional<Step> step = stepThatFits(machine, workload);
    return step && trainingOf(*step, workload).daysInAll <= workload.days;
}

std::optional<int> nodesNeeded(const Part& node, const Workload& workload)
{
    constexpr int mostAccelerators = 131'072;
    const int each = node.nodesPerItem();
    const int most = node.accelerators ? mostAccelerators / each / node.acceleratorCount() : 0;
    const auto isEnough = [&](int items) {
        return machineOf(node, items * each).satisfies([&](const Machine& machine) {
            return suffices(machine, workload);
        });
    };
    int tooFew = 0;
    int enough = 1;
    for (; enough <= most && !isEnough(enough); enough = std::max(enough + 1, std::min(most, enough * 3 / 2)))
        tooFew = enough;
    if (enough > most)
        return std::nullopt;
    while (enough - tooFew > 1) {
        const int middle = (tooFew + enough) / 2;
        (isEnough(middle) ? enough : tooFew) = middle;
    }
    // More is not always faster, so a smaller one may lie just beyond a size that fails.
    constexpr int lookBack = 8;
    for (int items = tooFew - 1; items > 0 && items >= enough - lookBack; --items)
        enough = isEnough(items) ? items : enough;
    return enough * each;
}

std::vector<ScalingPoint> scalingOf(const Estimate& estimated, const Workload& workload)
{
    const Machine& machine = estimated.machine.value();
    const Step& present = estimated.training.value().step;
    std::vector<ScalingPoint> points;
    for (const int eighths : {1, 2, 4, 8, 16, 32, 64}) {
        Machine scaled = machine;
        scaled.count = static_cast<int>(1LL * machine.count * eighths / 8);
        if (machine.isTpu)
            scaled.domain = scaled.count;
        if (scaled.count == 0 || (scaled.count > scaled.domain && machine.network == GigabytesPerSecond()))
            continue;
        const bool isPresent = scaled.count == machine.count;
        points.push_back(
            {scaled.count, isPresent && present.fits ? present : stepThatFits(scaled, workload), isPresent});
    }
    return points;
}

} // namespace spinewright
