#include "core/wording/fit_words.h"

#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/wording/findings.h"

namespace spinewright {

std::string amountOf(const Fit& fit)
{
    if (fit.nodes.value_or(0) == 0)
        return fit.nodes ? tr("none") : tr("no limit");
    const std::string amount =
        fit.node->rackScale ? counted(*fit.nodes / fit.node->nodesPerItem(), "system") : counted(*fit.nodes, "node");
    return fit.incomplete ? tr("at most {}", amount) : amount;
}

std::string reasonFor(const Fit& fit)
{
    if (!fit.nodes)
        return tr("Nothing limits the number: add the hall's total power, its cooling or its size");
    if (fit.isEndOfSearch)
        return tr("The search stops at {}", counted(mostAcceleratorsSought, "GPU"));
    if (fit.fabricRefusal)
        return capitalised(fit.fabricRefusal->message);
    return fit.broken ? messageOf(*fit.broken, fit.broken->report.findings.front()) : "";
}

} // namespace spinewright
