#pragma once

#include "core/sizing/sizer.h"

namespace spinewright {

/// A compute fabric in numbers. Switch counts are for one plane.
struct ComputeShape {
    int perUnit = 0;
    int units = 1;
    int leavesPerUnit = 1;
    int railsPerLeaf = 1;
    int uplinks = 0; ///< Of a leaf.
    int pods = 1;
    int unitsPerPod = 0;
    int spinesPerPod = 0;
    int spineUplinks = 0;
    int cores = 0;

    int tiers = 1;
    int switches = 0;    ///< Over all planes.
    long long links = 0; ///< Over all planes.
    int reach = 0;       ///< The most nodes that it takes without another tier.
};

/// `nodesPerRack` is what a rack takes beside its switches, for the top-of-rack shape.
Result<ComputeShape> computeShape(const Requirements& wanted, const Part& node, const Part& fabricSwitch,
                                  int nodesPerRack);

/// How many nodes an empty rack of the design takes beside `switches` top-of-rack switches.
/// 0 for a rack-scale system that has no room for them.
int nodesBesideSwitches(Design design, const SharedPart& node, const SharedPart& fabricSwitch, int switches);

/// One way to build the fabric.
struct SizingOption {
    Requirements requirements;
    ComputeShape shape;
    std::optional<Watts> switchPower;
};

/// The options for the chosen switch, leanest first, then the leanest for each other suitable switch.
/// `context` gives the racks and limits.
std::vector<SizingOption> sizingOptions(const Requirements& wanted, const SharedPart& node, int growTo,
                                        const Design& context, const PartList& catalog);
/// The leanest option of the chosen switch that reaches `growTo` nodes or, failing that, the one that reaches furthest.
int preferredOption(const std::vector<SizingOption>& options, const std::string& fabricSwitch, int growTo);

} // namespace spinewright
