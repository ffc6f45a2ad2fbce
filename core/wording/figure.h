#pragma once

#include "core/evaluation/evaluation.h"
#include "core/language/translation.h"

namespace spinewright {

enum class FigureKind { Bisection, Oversubscription, RackPower, Cooling, FloorLoad };
constexpr auto namesOf(FigureKind)
{
    return nameList("Bisection", "Oversubscription", "Hottest rack", "Cooling", "Floor load");
}

enum class Status { None, Good, Warning, Error };

/// A step of a figure's arithmetic.
struct WhyLine {
    enum Style { Term, Sum, Bad };
    std::string label;
    std::string value;
    Style style = Term;
    std::string remark; ///< Smaller, under the rest.
};

/// Where an input of a figure comes from.
struct Citation {
    std::string what;
    Source source;
    bool operator==(const Citation&) const = default;
};

/// A headline figure with its explanation, worded once for the window, the command line and reports.
struct Figure {
    FigureKind kind = FigureKind::Bisection;
    std::optional<double> value; ///< In Gb/s, as a ratio, in watts or in kg/m².
    std::string text = "–";
    bool atLeast = false;
    std::string caption;
    std::optional<double> gauge; ///< 1 is full.
    Status status = Status::None;
    std::vector<WhyLine> why;
    std::string method;
    std::vector<Citation> sources;

    std::string fullText() const { return atLeast ? tr("at least ") + text : text; }
    void cite(const Part& part, const std::string& key, const std::string& what);
};

using Figures = std::array<Figure, namesOf(FigureKind{}).size()>;

Figure explain(const Evaluation& evaluation, FigureKind kind);
Figures explainAll(const Evaluation& evaluation);

Figure explainBisection(const Plan& plan, const Analysis& analysis);
Figure explainOversubscription(const Plan& plan, const Analysis& analysis);
Figure explainRackPower(const Plan& plan, const Analysis& analysis);
Figure explainCooling(const Plan& plan, const Analysis& analysis);
Figure explainFloorLoad(const Plan& plan, const Analysis& analysis);

/// What the compute fabric carries between rails, if it has any.
std::optional<Gbps> betweenComputeRails(const Plan& plan, const Analysis& analysis);

/// How an edit moved a figure, "▲ 10.2 kW", or nothing if it did not.
std::string describeChange(const Figure& before, const Figure& after);
/// Why the rack took no more: "the 45 kW limit (power per rack)".
std::string describeStop(const Plan& plan, const Rack& rack);
Status statusOf(const LimitCheck& check);

} // namespace spinewright
