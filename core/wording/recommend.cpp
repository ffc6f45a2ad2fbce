#include "core/wording/recommend.h"

#include "core/analysis/workload/estimate.h"
#include "core/analysis/workload/model.h"
#include "core/base/cancellation.h"
#include "core/edits/canvas_layout.h"
#include "core/edits/review_edits.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/studies/what_fits.h"
#include "core/wording/fit_words.h"
#include "core/wording/workload_facts.h"

#include <fmt/format.h>
#include <map>

namespace spinewright {

namespace {

enum SystemClass { Pcie, EightGpus, RackScaleDomain };

std::string describeSize(const Part& node, int nodes)
{
    return node.rackScale
               ? tr("{} in {}", counted(nodes, "node"), counted(divideRoundingUp(nodes, node.nodesPerItem()), "rack"))
               : counted(nodes, "node");
}

class Adviser {
public:
    Adviser(const Design& design, const PartList& catalog, const Reference& reference)
        : m_design(design), m_workload(*design.workload), m_catalog(catalog), m_reference(reference)
    {
    }

    Result<Recommendation> run()
    {
        const SystemClass wanted = classCalledFor();
        for (const SystemClass each : {wanted, EightGpus, RackScaleDomain})
            for (const SharedPart& node : nodesOf(each))
                if (tryNode(each, node))
                    return concluded(*m_best, wanted);
        if (m_best)
            return concluded(*m_best, wanted);
        if (!m_refusals.empty())
            return Error{tr("no system that can run this workload fits the hall. ") + m_refusals.front()};
        return Error{m_workload.job == Job::Serving
                         ? tr("no system in the catalog can hold this model and its KV cache in one scale-up domain")
                         : tr("no cluster of up to 131,072 GPUs trains it in the days given; allow more days, or a "
                              "larger batch")};
    }

private:
    /// The design's own part first, if it is of the class.
    std::vector<SharedPart> nodesOf(SystemClass systemClass) const
    {
        std::vector<SharedPart> nodes;
        for (const Option& option : m_reference.systems.at(systemClass).options)
            if (const SharedPart* part = m_catalog.find(option.id))
                nodes.insert(m_design.parts.find(option.id) ? nodes.begin() : nodes.end(), *part);
        return nodes;
    }

    bool servesOn(SystemClass systemClass, int most) const
    {
        return std::ranges::any_of(nodesOf(systemClass), [&](const SharedPart& node) {
            TRY_OR(const Machine machine, machineOf(*node, node->nodesPerItem()), return false);
            const Serving serving = estimateServing(machine, m_workload);
            return serving.fits && serving.meetsLatency && serving.perReplica <= most;
        });
    }

    SystemClass classCalledFor() const
    {
        if (m_workload.job != Job::Serving)
            return parametersOf(m_workload.model) >= m_reference.largestModel ? RackScaleDomain : EightGpus;
        if (servesOn(Pcie, 1))
            return Pcie;
        return servesOn(EightGpus, 8) ? EightGpus : RackScaleDomain;
    }

    bool needsFabric(const Part& node, int nodes) const
    {
        return m_workload.job != Job::Serving && nodes > node.nodesPerItem();
    }

    /// So many nodes with the usual fabrics and storage, or null.
    std::shared_ptr<const Evaluation> sized(const SharedPart& node, int nodes) const
    {
        const Design bare = startFrom({.node = node, .nodes = nodes}, m_design);
        Requirements wanted = usualRequirements(m_design, *node, m_catalog);
        wanted.reserveOnly = !needsFabric(*node, nodes);
        TRY_OR(const Design design, applyEdit(bare, sizeFabricFor(bare.groups.front().id, wanted, m_catalog)),
               return nullptr);
        return std::make_shared<const Evaluation>(evaluate(design));
    }

    /// On the design that would be built, with its fabric's flows and its storage's pauses.
    const std::optional<Training>& trainingOn(const SharedPart& node, int nodes)
    {
        const auto [known, isNew] = m_trainings.try_emplace({node->id, nodes});
        if (const auto design = isNew && nodes > 0 ? sized(node, nodes) : nullptr)
            if (const std::optional<Training>& training = design->report.workload->training;
                training && training->step.fits)
                known->second = training;
        return known->second;
    }

    /// An ideal fabric's count is where the search among real designs starts.
    std::optional<int> smallestThatMeets(const SharedPart& node)
    {
        const std::optional<int> ideal = nodesNeeded(*node, m_workload);
        if (!ideal || m_workload.job == Job::Serving || !trainingOn(node, *ideal))
            return ideal;
        const int each = node->nodesPerItem();
        const auto meets = [&](int items) {
            const std::optional<Training>& training = trainingOn(node, items * each);
            return training && training->daysInAll <= m_workload.days;
        };
        int enough = *ideal / each;
        int tooFew = enough - 1;
        for (int step = 1; !meets(enough); step *= 2) {
            tooFew = std::exchange(enough, enough + step);
            if (enough * each > 2 * (*ideal + each))
                return std::nullopt;
        }
        while (enough - tooFew > 1) {
            const int middle = (tooFew + enough) / 2;
            (meets(middle) ? enough : tooFew) = middle;
        }
        return enough * each;
    }

    /// Why a smaller cluster loses more than its share, or nothing if it does not.
    std::string whyWorse(const Training& smaller, const Training& chosen, double shareOfNodes) const
    {
        constexpr double notable = 1.03;
        if (smaller.daysInAll * shareOfNodes < chosen.daysInAll * notable)
            return {};
        const Split& split = smaller.step.split;
        const Split& other = chosen.step.split;
        const auto microBatches = [&](const Split& of) {
            return divideRoundingUp(m_workload.batch, of.data * of.microBatch);
        };
        if (split.recompute != other.recompute)
            return tr(", because the model then fits in memory only with more recomputation");
        if (split.tensor != other.tensor || split.pipeline != other.pipeline || split.expert != other.expert ||
            split.context != other.context)
            return tr(
                ", because {} does not divide so few GPUs or the batch evenly, and the best split that is left is {}",
                describeSplit(other), describeSplit(split));
        return tr(", because the batch of {} then gives the busiest of {} {} micro-batches in place of {}",
                  counted(m_workload.batch, "sequence"), counted(split.data, "data-parallel rank"), microBatches(split),
                  microBatches(other));
    }

    std::vector<std::string> neighboursOf(const Recommendation& result)
    {
        std::vector<std::string> lines;
        const std::optional<Training> chosen =
            m_workload.job == Job::Serving ? std::nullopt : trainingOn(result.node, result.nodes);
        for (const int step : {-1, 0, 1}) {
            const int nodes = result.nodes + (step * result.node->nodesPerItem());
            if (!chosen || nodes == 0)
                continue;
            const std::optional<Training>& other = trainingOn(result.node, nodes);
            std::string text = other ? describeDays(other->daysInAll) : tr("the model does not fit");
            if (const double change = other ? (other->daysInAll / chosen->daysInAll) - 1 : 0; std::abs(change) >= 0.005)
                text += change > 0 ? tr(", {} longer", formatPercent(change)) +
                                         whyWorse(*other, *chosen, 1.0 * std::min(nodes, result.nodes) / result.nodes)
                                   : tr(", {} shorter", formatPercent(-change));
            lines.push_back(fmt::format("{}: {}", describeSize(*result.node, nodes), text));
        }
        return lines;
    }

    /// Returns whether the hall takes enough of it. If not, the part that gives most is kept.
    bool tryNode(SystemClass systemClass, const SharedPart& node)
    {
        stopIfCancelled();
        const std::optional<int> needed = m_tried.insert(node->id).second ? smallestThatMeets(node) : std::nullopt;
        if (!needed)
            return false;
        const Fit fit = m_design.limits.empty() ? Fit{.node = node} : whatFits(m_design, node, m_catalog);
        const int nodes = std::min(*needed, fit.nodes.value_or(*needed));
        if (nodes < *needed)
            m_refusals.push_back(tr("The workload needs {} of {}, but the hall has room for {}: {}",
                                    counted(*needed, "node"), node->name, formatNumber(nodes), reasonFor(fit)));
        if (const double share = 1.0 * nodes / *needed; share > m_bestShare) {
            m_bestShare = share;
            m_best = {.systemClass = m_reference.systems.at(systemClass).name,
                      .node = node,
                      .nodes = nodes,
                      .meetsNeed = nodes == *needed};
        }
        return nodes == *needed;
    }

    std::string whyClass(SystemClass wanted) const
    {
        const std::string size = shortNumber(parametersOf(m_workload.model));
        if (wanted == Pcie)
            return tr(
                "The {} model and its KV cache fit on one GPU, and there is no training, so PCIe servers are enough",
                size);
        if (wanted == RackScaleDomain)
            return tr("At {} parameters it is among the largest models, which are best run on rack-scale systems, in a "
                      "liquid-cooled hall",
                      size);
        return fmt::format(
            fmt::runtime(m_workload.job == Job::Serving
                             ? tr("The {} model and its KV cache need several GPUs, joined in a scale-up domain")
                             : tr("Training the {} model calls for a scale-up domain of 8 GPUs")),
            size);
    }

    std::string whyCount(const Recommendation& result)
    {
        TRY_OR(const Machine machine, machineOf(*result.node, result.nodes),
               return capitalised(describeObstacle(error, m_workload)));
        const std::string size = tr("{} of {} ({})", describeSize(*result.node, result.nodes), result.node->name,
                                    counted(machine.inAll, "GPU"));
        if (m_workload.job == Job::Serving) {
            const Serving serving = estimateServing(machine, m_workload);
            return tr("{} can hold {}, against the {} needed", size, counted(serving.replicas, "replica"),
                      formatNumber(serving.replicasNeeded));
        }
        const std::optional<Step> step = stepThatFits(machine, m_workload);
        if (!step)
            return tr("The hall has room for only {}, which is too small for the model", size);
        return tr(
            "{} can train it in an estimated {} days, against the {} allowed", size,
            formatNumber(trainingOn(result.node, result.nodes).value_or(trainingOf(*step, m_workload)).daysInAll, 1),
            formatNumber(m_workload.days, 1));
    }

    Recommendation concluded(Recommendation result, SystemClass wanted)
    {
        result.needsFabric = needsFabric(*result.node, result.nodes);
        result.neighbours = neighboursOf(result);
        result.sized = sized(result.node, result.nodes);
        result.reasons = {whyClass(wanted)};
        if (!m_refusals.empty())
            result.reasons.push_back(m_refusals.front());
        result.reasons.push_back(whyCount(result));
        result.reasons.emplace_back(result.needsFabric
                                        ? tr("Training spans nodes, so it needs a 1:1 compute fabric")
                                        : tr("No job spans nodes, so a compute fabric is optional. It is "
                                             "costly to add later, so its ports and space are reserved"));
        if (m_workload.needsCuda)
            result.reasons.emplace_back(tr("Custom CUDA kernels need NVIDIA GPUs"));
        else if (m_workload.framework != Framework::PyTorch)
            result.reasons.emplace_back(tr("The framework suits TPUs too, which are rented only: see Renting"));
        if (m_design.limits.empty())
            result.reasons.emplace_back(tr("The hall has no limits yet, so none was checked"));
        else if (result.meetsNeed)
            result.reasons.push_back(tr("The nodes and their networks stay within the hall's ") +
                                     counted(countOf(m_design.limits), "limit"));
        return result;
    }

    const Design& m_design;
    const Workload& m_workload;
    const PartList& m_catalog;
    const Reference& m_reference;
    std::set<std::string> m_tried;
    std::map<std::pair<std::string, int>, std::optional<Training>> m_trainings;
    std::vector<std::string> m_refusals;
    std::optional<Recommendation> m_best;
    double m_bestShare = 0;
};

} // namespace

Result<Recommendation> recommend(const Design& design, const PartList& catalog, const Reference& reference)
{
    if (!design.workload)
        return Error{tr("the design has no workload")};
    Design whole = design;
    whole.workload->accelerators.reset();
    return Adviser(whole, catalog, reference).run();
}

Design startFrom(const Recommendation& wanted, const Design& present)
{
    const Design design = thawed(present);
    Design hall = emptyHall(design);
    hall.review = design.review;

    hall.baseline = design.baseline;
    hall.phases = design.phases;
    for (Note& note : hall.review.notes)
        note.unit = note.item = ItemId::None;
    for (Phase& phase : hall.phases)
        phase.counts.clear();
    if (hall.workload) {
        hall.purpose = hall.workload->job == Job::Serving ? Purpose::Inference : Purpose::Training;
        hall.workload->accelerators.reset();
    }
    addGroup(hall, wanted.node, {.count = wanted.nodes});
    tidy(hall);
    return hall;
}

} // namespace spinewright
