#include "core/analysis/workload/step.h"

#include "core/analysis/workload/model.h"
#include "core/base/strings.h"

namespace spinewright {

namespace {

using namespace step_model;

constexpr double giga = 1e9;
constexpr double valueBytes = 2;

class StepModel {
public:
    StepModel(const Machine& machine, const Workload& workload)
        : m_machine(machine), m_model(workload.model), m_batch(workload.batch), m_hidden(m_model.hidden),
          m_peak(1e12 * (workload.precision == Precision::Fp8 ? machine.fp8Tflops.value_or(0) : machine.bf16Tflops)),
          m_memoryRate(machine.memoryRate.value * giga),
          m_matmulRate(m_peak * matmulShare * m_hidden / (m_hidden + (halfRateWidth * m_peak / m_memoryRate))),
          m_layerParameters(parametersOfLayer(m_model)), m_attentionFlops(4 * m_hidden * m_model.sequence),
          m_outputFlops(6 * m_hidden * m_model.vocabulary)
    {
    }

    Step run(const Split& split) const
    {
        Step step{split};
        const double microBatches = std::ceil(m_batch / split.data / split.microBatch);
        const double tokens = 1.0 * split.microBatch * m_model.sequence;
        const double layers = divideRoundingUp(m_model.layers, split.pipeline);
        const double held = ((layers * m_layerParameters) +
                             (m_hidden * m_model.vocabulary * (split.pipeline == 1 && m_model.feedForward ? 2 : 1))) /
                            split.tensor;

        const double computing = tokens * layers * layerSeconds(split);
        const double talking = tokens * ((layers * tensorSeconds(split)) + pipelineSeconds(split));
        const double updating = 2 * (weightAndGradientBytes + optimizerBytes) * held / split.data / m_memoryRate;
        step.compute = (microBatches * (computing + (tokens * m_outputFlops / split.tensor / m_matmulRate))) + updating;
        step.communication =
            (microBatches * talking) + (gradientSeconds(split, valueBytes * held) * (1 - hiddenGradients));
        step.bubble = (split.pipeline - 1.0) / split.interleave * (computing + talking);

        const double tokensEachSecond = m_batch * m_model.sequence / split.accelerators() / step.seconds();
        step.tflopsEach = tokensEachSecond * ((m_model.layers * layerFlops(split.recompute)) + m_outputFlops) / 1e12;
        step.mfu = tokensEachSecond * ((m_model.layers * layerFlops(Recompute::None)) + m_outputFlops) / m_peak;

        // The first stage holds the activations of as many micro-batches as it takes to fill the pipeline.
        const double filling = split.pipeline + (split.interleave > 1 ? (split.pipeline - 1.0) / split.interleave : 0);
        const double working = keptBytes({.tensor = split.tensor}) + (4.0 * m_model.vocabulary / split.tensor);
        step.activationsGb = tokens * ((layers * std::min(filling, microBatches) * keptBytes(split)) + working) / giga;
        const double room = m_machine.memoryGb * usableMemory;
        step.stateGb = (weightAndGradientBytes + optimizerBytes) * held / giga;
        step.shardsOptimizer = step.memoryGb() > room && split.data > 1;
        if (step.shardsOptimizer)
            step.stateGb = (weightAndGradientBytes + (optimizerBytes / split.data)) * held / giga;
        step.fits = step.memoryGb() <= room;
        return step;
    }

private:
    // All of these are for one token.

    /// Forward is one pass and backward two.
    static double passesOf(Recompute recompute) { return recompute == Recompute::Full ? 4 : 3; }

    double layerFlops(Recompute recompute) const
    {
        return (passesOf(recompute) * ((2 * m_layerParameters) + m_attentionFlops)) +
               (recompute == Recompute::Selective ? m_attentionFlops : 0);
    }

    /// Tensor parallelism divides 24 of a layer's 34 bytes for each unit of width. Sequence parallelism, which goes
    /// with all but full recomputation, divides the other 10 too.
    double layerSeconds(const Split& split) const
    {
        const double outside = 10.0 / (split.recompute == Recompute::Full ? 1 : split.tensor);
        const double moved = passesOf(split.recompute) * bytesPerElement * m_hidden * (outside + (24.0 / split.tensor));
        return (layerFlops(split.recompute) / split.tensor / m_matmulRate) + (moved / m_memoryRate);
    }

    double keptBytes(const Split& split) const
    {
        if (split.recompute == Recompute::Full)
            return valueBytes * m_hidden;
        const double scores = split.recompute == Recompute::None ? 5.0 * m_model.heads * m_model.sequence : 0;
        // A gated model is taken to be trained as Llama is: without dropout, and working out its norms again.
        return (((m_model.feedForward ? 8 : 14) * m_hidden) + (4 * keyWidthOf(m_model)) +
                (4.0 * m_model.feedForward.value_or(4 * m_model.hidden)) + scores) /
               split.tensor;
    }

    double rateAmong(int accelerators) const
    {
        return (accelerators <= m_machine.domain ? m_machine.scaleUp : m_machine.network).value * giga * linkShare;
    }

    static double ringShare(double members) { return 2 * (members - 1) / members; }

    /// Two all-reduces forward, two backward, and two more if the forward pass is repeated.
    double tensorSeconds(const Split& split) const
    {
        return 2 * (passesOf(split.recompute) - 1) * ringShare(split.tensor) * valueBytes * m_hidden /
               rateAmong(split.tensor);
    }

    double pipelineSeconds(const Split& split) const
    {
        return split.pipeline == 1
                   ? 0
                   : 2.0 * split.interleave * valueBytes * m_hidden / split.tensor / rateAmong(split.accelerators());
    }

    /// For a whole step. Replicas in one domain reduce among themselves first, and then share the network.
    double gradientSeconds(const Split& split, double bytes) const
    {
        const double together = std::clamp(m_machine.domain / split.tensor, 1, split.data);
        return (ringShare(together) * bytes / rateAmong(1)) +
               (ringShare(split.data / together) * bytes / together / rateAmong(split.accelerators()));
    }

    const Machine& m_machine;
    const ModelShape& m_model;
    double m_batch;
    double m_hidden;
    double m_peak;
    double m_memoryRate;
    double m_matmulRate;
    double m_layerParameters;
    double m_attentionFlops;
    double m_outputFlops;
};

/// The value that was given, or else those up to `most` that suit.
template <class Suits>
std::vector<int> candidates(std::optional<int> given, int most, Suits suits)
{
    std::vector<int> values;
    for (int value = 1; !given && value <= most; ++value)
        if (suits(value))
            values.push_back(value);
    return given ? std::vector{*given} : values;
}

std::optional<Obstacle> faultIn(const Machine& machine, const Workload& workload)
{
    const ModelShape& model = workload.model;
    const int tensor = workload.tensor.value_or(1);
    const int pipeline = workload.pipeline.value_or(1);
    if (workload.precision == Precision::Fp8 && !machine.fp8Tflops)
        return Obstacle{Obstacle::NoFp8};
    if (model.heads % tensor != 0)
        return Obstacle{Obstacle::TensorSplit};
    if (pipeline > model.layers || workload.interleave.value_or(1) > divideRoundingUp(model.layers, pipeline))
        return Obstacle{Obstacle::TooFewLayers};
    if (tensor * pipeline > machine.count)
        return Obstacle{Obstacle::TooFewAccelerators};
    if (workload.microBatch.value_or(1) > workload.batch)
        return Obstacle{Obstacle::MicroBatch};
    return std::nullopt;
}

void keepBetter(std::optional<Step>& best, const Step& step)
{
    const auto cost = [](const Step& each) {
        if (each.fits)
            return std::tuple(0.0, false, 0, each.seconds());
        return std::tuple(each.stateGb, each.split.recompute != Recompute::Full, each.split.microBatch, each.seconds());
    };
    if (!best || cost(step) < cost(*best))
        best = step;
}

void trySchedules(std::optional<Step>& best, const StepModel& model, const Workload& workload, Split split)
{
    const int layers = divideRoundingUp(workload.model.layers, split.pipeline);
    const std::vector<int> interleaves =
        candidates(workload.interleave, split.pipeline > 1 ? 8 : 1, [&](int chunks) { return layers % chunks == 0; });
    const int mostInFlight = std::min(8, workload.batch / split.data);
    for (const int microBatch :
         candidates(workload.microBatch, mostInFlight, [](int size) { return (size & (size - 1)) == 0; })) {
        for (const int interleave : interleaves) {
            for (const Recompute recompute :
                 {workload.recompute.value_or(Recompute::Selective), workload.recompute.value_or(Recompute::Full)}) {
                std::tie(split.microBatch, split.interleave, split.recompute) =
                    std::tuple(microBatch, interleave, recompute);
                keepBetter(best, model.run(split));
            }
        }
    }
}

} // namespace

Result<Step, Obstacle> estimateStep(const Machine& machine, const Workload& workload)
{
    if (const std::optional<Obstacle> fault = faultIn(machine, workload))
        return *fault;
    const StepModel model(machine, workload);
    const int layers = workload.model.layers;
    const int widest = std::min({machine.domain, machine.count / workload.pipeline.value_or(1), 64});
    std::optional<Step> best;
    for (const int tensor :
         candidates(workload.tensor, widest, [&](int ways) { return workload.model.heads % ways == 0; })) {
        // A stage more is of use only if it makes the longest stage shorter, or lets more accelerators take part.
        const auto helps = [&](int stages) {
            return stages == 1 || divideRoundingUp(layers, stages) < divideRoundingUp(layers, stages - 1) ||
                   (stages & (stages - 1)) == 0;
        };
        for (const int pipeline : candidates(
                 workload.pipeline, std::min(layers / workload.interleave.value_or(1), machine.count / tensor), helps))
            trySchedules(
                best, model, workload,
                {tensor, pipeline,
                 std::min(machine.count / tensor / pipeline, workload.batch / workload.microBatch.value_or(1))});
    }
    return best ? Result<Step, Obstacle>(*best) : Obstacle{Obstacle::NoSplit};
}

double daysOf(const Step& step, const Workload& workload)
{
    return workload.tokens / workload.batch / workload.model.sequence * step.seconds() / 86'400;
}

std::optional<Step> stepThatFits(const Machine& machine, const Workload& workload)
{
    TRY_OR(const Step step, estimateStep(machine, workload), return std::nullopt);
    return step.fits ? std::optional(step) : std::nullopt;
}

} // namespace spinewright
