#pragma once

#include "core/rules/rule_context.h"

namespace spinewright {

// What the rules about racks have in common.

/// Reports these cabinets as the subjects, and the groups that they are for as the items.
Finding& reportAbout(const RuleContext& context, RuleId rule, const found::Any& facts,
                     const std::vector<int>& cabinets);

using RackFix = std::optional<Fix> (*)(const RuleContext& context, const std::vector<int>& racks);
/// Lowers the pinned counts that overfill these racks to what an empty rack takes, or else unpins their devices.
std::optional<Fix> makeRoom(const RuleContext& context, const std::vector<int>& racks);
std::optional<Fix> unpinRacks(const RuleContext& context, const std::vector<int>& racks);
/// Returns those of the cabinets that the user has moved to the automatic layout.
std::optional<Fix> putBack(const RuleContext& context, const std::vector<int>& cabinets);

using RackFault = std::optional<found::Any>;
/// One finding for all the racks in which `fault` finds something, with the facts of the first.
void reportRacks(const RuleContext& context, RuleId rule, const std::function<RackFault(const Rack&)>& fault,
                 RackFix fix = nullptr, const std::function<double(const Rack&)>& extent = {});

} // namespace spinewright
