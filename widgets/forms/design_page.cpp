#include "core/edits/hall_edits.h"
#include "core/language/text.h"
#include "core/wording/facility_facts.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/document/part_library.h"
#include "widgets/forms/pages.h"

namespace spinewright {
namespace {

Binding<bool> bindScheduler(const Document& document, Scheduler scheduler)
{
    return {[&document, scheduler] { return contains(document.design().schedulers, scheduler); },
            [scheduler](bool runs) {
                return changeDesign([=](Design& design) {
                    std::erase(design.schedulers, scheduler);
                    if (runs)
                        design.schedulers.push_back(scheduler);
                    std::ranges::sort(design.schedulers);
                });
            }};
}

} // namespace

Binding<std::string> bindText(const Document& document, std::string Design::*field)
{
    return {[&document, field] { return document.design().*field; },
            [field](const std::string& text) { return changeDesign([=](Design& design) { design.*field = text; }); }};
}

Page designPage(Document& document)
{
    auto* form = new Form(document);
    form->addText(Words::tr("Title"), fixedText(Words::tr("Untitled design")), bindText(document, &Design::title))
        .asMain();
    form->addText(Words::tr("Description"), fixedText({}), bindText(document, &Design::description));
    form->addEnum(Words::tr("Purpose"), {Words::tr("Not stated"), Words::tr("Training"), Words::tr("Inference")},
                  Binding<Purpose>{
                      [&] { return document.design().purpose; },
                      [](Purpose purpose) { return changeDesign([=](Design& design) { design.purpose = purpose; }); }})
        .explained(Words::tr("Some rules apply only to training, or only to inference."));
    const std::array schedulers{Words::tr("Runs a cluster manager"), Words::tr("Runs Slurm"),
                                Words::tr("Runs Kubernetes")};
    for (const Scheduler scheduler : allOf<Scheduler>())
        form->addFlag(schedulers.at(static_cast<std::size_t>(scheduler)), bindScheduler(document, scheduler));
    return {.title = [&] { return document.displayName(); },
            .subtitle =
                [&] {
                    const Totals& totals = document.evaluation().report.totals;
                    return qs(counted(totals.nodes, "node") + " · " + describeGpus(totals) + " · " +
                              counted(totals.racks, "rack"));
                },
            .form = form,
            .sections = hallSections(document),
            .part = [&] { return document.design().hall.rack; }};
}

std::vector<Choice> partChoices(const Design& design, const std::string& current,
                                const std::function<bool(const Part&)>& suits)
{
    std::vector<Choice> choices;
    if (!availableParts().find(current))
        choices.push_back({current, qs(design.part(current).name)});
    for (const SharedPart& part : availableParts().all())
        if (suits(*part))
            choices.push_back({part->id, qs(part->name)});
    return choices;
}

SharedPart partFor(const Design& design, const std::string& id)
{
    const SharedPart* carried = design.parts.find(id);
    if (carried)
        return *carried;
    if (const SharedPart* listed = availableParts().find(id))
        return *listed;
    const std::size_t plus = id.rfind('+');
    return SharedPart(withNic(*partFor(design, id.substr(0, plus)), *partFor(design, id.substr(plus + 1))));
}

} // namespace spinewright
