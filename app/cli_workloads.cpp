#include "app/cli_commands.h"
#include "core/edits/slice_edits.h"
#include "core/io/design/design_file.h"
#include "core/io/design/reference_files.h"
#include "core/io/export/workload_output.h"
#include "core/model/validate.h"
#include "core/studies/failure.h"

#include <fmt/format.h>

namespace spinewright::cli {

namespace {

template <class T>
void take(T& field, const std::optional<T>& given)
{
    field = given.value_or(field);
}

template <class T>
void take(std::optional<T>& field, const std::optional<T>& given)
{
    if (given)
        field = given;
}

Result<Workload> workloadFor(const EstimateRequest& request, const Design& design)
{
    const std::array shape{std::pair("--layers", request.layers),         std::pair("--hidden", request.hidden),
                           std::pair("--heads", request.heads),           std::pair("--sequence", request.sequence),
                           std::pair("--vocabulary", request.vocabulary), std::pair("--batch", request.batch)};
    const auto* missing = std::ranges::find_if(shape, [](const auto& flag) { return !flag.second; });
    if (missing != shape.end() && !design.workload)
        return Error{"is required, as the design has no workload", missing->first};

    // A model that is given whole takes nothing from the design's own.
    Workload workload = missing == shape.end() ? Workload{.recompute = Recompute::Full} : *design.workload;

    take(workload.model.layers, request.layers);
    take(workload.model.hidden, request.hidden);
    take(workload.model.heads, request.heads);
    take(workload.model.keyValueHeads, request.keyValueHeads);
    take(workload.model.feedForward, request.feedForward);
    take(workload.model.sequence, request.sequence);
    take(workload.model.vocabulary, request.vocabulary);
    take(workload.batch, request.batch);
    take(workload.tensor, request.tensor);
    take(workload.pipeline, request.pipeline);
    take(workload.microBatch, request.microBatch);
    take(workload.interleave, request.interleave);
    take(workload.recompute, request.recompute);
    take(workload.tokens, request.tokens);
    return workload;
}

/// A split that is given is meant for all the accelerators.
std::optional<Error> faultInSplit(const EstimateRequest& request, const Estimate& estimated)
{
    if (!request.tensor || !request.pipeline || !estimated.training || !request.failures.empty())
        return std::nullopt;
    const Machine& machine = *estimated.machine;
    const int ways = *request.tensor * *request.pipeline;
    if (machine.count < machine.inAll)
        return Error{fmt::format("no network joins more than {} of the {} accelerators", machine.count, machine.inAll),
                     request.design};
    if (machine.count % ways != 0)
        return Error{fmt::format("--tp × --pp is {}, which does not divide the {} accelerators", ways, machine.count)};
    if (estimated.training->step.split.accelerators() < machine.count)
        return Error{
            fmt::format("it is too small to give each of {} data-parallel ranks a micro-batch", machine.count / ways),
            "--batch"};
    return std::nullopt;
}

Result<Estimate> estimateOf(const Design& design, const EstimateRequest& request)
{
    TRY(const Evaluation healthy, evaluatePhase(design, request.phase));
    for (const std::string& name : request.failures)
        if (const std::optional<Error> error = refusalOf(failureNamed(healthy.plan, name)))
            return Error{error->message, "--fail"};
    const FailureStudy study = studyFailure(healthy, failuresNamed(healthy.plan, request.failures));
    const Estimate& estimated = *study.after.report.workload;
    if (estimated.obstacle)
        return Error{
            describeObstacle(*estimated.obstacle, *healthy.plan.design.workload, estimated.machine.value_or(Machine())),
            request.design};
    const std::optional<Error> fault = faultInSplit(request, estimated);
    return fault ? Result<Estimate>(*fault) : estimated;
}

} // namespace

ExitStatus runNewSlice(const std::string& part, const std::string& shape, const std::string& output)
{
    TRY_OR(const SharedPart tpu, partIn(catalog(), part, Category::Tpu), return refuse(error));
    TRY_OR(const SliceShape sides, parseShape(shape), return refuse({error.message, "--shape"}));
    if (const std::optional<std::string> fault = shapeFault(*tpu, sides))
        return refuse({*fault, "--shape"});
    Design empty = emptyDesign(catalog());
    empty.title = tpu->name + ' ' + shapeText(sides);
    TRY_OR(const Design design, applyEdit(empty, addSlice(tpu, sides)), return refuse(error));
    return deliver(designJson(design), output);
}

ExitStatus runEstimate(const EstimateRequest& request, bool asJson)
{
    TRY_OR(Design design, loadDesign(request.design), return refuse(error));
    TRY_OR(const Workload workload, workloadFor(request, design), return refuse(error));
    design.workload = workload;
    if (const std::optional<Error> error = validate(design))
        return refuse({error->message});
    TRY_OR(const Estimate estimated, estimateOf(design, request), return refuse(error));
    return deliver(asJson ? estimateJson(estimated)
                          : describeWorkload(workload) + "\n\n" + factsText(workloadFacts(workload, estimated)),
                   "-");
}

ExitStatus runCloud(const std::string& designPath, bool asJson, const std::string& phase)
{
    TRY_OR(const Design design, loadDesign(designPath), return refuse(error));
    TRY_OR(const Evaluation evaluation, evaluatePhase(design, phase), return refuse(error));
    const std::optional<CloudStudy> study = studyCloud(evaluation, builtInReference());
    if (!study)
        return refuse({"the design has neither accelerators nor a workload", designPath});
    return deliver(asJson ? cloudJson(*study) : factsText(cloudFacts(*study, design.renting, builtInReference())), "-");
}

} // namespace spinewright::cli
