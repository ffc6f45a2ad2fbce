#pragma once

#include "core/base/indexing.h"

namespace spinewright {

/// A selection as the devices and cabinets of a plan, so that every view marks the same things.
struct Highlight {
    std::vector<bool> devices;
    std::vector<bool> cabinets; ///< Selected, or holding something that is.
    std::vector<int> chosen;    ///< The cabinets that are selected themselves.
    int device = noIndex;       ///< If just one is selected.

    bool hasDevice(int id) const { return id < countOf(devices) && devices[id]; }
    bool hasCabinet(int id) const { return id < countOf(cabinets) && cabinets[id]; }
};

} // namespace spinewright
