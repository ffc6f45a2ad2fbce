#include "core/model/design.h"

#include "core/language/translation.h"

#include <stdexcept>

namespace spinewright {

Baseline::Baseline(Design approved) : m_design(std::make_shared<const Design>(std::move(approved))) {}

bool Baseline::operator==(const Baseline& other) const
{
    return m_design == other.m_design || *m_design == *other.m_design;
}

Design::Design() = default;
Design::Design(const Design& other) = default;
Design::Design(Design&& other) noexcept = default;
Design& Design::operator=(const Design& other) = default;
Design& Design::operator=(Design&& other) noexcept = default;
Design::~Design() = default;
bool Design::operator==(const Design& other) const = default;

const Part& Design::part(std::string_view id) const
{
    const SharedPart* found = parts.find(id);
    if (!found)
        throw std::logic_error(tr("the design has no part ") + std::string(id));
    return **found;
}

int Design::hallIndex(ItemId id) const
{
    return id == ItemId::None ? 0 : indexOf<DataHall>(*this, id);
}

void throwMissingItem(ItemId id)
{
    throw std::logic_error(tr("the design has no item ") + std::to_string(numberOf(id)));
}

} // namespace spinewright
