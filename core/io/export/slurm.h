#pragma once

#include "core/evaluation/evaluation.h"

namespace spinewright {

/// `topology.conf`: blocks where all the nodes are in rack-scale systems, and else the compute fabric's tree.
Result<std::string> slurmConf(const Evaluation& evaluation);
/// `topology.yaml`, with the blocks and the tree.
Result<std::string> slurmYaml(const Evaluation& evaluation);

/// "gpu[01-32,40],login".
std::string hostList(std::vector<std::string> names);

} // namespace spinewright
