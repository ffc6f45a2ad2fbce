#include "core/io/design/reference_files.h"

#include "core/io/common/files.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/workload_fields.h"

namespace spinewright {

void fields(ObjectReader& reader, ModelPreset& preset)
{
    reader.required("id", preset.id);
    reader.required("name", preset.name);
    reader.required("shape", preset.shape);
    reader.required("batch", preset.batch);
    reader.required("grade", preset.source.grade);
    reader.required("source", preset.source.text);
}

void fields(ObjectReader& reader, Option& option)
{
    reader.required("id", option.id);
    reader.optional("name", option.name);
    reader.optional("when", option.when);
    reader.optional("why", option.why);
}

void fields(ObjectReader& reader, Topic& topic)
{
    reader.required("name", topic.name);
    reader.optional("takes_all", topic.takesAll);
    reader.required("options", topic.options);
}

void fields(ObjectReader& reader, Blueprint& blueprint)
{
    reader.required("orchestrator", blueprint.orchestrator);
    reader.required("path", blueprint.path);
    reader.required("count", blueprint.countVariable);
    reader.required("release", blueprint.release);
    reader.optional("most_in_pool", blueprint.mostInPool);
    reader.optional("pools", blueprint.poolsVariable);
    reader.optional("values", blueprint.values);
    reader.optional("blanks", blueprint.blanks);
}

void fields(ObjectReader& reader, CloudSeries& series)
{
    reader.required("id", series.id);
    reader.required("name", series.name);
    reader.required("accelerator", series.accelerator);
    reader.required("tags", series.tags);
    reader.optional("machine_type", series.machineType);
    reader.optional("one_chip_machine_type", series.oneChipMachineType);
    reader.optional("per_machine", series.perMachine);
    reader.optional("like", series.like);
    reader.optional("blueprints", series.blueprints);
    if (const SharedPart* part = builtInCatalog().find(series.like))
        series.part = *part;
}

void fields(ObjectReader& reader, CapacityWay& way)
{
    reader.required("name", way.name);
    reader.required("terms", way.terms);
    reader.required("open_to", way.openTo);
    reader.optional("closed_to", way.closedTo);
    reader.optional("least_days", way.leastDays);
    reader.optional("most_days", way.mostDays);
}

const Reference& builtInReference()
{
    static const Reference reference = [] {
        const Json models = parseJson(builtInText("workloads/models.json"));
        const Json cloud = parseJson(builtInText("workloads/google-cloud.json"));
        Reference all;
        ObjectReader first(models, "models.json");
        first.required("models", all.models);
        first.required("largest_model", all.largestModel);
        first.required("systems", all.systems);
        ObjectReader second(cloud, "google-cloud.json");
        second.required("as_of", all.asOf);
        second.required("series", all.series);
        second.required("series_for_workload", all.seriesForWorkload);
        second.required("ways", all.ways);
        second.required("topics", all.topics);
        return all;
    }();
    return reference;
}

} // namespace spinewright
