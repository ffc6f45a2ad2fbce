#include "core/catalog/slice_shape.h"

#include "core/base/indexing.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <charconv>
#include <cmath>
#include <fmt/ranges.h>

namespace spinewright {

namespace {

SliceShape sorted(SliceShape shape)
{
    std::ranges::sort(shape);
    return shape;
}

/// The valid shapes, nearest first: by the ratio of their chips, and of each axis.
std::vector<SliceShape> byDistance(const Torus& torus, const SliceShape& shape)
{
    const SliceShape wanted = sorted(shape);
    std::vector<SliceShape> shapes = validShapes(torus);
    std::ranges::stable_sort(shapes, {}, [&](const SliceShape& other) {
        double distance =
            2 * std::abs(std::log(static_cast<double>(chipsIn(other)) / static_cast<double>(chipsIn(wanted))));
        for (std::size_t axis = 0; axis < other.size() && other.size() == wanted.size(); ++axis)
            distance += std::abs(std::log(1.0 * other[axis] / wanted[axis]));
        return distance;
    });
    return shapes;
}

bool isCountable(const SliceShape& shape)
{
    return shape.size() >= 2 && shape.size() <= 3 &&
           std::ranges::all_of(shape, [](int side) { return side >= 1 && side <= 100'000; });
}

} // namespace

long long chipsIn(const SliceShape& shape)
{
    return std::accumulate(shape.begin(), shape.end(), 1LL, std::multiplies());
}

std::string shapeText(const SliceShape& shape, std::string_view times)
{
    return fmt::format("{}", fmt::join(shape, times));
}

Result<SliceShape> parseShape(std::string_view text)
{
    const Error refusal{tr("\"{}\" is not a shape such as 16x16 or 4x4x8", text)};
    std::string plain = lowerCased(text);
    std::erase(plain, ' ');
    constexpr std::string_view sign = "×";
    for (std::size_t at = plain.find(sign); at != std::string::npos; at = plain.find(sign))
        plain.erase(at, sign.size() - 1).at(at) = 'x';

    SliceShape shape;
    const char* end = plain.data() + plain.size();
    for (const char* next = plain.data();;) {
        const auto [stop, fault] = std::from_chars(next, end, shape.emplace_back());
        if (fault != std::errc() || (stop != end && *stop != 'x'))
            return refusal;
        if (stop == end)
            break;
        next = stop + 1;
    }
    return isCountable(shape) ? Result(shape) : refusal;
}

std::vector<SliceShape> validShapes(const Torus& torus)
{
    std::vector<SliceShape> shapes(torus.shapes.size());
    std::ranges::transform(torus.shapes, shapes.begin(), sorted);
    const int side = torus.cubeSide.value_or(torus.mostChips + 1);
    const auto fits = [&](long long x, long long y, long long z) { return x * y * z <= torus.mostChips; };
    for (int x = side; fits(x, x, x); x += side)
        for (int y = x; fits(x, y, y); y += side)
            for (int z = y; fits(x, y, z); z += side)
                shapes.push_back({x, y, z});
    std::ranges::stable_sort(shapes, {},
                             [](const SliceShape& shape) { return std::pair(chipsIn(shape), shape.back()); });
    return shapes;
}

std::optional<std::string> shapeFault(const Part& part, const SliceShape& shape)
{
    if (!isCountable(shape))
        return tr("a shape has two or three sides, each from 1 to 100,000");
    const std::vector<SliceShape> near = byDistance(*part.torus, shape);
    if (contains(near, sorted(shape)))
        return std::nullopt;
    std::vector<std::string> names(std::min<std::size_t>(near.size(), 3));
    std::transform(near.begin(), near.begin() + countOf(names), names.begin(),
                   [](const SliceShape& other) { return shapeText(other, "x"); });
    return tr("{} has no {} slice; the nearest are {}", part.name, shapeText(shape, "x"),
              fmt::to_string(fmt::join(names, ", ")));
}

SliceShape nearestShape(const Torus& torus, const SliceShape& shape)
{
    return byDistance(torus, shape).front();
}

int cubesIn(const Torus& torus, const SliceShape& shape)
{
    if (!torus.cubeSide || shape.size() != 3 ||
        std::ranges::any_of(shape, [&](int side) { return side % *torus.cubeSide != 0; }))
        return 0;
    return static_cast<int>(chipsIn(shape) / chipsIn(SliceShape(3, *torus.cubeSide)));
}

bool wrapsAlong(const Torus& torus, const SliceShape& shape, int axis)
{
    return shape[axis] > 2 && (cubesIn(torus, shape) > 0 || shape[axis] == torus.wrapsAt);
}

} // namespace spinewright
