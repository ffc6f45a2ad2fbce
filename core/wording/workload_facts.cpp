#include "core/wording/workload_facts.h"

#include "core/analysis/workload/model.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/ranges.h>

namespace spinewright {

namespace {

std::string describeNetworkBasis(const Machine& machine)
{
    switch (machine.networkBasis) {
    case Machine::WeakestNode:
        return tr("the weakest node's links to the {} fabric", machine.networkName);
    case Machine::Bisection:
        return tr("the bisection of the {} fabric", machine.networkName);
    case Machine::LargestPart:
        return tr("the links of the largest part of the {} fabric, which is split", machine.networkName);
    case Machine::OneAxis:
        return tr("one axis of the {}", machine.networkName);
    case Machine::Unstated:
        break;
    }
    return {};
}

/// It keeps a trailing zero, so that a sum and its terms show one precision.
std::string inTenths(double amount)
{
    const std::string text = formatNumber(amount, 1);
    return text.find('.') == std::string::npos ? text + ".0" : text;
}

std::string gigabytes(double amount)
{
    return amount >= 10'000 ? inTenths(amount / 1000) + " TB" : inTenths(amount) + " GB";
}

std::string duration(std::optional<double> seconds)
{
    return seconds ? describeDuration(*seconds) : tr("unknown");
}

std::string nameOfPrecision(Precision precision)
{
    return std::string(nameList("BF16", "FP8", "FP4").at(static_cast<std::size_t>(precision)));
}

/// How the estimate's kind did against published runs, and where this one lies outside them.
std::string accuracyRemark(const Workload& workload, const Machine& machine, Precision precision,
                           std::vector<std::string> outside)
{
    const bool serves = workload.job == Job::Serving;
    const Accuracy accuracy = accuracyOf(serves, workload.model.experts.has_value());
    if (machine.accelerators.size() > 1 ||
        !contains(nameList("A100", "H100", "H200", "B200", "B300", "GB200", "GB300"), machine.accelerators.front()) ||
        (machine.accelerators.front() == "A100" && (serves || workload.model.experts)))
        outside.push_back(acceleratorsOf(machine));
    if (serves && precision == Precision::Bf16)
        outside.emplace_back(tr("serving in BF16"));
    if (!serves && precision == Precision::Fp4 && workload.model.experts)
        outside.emplace_back(tr("experts trained in FP4"));
    const std::string text =
        tr("Against {} that the model was not fitted to, estimates of {} were off by {} on average and {} at worst.",
           counted(accuracy.runs, "published run"),
           std::array{tr("dense training"), tr("mixture-of-experts training"), tr("dense serving"),
                      tr("mixture-of-experts serving")}
               .at((serves ? 2 : 0) + (workload.model.experts ? 1 : 0)),
           formatPercent(accuracy.mean), formatPercent(accuracy.worst));
    return outside.empty()
               ? text
               : text + tr(" This one lies outside what was checked: {}.", fmt::to_string(fmt::join(outside, ", ")));
}

std::vector<std::string> uncheckedOf(const Workload& workload, const Training& training)
{
    constexpr int longestChecked = 8192;
    const Split& split = training.step.split;
    std::vector<std::string> outside;
    for (const auto& [applies, what] :
         {std::pair(workload.model.sequence > longestChecked, tr("sequences of over 8,192 tokens")),
          {split.context > 2, tr("context parallelism beyond 2")},
          {workload.model.experts && split.accelerators() > 256, tr("experts on over 256 GPUs")},
          {split.isFullySharded && split.accelerators() > 64, tr("FSDP on over 64 GPUs")},
          {training.routing == Routing::Ecmp || exceeds(training.days, training.idealDays * 1.05),
           tr("a congested fabric")}})
        if (applies)
            outside.emplace_back(what);
    return outside;
}

WhyLine modelLine(const ModelShape& model)
{
    return {tr("Model"), tr("{} parameters", shortNumber(parametersOf(model))), WhyLine::Term,
            model.experts ? tr("{} are active for each token", shortNumber(activeParametersOf(model))) : ""};
}

std::string storageRemark(const Estimate& estimated, std::optional<GigabytesPerSecond> rate)
{
    if (rate)
        return tr("At ") + display(rate) + tr(", the lower of the storage's rate and its network's");
    return estimated.storage.exists ? tr("The storage's rate is unknown, or it does not reach every node")
                                    : tr("The design has no storage");
}

FactSheet fitSheet(const Workload& workload, const Machine& machine, const Step& step)
{
    const Split& split = step.split;
    const int idle = machine.inAll - split.accelerators();
    std::string stateRemark = tr("16 bytes for each parameter held");
    if (step.shardsOptimizer)
        stateRemark = split.isFullySharded ? tr("All are sharded across the data-parallel ranks (FSDP)")
                                           : tr("Optimiser state is sharded across the data-parallel ranks");
    return {
        step.fits ? tr("Will it run? Yes") : tr("Will it run? No"),
        {modelLine(workload.model),
         {workload.choosesPrecision ? tr("Precision (suggested)") : tr("Precision"), nameOfPrecision(step.precision)},
         {tr("Runs on"), fmt::format("{} × {}", formatNumber(split.accelerators()), acceleratorsOf(machine)),
          WhyLine::Term,
          idle > 0 ? formatNumber(idle) + tr(" more left idle by the parallelism, the batch size or the network") : ""},
         {workload.tensor && workload.pipeline ? tr("Parallelism (as entered)") : tr("Parallelism (suggested)"),
          describeSplit(split), WhyLine::Term,
          tr("Micro-batch {}, interleave {}, recomputation {}", split.microBatch, split.interleave,
             shownName(split.recompute))},
         {tr("Weights, gradients, optimiser"), gigabytes(step.stateGb), WhyLine::Term, stateRemark},
         {tr("Activations"), gigabytes(step.activationsGb)},
         {tr("Memory per accelerator"), tr("{} of {}", gigabytes(step.memoryGb()), gigabytes(machine.memoryGb)),
          step.fits ? WhyLine::Sum : WhyLine::Bad}},
        tr("Estimates. {} of the memory is taken as usable.", formatPercent(step_model::usableMemory))};
}

FactSheet speedSheet(const Workload& workload, const Machine& machine, const Training& training)
{
    const Step& step = training.step;
    const auto part = [&](double seconds) { return describeDuration(seconds, step.seconds()); };
    FactSheet sheet{tr("How fast? {} per step", part(step.seconds())), {{tr("Compute"), part(step.compute)}}};
    const std::array names{tr("Tensor all-reduce"),
                           tr("Context exchange"),
                           tr("Expert all-to-all"),
                           step.split.isFullySharded ? tr("FSDP weights and gradients") : tr("Gradient all-reduce"),
                           tr("Experts' gradients"),
                           tr("Between pipeline stages")};
    for (std::size_t talk = 0; talk < names.size(); ++talk)
        if (step.talking.at(talk) > 0)
            sheet.lines.push_back({names.at(talk), part(step.talking.at(talk))});
    if (step.bubble > 0)
        sheet.lines.push_back({tr("Pipeline bubble"), part(step.bubble)});
    std::string network = step.split.accelerators() > machine.domain || machine.isTpu
                              ? tr("Communication runs at the rate of {}", describeNetworkBasis(machine))
                              : tr("Communication stays inside one scale-up domain");
    if (training.routing && step.split.accelerators() > machine.domain)
        network = tr("Communication is from flows on the {} fabric, {}, with {}", machine.networkName,
                     workload.placement == Placement::Packed ? tr("packed") : tr("scattered"),
                     describeRouting(*training.routing));
    sheet.lines.insert(
        sheet.lines.end(),
        {{tr("Step"), part(step.seconds()), WhyLine::Sum, network + tr(". What computing hides is left out")},
         {tr("Tokens per second per accelerator"), formatNumber(step.tokensEach)},
         {tr("TFLOP/s per accelerator"), formatNumber(step.tflopsEach), WhyLine::Term, tr("Including recomputation")},
         {"MFU", formatPercent(step.mfu)}});
    sheet.method = accuracyRemark(workload, machine, step.precision, uncheckedOf(workload, training));
    return sheet;
}

std::string fabricRemark(const Training& training, const Machine& machine)
{
    if (exceeds(training.days, training.idealDays * 1.001))
        return tr("{} more than on a 1:1 fabric in perfect balance", describeDays(training.days - training.idealDays));
    return training.routing && training.step.split.accelerators() > machine.domain
               ? tr("The fabric costs no time: no link holds this split's flows up more than their NICs do")
               : "";
}

FactSheet runSheet(const Workload& workload, const Estimate& estimated)
{
    const Training& training = *estimated.training;
    std::string energy = tr("unknown");
    if (training.kilowattHours)
        energy = (training.kilowattHours->incomplete ? tr("at least ") : "") +
                 formatNumber(training.kilowattHours->known / 1000, 1) + " MWh";
    return {tr("How long? ") + describeDays(training.daysInAll),
            {{tr("Training, uninterrupted"), describeDays(training.days), WhyLine::Term,
              fabricRemark(training, *estimated.machine)},
             {tr("Expected interruptions"), formatNumber(training.stops, 1), WhyLine::Term,
              tr("One every {} accelerator-hours, as in Llama 3 training", formatNumber(hoursBetweenStops))},
             {tr("Checkpoint"), gigabytes(training.checkpointGb)},
             {tr("Time to write it"), duration(training.checkpointSeconds), WhyLine::Term,
              storageRemark(estimated, estimated.storage.write)},
             {tr("Days to train"), describeDays(training.daysInAll),
              training.daysInAll > workload.days ? WhyLine::Bad : WhyLine::Sum},
             {tr("Energy"), energy, WhyLine::Term,
              training.kilowattHours ? tr("The whole design's typical power, times the PUE if there is one")
                                     : tr("TPUs are rented, and have no power figure here")}},
            tr("Estimates. Each interruption loses half a checkpoint interval and a reload; the time to repair is left "
               "out. "
               "Training pauses for each checkpoint whose time is known.")};
}

FactSheet servingSheet(const Workload& workload, const Estimate& estimated)
{
    const Serving& serving = *estimated.serving;
    const Machine& machine = *estimated.machine;
    const int length =
        workload.demand ? workload.demand->inputTokens + workload.demand->outputTokens : workload.model.sequence;
    FactSheet sheet{
        serving.fits ? tr("Will it run? Yes, {}", counted(serving.replicas, "replica")) : tr("Will it run? No"),
        {modelLine(workload.model),
         {workload.choosesPrecision ? tr("Precision (suggested)") : tr("Precision"),
          nameOfPrecision(serving.precision)},
         {tr("Weights"), gigabytes(serving.weightsGb)},
         {tr("KV cache"), gigabytes(serving.cacheGb), WhyLine::Term,
          tr("{} of {}", counted(serving.chosen.requests, "request"), counted(length, "token"))},
         {tr("Each replica"), fmt::format("{} × {}", formatNumber(serving.perReplica), acceleratorsOf(machine)),
          serving.fits ? WhyLine::Sum : WhyLine::Bad,
          serving.expert > 1 ? tr("Tensor {}, expert {}, within one scale-up domain", serving.tensor, serving.expert)
                             : tr("Tensor {}, within one scale-up domain or TPU slice", serving.tensor)},
         {tr("Memory per accelerator"),
          tr("{} of {}", gigabytes((serving.weightsGb + serving.cacheGb) / serving.perReplica),
             gigabytes(machine.memoryGb))}}};
    if (serving.fits && !serving.meetsLatency)
        sheet.title = tr("Will it run? Yes, but it misses the latency target");
    if (serving.fits)
        sheet.lines.push_back({tr("Time to load all replicas"), duration(serving.loadSeconds), WhyLine::Term,
                               storageRemark(estimated, estimated.storage.read)});
    return sheet;
}

FactSheet throughputSheet(const Workload& workload, const Machine& machine, const Serving& serving)
{
    constexpr int longestChecked = 34'000;
    const Demand demand = workload.demand.value_or(Demand());
    const auto waiting = [](const std::string& label, double seconds, std::optional<double> target) {
        return WhyLine{label, describeDuration(seconds),
                       target && exceeds(seconds * 1000, *target) ? WhyLine::Bad : WhyLine::Term,
                       target ? tr("The target is {}", describeDuration(*target / 1000)) : ""};
    };
    std::vector<std::string> outside;
    if (serving.perReplica > 8)
        outside.emplace_back(tr("replicas of over 8 GPUs"));
    if (demand.inputTokens + demand.outputTokens > longestChecked)
        outside.emplace_back(tr("requests of over 34,000 tokens"));
    if (!workload.demand || serving.chosen.tokensEach < serving.fullest.tokensEach)
        outside.emplace_back(tr("less than the greatest throughput"));
    return {tr("How fast? {} tokens/s per accelerator", formatNumber(serving.chosen.tokensEach)),
            {{tr("Output tokens per second per accelerator"), formatNumber(serving.chosen.tokensEach), WhyLine::Sum,
              serving.chosen.tokensEach < serving.fullest.tokensEach
                  ? tr("{} with no latency target", formatNumber(serving.fullest.tokensEach))
                  : ""},
             waiting(tr("Time to first token"), serving.chosen.firstTokenSeconds, demand.firstTokenMs),
             waiting(tr("Time between tokens"), serving.chosen.betweenTokensSeconds, demand.betweenTokensMs)},
            accuracyRemark(workload, machine, serving.precision, outside) +
                tr(" Latencies leave out queueing, and are checked against no measurement.")};
}

FactSheet demandSheet(const Workload& workload, const Machine& machine, const Serving& serving)
{
    const long long accelerators = 1LL * serving.replicasNeeded * serving.perReplica;
    FactSheet sheet{tr("How many? {}", counted(serving.nodesNeeded, machine.isTpu ? "chip" : "node"))};
    if (const std::optional<Demand>& demand = workload.demand)
        sheet.lines.push_back(
            {tr("Output tokens per second asked for"), formatNumber(demand->requestsPerSecond * demand->outputTokens)});
    sheet.lines.insert(sheet.lines.end(),
                       {{tr("Tokens per second per replica"), formatNumber(serving.tokensPerSecondEach())},
                        {tr("Replicas needed"), formatNumber(serving.replicasNeeded), WhyLine::Sum,
                         counted(accelerators, "accelerator")},
                        {tr("Replicas that the design holds"), formatNumber(serving.replicas),
                         serving.replicas < serving.replicasNeeded ? WhyLine::Bad : WhyLine::Term}});
    sheet.method = tr("It leaves no headroom for bursts or failures.");
    if (!serving.meetsLatency)
        sheet.method += tr(" No number of nodes meets the latency target; these come nearest to it.");
    return sheet;
}

} // namespace

std::string describeWorkload(const Workload& workload)
{
    std::string text = tr("{} a model of {} parameters", capitalised(shownName(workload.job)),
                          shortNumber(parametersOf(workload.model)));
    if (!workload.choosesPrecision)
        text = tr("{} in {}", text, nameOfPrecision(workload.precision));
    return workload.job == Job::Serving ? text : tr("{} on {} tokens", text, shortNumber(workload.tokens));
}

std::string headlineOf(const Estimate& estimated)
{
    if (estimated.training)
        return estimated.training->step.fits ? describeDays(estimated.training->daysInAll) : tr("does not fit");
    if (estimated.serving)
        return estimated.serving->fits ? counted(estimated.serving->replicas, "replica") : tr("does not fit");
    return tr("no estimate");
}

std::string describeSplit(const Split& split)
{
    std::string text = tr("tensor {} × pipeline {}", split.tensor, split.pipeline);
    if (split.context > 1)
        text += tr(" × context {}", split.context);
    text +=
        split.isFullySharded ? tr(" × FSDP {}", formatNumber(split.data)) : tr(" × data {}", formatNumber(split.data));
    return split.expert > 1 ? text + tr(", expert {}", split.expert) : text;
}

std::string describeDuration(double seconds, std::optional<double> sum)
{
    const double scale = sum.value_or(seconds);
    if (scale >= 600)
        return tr("{} min", grouped(fmt::format("{:.1f}", seconds / 60)));
    if (scale < 0.5)
        return grouped(fmt::format("{:.{}f}", seconds * 1000, scale < 0.005 ? 3 : 1)) + " ms";
    return grouped(fmt::format("{:.{}f}", seconds, scale < 20 ? 2 : 1)) + " s";
}

std::string describeDays(double days)
{
    return days < 1 ? tr("{} hours", inTenths(days * 24)) : tr("{} days", inTenths(days));
}

std::string describeRouting(Routing routing)
{
    return routing == Routing::Ecmp ? "ECMP" : tr("adaptive routing");
}

std::vector<FactSheet> workloadFacts(const Workload& workload, const Estimate& estimated)
{
    if (const std::optional<Serving>& serving = estimated.serving) {
        if (!serving->fits)
            return {servingSheet(workload, estimated)};
        return {servingSheet(workload, estimated), throughputSheet(workload, *estimated.machine, *serving),
                demandSheet(workload, *estimated.machine, *serving)};
    }
    if (!estimated.training)
        return {{tr("No estimate"),
                 {},
                 capitalised(describeObstacle(*estimated.obstacle, workload, estimated.machine.value_or(Machine()))) +
                     '.'}};
    const Step& step = estimated.training->step;
    std::vector sheets{fitSheet(workload, *estimated.machine, step)};
    if (step.fits)
        sheets.insert(sheets.end(),
                      {speedSheet(workload, *estimated.machine, *estimated.training), runSheet(workload, estimated)});
    return sheets;
}

std::string acceleratorsOf(const Machine& machine)
{
    return fmt::to_string(fmt::join(machine.accelerators, tr(" and ")));
}

std::string describeObstacle(const Obstacle& obstacle, const Workload& workload, const Machine& machine)
{
    const int tensor = workload.tensor.value_or(1);
    const int pipeline = workload.pipeline.value_or(1);
    switch (obstacle.kind) {
    case Obstacle::NoAccelerators:
        return tr("the design has no accelerators yet");
    case Obstacle::UnknownFigures:
        return tr("the memory, memory bandwidth or BF16 rate of the accelerators in {} is unknown",
                  obstacle.part->name);
    case Obstacle::NoChipsLeft:
        return tr("no chips of the slice are left");
    case Obstacle::NoSuchPrecision:
        return tr("the design's part gives no {} rate for {}", nameOfPrecision(workload.precision),
                  acceleratorsOf(machine));
    case Obstacle::ExpertSplit:
        return workload.model.experts
                   ? tr("expert parallelism of {} does not divide evenly into the model's {} experts",
                        workload.expert.value_or(1), workload.model.experts->count)
                   : tr("a dense model has no experts to share out");
    case Obstacle::TooManyAsked:
        return tr("the job asks for {}, but it can use only {}",
                  counted(workload.accelerators.value_or(0), "accelerator"),
                  formatNumber(workload.job == Job::Serving ? machine.inAll : machine.count));
    case Obstacle::TensorSplit:
        return tr("tensor parallelism of {} does not divide evenly into the model's {} heads", tensor,
                  workload.model.heads);
    case Obstacle::TooFewLayers:
        return tr("a model with {} cannot be split into {} of {}", counted(workload.model.layers, "layer"),
                  counted(pipeline, "stage"), counted(workload.interleave.value_or(1), "chunk"));
    case Obstacle::TooFewAccelerators:
        return tr("the parallelism that you have fixed needs {}, but one job can use only {}",
                  counted(pipeline * std::max<long long>(1LL * tensor * workload.context.value_or(1),
                                                         workload.expert.value_or(1)),
                          "accelerator"),
                  formatNumber(machine.count));
    case Obstacle::MicroBatch:
        return tr("the micro-batch is larger than the batch");
    case Obstacle::NoSplit:
        break;
    }
    return tr("no combination of parallelism works with the settings that you have fixed");
}

} // namespace spinewright
