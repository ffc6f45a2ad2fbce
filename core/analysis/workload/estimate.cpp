#include "core/analysis/workload/estimate.h"

#include "core/analysis/workload/model.h"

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

std::optional<double> secondsFor(double gigabytes, std::optional<GigabytesPerSecond> rate)
{
    return rate > GigabytesPerSecond() ? std::optional(gigabytes / rate->value) : std::nullopt;
}

} // namespace

double Estimate::tokensPerHour(const Workload& workload) const
{
    if (training && training->step.fits)
        return workload.tokens / training->daysInAll / 24;
    return serving ? serving->tokensPerSecondEach * serving->replicas * 3600 : 0;
}

Serving estimateServing(const Machine& machine, const Workload& workload)
{
    const ModelShape& model = workload.model;
    Serving serving{.weightsGb = parametersOf(model) * (workload.precision == Precision::Fp8 ? 1 : 2) / 1e9,
                    .cacheGb = 4 * keyWidthOf(model) * model.layers * model.sequence * workload.requestsEach / 1e9};
    const double neededGb = serving.weightsGb + serving.cacheGb;
    while (serving.perReplica * machine.memoryGb * step_model::usableMemory < neededGb &&
           serving.perReplica < (1 << 20))
        serving.perReplica *= 2;
    serving.fits = serving.perReplica <= std::min(machine.domain, machine.inAll);
    if (!serving.fits)
        return serving;
    const int each = serving.perReplica;
    serving.replicas =
        (machine.inAll / machine.domain * (machine.domain / each)) + (machine.inAll % machine.domain / each);
    // Each token of every request reads the weights once, and on average half of a full cache.
    const double reading =
        (serving.weightsGb + (serving.cacheGb / 2)) / (machine.memoryRate.value * decodingMemoryShare);
    const double multiplying =
        2 * parametersOf(model) * workload.requestsEach / (machine.bf16Tflops * 1e12 * step_model::matmulShare);
    serving.tokensPerSecondEach = workload.requestsEach * each / std::max(reading, multiplying);
    return serving;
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
    TRY_OR(const Machine machine, machineOf(plan, analysis), return {.obstacle = error});
    Estimate result{.machine = machine, .storage = storageOf(plan, analysis)};
    if (workload.job == Job::Serving) {
        Serving& serving = result.serving.emplace(estimateServing(machine, workload));
        serving.loadSeconds = secondsFor(serving.weightsGb * std::max(1, serving.replicas), result.storage.read);
        return result;
    }
    TRY_OR(const Step step, estimateStep(machine, workload), {
        result.obstacle = error;
        return result;
    });
    Training& training = result.training.emplace(trainingOf(step, workload, result.storage));
    if (!machine.isTpu)
        training.kilowattHours = {kilowatts(analysis.totals.expected) * plan.design.hall.pue.value_or(1) *
                                      training.daysInAll * 24,
                                  analysis.totals.power.incomplete};
    return result;
}

bool suffices(const Machine& machine, const Workload& workload)
{
    if (workload.job == Job::Serving)
        return estimateServing(machine, workload).replicas >= workload.replicas;
    const std::optional<Step> step = stepThatFits(machine, workload);
    return step && trainingOf(*step, workload).daysInAll <= workload.days;
}

std::optional<int> nodesNeeded(const Part& node, const Workload& workload)
{
    constexpr int mostAccelerators = 131'072;
    const int each = node.nodesPerItem();
    // Replicas come one at a time. Training goes by 1, 2, 3, 4, 6, 8, 12 and so on.
    const auto next = [&](int items) {
        if (workload.job == Job::Serving || items == 1)
            return items + 1;
        return (items & (items - 1)) == 0 ? items * 3 / 2 : items * 4 / 3;
    };
    for (int items = 1; node.accelerators && items * each * node.acceleratorCount() <= mostAccelerators;
         items = next(items))
        if (machineOf(node, items * each).satisfies([&](const Machine& machine) {
                return suffices(machine, workload);
            }))
            return items * each;
    return std::nullopt;
}

std::vector<ScalingPoint> scalingOf(const Machine& machine, const Workload& workload)
{
    std::vector<ScalingPoint> points;
    for (const int eighths : {1, 2, 4, 8, 16, 32, 64}) {
        Machine scaled = machine;
        scaled.count = static_cast<int>(1LL * machine.count * eighths / 8);
        if (machine.isTpu)
            scaled.domain = scaled.count;
        if (scaled.count == 0 || (scaled.count > scaled.domain && machine.network == GigabytesPerSecond()))
            continue;
        points.push_back({scaled.count, stepThatFits(scaled, workload)});
    }
    return points;
}

} // namespace spinewright
