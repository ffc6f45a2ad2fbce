#pragma once

#include "core/model/workload.h"

namespace spinewright {

double parametersOfLayer(const ModelShape& model);
/// A plain model shares its embedding with its output layer, as GPT does, and a gated one has both, as Llama does.
double parametersOf(const ModelShape& model);
/// The width of the keys, and of the values.
double keyWidthOf(const ModelShape& model);

} // namespace spinewright
