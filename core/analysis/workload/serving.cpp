#include "core/analysis/workload/serving.h"

#include "core/analysis/workload/step_model.h"

#include <algorithm>
#include <cmath>

namespace spinewright {

namespace {

/// The share of the memory that the weights leave which the cache gets, as is usual in TensorRT-LLM.
constexpr double roomForCache = 0.9;
/// The requests that one attention rank takes at once. An assumption.
constexpr int mostRequests = 2048;

/// What each layer adds to a step, however little it does. An assumption, which matters only to latency.
constexpr double layerSeconds = 30e-6;
/// The experts wait for the busiest attention rank, by so much more for each doubling of those ranks up to eight.
constexpr double waitForBusiest = 0.25;

/// A replica. Attention is divided `tensor` ways and repeated over the rest, and the experts are shared by all.
class Replica {
public:
    Replica(const Machine& machine, const Workload& workload, const Demand& demand, int tensor, int accelerators)
        : m_machine(machine), m_constants(machine.serving), m_model(workload.model), m_sizes(m_model), m_demand(demand),
          m_tensor(tensor), m_size(accelerators), m_precision(precisionOn(machine, workload)),
          m_memoryRate(machine.memoryRate.value * 1e9)
    {
        const bool isPacked = m_model.experts && m_model.experts->areFourBit;
        const bool unpacks = isPacked && m_precision != Precision::Fp4;

        const double bf16 = machine.bf16Tflops * 1e12;
        const auto rateIn = [&](Precision precision) {
            return bf16 * m_constants.matmulShare *
                   std::pow(2 * m_constants.halvingShare,
                            std::log2(machine.tflopsIn(precision).value_or(machine.bf16Tflops) / machine.bf16Tflops));
        };
        m_matmulRate = rateIn(m_precision);
        // Weights that are released in four bits are multiplied with FP8 activations.
        m_expertRate = unpacks ? bf16 * m_constants.unpackingShare : rateIn(isPacked ? Precision::Fp8 : m_precision);
        m_expertRate /= 1 + (waitForBusiest * std::log2(std::min(8.0, 1.0 * accelerators / tensor)));
        m_cacheBytes = unpacks || m_precision == Precision::Bf16 ? 2 : 1;
        m_attentionRate = bf16 * m_constants.matmulShare * 2 / m_cacheBytes;

        m_commonBytes = bytesOf(m_precision) * (m_sizes.common() + m_sizes.embeddings) / tensor;
        m_expertBytes = bytesOf(isPacked ? Precision::Fp4 : m_precision) * m_sizes.routed() / accelerators;
    }

    double weightBytes() const { return m_commonBytes + m_expertBytes; }

    /// On one accelerator, of one request of so many tokens. Latent attention has one head to keep, which cannot be
    /// split.
    double cacheBytes(double tokens) const
    {
        const int ways = m_model.latent ? 1 : std::min(m_tensor, m_model.keyValueHeads.value_or(m_model.heads));
        return m_cacheBytes * m_sizes.cacheWidth * m_sizes.attended(tokens, m_model.window) / ways;
    }

    /// On one attention rank.
    int room() const
    {
        const double free = roomForCache * ((m_machine.memoryGb * 1e9 * step_model::usableMemory) - weightBytes());
        return static_cast<int>(
            std::clamp<double>(free / cacheBytes(1.0 * m_demand.inputTokens + m_demand.outputTokens), 0, mostRequests));
    }

    ServingPoint at(int requests) const
    {
        const double input = m_demand.inputTokens;
        const double reading =
            tokenSeconds() * input + (2 * input * m_sizes.attentionWidth * m_sizes.attended(input / 2, m_model.window) /
                                      m_tensor / m_attentionRate);
        const double step = stepSeconds(requests);
        // Between its own tokens a request also waits for the prompts of the others.
        const double between = step + (requests * reading / m_demand.outputTokens);
        return {requests * m_size / m_tensor, requests / between / m_tensor, reading + step, between};
    }

private:
    double productSeconds() const
    {
        return 2 * ((m_sizes.common() / m_matmulRate) + (m_sizes.expertLayers * m_sizes.activeExperts / m_expertRate)) /
               m_tensor;
    }

    /// For each token: sorting it to its experts, and what crosses the scale-up links.
    double movingSeconds() const
    {
        const double routed = m_model.experts ? m_sizes.expertLayers * m_model.experts->perToken / m_tensor : 0;
        const double sent = (m_sizes.layers * 4 * (m_tensor - 1) / m_tensor) +
                            (m_size > m_tensor ? 2 * routed * (m_size - 1) / m_size : 0);
        return m_model.hidden *
               ((((m_constants.routingBytes * routed) + (m_constants.elementBytes * m_sizes.layers / m_tensor)) /
                 m_memoryRate) +
                (2 * sent / (m_machine.scaleUp.value * 1e9 * collective_model::scaleUpShare)));
    }

    double tokenSeconds() const { return productSeconds() + movingSeconds(); }

    /// One more token for each request.
    double stepSeconds(double requests) const
    {
        const double context = m_demand.inputTokens + (m_demand.outputTokens / 2.0);
        const double touched = m_model.experts
                                   ? 1 - std::pow(1 - (1.0 * m_model.experts->perToken / m_model.experts->count),
                                                  requests * m_size / m_tensor)
                                   : 0;

        const double products = requests * (productSeconds() + (2 * m_sizes.output / m_tensor / m_matmulRate));
        // Every head of latent attention works on the whole of the compressed vector.
        const double width = m_model.latent ? 2.0 * m_model.heads * m_sizes.cacheWidth : m_sizes.attentionWidth;
        const double attending =
            std::max(cacheBytes(context) / m_memoryRate / m_constants.memoryShare,
                     2 * width * m_sizes.attended(context, m_model.window) / m_tensor / m_attentionRate);
        return (((m_commonBytes / m_constants.memoryShare) + (touched * m_expertBytes / m_constants.expertsShare)) /
                m_memoryRate) +
               products + (requests * (attending + movingSeconds())) + (m_sizes.layers * layerSeconds);
    }

    const Machine& m_machine;
    const ServingConstants& m_constants;
    const ModelShape& m_model;
    ModelSizes m_sizes;
    const Demand& m_demand;
    int m_tensor;
    int m_size;
    Precision m_precision;
    double m_memoryRate;
    double m_matmulRate = 0;
    double m_expertRate = 0;
    double m_attentionRate = 0;
    double m_cacheBytes = 0;
    double m_commonBytes = 0;
    double m_expertBytes = 0;
};

/// At most 1 where the targets are met.
double latenessOf(const ServingPoint& point, const Demand& demand)
{
    return 1000 * std::max(demand.firstTokenMs ? point.firstTokenSeconds / *demand.firstTokenMs : 0,
                           demand.betweenTokensMs ? point.betweenTokensSeconds / *demand.betweenTokensMs : 0);
}

int replicasIn(const Machine& machine, int each)
{
    return (machine.inAll / machine.domain * (machine.domain / each)) + (machine.inAll % machine.domain / each);
}

Serving layoutOf(const Machine& machine, const Workload& workload, int tensor, int expert)
{
    const Demand& demand = *workload.demand;
    const int size = std::max(tensor, expert);
    const Replica replica(machine, workload, demand, tensor, size);
    int requests = std::max(1, replica.room());
    Serving serving{.precision = precisionOn(machine, workload),
                    .weightsGb = replica.weightBytes() * size / 1e9,
                    .tensor = tensor,
                    .expert = expert,
                    .perReplica = size,
                    .fits = replica.room() > 0 && size <= std::min(machine.domain, machine.inAll),
                    .fullest = replica.at(requests)};
    for (int tooMany = std::exchange(requests, 1) + 1; tooMany - requests > 1;) {
        const int middle = (requests + tooMany) / 2;
        (latenessOf(replica.at(middle), demand) <= 1 ? requests : tooMany) = middle;
    }
    serving.chosen = replica.at(requests);
    serving.meetsLatency = latenessOf(serving.chosen, demand) <= 1;
    serving.cacheGb = requests * replica.cacheBytes(1.0 * demand.inputTokens + demand.outputTokens) * size / 1e9;
    serving.replicas = serving.fits ? replicasIn(machine, size) : 0;
    serving.replicasNeeded = static_cast<int>(
        std::min(1e6, std::ceil(demand.requestsPerSecond * demand.outputTokens / serving.tokensPerSecondEach())));
    return serving;
}

Serving servingOfDemand(const Machine& machine, const Workload& workload)
{
    constexpr int largest = 1024;
    const ModelShape& model = workload.model;
    const auto cost = [&](const Serving& each) {
        // Of those that do not fit, the smallest that would hold the weights says what it takes.
        const bool isTooSmall =
            (each.weightsGb + each.cacheGb) / each.perReplica > machine.memoryGb * step_model::usableMemory;
        if (!each.fits)
            return std::tuple(isTooSmall ? 3 : 2, isTooSmall ? each.weightsGb / each.perReplica : each.perReplica);
        return each.meetsLatency ? std::tuple(0, -each.chosen.tokensEach)
                                 : std::tuple(1, latenessOf(each.chosen, *workload.demand));
    };
    std::optional<Serving> best;
    ServingPoint fullest;
    for (int tensor = workload.tensor.value_or(1);
         tensor <= workload.tensor.value_or(largest) && (!best || model.heads % tensor == 0); tensor *= 2) {
        const int most = workload.expert.value_or(model.experts ? std::min(largest, model.experts->count) : 1);
        for (int expert = workload.expert.value_or(1); expert <= most; expert *= 2) {
            const Serving serving = layoutOf(machine, workload, tensor, expert);
            if (!best || cost(serving) < cost(*best))
                best = serving;
            if (serving.fits && serving.fullest.tokensEach > fullest.tokensEach)
                fullest = serving.fullest;
        }
    }
    // With no target, another layout might be chosen.
    if (best && best->fits)
        best->fullest = fullest;
    return best.value_or(Serving());
}

/// Its requests are half prompt and half answer, and its cache is BF16.
Serving servingOfReplicas(const Machine& machine, const Workload& workload)
{
    constexpr int largest = 1 << 20;
    const ModelShape& model = workload.model;
    const ModelSizes sizes(model);
    const Demand demand{divideRoundingUp(model.sequence, 2), divideRoundingUp(model.sequence, 2)};
    Serving serving{.precision = precisionOn(machine, workload),
                    .weightsGb = Replica(machine, workload, demand, 1, 1).weightBytes() / 1e9,
                    .cacheGb = 2 * sizes.cacheWidth * sizes.attended(model.sequence, model.window) *
                               workload.requestsEach / 1e9,
                    .replicasNeeded = workload.replicas};
    while (serving.perReplica * machine.memoryGb * step_model::usableMemory < serving.weightsGb + serving.cacheGb &&
           serving.perReplica < largest)
        serving.tensor = serving.perReplica *= 2;
    serving.fits = serving.perReplica <= std::min(machine.domain, machine.inAll);
    serving.replicas = serving.fits ? replicasIn(machine, serving.perReplica) : 0;
    serving.fullest = serving.chosen =
        Replica(machine, workload, demand, serving.tensor, serving.tensor).at(workload.requestsEach);
    return serving;
}

} // namespace

Serving estimateServing(const Machine& machine, const Workload& workload)
{
    if (!machine.tflopsIn(precisionOn(machine, workload)))
        return {};
    Serving serving = workload.demand ? servingOfDemand(machine, workload) : servingOfReplicas(machine, workload);
    if (serving.fits)
        serving.nodesNeeded = divideRoundingUp(serving.replicasNeeded, machine.domain / serving.perReplica) *
                              (machine.domain / machine.perNode);
    return serving;
}

} // namespace spinewright
