#include "core/studies/bom_changes.h"

namespace spinewright {

std::vector<BomChange> compareBoms(const std::vector<BomLine>& before, const std::vector<BomLine>& after)
{
    std::map<std::tuple<Category, std::string, std::optional<Metres>>, BomChange> lines;
    for (const auto& [bom, count] : {std::pair(&before, &BomChange::before), {&after, &BomChange::after}}) {
        for (const BomLine& line : *bom) {
            // The ids of users' own lines mean nothing between designs.
            const std::string& key = line.isExtra ? line.part->name : line.part->id;
            lines.try_emplace({line.part->category, key, line.length},
                              BomChange{line.part->id, line.length, line.name()})
                    .first->second.*
                count += line.toBuy();
        }
    }
    std::vector<BomChange> changes;
    for (const auto& [key, line] : lines)
        if (line.before != line.after)
            changes.push_back(line);
    return changes;
}

} // namespace spinewright
