#pragma once

#include "core/wording/sentences/sentence_context.h"
#include "core/wording/workload_facts.h"

namespace spinewright {

/// With those about the figures of parts.
struct WorkloadSentences : SentenceContext {
    std::string operator()(const found::UnknownFigure& facts) const
    {
        if (facts.lacksPower && facts.lacksWeight)
            return tr("The power and weight of {} are unknown, so totals read “at least” and a limit may be exceeded "
                      "without warning",
                      facts.part->name);
        return facts.lacksPower ? tr("The power of {} is unknown, so totals read “at least” and a limit may be "
                                     "exceeded without warning",
                                     facts.part->name)
                                : tr("The weight of {} is unknown, so totals read “at least” and a limit may be "
                                     "exceeded without warning",
                                     facts.part->name);
    }

    std::string operator()(const found::AssumedFigures&) const
    {
        return tr("{} on assumed figures; these are marked in the BOM", counted(count, "part relies", "parts rely"));
    }

    std::string operator()(const found::NeedsCuda&) const
    {
        return tr("The workload needs CUDA, which is not available on {}", acceleratorsOf(machine()));
    }

    std::string operator()(const found::ModelDoesNotFit&) const
    {
        if (const std::optional<Serving>& serving = report.workload->serving)
            return tr("A replica needs {} × {}, but one scale-up domain has only {}", formatNumber(serving->perReplica),
                      acceleratorsOf(machine()), formatNumber(std::min(machine().domain, machine().inAll)));
        return tr("Training needs an estimated {} GB of memory on each {}, but only {} GB is usable",
                  formatNumber(training().step.memoryGb()), acceleratorsOf(machine()),
                  formatNumber(machine().memoryGb * step_model::usableMemory));
    }

    std::string operator()(const found::TooFewReplicas&) const
    {
        return tr("The design has room for {}, but peak demand needs {}",
                  counted(report.workload->serving->replicas, "replica"),
                  formatNumber(report.workload->serving->replicasNeeded));
    }

    std::string operator()(const found::LatencyNotMet&) const
    {
        const ServingPoint& best = report.workload->serving->chosen;
        return tr("No layout meets the latency targets: the nearest takes an estimated {} to the first token and {} "
                  "between tokens",
                  describeDuration(best.firstTokenSeconds), describeDuration(best.betweenTokensSeconds));
    }

    std::string operator()(const found::TrainingTooSlow&) const
    {
        return tr("Training takes an estimated {} days, longer than the {} allowed",
                  formatNumber(training().daysInAll, 1), formatNumber(design.workload->days, 1));
    }

    std::string operator()(const found::NoCheckpointTarget&) const
    {
        return tr("Checkpoints of {} GB have neither local NVMe nor a parallel file system to go to",
                  formatNumber(training().checkpointGb));
    }

    std::string operator()(const found::SlowCheckpoints& facts) const
    {
        return tr("A checkpoint of {} GB takes {} s to write at {}, which is {} of the checkpoint interval; the "
                  "assumed limit is {}",
                  formatNumber(training().checkpointGb), formatNumber(*training().checkpointSeconds),
                  display(report.workload->storage.write), formatPercent(facts.share),
                  formatPercent(mostCheckpointShare));
    }

    std::string operator()(const found::SlowStorage&) const
    {
        return tr("Reading the data set once during the run needs {}, but the storage delivers only {}",
                  display(training().datasetRate), display(report.workload->storage.read));
    }

    std::string operator()(const found::SmallStorage& facts) const
    {
        return tr("The data set and one checkpoint take {} TB, and the storage holds {} TB",
                  formatNumber(facts.terabytes), formatNumber(*report.workload->storage.terabytes));
    }

    const Machine& machine() const { return *report.workload->machine; }
    const Training& training() const { return *report.workload->training; }
};

} // namespace spinewright
