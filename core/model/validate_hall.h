#pragma once

#include "core/catalog/checker.h"
#include "core/model/design.h"

namespace spinewright {

// The part of validate() that is about the facility.

/// The hall's settings, the pins and the spots. A pin or a spot may name a rack that the design does not have just now.
void checkHall(Checker& check, const Design& design);
void checkLimitFields(Checker& check, const Limit& limit);
void checkKeepOut(Checker& check, const KeepOut& keepOut);

struct ValueRange {
    double least = 0;
    double most = 0;
};
ValueRange rangeOf(LimitKind kind);

} // namespace spinewright
