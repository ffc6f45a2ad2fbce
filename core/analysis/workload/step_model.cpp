#include "core/analysis/workload/step_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spinewright {

namespace {

using namespace step_model;

constexpr double giga = 1e9;
constexpr double valueBytes = 2;

/// Forward is one pass and backward two.
double passesOf(Recompute recompute)
{
    return recompute == Recompute::Full ? 4 : 3;
}

/// What each rank of a ring sends, to gather or to scatter a buffer of 1.
double ringShare(double members)
{
    return (members - 1) / members;
}

double inOneDomain(const Machine& machine, const RankGroups& groups)
{
    return std::clamp(machine.domain / groups.stride, 1, groups.size);
}

} // namespace

RankGroups Split::groupsOf(Talk talk) const
{
    const std::array<std::pair<int, int>, Paces().size()> shapes{{{tensor, 1},
                                                                  {context, tensor},
                                                                  {expert, 1},
                                                                  {context * data, tensor},
                                                                  {inStage() / expert, expert},
                                                                  {pipeline, inStage()}}};
    return {accelerators(), shapes.at(placeOf(talk)).first, shapes.at(placeOf(talk)).second};
}

Paces idealPaces(const Machine& machine, const Split& split)
{
    Paces paces{};
    for (const Talk talk : allOf<Talk>()) {
        const RankGroups groups = split.groupsOf(talk);
        const double together = inOneDomain(machine, groups);
        if (together == groups.size)
            continue;
        double share = talk == Talk::Pipeline ? 1 : 1 / std::min<double>(together, collective_model::mostRings);
        share = talk == Talk::Experts ? 1 - (together / groups.size) : share;
        paces.at(placeOf(talk)) = share / (machine.nic.value * giga);
    }
    return paces;
}

double shareAfterMerging(int perToken, double domains)
{
    return domains * (1 - std::pow(1 - (1 / domains), perToken)) / perToken;
}

StepModel::StepModel(const Machine& machine, const Workload& workload)
    : m_machine(machine), m_model(workload.model), m_constants(machine.training), m_sizes(m_model),
      m_precision(precisionOn(machine, workload)), m_batch(workload.batch), m_imbalance(workload.imbalance),
      m_hidden(m_model.hidden), m_peak(1e12 * machine.tflopsIn(m_precision).value_or(0)),
      m_matmulRate(m_peak * (isGated(m_model) ? m_constants.matmulShare : m_constants.plainMatmulShare)),
      m_memoryRate(machine.memoryRate.value * giga)
{
}

/// One pass. The tokens come in and go out at the model's width, and the block's own width lies between.
double StepModel::productSeconds(double tokens, double parameters) const
{
    const double elements = parameters + (tokens * ((2 * m_hidden) + (parameters / m_hidden)));
    // FP4 saves no traffic against FP8, as casting to it costs what it saves.
    const double moved = isGated(m_model) ? m_constants.operandTrips * std::max(1.0, bytesOf(m_precision)) * elements
                                          : m_constants.plainResultBytes * tokens * parameters / m_hidden;
    return (2 * tokens * parameters / m_matmulRate) + (moved / m_memoryRate);
}

double StepModel::layersSeconds(const Split& split, double tokens) const
{
    const double ways = split.tensor;
    const bool isFused = isGated(m_model);
    double pass = (m_sizes.layers * productSeconds(tokens, m_sizes.attention / ways)) +
                  ((m_sizes.layers - m_sizes.expertLayers) * productSeconds(tokens, m_sizes.denseBlock / ways));
    if (const std::optional<Experts>& experts = m_model.experts) {
        const double routed = tokens / ways * experts->perToken * (split.expert > 1 ? m_imbalance : 1);
        const double held = 1.0 * experts->count / split.expert;
        pass += m_sizes.expertLayers * (productSeconds(tokens, m_sizes.sharedBlock / ways) +
                                        (held * productSeconds(routed / held, m_sizes.expert)) +
                                        (m_constants.routingBytes * routed * m_hidden / m_memoryRate));
    }
    // Tensor parallelism divides 24 of a layer's 34 bytes for each unit of width. Sequence parallelism, which goes
    // with all but full recomputation, divides the other 10 too.
    const double between = (10.0 / (split.recompute == Recompute::Full ? 1 : ways)) + (24.0 / ways);
    if (!isFused)
        pass += m_sizes.layers * m_constants.plainActivationTrips * tokens * m_hidden * between / m_memoryRate;
    // Attention stays in BF16. A fused kernel skips the half that is masked, and keeps no scores to work out again.
    const double attended = m_sizes.attended(m_model.sequence / (isFused ? 2.0 : 1.0), m_model.window);
    const double attending =
        2 * tokens * m_sizes.attentionWidth * attended / ways / (m_matmulRate * 1e12 * m_machine.bf16Tflops / m_peak);
    const double passes = passesOf(split.recompute);
    return (passes * pass) + ((passes + (!isFused && split.recompute == Recompute::Selective ? 1 : 0)) * attending) +
           (m_sizes.expertLayers * m_constants.expertLayerSeconds * passes / 3);
}

Paces StepModel::microBatchBytes(const Split& split, double tokens) const
{
    // Forward, backward, and forward again if that is repeated.
    const double trips = passesOf(split.recompute) - 1;
    const double activations = valueBytes * tokens * m_hidden;
    Paces bytes{};
    // Two all-reduces in each layer, of which experts need none.
    bytes[placeOf(Talk::Tensor)] =
        trips * ((2 * m_sizes.layers) - m_sizes.expertLayers) * 2 * ringShare(split.tensor) * activations;
    // The keys and values go round on each trip, and their gradients once.
    bytes[placeOf(Talk::Context)] =
        (trips + 1) * m_sizes.layers * (split.context - 1) * valueBytes * tokens * m_sizes.cacheWidth / split.tensor;
    if (m_model.experts && split.expert > 1)
        bytes[placeOf(Talk::Experts)] =
            m_imbalance * trips * m_sizes.expertLayers * 2 * m_model.experts->perToken * activations / split.tensor;
    if (split.pipeline > 1)
        bytes[placeOf(Talk::Pipeline)] = 2.0 * split.interleave * split.pipeline * activations / split.tensor;
    return bytes;
}

/// The scale-up links and the network work at once, so the slower sets the time.
double StepModel::secondsToSend(Talk talk, const Split& split, double bytes, const Paces& paces) const
{
    if (bytes == 0)
        return 0;
    const RankGroups groups = split.groupsOf(talk);
    const double together = inOneDomain(m_machine, groups);
    const double merged =
        talk == Talk::Experts ? shareAfterMerging(m_model.experts->perToken, groups.size / together) : 1;
    const double within = talk == Talk::Experts || together < groups.size ? ringShare(together) : 1;
    return bytes * std::max(merged * paces.at(placeOf(talk)) / collective_model::networkShare,
                            within / (m_machine.scaleUp.value * giga * collective_model::scaleUpShare));
}

double StepModel::flopsOfToken(Recompute recompute) const
{
    const double attending = 2 * m_sizes.attentionWidth * m_sizes.attended(m_model.sequence, m_model.window);
    return (passesOf(recompute) * ((2 * m_sizes.activeInLayers()) + attending)) +
           (recompute == Recompute::Selective ? attending : 0) + (6 * m_sizes.output);
}

/// For one token in an average layer.
double StepModel::keptBytes(const Split& split) const
{
    if (split.recompute == Recompute::Full)
        return valueBytes * m_hidden;
    const double scores = split.recompute == Recompute::None ? 5.0 * m_model.heads * m_model.sequence : 0;
    double block = 4.0 * m_model.feedForward.value_or(4 * m_model.hidden);
    if (const std::optional<Experts>& experts = m_model.experts)
        block = std::lerp(block,
                          (4.0 * experts->sharedWidth) +
                              (experts->perToken * ((4.0 * experts->width) + (valueBytes * m_hidden))),
                          m_sizes.expertLayers / m_sizes.layers);
    // A gated model has no dropout, and works out its norms again. Half of what it keeps feeds products, and shrinks
    // with them.
    const double kept = (((isGated(m_model) ? 8 : 14) * m_hidden) + (valueBytes * m_sizes.cacheWidth) + block) *
                        (m_precision == Precision::Bf16 ? 1 : 0.75);
    return (kept + scores) / split.tensor;
}

std::pair<double, double> StepModel::heldBy(const Split& split) const
{
    const double share = divideRoundingUp(m_model.layers, split.pipeline) / m_sizes.layers;
    return {((share * m_sizes.common()) + (split.pipeline == 1 ? m_sizes.embeddings : m_sizes.output)) / split.tensor,
            share * m_sizes.routed() / split.expert};
}

void StepModel::addMemory(Step& step, double tokens, double microBatches) const
{
    const Split& split = step.split;
    // The first stage holds the activations of as many micro-batches as it takes to fill the pipeline.
    const double filling = split.pipeline + (split.interleave > 1 ? (split.pipeline - 1.0) / split.interleave : 0);
    const double working = keptBytes({.tensor = split.tensor}) + (4.0 * m_model.vocabulary / split.tensor);
    step.activationsGb =
        tokens *
        ((divideRoundingUp(m_model.layers, split.pipeline) * std::min(filling, microBatches) * keptBytes(split)) +
         working) /
        giga;
    const auto [common, routed] = heldBy(split);
    const double held = common + routed;
    const double shard =
        (common / split.groupsOf(Talk::Gradients).size) + (routed / split.groupsOf(Talk::ExpertGradients).size);
    const double room = m_machine.memoryGb * usableMemory;
    step.stateGb = (weightAndGradientBytes + optimizerBytes) * held / giga;
    step.shardsOptimizer = (step.memoryGb() > room || split.isFullySharded) && shard < held;
    // FSDP holds two layers whole: the one in use, and the next.
    const double whole =
        split.isFullySharded ? std::min(held, shard + (2 * held * split.pipeline / m_sizes.layers)) : held;
    if (step.shardsOptimizer)
        step.stateGb = ((weightAndGradientBytes * whole) + (optimizerBytes * shard)) / giga;
    step.fits = step.memoryGb() <= room;
}

Step StepModel::run(const Split& split) const
{
    Paces paces = idealPaces(m_machine, split);
    std::ranges::transform(paces, m_machine.slowdown, paces.begin(), std::multiplies());
    return run(split, paces);
}

Step StepModel::run(const Split& split, const Paces& paces) const
{
    Step step{.split = split, .precision = m_precision};
    const double microBatches = std::ceil(m_batch / split.data / split.microBatch);
    const double tokens = 1.0 * split.microBatch * m_model.sequence / split.context;
    const double layers = layersSeconds(split, tokens);
    // Stages may be uneven, and the output layer goes to one that has room for it.
    const double longest = divideRoundingUp(m_model.layers, split.pipeline) / m_sizes.layers;
    const double stage = std::max(
        longest * layers, (layers + (3 * productSeconds(tokens, m_sizes.output / split.tensor))) / split.pipeline);
    const auto [common, routed] = heldBy(split);

    step.bytes = microBatchBytes(split, tokens);
    for (double& bytes : step.bytes)
        bytes *= microBatches / split.pipeline;
    // An all-reduce is a gather and a scatter. FSDP gathers twice, for every micro-batch.
    const double trips = valueBytes * (split.isFullySharded ? 3 * microBatches : 2);
    step.bytes[placeOf(Talk::Gradients)] = trips * common * ringShare(split.groupsOf(Talk::Gradients).size);
    step.bytes[placeOf(Talk::ExpertGradients)] = trips * routed * ringShare(split.groupsOf(Talk::ExpertGradients).size);

    const double updated =
        (common / split.groupsOf(Talk::Gradients).size) + (routed / split.groupsOf(Talk::ExpertGradients).size);
    step.compute = (microBatches * stage) + (2 * (weightAndGradientBytes + optimizerBytes) * updated / m_memoryRate);
    const double ofGradients = split.isFullySharded ? hiddenPrefetch : hiddenGradients;
    const Paces hidden{
        isGated(m_model) ? hiddenExchange : 0, hiddenPrefetch, hiddenExchange, ofGradients, ofGradients, 0};
    // No more can be hidden than there is computing to hide it behind.
    double cover = step.compute;
    for (const Talk talk : allOf<Talk>()) {
        const std::size_t place = placeOf(talk);
        const double seconds = secondsToSend(talk, split, step.bytes.at(place), paces);
        const double behind = std::min(cover, seconds * hidden.at(place));
        cover -= behind;
        step.talking.at(place) = seconds - behind;
    }
    step.communication = std::reduce(step.talking.begin(), step.talking.end());
    const double inPipeline =
        step.communication - step.talking[placeOf(Talk::Gradients)] - step.talking[placeOf(Talk::ExpertGradients)];
    step.bubble = (split.pipeline - 1.0) / split.interleave * ((longest * layers) + (inPipeline / microBatches));

    step.tokensEach = m_batch * m_model.sequence / split.accelerators() / step.seconds();
    step.tflopsEach = step.tokensEach * flopsOfToken(split.recompute) / 1e12;
    step.mfu = step.tokensEach * flopsOfToken(Recompute::None) / m_peak;
    addMemory(step, tokens, microBatches);
    return step;
}

} // namespace spinewright
