#include "core/studies/reference.h"

#include "core/analysis/workload/model.h"
#include "core/base/indexing.h"
#include "core/base/strings.h"

namespace spinewright {

const CloudSeries* Reference::seriesWith(std::string_view id) const
{
    const auto found = std::ranges::find(series, id, &CloudSeries::id);
    return found == series.end() ? nullptr : &*found;
}

const ModelPreset* Reference::presetWith(std::string_view id) const
{
    const auto found = std::ranges::find(models, lowerCased(id), &ModelPreset::id);
    return found == models.end() ? nullptr : &*found;
}

const ModelPreset* Reference::presetOf(const ModelShape& shape) const
{
    for (const ModelPreset& preset : models) {
        ModelShape same = shape;
        same.sequence = preset.shape.sequence;
        if (same == preset.shape)
            return &preset;
    }
    return nullptr;
}

bool holds(const Tags& conditions, const Tags& tags)
{
    return std::ranges::all_of(conditions, [&](const std::string& tag) {
        return tag.starts_with('!') ? !contains(tags, tag.substr(1)) : contains(tags, tag);
    });
}

Tags tagsOf(const Design& design, const Reference& reference)
{
    Tags tags;
    const auto tag = [&](bool applies, std::string_view name) {
        if (applies)
            tags.emplace_back(name);
    };
    tag(contains(design.schedulers, Scheduler::Slurm), "runs-slurm");
    if (!design.workload) {
        tag(true, design.purpose == Purpose::Inference ? "serving" : "training");
        tag(!contains(design.schedulers, Scheduler::Slurm), "kubernetes");
        return tags;
    }
    const Workload& workload = *design.workload;
    tag(true, nameOf(workload.job));
    tag(workload.job != Job::Serving, "training");
    tag(workload.needsCuda, "cuda");
    tag(workload.framework != Framework::PyTorch, "xla");
    tag(workload.knowsKubernetes, "kubernetes");
    tag(workload.isBursty, "bursty");
    tag(workload.takesManagedService, "managed");
    tag(workload.datasetTerabytes.has_value(), "data-set");
    tag(parametersOf(workload.model) >= reference.largestModel, "largest");
    return tags;
}

} // namespace spinewright
