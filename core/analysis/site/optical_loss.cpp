#include "core/analysis/site/optical_loss.h"
#include "core/plan/cabling/routes.h"

namespace spinewright {

namespace {

void keepIfWorst(ConnectionLoss& sum, const Link& link, const OpticalLoss& loss)
{
    const auto badness = [](const OpticalLoss& each) {
        return std::tuple(each.budget.has_value(), -each.margin(), each.loss);
    };
    if (sum.links == 0 || badness(loss) > badness(sum.worst))
        std::tie(sum.worst, sum.worstLength) = std::pair(loss, link.length);
}

void count(ConnectionLoss& sum, const Link& link, const OpticalLoss& loss)
{
    sum.connection = link.connection;
    ++sum.links;
    sum.unchecked += loss.budget ? 0 : 1;
    if (!loss.isOver())
        return;
    ++sum.over;
    if (sum.devices.empty() || sum.devices.back() != link.lower.device)
        sum.devices.push_back(link.lower.device);
}

} // namespace

std::optional<double> lossBudgetOf(const Part& module)
{
    const Media& media = *module.media;
    const double reach = media.reach.value_or(Metres()).value;
    if (media.lossBudget)
        return media.lossBudget;
    // As for 400GBASE-VR4 and -SR4 on OM4, and 400GBASE-DR4.
    if (media.medium == Medium::Multimode)
        return reach <= 50 ? 1.7 : 1.8;
    return reach >= 500 ? std::optional(3.0) : std::nullopt;
}

std::optional<OpticalLoss> opticalLossOf(const Plan& plan, const Link& link)
{
    const LinkMedia media = link.media == noIndex ? LinkMedia() : plan.linkMedia[link.media];
    if (!media.lowerModule || !media.upperModule)
        return std::nullopt;
    OpticalLoss found{link.trunk == noIndex ? 0 : 2};
    if (plan.crossesHalls(link))
        for (const int hall : {plan.hallOf(link.lower), plan.hallOf(link.upper)})
            found.pairs += hall == 0 ? 0 : plan.design.halls[hall].crossConnects;
    const Pathways& pathways = plan.design.hall.pathways;
    found.loss = (link.length.value / 1000 *
                  (link.medium == Medium::Multimode ? pathways.multimodeLoss : pathways.singleModeLoss)) +
                 (found.pairs * pathways.pairLoss);
    // Unknown is the least of optionals.
    found.budget = std::min(lossBudgetOf(*media.lowerModule), lossBudgetOf(*media.upperModule));
    return found;
}

std::vector<ConnectionLoss> opticalLossesOf(const Plan& plan)
{
    // With the usual figures, a module's reach is within its budget.
    const bool checksAll = plan.design.hall.pathways != Pathways() ||
                           std::ranges::any_of(plan.design.parts.all(), [](const SharedPart& part) {
                               return part->media && part->media->lossBudget;
                           });
    if (!checksAll && plan.trunks.empty())
        return {};
    std::vector<ConnectionLoss> sums(plan.design.connections.size());
    const std::vector<Mount> mounts = mountsOf(plan);
    const auto wayOf = [&](const Link& link) {
        return std::tuple(link.media, link.length, link.trunk == noIndex, mounts[link.lower.device].hall,
                          mounts[link.upper.device].hall);
    };
    // Links that follow each other mostly go the same way.
    const Link* last = nullptr;
    std::optional<OpticalLoss> loss;
    for (const Link& link : plan.links) {
        if (!checksAll && link.trunk == noIndex)
            continue;
        const bool isNew = !last || last->connection != link.connection || wayOf(*last) != wayOf(link);
        if (isNew)
            loss = opticalLossOf(plan, link);
        last = &link;
        if (!loss || (loss->pairs == 0 && !loss->isOver()))
            continue;
        if (isNew)
            keepIfWorst(sums[link.connection], link, *loss);
        count(sums[link.connection], link, *loss);
    }
    std::erase_if(sums, [](const ConnectionLoss& sum) { return sum.links == 0; });
    return sums;
}

} // namespace spinewright
