#pragma once

#include <string_view>
#include <vector>
#include <yaml-cpp/yaml.h>

namespace spinewright {

/// The documents that hold anything. Throws YAML::Exception. Use it in place of YAML::LoadAll, which in yaml-cpp 0.7
/// makes empty documents without end when it meets a stray comma.
std::vector<YAML::Node> loadYamlDocuments(std::string_view text);

} // namespace spinewright
