#include "core/plan/wiring/port_book.h"

#include <span>

namespace spinewright {

PortBook::PortBook(const Plan& plan) : m_numbers(plan), m_cages(m_numbers.count()), m_cursors(plan.equipmentCount()) {}

int PortBook::freeIn(int device, const PortPool& pool) const
{
    const unsigned full = (1U << static_cast<unsigned>(pool.ways)) - 1;
    int free = 0;
    for (const Cage& cage : std::span(m_cages).subspan(m_numbers.firstOf(device) + pool.firstCage, pool.bank->cages)) {
        if (cage.ways == 0)
            free += pool.ways;
        else if (cage.ways == pool.ways && cage.taken != full)
            free += pool.ways - std::popcount(cage.taken);
    }
    return free;
}

int PortBook::otherCage(int device, const PortPool& pool, int start) const
{
    const int end = pool.firstCage + pool.bank->cages;
    for (int cage = start; cage < end; ++cage)
        if (m_cages[m_numbers.firstOf(device) + cage].ways == 0)
            return cage;
    for (int cage = pool.firstCage; cage < end; ++cage)
        if (freeSlotIn(device, cage, pool.ways) < pool.ways)
            return cage;
    return noIndex;
}

void PortBook::release(int device, Port port)
{
    Cage& cage = m_cages[m_numbers.of({device, port})];
    cage.taken = static_cast<std::uint8_t>(cage.taken & ~(1U << port.slot));
    if (cage.taken == 0)
        cage.ways = 0;
}

} // namespace spinewright
