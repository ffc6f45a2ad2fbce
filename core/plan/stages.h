#pragma once

#include "core/plan/plan.h"

#include <functional>
#include <map>

namespace spinewright {

/// Work that reads only the groups' devices and which of their ports are linked, at what speed. It runs beside the
/// stages that are left, on a plan that may hold nothing else.
using WiringReader = std::function<void(const Plan&)>;

/// Runs the stages below, in order, on a valid design.
Plan makePlan(Design design, const WiringReader& reader = {});

/// The devices, racks and floor alone, without links.
Plan makeFloorPlan(Design design);
/// Runs the other stages on that.
void finishPlan(Plan& plan, const WiringReader& reader = {});

/// How one connection of a valid design comes out, without the rest of the plan.
Wiring wiringOf(Design design, ItemId connection);

/// Makes the scopes and the devices of every group.
void expand(Plan& plan);
/// The rows that a rack is expected in, by its scope, use and number.
using RowHints = std::map<std::tuple<int, RackUse, int>, std::vector<int>>;
/// Fills racks, with an allowance for a module and a cable in every cage. Limits on rows hold as the hints say.
void place(Plan& plan, const RowHints& hints = {});
/// Adds the CDUs that the racks' cold plates call for.
void addCdus(Plan& plan);
/// Stands the racks and CDUs in rows.
void layOutFloor(Plan& plan);
/// Stands them as that left them, and follows the design's spots afresh.
void moveRacksAgain(Plan& plan);
/// Gives every device and rack a name of its own.
void assignNames(Plan& plan);
/// Names the patch panels from this device on, which were added after the rest had their names.
void namePanelsFrom(Plan& plan, int firstDevice);
/// Makes the links and gives each its ports.
void wire(Plan& plan);
/// Routes the links and picks their media.
void cable(Plan& plan);
/// The same for a plan that has an earlier one's cables, and differs only in where its racks stand. Returns the links
/// that it has cabled again. If its trunks cannot stay as they are it returns nothing, and the plan is of no use.
std::optional<std::vector<int>> recable(Plan& plan, const Plan& earlier);
/// Counts the modules and cables that the links have, and puts them in place of the racks' allowances.
void tally(Plan& plan);
/// The same for a plan that has an earlier one's counts, where only these links have other media.
void tallyAgain(Plan& plan, const Plan& earlier, const std::vector<int>& links);

// For a plan whose racks have been replaced or thinned out.
void countRacksOfGroups(Plan& plan);
/// Makes the rows from the row that each cabinet names.
void gatherRows(Plan& plan);

} // namespace spinewright
