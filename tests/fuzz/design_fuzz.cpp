#include "core/evaluation/evaluation.h"
#include "core/io/design/design_file.h"
#include "core/model/structure.h"
#include "tests/fuzz/fuzz_target.h"

using namespace spinewright;

void readAnything(std::string_view text)
{
    TRY_OR(const Design design, parseDesign(text), return );
    if (!parseDesign(designJson(design)))
        std::abort();
    // A large design is slow, which is no fault.
    const auto isSmall = [&](const Group& group) { return deviceCount(design, group) < 200; };
    if (std::ranges::all_of(design.groups, isSmall) &&
        std::ranges::all_of(design.units, [&](const Unit& unit) { return copiesOf(design, unit.id) < 200; }))
        evaluate(design);
}
