#include "core/catalog/part.h"

namespace spinewright {

const Source& Part::sourceOf(const std::string& key) const
{
    const auto found = figureSources.find(key);
    return found == figureSources.end() ? source : found->second;
}

Grade Part::weakestGrade() const
{
    Grade weakest = sourceOf("design_w").grade;
    if (weight)
        weakest = std::max(weakest, sourceOf("weight_kg").grade);
    if (liquidFraction > 0)
        weakest = std::max(weakest, sourceOf("liquid_fraction").grade);
    return weakest;
}

bool Part::excludes(const Part& other) const
{
    const auto hasTerm = [](const Part& part) { return part.licence || (part.addOn && part.addOn->years); };
    return id != other.id && hasTerm(*this) && hasTerm(other) && !description.empty() &&
           description == other.description;
}

Part::Part() = default;
Part::Part(const Part& other) = default;
Part::Part(Part&& other) noexcept = default;
Part& Part::operator=(const Part& other) = default;
Part& Part::operator=(Part&& other) noexcept = default;
Part::~Part() = default;
bool Part::operator==(const Part& other) const = default;

int Part::cageCount() const
{
    int count = 0;
    for (const PortBank& bank : ports)
        count += bank.cages;
    return count;
}

std::optional<Watts> Part::devicePower() const
{
    if (!rackScale || !designPower)
        return designPower;
    Watts forNodes = *designPower;
    for (const Fitting& fitting : rackScale->fittings)
        forNodes = forNodes - fitting.power * fitting.count;
    return forNodes / rackScale->nodes;
}

std::optional<Kilograms> Part::deviceWeight() const
{
    return rackScale ? rackScale->nodeWeight : weight;
}

std::optional<Kilograms> Part::emptyWeight() const
{
    if (!rackScale || !weight)
        return weight;
    Kilograms rest = *weight - rackScale->nodeWeight * rackScale->nodes;
    for (const Fitting& fitting : rackScale->fittings)
        rest = rest - fitting.weight * fitting.count;
    return rest;
}

const SharedPart* PartList::find(std::string_view id) const
{
    for (const SharedPart& part : m_parts)
        if (part->id == id)
            return &part;
    return nullptr;
}

void PartList::put(const SharedPart& part)
{
    for (SharedPart& existing : m_parts) {
        if (existing->id == part->id) {
            existing = part;
            return;
        }
    }
    m_parts.push_back(part);
}

bool canPlay(const Part& part, Role role)
{
    switch (part.category) {
    case Category::Node:
        return role == Role::Node;
    case Category::Switch:
        return isSwitch(role);
    case Category::Storage:
        return role == Role::Storage;
    case Category::Service:
        return role == Role::Service;
    default:
        return false;
    }
}

} // namespace spinewright
