#include "core/analysis/fabric/slice_analysis.h"

namespace spinewright {

namespace {

int strideOf(const SliceShape& shape, int axis)
{
    return std::accumulate(shape.begin() + axis + 1, shape.end(), 1, std::multiplies());
}

bool liesInFirstHalf(const SliceShape& shape, int axis, int chip)
{
    return chip / strideOf(shape, axis) % shape[axis] < shape[axis] / 2;
}

std::vector<std::pair<int, int>> linksOf(const SliceAnalysis& slice)
{
    std::vector<std::pair<int, int>> links;
    for (int axis = 0; axis < countOf(slice.shape); ++axis) {
        const int stride = strideOf(slice.shape, axis);
        const int side = slice.shape[axis];
        for (int chip = 0; chip < slice.chips; ++chip) {
            if (chip / stride % side + 1 < side)
                links.emplace_back(chip, chip + stride);
            else if (slice.wraps[axis])
                links.emplace_back(chip, chip - ((side - 1) * stride));
        }
    }
    return links;
}

/// Let every chip send a unit to every other, axis by axis. Any split is crossed by floor(n/2) × ceil(n/2) of those
/// units, and no link carries more than one in the middle of its axis, so the cut has at least their ratio of links.
double leastLinksCut(const SliceAnalysis& slice)
{
    const auto pairsAcross = [](int count) {
        const int half = count / 2;
        return 1.0 * half * (count - half);
    };
    double heaviest = 0;
    for (int axis = 0; axis < countOf(slice.shape); ++axis)
        heaviest = std::max(heaviest, pairsAcross(slice.shape[axis]) * slice.chips / slice.shape[axis] /
                                          (slice.wraps[axis] ? 2 : 1));
    return heaviest > 0 ? pairsAcross(slice.chips) / heaviest : 0;
}

/// The most chips, in the most compact shape, that this many cubes make.
SliceShape largestOf(const Torus& torus, int cubes)
{
    SliceShape best;
    for (const SliceShape& shape : validShapes(torus))
        if (const int own = cubesIn(torus, shape);
            own > 0 && own <= cubes && (best.empty() || own > cubesIn(torus, best)))
            best = shape;
    return best;
}

} // namespace

const char* SliceAnalysis::kind() const
{
    if (!contains(wraps, true))
        return "mesh";
    return isTorus() ? "torus" : "part torus";
}

bool SliceAnalysis::isInFirstHalf(int chip) const
{
    return liesInFirstHalf(shape, cutAxis, chip);
}

SliceAnalysis analyseShape(const Torus& torus, const SliceShape& shape, bool isMesh)
{
    SliceAnalysis slice{.shape = shape,
                        .chips = shape.empty() ? 0 : static_cast<int>(chipsIn(shape)),
                        .linkSpeed = torus.link,
                        .cubes = cubesIn(torus, shape)};
    for (int axis = 0; axis < countOf(shape); ++axis)
        slice.wraps.push_back(!isMesh && wrapsAlong(torus, shape, axis));
    const std::vector<std::pair<int, int>> links = linksOf(slice);
    slice.links = countOf(links);
    for (int axis = 0; axis < countOf(shape); ++axis) {
        const auto cut = static_cast<int>(std::ranges::count_if(links, [&](const auto& link) {
            return liesInFirstHalf(shape, axis, link.first) != liesInFirstHalf(shape, axis, link.second);
        }));
        if (shape[axis] % 2 == 0 && (slice.linksCut == 0 || cut < slice.linksCut))
            std::tie(slice.linksCut, slice.cutAxis) = std::pair(cut, axis);
    }
    slice.lower = torus.link * leastLinksCut(slice);
    return slice;
}

SliceAnalysis analyseSlice(const Plan& plan, int slice)
{
    const Slice& drawn = plan.design.slices[slice];
    const Torus& torus = *plan.design.part(drawn.part).torus;
    const int cubes = cubesIn(torus, drawn.shape);
    const int spares = cubes > 0 && torus.circuitSwitches ? cubesIn(torus, validShapes(torus).back()) - cubes : 0;
    std::vector<int> failed;
    for (const auto& [owner, cube] : plan.failedCubes)
        if (owner == slice)
            addOnce(failed, cube);
    const int swapped = std::min(countOf(failed), spares);

    SliceAnalysis analysis = analyseShape(
        torus, swapped == countOf(failed) ? drawn.shape : largestOf(torus, cubes + swapped - countOf(failed)),
        drawn.isMesh);
    analysis.spareCubes = spares - swapped;
    analysis.swappedCubes = swapped;
    analysis.failedCubes = std::move(failed);
    return analysis;
}

} // namespace spinewright
