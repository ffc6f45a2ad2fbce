#include "core/io/export/phase_sheet.h"

#include "core/language/text.h"
#include "core/language/translation.h"

namespace spinewright {

Sheet phaseSheet(const Design& design, const std::vector<PhaseStudy>& studies)
{
    constexpr int firstPhase = 3;
    Sheet sheet{.columns = {{"Name"}, {"Part"}, {"Length (m)", 10, 1}}};
    for (const Phase& phase : design.phases)
        sheet.columns.push_back({phase.name});
    std::map<std::tuple<Category, std::string, std::optional<Metres>>, std::vector<Cell>> byPart;
    for (std::size_t phase = 0; phase < studies.size(); ++phase) {
        for (const BomChange& line : studies[phase].added) {
            std::vector<Cell>& row = byPart
                                         .try_emplace({design.part(line.part).category, line.part, line.length},
                                                      std::vector<Cell>{line.name, line.part, cellOf(line.length)})
                                         .first->second;
            row.resize(firstPhase + studies.size(), 0.0);
            row[firstPhase + phase] = 1.0 * (line.after - line.before);
        }
    }
    std::vector<std::vector<Cell>> rows(byPart.size());
    std::ranges::copy(byPart | std::views::values, rows.begin());
    sheet.rows = countOf(rows);
    sheet.row = [rows = std::move(rows)](int row) { return rows[row]; };
    return sheet;
}

std::vector<std::vector<std::string>> purchasesByPhase(const Design& design, const std::vector<PhaseStudy>& studies)
{
    const Sheet sheet = phaseSheet(design, studies);
    std::vector<std::vector<std::string>> rows(sheet.rows);
    for (int row = 0; row < sheet.rows; ++row) {
        const std::vector<Cell> cells = sheet.row(row);
        rows[row].push_back(std::get<std::string>(cells.front()));
        for (const Cell& quantity : std::span(cells).last(studies.size()))
            rows[row].push_back(formatNumber(std::get<double>(quantity)));
    }
    return rows;
}

Result<std::string> phasesCsv(const Evaluation& evaluation)
{
    if (evaluation.plan.design.phases.empty())
        return Error{tr("the design has no phases")};
    return csvOf(phaseSheet(evaluation.plan.design, studyPhases(evaluation)));
}

} // namespace spinewright
