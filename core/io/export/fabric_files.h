#pragma once

#include "core/evaluation/evaluation.h"

#include <map>

namespace spinewright {

/// Every link, as an undirected Graphviz graph of the kind that PTM checks cabling against.
std::string cablingDot(const Evaluation& evaluation);
/// The InfiniBand compute fabric, as a net file for ibsim.
Result<std::string> ibsimNet(const Evaluation& evaluation);

/// By device, for those on the compute fabric. ibsim allows fewer characters in a name than we do.
std::map<int, std::string> ibsimNames(const Plan& plan);

} // namespace spinewright
