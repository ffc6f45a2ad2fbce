#pragma once

#include "core/wording/sentences/sentence_context.h"
#include "core/wording/workload_facts.h"

namespace spinewright {

/// With those about the figures of parts.
struct WorkloadSentences : SentenceContext {
    std::string operator()(const found::UnknownFigure& facts) const
    {
        if (facts.lacksPower && facts.lacksWeight)
            return tr(
                "The power and weight of {} are unknown, so totals read “at least” and limits may be passed unseen",
                facts.part->name);
        return facts.lacksPower
                   ? tr("The power of {} is unknown, so totals read “at least” and limits may be passed unseen",
                        facts.part->name)
                   : tr("The weight of {} is unknown, so totals read “at least” and limits may be passed unseen",
                        facts.part->name);
    }

    std::string operator()(const found::AssumedFigures&) const
    {
        return tr("{} on assumed figures, which the BOM marks", counted(count, "part rests", "parts rest"));
    }

    std::string operator()(const found::NeedsCuda&) const
    {
        return tr("The workload needs CUDA, which {} does not run", acceleratorsOf(machine()));
    }

    std::string operator()(const found::ModelDoesNotFit&) const
    {
        if (const std::optional<Serving>& serving = report.workload->serving)
            return tr("A replica needs {} × {}, and {} are joined in one domain", formatNumber(serving->perReplica),
                      acceleratorsOf(machine()), formatNumber(std::min(machine().domain, machine().inAll)));
        return tr("Training needs an estimated {} GB on each {}, which has {} GB to use",
                  formatNumber(training().step.memoryGb()), acceleratorsOf(machine()),
                  formatNumber(machine().memoryGb * step_model::usableMemory));
    }

    std::string operator()(const found::TooFewReplicas&) const
    {
        return tr("The design holds {}, and the peak takes {}", counted(report.workload->serving->replicas, "replica"),
                  formatNumber(design.workload->replicas));
    }

    std::string operator()(const found::TrainingTooSlow&) const
    {
        return tr("Training takes an estimated {} days, and the capacity is for {}",
                  formatNumber(training().daysInAll, 1), formatNumber(design.workload->days, 1));
    }

    std::string operator()(const found::NoCheckpointTarget&) const
    {
        return tr("Checkpoints of {} GB have neither local NVMe nor a parallel file system to go to",
                  formatNumber(training().checkpointGb));
    }

    std::string operator()(const found::SlowCheckpoints& facts) const
    {
        return tr("A checkpoint of {} GB takes {} s at {}, which is {} of its interval; {} is taken as the most",
                  formatNumber(training().checkpointGb), formatNumber(*training().checkpointSeconds),
                  display(report.workload->storage.write), formatPercent(facts.share),
                  formatPercent(mostCheckpointShare));
    }

    std::string operator()(const found::SlowStorage&) const
    {
        return tr("Reading the data set once in the run takes {}, and the storage delivers {}",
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
