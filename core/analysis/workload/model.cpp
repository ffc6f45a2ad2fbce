#include "core/analysis/workload/model.h"

#include "core/base/strings.h"

namespace spinewright {

double keyWidthOf(const ModelShape& model)
{
    return 1.0 * model.hidden * model.keyValueHeads.value_or(model.heads) / model.heads;
}

double parametersOfLayer(const ModelShape& model)
{
    const double hidden = model.hidden;
    const double attention = 2 * hidden * (hidden + keyWidthOf(model));
    return attention + (model.feedForward ? 3 * hidden * *model.feedForward : 8 * hidden * hidden);
}

double parametersOf(const ModelShape& model)
{
    return (model.layers * parametersOfLayer(model)) +
           ((model.feedForward ? 2.0 : 1.0) * model.vocabulary * model.hidden);
}

} // namespace spinewright
