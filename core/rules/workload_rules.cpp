#include "core/analysis/workload/estimate.h"
#include "core/rules/rule_context.h"

namespace spinewright {

namespace {

void report(const RuleContext& context, RuleId rule, const found::Any& facts, double extent, Role about = Role::Node)
{
    context.report(rule, facts, theIds({std::string(nameOf(context.design.workload->job))}), context.groupsWith(about))
        .extent = extent;
}

void checkWorkloadStorage(const RuleContext& context, const Training& training, const StorageReach& storage)
{
    const Workload& workload = *context.design.workload;
    if (!storage.exists && !workload.hasLocalNvme)
        report(context, "no-checkpoint-target", found::NoCheckpointTarget{}, 1);
    if (const double share = training.checkpointSeconds.value_or(0) / (workload.checkpointMinutes * 60);
        share > mostCheckpointShare && !workload.hasLocalNvme)
        report(context, "slow-checkpoints", found::SlowCheckpoints{share}, share, Role::Storage);
    if (storage.read && training.datasetRate > storage.read)
        report(context, "slow-storage", found::SlowStorage{}, *training.datasetRate / *storage.read, Role::Storage);
    if (const double needed = workload.datasetTerabytes.value_or(0) + (training.checkpointGb / 1000);
        storage.terabytes && needed > *storage.terabytes)
        report(context, "small-storage", found::SmallStorage{needed}, needed / *storage.terabytes, Role::Storage);
}

} // namespace

void checkWorkloadFit(const RuleContext& context)
{
    if (!context.estimate || !context.estimate->machine)
        return;
    const Workload& workload = *context.design.workload;
    const std::optional<Serving>& serving = context.estimate->serving;
    const std::optional<Training>& training = context.estimate->training;
    if (workload.needsCuda && !context.estimate->machine->runsCuda)
        report(context, "needs-cuda", found::NeedsCuda{}, 1);
    if (serving && !serving->fits)
        report(context, "model-does-not-fit", found::ModelDoesNotFit{}, serving->perReplica);
    else if (serving && serving->replicas < serving->replicasNeeded)
        report(context, "too-few-replicas", found::TooFewReplicas{}, serving->replicasNeeded - serving->replicas);
    if (serving && serving->fits && !serving->meetsLatency)
        report(context, "latency-not-met", found::LatencyNotMet{}, serving->chosen.betweenTokensSeconds);
    if (training && !training->step.fits)
        report(context, "model-does-not-fit", found::ModelDoesNotFit{}, training->step.memoryGb());
    else if (training && training->daysInAll > workload.days)
        report(context, "training-too-slow", found::TrainingTooSlow{}, training->daysInAll / workload.days);
    if (training && !context.estimate->machine->isTpu)
        checkWorkloadStorage(context, *training, context.estimate->storage);
}

} // namespace spinewright
