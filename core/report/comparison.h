#pragma once

#include "core/report/cable_changes.h"
#include "core/report/evaluation.h"
#include "core/report/item_changes.h"
#include "core/workload/reference.h"

namespace spinewright {

struct FigureChange {
    std::string label;
    std::string before;
    std::string after;
    std::string change; ///< Empty where there is none, or none can be told.
};

/// How many of a part and length there are to buy.
struct BomChange {
    std::string part;
    std::optional<Metres> length;
    std::string name;
    int before = 0;
    int after = 0;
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
std::vector<BomChange> compareBoms(const std::vector<BomLine>& before, const std::vector<BomLine>& after);

} // namespace spinewright
