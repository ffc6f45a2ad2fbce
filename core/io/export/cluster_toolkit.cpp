#include "core/io/export/cluster_toolkit.h"

#include "core/io/design/reference_files.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/wording/cloud_facts.h"
#include "core/wording/workload_facts.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace spinewright {
namespace {

/// Lower-case letters, digits and hyphens, from a letter on.
std::string deploymentName(const std::string& title)
{
    constexpr std::size_t longest = 20;
    std::string name;
    for (const char c : lowerCased(title)) {
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9' && !name.empty()))
            name += c;
        else if (!name.empty() && name.back() != '-')
            name += '-';
    }
    name = name.substr(0, longest);
    name.erase(name.find_last_not_of('-') + 1);
    return name.empty() ? "spinewright" : name;
}

void emitCount(YAML::Emitter& yaml, const Blueprint& blueprint, int units)
{
    const int pools = divideRoundingUp(units, blueprint.mostInPool.value_or(units));
    const int count = blueprint.poolsVariable.empty() ? std::min(units, blueprint.mostInPool.value_or(units))
                                                      : divideRoundingUp(units, pools);
    yaml << YAML::Key << blueprint.countVariable << YAML::Value << count;
    if (!blueprint.poolsVariable.empty())
        yaml << YAML::Key << blueprint.poolsVariable << YAML::Value << pools;
}

std::string remarksOn(const CloudAdvice& advice, const Blueprint& blueprint, int units)
{
    std::string text =
        fmt::format("{} on {}, for Cluster Toolkit {}.\nFill in each ~, then: gcluster deploy -d THIS_FILE {}",
                    describeRental(advice), blueprint.orchestrator, blueprint.release, blueprint.path);
    if (!advice.chose(blueprint.orchestrator))
        text += "\nThe orchestrator that is advised has no stock blueprint for this series.";
    if (blueprint.poolsVariable.empty() && blueprint.mostInPool && units > *blueprint.mostInPool)
        text += fmt::format(
            "\nThis file gives only {0} of the {1} machines: the blueprint makes one pool, of at most {0}. "
            "Add {2} to the blueprint for the rest.",
            *blueprint.mostInPool, units, counted(divideRoundingUp(units, *blueprint.mostInPool) - 1, "more pool"));
    return text;
}

} // namespace

Result<std::string> gcpDeployment(const Evaluation& evaluation)
{
    const Reference& reference = builtInReference();
    const std::optional<CloudAdvice> advice = adviseOnCloud(evaluation.plan, evaluation.report, reference);
    if (!advice)
        return Error{tr("the design has neither accelerators nor a workload")};
    const CloudSeries& series = *advice->series;
    if (series.blueprints.empty())
        return Error{
            tr("no stock Cluster Toolkit blueprint is known for {} as of {}, so there is no deployment file to write",
               series.name, reference.asOf)};
    const std::optional<int> units = advice->units();
    if (!units)
        return Error{tr("the number of machines is unknown. ") + advice->countBasis};
    const auto chosen = std::ranges::find_if(series.blueprints,
                                             [&](const Blueprint& each) { return advice->chose(each.orchestrator); });
    const Blueprint& blueprint = chosen == series.blueprints.end() ? series.blueprints.front() : *chosen;

    YAML::Emitter yaml;
    const auto blank = [&yaml](const std::string& key) { yaml << YAML::Key << key << YAML::Value << YAML::Null; };
    yaml << YAML::Comment(remarksOn(*advice, blueprint, *units));
    yaml << YAML::BeginMap << YAML::Key << "terraform_backend_defaults" << YAML::Value << YAML::BeginMap;
    yaml << YAML::Key << "type" << YAML::Value << "gcs" << YAML::Key << "configuration" << YAML::Value
         << YAML::BeginMap;
    blank("bucket");
    yaml << YAML::EndMap << YAML::EndMap << YAML::Key << "vars" << YAML::Value << YAML::BeginMap;
    yaml << YAML::Key << "deployment_name" << YAML::Value << YAML::DoubleQuoted
         << deploymentName(evaluation.plan.design.title);
    for (const char* key : {"project_id", "region", "zone"})
        blank(key);
    emitCount(yaml, blueprint, *units);
    if (!advice->shape.empty())
        yaml << YAML::Key << "machine_type" << YAML::Value
             << (chipsIn(advice->shape) == 1 && !series.oneChipMachineType.empty() ? series.oneChipMachineType
                                                                                   : series.machineType)
             << YAML::Key << "tpu_topology" << YAML::Value << YAML::DoubleQuoted << shapeText(advice->shape, "x");
    for (const auto& [key, value] : blueprint.values)
        yaml << YAML::Key << key << YAML::Value << value;
    for (const std::string& key : blueprint.blanks)
        blank(key);
    yaml << YAML::EndMap << YAML::EndMap;
    return std::string(yaml.c_str()) + '\n';
}

} // namespace spinewright
