#include "core/analysis/workload/step.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace spinewright {

namespace {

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

bool isPowerOfTwo(int value)
{
    return std::has_single_bit(static_cast<unsigned>(value));
}

std::optional<Obstacle> faultIn(const Machine& machine, const Workload& workload)
{
    const ModelShape& model = workload.model;
    const int tensor = workload.tensor.value_or(1);
    const int pipeline = workload.pipeline.value_or(1);
    if (!machine.tflopsIn(precisionOn(machine, workload)))
        return Obstacle{Obstacle::NoSuchPrecision};
    if (model.heads % tensor != 0)
        return Obstacle{Obstacle::TensorSplit};
    if ((model.experts ? model.experts->count : 1) % workload.expert.value_or(1) != 0)
        return Obstacle{Obstacle::ExpertSplit};
    if (pipeline > model.layers || workload.interleave.value_or(1) > divideRoundingUp(model.layers, pipeline))
        return Obstacle{Obstacle::TooFewLayers};
    if (1LL * pipeline * std::max(tensor * workload.context.value_or(1), workload.expert.value_or(1)) > machine.count)
        return Obstacle{Obstacle::TooFewAccelerators};
    if (workload.microBatch.value_or(1) > workload.batch)
        return Obstacle{Obstacle::MicroBatch};
    return std::nullopt;
}

bool leavesSplitOpen(const Workload& workload)
{
    return !workload.tensor || !workload.pipeline;
}

class SplitSearch {
public:
    /// The usual splits keep to the bounds of the scale-up domains, and use FSDP only for dense models.
    SplitSearch(const Machine& machine, const Workload& workload, bool keepsToUsual)
        : m_machine(machine), m_workload(workload), m_shape(workload.model), m_model(machine, workload),
          m_isOpen(leavesSplitOpen(workload)), m_keepsToUsual(keepsToUsual && m_isOpen)
    {
        constexpr int shortestShare = 4096;
        const int experts = m_shape.experts ? m_shape.experts->count : 1;
        m_experts = candidates(workload.expert, std::min(experts, machine.count),
                               [&](int ways) { return experts % ways == 0; });
        m_contexts =
            candidates(workload.context, m_isOpen ? std::max(1, m_shape.sequence / shortestShare) : 1, isPowerOfTwo);
    }

    std::optional<Step> run()
    {
        const int layers = m_shape.layers;
        const int widest = std::min({m_machine.domain, m_machine.count / m_workload.pipeline.value_or(1), 64});
        // A stage more is of use only if it makes the longest stage shorter, or lets more accelerators take part.
        const auto helps = [&](int stages) {
            return isPowerOfTwo(stages) || divideRoundingUp(layers, stages) < divideRoundingUp(layers, stages - 1);
        };
        for (const int tensor :
             candidates(m_workload.tensor, widest, [&](int ways) { return m_shape.heads % ways == 0; }))
            for (const int pipeline :
                 candidates(m_workload.pipeline,
                            std::min(layers / m_workload.interleave.value_or(1), m_machine.count / tensor), helps))
                for (const int context : m_contexts)
                    tryGroups({.tensor = tensor, .pipeline = pipeline, .context = context});
        return m_best;
    }

private:
    /// A group that has only a few ranks in some domain must send all its bytes through their NICs.
    void tryGroups(const Split& split)
    {
        const int domain = m_machine.domain;
        const int evenShare = static_cast<int>(std::bit_floor(static_cast<unsigned>(domain)));
        if (!m_keepsToUsual || m_machine.count <= domain) {
            tryStages(split, m_machine.count, 1);
        } else if (split.pipeline == 1 && !m_shape.experts) {
            tryStages(split, m_machine.count, std::gcd(domain, collective_model::mostRings));
        } else {
            tryStages(split, m_machine.count, domain);
            if (evenShare < domain)
                tryStages(split, m_machine.count / domain * evenShare, evenShare);
        }
    }

    /// The stage and its groups each fill whole blocks of accelerators, or share one evenly.
    void tryStages(Split split, int accelerators, int block)
    {
        stopIfCancelled();
        const auto isEven = [block](int ranks) { return ranks % block == 0 || block % ranks == 0; };
        const int most = std::min(accelerators / split.tensor / split.pipeline / split.context,
                                  m_workload.batch / m_workload.microBatch.value_or(1));
        for (const int expert : m_experts) {
            // A stage's ranks are a whole number of sets of experts.
            const int multiple = expert / std::gcd(expert, split.tensor * split.context);
            std::tie(split.expert, split.data) = std::pair(expert, most / multiple * multiple);
            while (split.data > 0 && !isEven(split.inStage()))
                split.data -= multiple;
            split.isFullySharded = m_workload.isFullySharded.value_or(false);
            if (split.data == 0 || !isEven(split.tensor) || !isEven(expert))
                continue;
            trySchedules(split);
            split.isFullySharded = true;
            if (!m_workload.isFullySharded && m_isOpen && split.pipeline == 1 && split.data > 1 &&
                !(m_keepsToUsual && m_shape.experts))
                trySchedules(split);
        }
    }

    void trySchedules(Split split)
    {
        const int layers = divideRoundingUp(m_shape.layers, split.pipeline);
        const std::vector<int> interleaves = candidates(m_workload.interleave, split.pipeline > 1 ? 8 : 1,
                                                        [&](int chunks) { return layers % chunks == 0; });
        for (const int microBatch :
             candidates(m_workload.microBatch, std::min(8, m_workload.batch / split.data), isPowerOfTwo)) {
            for (const int interleave : interleaves) {
                std::tie(split.microBatch, split.interleave) = std::pair(microBatch, interleave);
                split.recompute = m_workload.recompute.value_or(Recompute::Selective);
                if (keep(m_model.run(split)) || m_workload.recompute)
                    continue;
                split.recompute = Recompute::Full;
                keep(m_model.run(split));
            }
        }
    }

    /// Returns whether it fits.
    bool keep(const Step& step)
    {
        if (!m_best || isBetter(step, *m_best))
            m_best = step;
        return step.fits;
    }

    const Machine& m_machine;
    const Workload& m_workload;
    const ModelShape& m_shape;
    StepModel m_model;
    bool m_isOpen;
    bool m_keepsToUsual;
    std::vector<int> m_experts;
    std::vector<int> m_contexts;
    std::optional<Step> m_best;
};

} // namespace

bool isBetter(const Step& step, const Step& other)
{
    const auto cost = [](const Step& each) {
        if (each.fits)
            return std::tuple(0.0, false, 0, each.seconds());
        return std::tuple(each.stateGb, each.split.recompute != Recompute::Full, each.split.microBatch, each.seconds());
    };
    return cost(step) < cost(other);
}

Result<Step, Obstacle> estimateStep(const Machine& machine, const Workload& workload)
{
    if (const std::optional<Obstacle> fault = faultIn(machine, workload))
        return *fault;
    std::optional<Step> best = SplitSearch(machine, workload, true).run();
    if (leavesSplitOpen(workload) && (!best || !best->fits))
        best = SplitSearch(machine, workload, false).run();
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
