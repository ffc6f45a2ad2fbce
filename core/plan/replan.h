#pragma once

#include "core/plan/stages.h"

namespace spinewright {

/// How much of an earlier plan still held.
enum class Kept { Nothing, Wiring, Everything };

struct Replanned {
    Plan plan;
    Kept kept = Kept::Nothing;
};

/// The same plan as makePlan() gives, from an earlier one of a whole and healthy design. A stage runs only if its
/// inputs have changed.
/// The reader runs only if nothing is kept.
Replanned replan(Design design, const Plan& earlier, const WiringReader& reader = {});

} // namespace spinewright
