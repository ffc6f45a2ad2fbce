#include "core/wording/figure.h"

#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/units.h"

#include <fmt/format.h>

#include <cmath>

namespace spinewright {

void Figure::cite(const Part& part, const std::string& key, const std::string& what)
{
    addOnce(sources, Citation{fmt::format("{}: {}", part.name, what), part.sourceOf(key)});
}

Figure explain(const Evaluation& evaluation, FigureKind kind)
{
    constexpr std::array explainers{explainBisection, explainOversubscription, explainRackPower,
                                    explainCooling,   explainFloorLoad,        explainCost};
    return explainers.at(static_cast<std::size_t>(kind))(evaluation.plan, evaluation.report);
}

Figures explainAll(const Evaluation& evaluation)
{
    Figures figures;
    std::ranges::transform(allOf<FigureKind>(), figures.begin(),
                           [&](FigureKind kind) { return explain(evaluation, kind); });
    return figures;
}

Figure onTile(Figure figure)
{
    if (const std::optional<Figure::Limited>& limited = figure.limited) {
        figure.value = limited->amount;
        figure.text = displayAmount(limited->kind, limited->amount);
        figure.atLeast = limited->atLeast;
        figure.caption = limited->caption;
    }
    return figure;
}

std::string describeChange(const Figure& before, const Figure& after)
{
    if (!before.value || !after.value || before.text == after.text)
        return {};
    const double change = std::abs(*after.value - *before.value);
    std::string amount = display(Watts(change));
    if (after.kind == FigureKind::Bisection)
        amount = display(Gbps(change));
    else if (after.kind == FigureKind::Oversubscription)
        amount = tr("from ") + before.text;
    else if (after.kind == FigureKind::FloorLoad)
        amount = formatNumber(inShownUnit(change, "kg/m²"));
    else if (after.kind == FigureKind::Cost)
        amount = formatNumber(change);
    return (*after.value > *before.value ? "▲ " : "▼ ") + amount;
}

std::string describeChangeOnTile(const Figure& before, const Figure& after)
{
    if (!before.limited && !after.limited)
        return describeChange(before, after);
    if (!before.limited || !after.limited || before.title() != after.title() ||
        onTile(before).text == onTile(after).text)
        return {};
    const double change = after.limited->amount - before.limited->amount;
    return (change > 0 ? "▲ " : "▼ ") + displayAmount(after.limited->kind, std::abs(change));
}

std::string describeStop(const Plan& plan, const Rack& rack)
{
    switch (rack.stop.cause) {
    case RackStop::NothingLeft:
        return tr("nothing left to place");
    case RackStop::Height:
        return tr("its {}U height", rack.cabinet.heightU);
    case RackStop::StaticRating:
        return tr("its static rating");
    case RackStop::VendorMaximum:
        return tr("the vendor's maximum");
    case RackStop::Pinned:
        return tr("the pinned count");
    case RackStop::RackScaleSystem:
        return tr("a whole system");
    case RackStop::MovedOut:
        return tr("a place kept empty by a move");
    case RackStop::FacilityLimit:
        break;
    }
    const Limit& limit = plan.design.limits[rack.stop.limit];
    if (limit.feeds)
        return tr("the {} that its feeds carry", displayAmount(limit.kind, limit.allowed()));
    const std::array families{tr("power"), tr("cooling"), tr("floor")};
    return tr("the {} {} limit", displayAmount(limit.kind, limit.value),
              families.at(static_cast<std::size_t>(infoOf(limit.kind).family)));
}

std::string describeFullness(const Plan& plan, const Rack& rack)
{
    switch (rack.stop.cause) {
    case RackStop::NothingLeft:
        return tr("Not full: nothing more needed a place");
    case RackStop::VendorMaximum:
        return tr("Full: the vendor allows no more in a rack");
    case RackStop::Pinned:
        return tr("Full: it holds the number set under “Per rack”");
    case RackStop::RackScaleSystem:
        return tr("Full: it is a complete rack-scale system");
    case RackStop::MovedOut:
        return tr("Not full: a device was moved out of it");
    case RackStop::Height:
        if (!plan.trunks.empty())
            return tr("Full, counting the space kept for patch panels");
        break;
    case RackStop::StaticRating:
    case RackStop::FacilityLimit:
        break;
    }
    return tr("Full: one more would pass {}", describeStop(plan, rack));
}

Status statusOf(const LimitCheck& check)
{
    if (check.worstSubject == noIndex)
        return Status::None;
    if (!check.over.empty())
        return Status::Error;
    return check.nearlyOver.empty() && !check.incomplete ? Status::Good : Status::Warning;
}

} // namespace spinewright
