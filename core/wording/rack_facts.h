#pragma once

#include "core/wording/figure.h"

namespace spinewright {

/// How full a rack is in one respect.
struct Gauge {
    std::string label;
    std::string text;               ///< "40.8 of 45 kW".
    std::optional<double> fraction; ///< Absent where nothing limits it.
    Status status = Status::None;
};
/// Space, power, heat to air and weight, each against the tightest limit on the rack.
std::array<Gauge, 4> gaugesOf(const Plan& plan, const Rack& rack);

/// "yes", "no, by supply", "unknown" or "no feeds stated".
std::string describeFeedLoss(const Plan& plan, const Rack& rack);
/// All that is known of a rack or a CDU.
std::vector<WhyLine> factsOf(const Plan& plan, const Rack& rack);
/// The sums over several cabinets.
std::vector<WhyLine> factsOf(const Plan& plan, const std::vector<int>& cabinets);

/// How the design stands against a limit, in a few words: "worst rack 40.8 kW".
std::string describeCheck(const Limit& limit, const LimitCheck& check);

/// "rack su1-r03", "row 2", "each Scalable unit" or "the hall".
std::string placeOf(const Plan& plan, const Limit& limit);

} // namespace spinewright
