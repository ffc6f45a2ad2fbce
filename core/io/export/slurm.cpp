#include "core/io/export/slurm.h"

#include "core/base/cancellation.h"
#include "core/base/partition.h"
#include "core/io/common/unique_names.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/model/structure.h"

#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include <bit>
#include <map>
#include <set>

namespace spinewright {
namespace {

/// A switch or a block, as Slurm sees it.
struct Entry {
    std::string name;
    std::vector<std::string> members;
    bool holdsNodes = true;
    int scope = 0; ///< Of a block.
};

/// Slurm wants each node under one switch, so the leaves that share nodes, one for each rail, count as one.
struct RailGroup {
    std::set<int> leaves;
    std::vector<int> nodes;
};

std::vector<RailGroup> railGroupsOf(const Plan& plan, int fabric)
{
    std::map<int, std::set<int>> leavesOf;
    for (const Link& link : plan.links)
        if (link.fabric == fabric && plan.devices[link.lower.device].role == Role::Node)
            leavesOf[link.lower.device].insert(link.upper.device);
    std::map<std::set<int>, std::vector<int>> alike;
    for (const auto& [node, leaves] : leavesOf)
        alike[leaves].push_back(node);
    std::vector<RailGroup> kinds;
    kinds.reserve(alike.size());
    for (const auto& [leaves, nodes] : alike)
        kinds.push_back({leaves, nodes});
    std::ranges::stable_sort(kinds, std::greater(), [](const RailGroup& kind) { return kind.nodes.size(); });

    // A node with a link missing or astray still belongs with those that share most of its leaves.
    std::vector<RailGroup> groups;
    std::map<int, int> groupOfLeaf;
    for (const RailGroup& kind : kinds) {
        std::map<int, std::size_t> votes;
        for (const int leaf : kind.leaves)
            if (groupOfLeaf.contains(leaf))
                ++votes[groupOfLeaf[leaf]];
        const auto winner =
            std::ranges::find_if(votes, [&](const auto& vote) { return 2 * vote.second > kind.leaves.size(); });
        if (winner != votes.end()) {
            std::ranges::copy(kind.nodes, std::back_inserter(groups[winner->first].nodes));
            continue;
        }
        for (const int leaf : kind.leaves)
            groupOfLeaf.try_emplace(leaf, countOf(groups));
        groups.push_back(kind);
    }
    std::ranges::sort(groups, {}, [](const RailGroup& group) { return std::ranges::min(group.nodes); });
    return groups;
}

class TreeBuilder {
public:
    TreeBuilder(const Plan& plan, int fabric) : m_plan(plan), m_fabric(fabric), m_joined(countOf(plan.devices)) {}

    std::vector<Entry> run()
    {
        const std::vector<RailGroup> groups = railGroupsOf(m_plan, m_fabric);
        for (const RailGroup& group : groups) {
            for (const int leaf : group.leaves)
                m_joined.join(leaf, *group.leaves.begin());
            const int scope = m_plan.devices[group.nodes.front()].scope;
            const std::string name =
                scope == 0 ? fmt::format("leaves{}", m_entries.size() + 1) : plainName(m_plan.scopeName(scope));
            m_tops.emplace_back(
                *group.leaves.begin(),
                m_entries.emplace_back(Entry{m_names.take(name), m_plan.deviceNames(group.nodes)}).name);
        }
        const bool hasCores = std::ranges::any_of(m_plan.links, [&](const Link& link) {
            return isBetweenSwitches(link, Role::Core) && m_plan.devices[link.upper.device].role == Role::Core;
        });
        if (hasCores)
            addLevel(Role::Spine, "spines");
        addLevel(Role::Core, "root");
        return m_entries;
    }

private:
    bool isBetweenSwitches(const Link& link, Role highest) const
    {
        return link.fabric == m_fabric && isSwitch(m_plan.devices[link.lower.device].role) &&
               m_plan.devices[link.upper.device].role <= highest;
    }

    /// Adds a switch above each set that the links up to this tier join. What they leave alone gets none.
    void addLevel(Role highest, const std::string& stem)
    {
        for (const Link& link : m_plan.links)
            if (isBetweenSwitches(link, highest))
                m_joined.join(link.lower.device, link.upper.device);
        std::map<int, int> places;
        std::vector<std::pair<int, std::vector<std::string>>> sets;
        for (const auto& [leaf, name] : std::exchange(m_tops, {})) {
            const auto [place, isNew] = places.try_emplace(m_joined.root(leaf), countOf(sets));
            if (isNew)
                sets.push_back({leaf, {}});
            sets[place->second].second.push_back(name);
        }
        for (int i = 0; i < countOf(sets); ++i) {
            const auto& [leaf, children] = sets[i];
            if (children.size() > 1)
                m_entries.push_back(
                    {m_names.take(sets.size() == 1 ? stem : stem + std::to_string(i + 1)), children, false});
            m_tops.emplace_back(leaf, children.size() > 1 ? m_entries.back().name : children.front());
        }
    }

    const Plan& m_plan;
    int m_fabric;
    Partition m_joined;
    UniqueNames m_names{60};
    std::vector<Entry> m_entries;
    std::vector<std::pair<int, std::string>> m_tops; ///< Those without a parent yet, each with one of its leaves.
};

struct Topology {
    std::vector<Entry> tree;
    std::vector<Entry> blocks;
    std::vector<int> blockSizes;
    bool isAllBlocks = false;
    std::string remarks; ///< Comment lines.
};

/// Slurm keeps a job within an aligned run of each size that is listed, and takes only a power of two of blocks. So a
/// size is listed only where the design's units or pods are such runs.
std::vector<int> blockSizesOf(const Plan& plan, const std::vector<Entry>& blocks, int nodesEach)
{
    std::set<int> sizes{nodesEach};
    std::vector<int> scopes(blocks.size());
    std::ranges::transform(blocks, scopes.begin(), &Entry::scope);
    while (!scopes.empty() && !contains(scopes, 0)) {
        const auto run = static_cast<std::size_t>(std::ranges::count(scopes, scopes.front()));
        bool isAligned = std::has_single_bit(run) && run < scopes.size();
        for (std::size_t block = 1; block < scopes.size(); ++block)
            isAligned = isAligned && (scopes[block] == scopes[block - 1]) == (block % run != 0);
        if (isAligned)
            sizes.insert(nodesEach * static_cast<int>(run));
        for (int& scope : scopes)
            scope = plan.scopes[scope].parent;
    }
    return {sizes.begin(), sizes.end()};
}

/// Slurm takes a block that lacks nodes from 25.05 on, which is also the first to read topology.yaml.
Result<Topology> topologyOf(const Plan& plan, bool takesShortBlocks)
{
    Topology topology;
    int others = 0;
    for (const Device& device : plan.devices) {
        if (device.role == Role::Node && !isPlainName(device.name))
            return Error{tr(
                "Slurm cannot name a node “{}”; use letters, digits, dots, dashes and underscores in its group's names",
                device.name)};
        others += device.role == Role::Node && !device.part->rackScale ? 1 : 0;
    }
    if (const Fabric* fabric = fabricWithRole(plan.design, FabricRole::Compute))
        topology.tree = TreeBuilder(plan, indexOf<Fabric>(plan.design, fabric->id)).run();
    int size = 0;
    for (const Rack& rack : plan.racks) {
        if (!rack.part->rackScale)
            continue;
        std::vector<int> trays = rack.devices;
        std::erase_if(
            trays, [&](int id) { return plan.devices[id].role != Role::Node || plan.devices[id].part != rack.part; });
        topology.blocks.push_back(
            {fmt::format("rack{}", topology.blocks.size() + 1), plan.deviceNames(trays), true, rack.scope});
        size = std::max(size, countOf(trays));
    }
    std::erase_if(topology.blocks, [&](const Entry& block) {
        const bool isRefused = !takesShortBlocks && countOf(block.members) < size;
        if (isRefused)
            topology.remarks +=
                fmt::format("# {} is in no block: before 25.05, Slurm refuses one of fewer than {} nodes\n",
                            hostList(block.members), size);
        return isRefused;
    });
    topology.blockSizes = blockSizesOf(plan, topology.blocks, size);
    topology.isAllBlocks = others == 0 && !topology.blocks.empty();
    if (topology.tree.empty() && topology.blocks.empty())
        return Error{tr("no node is wired into a compute fabric, so there is no topology to give")};
    return topology;
}

void emitTopology(YAML::Emitter& out, const Topology& topology, bool asBlocks)
{
    using namespace YAML;
    const char* kind = asBlocks ? "block" : "tree";
    out << BeginMap << Key << "topology" << Value << (asBlocks ? "nvlink" : "fabric");
    out << Key << "cluster_default" << Value << (asBlocks == topology.isAllBlocks || topology.tree.empty());
    out << Key << kind << Value << BeginMap;
    if (asBlocks)
        out << Key << "block_sizes" << Value << topology.blockSizes;
    out << Key << (asBlocks ? "blocks" : "switches") << Value << BeginSeq;
    for (const Entry& entry : asBlocks ? topology.blocks : topology.tree)
        out << BeginMap << Key << (asBlocks ? "block" : "switch") << Value << DoubleQuoted << entry.name << Key
            << (entry.holdsNodes ? "nodes" : "children") << Value << DoubleQuoted << hostList(entry.members) << EndMap;
    out << EndSeq << EndMap << EndMap;
}

} // namespace

std::string hostList(std::vector<std::string> names)
{
    std::ranges::sort(names, naturalLess);
    const auto split = [](const std::string& name) {
        const std::size_t digits = name.size() - (name.find_last_not_of("0123456789") + 1);
        const std::size_t at = name.size() - (digits > 9 ? 0 : digits);
        return std::pair(name.substr(0, at), name.substr(at));
    };
    std::vector<std::string> items;
    for (std::size_t first = 0, next = 0; first < names.size(); first = next) {
        stopIfCancelled();
        const std::string stem = split(names[first]).first;
        std::vector<std::pair<std::string, std::string>> runs;
        for (; next < names.size() && split(names[next]).first == stem && !split(names[next]).second.empty(); ++next) {
            const std::string number = split(names[next]).second;
            if (!runs.empty() &&
                number == fmt::format("{:0{}}", std::stoi(runs.back().second) + 1, runs.back().first.size()))
                runs.back().second = number;
            else
                runs.emplace_back(number, number);
        }
        next = std::max(next, first + 1);
        std::vector<std::string> ranges(runs.size());
        std::ranges::transform(runs, ranges.begin(), [](const auto& run) {
            return run.first == run.second ? run.first : run.first + '-' + run.second;
        });
        items.push_back(next == first + 1 ? names[first] : fmt::format("{}[{}]", stem, fmt::join(ranges, ",")));
    }
    return fmt::format("{}", fmt::join(items, ","));
}

Result<std::string> slurmConf(const Evaluation& evaluation)
{
    TRY(const Topology topology, topologyOf(evaluation.plan, false));
    const bool asBlocks = topology.isAllBlocks || topology.tree.empty();
    std::string text =
        fmt::format("# For TopologyPlugin=topology/{}\n", asBlocks ? "block, in Slurm 24.05 or later" : "tree");
    for (const Entry& entry : asBlocks ? topology.blocks : topology.tree)
        text += fmt::format("{}Name={} {}={}\n", asBlocks ? "Block" : "Switch", entry.name,
                            entry.holdsNodes ? "Nodes" : "Switches", hostList(entry.members));
    return asBlocks ? text + fmt::format("BlockSizes={}\n{}", fmt::join(topology.blockSizes, ","), topology.remarks)
                    : text;
}

Result<std::string> slurmYaml(const Evaluation& evaluation)
{
    TRY(const Topology topology, topologyOf(evaluation.plan, true));
    YAML::Emitter out;
    out << YAML::BeginDoc << YAML::BeginSeq;
    for (const bool asBlocks : {true, false})
        if (!(asBlocks ? topology.blocks : topology.tree).empty())
            emitTopology(out, topology, asBlocks);
    out << YAML::EndSeq;
    return std::string(out.c_str()) + '\n';
}

} // namespace spinewright
