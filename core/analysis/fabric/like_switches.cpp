#include "core/analysis/fabric/like_switches.h"

#include <memory_resource>
#include <unordered_map>

namespace spinewright {

namespace {

using Digest = std::uint64_t;

/// The finaliser of SplitMix64, so that sums of digests do not collide.
Digest scrambled(Digest value)
{
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// Numbers the different digests, and returns how many there are.
int classify(const std::vector<Digest>& digests, std::vector<int>& classOf)
{
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<Digest, int> numbers(&memory);
    for (std::size_t vertex = 0; vertex < digests.size(); ++vertex)
        classOf[vertex] = vertex > 0 && digests[vertex] == digests[vertex - 1]
                              ? classOf[vertex - 1]
                              : numbers.try_emplace(digests[vertex], countOf(numbers)).first->second;
    return countOf(numbers);
}

/// Each switch's digest takes in those of its neighbours, each weighted by the capacity to it.
void refine(const FabricGraph& graph, std::vector<Digest>& digests)
{
    const std::vector<Digest> before = digests;
    std::ranges::transform(before, digests.begin(), [](Digest digest) { return scrambled(~digest); });
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        Digest below = 0;
        for (const int lower : mesh.lowers)
            below += before[lower];
        Digest above = 0;
        for (const auto& [upper, capacity] : mesh.uplinks) {
            const Digest weight = scrambled(capacity) | 1U;
            above += before[upper] * weight;
            digests[upper] += below * weight;
        }
        for (const int lower : mesh.lowers)
            digests[lower] += above;
    }
    std::ranges::transform(digests, digests.begin(), scrambled);
}

/// Adds an amount to its class's entry of a list in which like ones mostly follow each other.
void addToClass(std::vector<std::pair<int, Capacity>>& sums, int switchClass, Capacity amount)
{
    if (sums.empty() || sums.back().first != switchClass)
        sums.emplace_back(switchClass, 0);
    sums.back().second += amount;
}

std::vector<FabricGraph::Trunk> trunksBetweenClasses(const FabricGraph& graph, const MergedSwitches& merged)
{
    std::vector<FabricGraph::Trunk> trunks;
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<long long, int> places(&memory);
    std::vector<std::pair<int, Capacity>> lowers;
    std::vector<std::pair<int, Capacity>> uppers;
    for (const FabricGraph::Mesh& mesh : graph.meshes) {
        lowers.clear();
        uppers.clear();
        for (const int lower : mesh.lowers)
            addToClass(lowers, merged.classOf[lower], 1);
        for (const auto& [upper, capacity] : mesh.uplinks)
            addToClass(uppers, merged.classOf[upper], capacity);
        for (const auto& [lower, count] : lowers) {
            for (const auto& [upper, capacity] : uppers) {
                if (lower == upper)
                    continue;
                const auto [place, isNew] = places.try_emplace((1LL * lower * merged.classes) + upper, countOf(trunks));
                if (isNew)
                    trunks.push_back({lower, upper});
                trunks[place->second].capacity += count * capacity;
            }
        }
    }
    return trunks;
}

} // namespace

std::vector<Capacity> MergedSwitches::summed(const std::vector<Capacity>& amounts) const
{
    std::vector<Capacity> sums(classes);
    for (std::size_t vertex = 0; vertex < amounts.size(); ++vertex)
        sums[classOf[vertex]] += amounts[vertex];
    return sums;
}

MergedSwitches mergeLikeSwitches(const FabricGraph& graph, const std::vector<SwitchMark>& marks)
{
    std::vector<Digest> digests(marks.size());
    std::ranges::transform(marks, digests.begin(),
                           [](const SwitchMark& mark) { return scrambled(scrambled(mark.first) + mark.second); });
    MergedSwitches merged{.classOf = std::vector<int>(marks.size())};
    merged.classes = classify(digests, merged.classOf);
    // A fabric that is still coming apart after so many rounds has little that is alike.
    constexpr int mostRounds = 12;
    for (int round = 0, before = 0; merged.classes != before; ++round) {
        if (round == mostRounds) {
            merged.classOf = indices(countOf(marks));
            merged.classes = countOf(marks);
            break;
        }
        refine(graph, digests);
        before = std::exchange(merged.classes, classify(digests, merged.classOf));
    }
    merged.trunks = trunksBetweenClasses(graph, merged);
    return merged;
}

} // namespace spinewright
