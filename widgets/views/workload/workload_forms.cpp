#include "widgets/views/workload/workload_forms.h"

#include "core/analysis/workload/model.h"
#include "core/edits/hall_edits.h"
#include "core/io/design/reference_files.h"
#include "core/io/import/model_config.h"
#include "core/language/text.h"
#include "core/language/translation.h"
#include "core/language/units.h"
#include "widgets/common/controls.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"

#include <QFileDialog>

namespace spinewright {

namespace {

Workload workloadOf(const Document& document)
{
    return document.design().workload.value_or(Workload());
}

template <class Change>
Edit changeWorkload(Change change)
{
    return changeDesign([change = std::move(change)](Design& design) {
        if (design.workload)
            change(*design.workload);
    });
}

template <class T>
Binding<T> bound(const Document& document, T Workload::*field)
{
    return {[&document, field] { return workloadOf(document).*field; },
            [field](T value) { return changeWorkload([=](Workload& workload) { workload.*field = value; }); }};
}

template <class T>
Binding<T> bound(const Document& document, T ModelShape::*field)
{
    return {[&document, field] { return workloadOf(document).model.*field; },
            [field](T value) { return changeWorkload([=](Workload& workload) { workload.model.*field = value; }); }};
}

template <class T>
Binding<T> bound(const Document& document, T Renting::*field)
{
    return {[&document, field] { return document.design().renting.*field; },
            [field](const T& value) { return changeDesign([=](Design& design) { design.renting.*field = value; }); }};
}

/// Empty for unknown.
template <class T, class Show, class Read>
Binding<std::string> optionalText(const Binding<std::optional<T>>& binding, Show show, Read read)
{
    return {[=] { return binding.get() ? show(*binding.get()) : ""; },
            [=](const std::string& text) {
                if (text.empty())
                    return binding.set(std::nullopt);
                TRY_OR(const T value, read(text), return refusal(error.message));
                return binding.set(value);
            }};
}

Binding<std::string> moneyText(const Binding<std::optional<Money>>& binding)
{
    return optionalText(
        binding, [](Money amount) { return display(amount, ""); },
        [](const std::string& text) -> Result<Money> {
            TRY(const double amount, parseAmount(text, "", decimalMark()));
            return parseDecimal(std::to_string(amount));
        });
}

/// A split that was fixed for one model need not divide another.
Edit useModel(const ModelShape& shape, std::optional<int> batch)
{
    return changeWorkload([shape, batch](Workload& workload) {
        workload.model = shape;
        workload.batch = batch.value_or(workload.batch);
        workload.tensor = workload.pipeline = workload.context = workload.expert = workload.interleave = std::nullopt;
    });
}

/// A field of a part of the workload that may be absent.
template <class Part, class T, class Find>
Binding<T> boundIn(const Document& document, Find find, T Part::*field)
{
    return {[&document, find, field] {
                Workload workload = workloadOf(document);
                return find(workload).value_or(Part()).*field;
            },
            [find, field](T value) {
                return changeWorkload([=](Workload& workload) {
                    if (std::optional<Part>& part = find(workload))
                        (*part).*field = value;
                });
            }};
}

template <class T>
Binding<T> bound(const Document& document, T Demand::*field)
{
    return boundIn(
        document, [](Workload & workload) -> auto& { return workload.demand; }, field);
}

template <class T>
Binding<T> bound(const Document& document, T Experts::*field)
{
    return boundIn(
        document, [](Workload & workload) -> auto& { return workload.model.experts; }, field);
}

Binding<std::string> amountText(const Binding<std::optional<double>>& binding, const char* unit)
{
    return optionalText(
        binding, [](double amount) { return formatNumber(amount, 3); },
        [unit](const std::string& text) { return parseAmount(text, unit, decimalMark()); });
}

/// The first choice stands for an absent value, and the rest are in the enum's order.
template <class E>
Form& addOptionalEnum(Form& form, const QString& label, const QStringList& names,
                      const Binding<std::optional<E>>& binding)
{
    std::vector<Choice> choices{{"", names.front()}};
    for (const E value : allOf<E>())
        choices.push_back({std::string(nameOf(value)), names.at(static_cast<int>(value) + 1)});
    return form.addChoice(label, [choices] { return choices; },
                          {[binding] { return binding.get() ? std::string(nameOf(*binding.get())) : ""; },
                           [binding](const std::string& name) { return binding.set(enumNamed<E>(name)); }});
}

void openModelConfig(Document& document, QWidget* parent)
{
    const QString path = QFileDialog::getOpenFileName(parent, Words::tr("Open a model's config.json"), {},
                                                      Words::tr("Model configurations (*.json)"));
    if (path.isEmpty())
        return;
    TRY_OR(const ModelShape shape, readModelConfig(path.toStdString()),
           return showError(parent, Words::tr("The model was not read"), explanation(error)));
    const ModelPreset* preset = builtInReference().presetOf(shape);
    document.edit(Words::tr("Open a model"),
                  preset ? useModel(preset->shape, preset->batch) : useModel(shape, std::nullopt));
}

Binding<std::optional<Precision>> precisionBinding(const Document& document)
{
    return {[&document] {
                return workloadOf(document).choosesPrecision ? std::nullopt
                                                             : std::optional(workloadOf(document).precision);
            },
            [](std::optional<Precision> precision) {
                return changeWorkload([precision](Workload& workload) {
                    std::tie(workload.choosesPrecision, workload.precision) =
                        std::pair(!precision, precision.value_or(Precision::Bf16));
                });
            }};
}

/// A split for training says nothing of a replica.
Edit chooseJob(Job job)
{
    return changeWorkload([job](Workload& workload) {
        if ((std::exchange(workload.job, job) == Job::Serving) == (job == Job::Serving))
            return;
        workload.tensor = workload.expert = std::nullopt;
        if (job == Job::Serving && !workload.demand)
            workload.demand = Demand();
    });
}

void addServingFields(Form& form, Document& document)
{
    const auto serves = [&document] { return workloadOf(document).job == Job::Serving; };
    const auto hasDemand = [&document, serves] { return serves() && workloadOf(document).demand; };
    const auto countsReplicas = [serves, hasDemand] { return serves() && !hasDemand(); };
    form.addCount(Words::tr("Input tokens"), 1, 100'000'000, bound(document, &Demand::inputTokens)).onlyIf(hasDemand);
    form.addCount(Words::tr("Output tokens"), 1, 100'000'000, bound(document, &Demand::outputTokens)).onlyIf(hasDemand);
    form.addNumber(Words::tr("Peak demand"), fixedText(Words::tr("requests/s")), {0.001, 1e8, 3, 10},
                   bound(document, &Demand::requestsPerSecond))
        .onlyIf(hasDemand);
    form.addParsed(Words::tr("First token, ms"), fixedText(Words::tr("no target")),
                   amountText(bound(document, &Demand::firstTokenMs), "ms"))
        .onlyIf(hasDemand);
    form.addParsed(Words::tr("Between tokens, ms"), fixedText(Words::tr("no target")),
                   amountText(bound(document, &Demand::betweenTokensMs), "ms"))
        .onlyIf(hasDemand);
    form.addCount(Words::tr("Replicas at peak"), 1, 100'000, bound(document, &Workload::replicas))
        .onlyIf(countsReplicas);
    form.addCount(Words::tr("Requests per replica"), 1, 100'000, bound(document, &Workload::requestsEach))
        .explained(Words::tr("The number of concurrent requests that one replica serves."))
        .onlyIf(countsReplicas);
    form.addFlag(Words::tr("Work out the replicas from the demand"),
                 {hasDemand,
                  [](bool isOn) {
                      return changeWorkload([isOn](Workload& workload) {
                          workload.demand = isOn ? std::optional(Demand()) : std::nullopt;
                      });
                  }})
        .onlyIf(serves);
}

void addModelChoice(Form& form, Document& document)
{
    const auto current = [&document] {
        const ModelPreset* preset = builtInReference().presetOf(workloadOf(document).model);
        return preset ? preset->name : "";
    };
    const auto choices = [&document, current] {
        std::vector<Choice> all;
        for (const ModelPreset& preset : builtInReference().models)
            all.push_back({preset.name, qs(preset.name)});
        if (current().empty())
            all.push_back({"", Words::tr("Custom, %1").arg(qs(shortNumber(parametersOf(workloadOf(document).model))))});
        return all;
    };
    form.addChoice(Words::tr("Model"), choices,
                   {current,
                    [](const std::string& name) {
                        const auto found = std::ranges::find(builtInReference().models, name, &ModelPreset::name);
                        return found == builtInReference().models.end() ? changeWorkload([](Workload&) {})
                                                                        : useModel(found->shape, found->batch);
                    }})
        .explained(Words::tr(
            "For a model that is not listed, open its config.json, or enter its dimensions under “Model shape”."));
    form.addButton(Words::tr("Open a config.json…"), [&document, &form] { openModelConfig(document, &form); });
}

Form* jobForm(Document& document)
{
    const auto serves = [&document] { return workloadOf(document).job == Job::Serving; };
    const auto trains = std::not_fn(serves);
    auto* form = new Form(document);
    form->addEnum(Words::tr("Job"), {Words::tr("Pre-training"), Words::tr("Fine-tuning"), Words::tr("Serving")},
                  Binding<Job>{bound(document, &Workload::job).get, chooseJob});
    addModelChoice(*form, document);
    addOptionalEnum(*form, Words::tr("Precision"), {Words::tr("Auto"), "BF16", "FP8", "FP4"},
                    precisionBinding(document));
    const Binding<double> tokens = bound(document, &Workload::tokens);
    form->addNumber(
            Words::tr("Tokens"), fixedText(Words::tr("billion")), {0.001, 1e8, 3, 100},
            {[tokens] { return tokens.get() / 1e9; }, [tokens](double billions) { return tokens.set(billions * 1e9); }})
        .onlyIf(trains);
    form->addParsed(Words::tr("Data set, TB"), fixedText(Words::tr("unknown")),
                    amountText(bound(document, &Workload::datasetTerabytes), "TB"))
        .onlyIf(trains);
    form->addNumber(Words::tr("Checkpoint every"), fixedText("min"), {1, 1e5, 0, 10},
                    bound(document, &Workload::checkpointMinutes))
        .onlyIf(trains);
    form->addNumber(Words::tr("Deadline"), fixedText(Words::tr("days")), {0.01, 10'000, 2, 1},
                    bound(document, &Workload::days))
        .onlyIf(trains);
    addServingFields(*form, document);
    form->addFlag(Words::tr("Needs CUDA"), bound(document, &Workload::needsCuda));
    form->addFlag(Words::tr("Checkpoints go to local NVMe first"), bound(document, &Workload::hasLocalNvme))
        .onlyIf(trains);
    return form;
}

Form* networkForm(Document& document)
{
    auto* form = new Form(document);
    form->addAutoCount(Words::tr("GPUs to use"), 10'000'000, bound(document, &Workload::accelerators),
                       [&document] { return std::max(1, document.evaluation().report.totals.accelerators); });
    addOptionalEnum(*form, Words::tr("Routing"), {Words::tr("As the fabric is set"), "ECMP", Words::tr("Adaptive")},
                    bound(document, &Workload::routing));
    form->addCount(Words::tr("Queue pairs"), 1, mostQueuePairs, bound(document, &Workload::queuePairs))
        .explained(Words::tr("Under ECMP, each flow is divided into so many, which are hashed apart."));
    form->addEnum(Words::tr("Placement"), {Words::tr("Packed"), Words::tr("Scattered")},
                  bound(document, &Workload::placement));
    return form;
}

Form* shapeForm(Document& document)
{
    auto* form = new Form(document);
    form->addCount(Words::tr("Layers"), 1, 10'000, bound(document, &ModelShape::layers));
    form->addCount(Words::tr("Hidden size"), 1, 1'000'000, bound(document, &ModelShape::hidden));
    form->addCount(Words::tr("Heads"), 1, 10'000, bound(document, &ModelShape::heads));
    form->addAutoCount(Words::tr("Key-value heads"), 10'000, bound(document, &ModelShape::keyValueHeads),
                       [&document] { return workloadOf(document).model.heads; });
    form->addAutoCount(Words::tr("Feed-forward"), 10'000'000, bound(document, &ModelShape::feedForward),
                       [&document] { return 4 * workloadOf(document).model.hidden; })
        .explained(Words::tr("Type the width of a gated feed-forward block, as in Llama. Auto uses an ungated block of "
                             "4 × the hidden size, as in GPT."));
    const auto hasExperts = [&document] { return workloadOf(document).model.experts.has_value(); };
    form->addFlag(Words::tr("Mixture of experts"),
                  {hasExperts, [](bool isOn) {
                       return changeWorkload([isOn](Workload& workload) {
                           workload.model.experts =
                               isOn ? std::optional(
                                          Experts{.width = workload.model.feedForward.value_or(workload.model.hidden)})
                                    : std::nullopt;
                           workload.expert.reset();
                       });
                   }});
    form->addCount(Words::tr("Experts"), 1, 100'000, bound(document, &Experts::count)).onlyIf(hasExperts);
    form->addCount(Words::tr("Experts per token"), 1, 100'000, bound(document, &Experts::perToken)).onlyIf(hasExperts);
    form->addCount(Words::tr("Expert's width"), 1, 10'000'000, bound(document, &Experts::width)).onlyIf(hasExperts);
    form->addCount(Words::tr("Shared expert's width"), 0, 10'000'000, bound(document, &Experts::sharedWidth))
        .onlyIf(hasExperts);
    form->addCount(Words::tr("Dense layers"), 0, 10'000, bound(document, &Experts::denseLayers)).onlyIf(hasExperts);
    form->addCount(Words::tr("Vocabulary"), 1, 10'000'000, bound(document, &ModelShape::vocabulary));
    form->addCount(Words::tr("Sequence length"), 1, 100'000'000, bound(document, &ModelShape::sequence));
    form->addNote([&document] {
        const ModelPreset* preset = builtInReference().presetOf(workloadOf(document).model);
        return preset ? qs(capitalised(shownName(preset->source.grade)) + ". " + preset->source.text + '.') : QString();
    });
    return form;
}

Form* splitForm(Document& document)
{
    const auto suggested = [&document](int Split::*field) {
        return [&document, field] {
            const std::optional<Estimate>& estimated = document.evaluation().report.workload;
            if (estimated && estimated->serving)
                return Split{.tensor = estimated->serving->tensor, .expert = estimated->serving->expert}.*field;
            return estimated && estimated->training ? estimated->training->step.split.*field : 1;
        };
    };
    const auto trains = [&document] { return workloadOf(document).job != Job::Serving; };
    const auto hasExperts = [&document] { return workloadOf(document).model.experts.has_value(); };
    auto* form = new Form(document);
    form->addCount(Words::tr("Global batch"), 1, 10'000'000, bound(document, &Workload::batch))
        .explained(Words::tr("Sequences in a step."))
        .onlyIf(trains);
    form->addAutoCount(Words::tr("Tensor parallel"), 10'000, bound(document, &Workload::tensor),
                       suggested(&Split::tensor));
    form->addAutoCount(Words::tr("Expert parallel"), 100'000, bound(document, &Workload::expert),
                       suggested(&Split::expert))
        .onlyIf(hasExperts);
    for (const auto& [label, field, chosen] :
         {std::tuple(Words::tr("Pipeline parallel"), &Workload::pipeline, &Split::pipeline),
          {Words::tr("Context parallel"), &Workload::context, &Split::context},
          {Words::tr("Micro-batch"), &Workload::microBatch, &Split::microBatch},
          {Words::tr("Interleave"), &Workload::interleave, &Split::interleave}})
        form->addAutoCount(label, 10'000, bound(document, field), suggested(chosen)).onlyIf(trains);
    addOptionalEnum(*form, Words::tr("Recompute"),
                    {Words::tr("Auto"), Words::tr("None"), Words::tr("Selective"), Words::tr("Full")},
                    bound(document, &Workload::recompute))
        .onlyIf(trains);
    const Binding<std::optional<bool>> sharded = bound(document, &Workload::isFullySharded);
    form->addChoice(
            "FSDP",
            [] {
                return std::vector<Choice>{{"", Words::tr("Auto")}, {"0", Words::tr("Off")}, {"1", Words::tr("On")}};
            },
            {[sharded] { return sharded.get() ? std::to_string(static_cast<int>(*sharded.get())) : ""; },
             [sharded](const std::string& key) {
                 return sharded.set(key.empty() ? std::nullopt : std::optional(key == "1"));
             }})
        .onlyIf(trains);
    form->addNumber(Words::tr("Busiest experts"), fixedText(Words::tr("× the mean")), {1, 10, 2, 0.1},
                    bound(document, &Workload::imbalance))
        .explained(Words::tr(
            "The tokens of the busiest rank of experts, which sets the pace. The published runs forced them even."))
        .onlyIf([trains, hasExperts] { return trains() && hasExperts(); });
    return form;
}

} // namespace

Edit startWorkload()
{
    return changeDesign([](Design& design) {
        const ModelPreset& preset = builtInReference().models.at(1);
        design.workload = {.job = design.purpose == Purpose::Inference ? Job::Serving : Job::PreTraining,
                           .model = preset.shape,
                           .choosesPrecision = true,
                           .batch = preset.batch};
        if (design.purpose == Purpose::Inference)
            design.workload->demand = Demand();
    });
}

std::vector<Page::Section> workloadSections(Document& document)
{
    return {{{}, jobForm(document)},
            {Words::tr("Model shape"), shapeForm(document)},
            {Words::tr("Parallelism"), splitForm(document)},
            {Words::tr("On the fabric"), networkForm(document)}};
}

Form* rentingForm(Document& document)
{
    const auto choices = [] {
        std::vector<Choice> all{{"", Words::tr("Best match")}};
        for (const CloudSeries& series : builtInReference().series)
            all.push_back({series.id, qs(series.name == series.accelerator ? series.name
                                                                           : series.name + ", " + series.accelerator)});
        return all;
    };
    auto* form = new Form(document);
    const auto isGoogles = [&document] { return document.design().renting.provider.empty(); };
    form->addText(Words::tr("Provider"), fixedText("Google Cloud"), bound(document, &Renting::provider))
        .explained(Words::tr("Any other provider is taken to rent the design's own kind and number of accelerators."));
    form->addChoice(Words::tr("Machine series"), choices, bound(document, &Renting::series)).onlyIf(isGoogles);
    form->addParsed(Words::tr("Hourly price"), fixedText(Words::tr("of one GPU or chip")),
                    moneyText(bound(document, &Renting::hourlyPrice)));
    form->addText(Words::tr("Currency"), fixedText(Words::tr("as in the BOM")), bound(document, &Renting::currency));
    form->addParsed(Words::tr("Rental, days"), fixedText(Words::tr("as long as the job takes")),
                    amountText(bound(document, &Renting::days), "days"));
    form->addNumber(Words::tr("Utilisation"), fixedText("%"), {1, 100, 0, 5},
                    asPercent(bound(document, &Renting::utilisation)))
        .explained(
            Words::tr("The share of all hours in which the accelerators are busy. The default is an assumption."));
    form->addFlag(Words::tr("Idle hours are paid for too"), bound(document, &Renting::paysWhenIdle));
    form->addCount(Words::tr("Months to compare"), 1, 240, bound(document, &Renting::months));
    form->addParsed(Words::tr("Upkeep per month"), fixedText(Words::tr("staff, space, support")),
                    moneyText(bound(document, &Renting::monthlyCosts)))
        .explained(Words::tr("The monthly cost of owning the cluster, apart from energy."));
    form->addFlag(Words::tr("Include in the report and the slides"), bound(document, &Renting::isInReport));
    const auto advises = [&document, isGoogles] { return isGoogles() && document.design().workload; };
    form->addHeading(fixedText(Words::tr("For Google Cloud's advice"))).onlyIf(advises);
    form->addEnum(Words::tr("Framework"), {"PyTorch", "PyTorch/XLA", "JAX"}, bound(document, &Workload::framework))
        .onlyIf(advises);
    form->addFlag(Words::tr("Demand comes in bursts"), bound(document, &Workload::isBursty))
        .onlyIf([&document, advises] { return advises() && workloadOf(document).job == Job::Serving; });
    form->addFlag(Words::tr("The team knows Kubernetes"), bound(document, &Workload::knowsKubernetes)).onlyIf(advises);
    form->addFlag(Words::tr("A managed service would do"), bound(document, &Workload::takesManagedService))
        .onlyIf(advises);
    return form;
}

} // namespace spinewright
