#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/io/common/yaml_documents.h"
#include "core/io/import/name_hints.h"
#include "core/io/import/text_lines.h"
#include "core/io/import/topology_files.h"
#include "core/language/tr_format.h"

namespace spinewright {
namespace {

YAML::Node memberOf(const YAML::Node& map, const std::string& key)
{
    return map.IsMap() && map[key] ? map[key] : YAML::Node();
}

/// A linux container may be a host or a router, so only the other kinds tell.
RoleHint hintOfLabNode(const YAML::Node& topology, const YAML::Node& node)
{
    const std::string group = memberOf(node, "group").Scalar();
    if (const RoleHint hint = hintOfRole(group); hint != RoleHint())
        return hint;
    for (const YAML::Node& level :
         {node, memberOf(memberOf(topology, "groups"), group), memberOf(topology, "defaults")})
        if (const std::string kind = memberOf(level, "kind").Scalar(); !kind.empty())
            return {contains(nameList("linux", "host", "ext-container", "k8s-kind", "generic_vm"), kind)
                        ? RoleHint::Unknown
                        : RoleHint::Switch};
    return {};
}

/// The node and the interface of "leaf1:e1-1", or of a map of the two.
std::pair<std::string, std::string> labEndpoint(const YAML::Node& endpoint)
{
    if (endpoint.IsMap())
        return {memberOf(endpoint, "node").Scalar(), memberOf(endpoint, "interface").Scalar()};
    const std::string& text = endpoint.Scalar();
    const std::size_t colon = text.find(':');
    if (colon == std::string::npos)
        throw YAML::Exception(endpoint.Mark(), tr("an endpoint should be a node and an interface, as in leaf1:e1-1"));
    return {text.substr(0, colon), text.substr(colon + 1)};
}

Result<ListedWiring> wiringOfLab(const YAML::Node& topology)
{
    ListedWiring wiring;
    std::map<std::string, RoleHint> hints;
    if (const YAML::Node nodes = memberOf(topology, "nodes"); nodes.IsMap())
        for (const auto& node : nodes)
            hints[node.first.Scalar()] = hintOfLabNode(topology, node.second);
    const YAML::Node links = memberOf(topology, "links");
    if (!links.IsSequence())
        return Error{tr("the topology has no list of links")};
    for (const YAML::Node& link : links) {
        stopIfCancelled();
        const int line = link.Mark().line + 1;
        const YAML::Node endpoints = memberOf(link, "endpoints");
        std::vector<ListedWiring::End> ends;
        for (std::size_t index = 0; endpoints.IsSequence() && index < endpoints.size(); ++index) {
            const auto [name, port] = labEndpoint(endpoints[index]);
            // These stand for the machine that the lab runs on.
            if (port.empty() || (!hints.contains(name) && contains(nameList("host", "mgmt-net", "macvlan"), name)))
                continue;
            TRY(const int device, wiring.deviceNamed(name, hints[name], line));
            ends.push_back({device, fullPortName(port)});
        }
        if (ends.size() == 2)
            wiring.cables.push_back({ends[0], ends[1], {}, {}, line});
        else
            wiring.leftOut.push_back(
                {wiring.placeOf(line), tr("A link"), tr("it does not join two of the lab's nodes")});
    }
    return wiring;
}

} // namespace

bool looksLikeContainerlab(std::string_view text)
{
    static const QRegularExpression form(R"(^topology:\s*(#.*)?$)");
    return hasLineLike(text, form);
}

Result<ListedWiring> parseContainerlab(std::string_view text)
{
    constexpr std::size_t largest = 8'000'000;
    if (text.size() > largest)
        return Error{tr("a containerlab file cannot be larger than 8 MB")};
    // A variable has its default, since the environment that the lab runs in is not known here.
    static const QRegularExpression variable(R"(\$\{\w+:?[=-]([^}\n]*)\})");
    try {
        const std::vector<YAML::Node> documents =
            loadYamlDocuments(QString::fromUtf8(QByteArrayView(text)).replace(variable, "\\1").toStdString());
        return wiringOfLab(documents.empty() ? YAML::Node() : memberOf(documents.front(), "topology"));
    } catch (const YAML::Exception& error) {
        return Error{text.find("{{") == std::string_view::npos
                         ? error.msg
                         : tr("this is a template; import the file that containerlab renders from it"),
                     error.mark.is_null() ? "" : tr("line {}", error.mark.line + 1)};
    }
}

} // namespace spinewright
