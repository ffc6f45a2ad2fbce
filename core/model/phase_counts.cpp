#include "core/model/phase_counts.h"

#include "core/base/indexing.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"

namespace spinewright {

int wholeCount(const Design& design, ItemId item)
{
    const auto* group = findItem<Group>(design, item);
    return static_cast<int>(group ? deviceCount(design, *group) : copiesOf(design, item));
}

int builtBy(const Design& design, ItemId item, int phase)
{
    int count = wholeCount(design, item);
    for (int later = phase; later + 1 < countOf(design.phases); ++later)
        for (const PhaseCount& each : design.phases[later].counts)
            if (each.item == item)
                count = std::min(count, each.count);
    return count;
}

int firstPhaseOf(const Design& design, ItemId item)
{
    int phase = 0;
    while (builtBy(design, item, phase) == 0)
        ++phase;
    return phase;
}

Result<int> phaseNamed(const Design& design, std::string_view name)
{
    std::string known;
    for (int phase = 0; phase < countOf(design.phases); ++phase) {
        if (lowerCased(design.phases[phase].name) == lowerCased(name))
            return phase;
        known += (phase == 0 ? tr("; it has ") : ", ") + design.phases[phase].name;
    }
    return Error{tr("the design has no phase named \"{}\"{}", name, known)};
}

} // namespace spinewright
