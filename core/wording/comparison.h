#pragma once

#include "core/evaluation/evaluation.h"
#include "core/studies/bom_changes.h"
#include "core/studies/cable_changes.h"
#include "core/studies/reference.h"
#include "core/wording/item_changes.h"

namespace spinewright {

struct FigureChange {
    std::string label;
    std::string before;
    std::string after;
    std::string change; ///< Empty where there is none, or none can be told.
};

struct ComparedSide {
    std::shared_ptr<const Evaluation> evaluation;
    bool isList = false;      ///< From a dump or a cable list, which tells of nothing but links.
    bool lacksSpeeds = false; ///< Some of its speeds are the other side's.
};

/// Two designs side by side, worded once for the window and the command line.
struct Comparison {
    std::vector<FigureChange> figures;
    std::vector<ItemChange> items;
    std::vector<BomChange> bom;
    std::vector<CableChange> cables;
    bool isAsBuilt = false; ///< The second is an import, and so is taken as what was built.
    std::string scope;      ///< Where only the links can be compared, a sentence that says so.

    /// "move", or "miswired" against what was built.
    std::string_view wordFor(CableChange::Kind kind) const;
    /// "Cables: add 12, move 3".
    std::string cableSummary() const;
};

/// With a reference, the figures take in the cloud alternatives.
Comparison compare(const ComparedSide& before, const ComparedSide& after, const Reference& reference = {});

/// "gpu01:compute1/1 – leaf1:1/1, 400G, 3 m", or nothing for noIndex.
std::string describeLink(const Plan& plan, int link);

} // namespace spinewright
