#include "core/io/export/diff_output.h"

#include "core/io/common/json_io.h"
#include "core/io/design/reference_files.h"
#include "core/language/text.h"

#include <fmt/format.h>

namespace spinewright {
namespace {

Json linkJson(const Plan& plan, int id)
{
    if (id == noIndex)
        return {};
    const Link& link = plan.links[id];
    return {{"a", plan.devices[link.lower.device].name},
            {"a_port", plan.portName(link.lower)},
            {"b", plan.devices[link.upper.device].name},
            {"b_port", plan.portName(link.upper)},
            {"gbps", jsonNumber(link.gbps.value)},
            {"length_m", link.medium ? jsonNumber(link.length.value) : Json()}};
}

} // namespace

std::string diffText(const ComparedSide& before, const ComparedSide& after)
{
    const Comparison comparison = compare(before, after, builtInReference());
    std::string text;
    for (const FigureChange& figure : comparison.figures)
        text += fmt::format("{:<18}{}{}{}\n", figure.label, figure.before,
                            figure.before == figure.after ? "" : " → " + figure.after,
                            figure.change.empty() ? "" : "  " + figure.change);
    if (comparison.scope.empty())
        text += comparison.items.empty() ? "\nNo item differs\n" : "\nChanges\n";
    for (const ItemChange& item : comparison.items)
        text += "  " + item.text + '\n';
    if (!comparison.scope.empty())
        text += '\n' + comparison.scope + '\n';
    else
        text += comparison.bom.empty() ? "\nThe quantities to buy are the same\n" : "\nTo buy\n";
    for (const BomChange& line : comparison.bom)
        text += fmt::format("  {}: {} → {}\n", line.name, formatNumber(line.before), formatNumber(line.after));
    text += '\n' + comparison.cableSummary() + '\n';
    for (const CableChange& cable : comparison.cables)
        text += fmt::format("  {}: {}{}{}\n", comparison.wordFor(cable.kind),
                            describeLink(before.evaluation->plan, cable.before),
                            cable.before != noIndex && cable.after != noIndex ? " → " : "",
                            describeLink(after.evaluation->plan, cable.after));
    return text;
}

std::string diffJson(const ComparedSide& before, const ComparedSide& after)
{
    const Comparison comparison = compare(before, after, builtInReference());
    Json json{{"as_built", comparison.isAsBuilt},
              {"figures", Json::array()},
              {"changes", Json::array()},
              {"bom", Json::array()},
              {"cables", Json::array()}};
    for (const FigureChange& figure : comparison.figures)
        json["figures"].push_back(
            {{"label", figure.label}, {"before", figure.before}, {"after", figure.after}, {"change", figure.change}});
    for (const ItemChange& item : comparison.items)
        json["changes"].push_back({{"text", item.text}});
    for (const BomChange& line : comparison.bom)
        json["bom"].push_back({{"part", line.part},
                               {"length_m", writeValue(line.length)},
                               {"before", line.before},
                               {"after", line.after}});
    for (const CableChange& cable : comparison.cables)
        json["cables"].push_back({{"action", nameOf(cable.kind)},
                                  {"before", linkJson(before.evaluation->plan, cable.before)},
                                  {"after", linkJson(after.evaluation->plan, cable.after)}});
    return printJson(json);
}

} // namespace spinewright
