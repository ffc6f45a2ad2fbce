#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// A deployment file for the stock blueprint of Google's Cluster Toolkit that matches the cloud alternative.
Result<std::string> gcpDeployment(const Evaluation& evaluation);

} // namespace spinewright
