#pragma once

#include "core/plan/cage_numbers.h"

#include <bit>

namespace spinewright {

/// An optional port would be copied byte by byte, which takes half the time of wiring.
inline constexpr Port noPort{.ways = 0};
constexpr bool exists(Port port)
{
    return port.ways != 0;
}

/// Which ports of a plan's devices are taken. A cage is divided when its first port is taken, and stays so.
/// What runs for every link is inline.
class PortBook {
public:
    explicit PortBook(const Plan& plan);

    std::size_t cageCount() const { return m_cages.size(); }
    bool isFree(int device, Port port) const
    {
        const Cage& cage = m_cages[m_numbers.of({device, port})];
        return cage.ways == 0 || (cage.ways == port.ways && (cage.taken & (1U << port.slot)) == 0);
    }
    int freeIn(int device, const PortPool& pool) const;
    /// The port that the connection should take next. It fills its own cage, then opens an empty one, and shares
    /// another connection's only as a last resort: links that share a cage have to share a medium. Or `noPort`.
    Port next(int device, const PortPool& pool, int connection) const
    {
        const Cursor& cursor = m_cursors[device];
        const bool goesOn = cursor.connection == connection;
        const int cage = goesOn && freeSlotIn(device, cursor.cage, pool.ways) < pool.ways
                             ? cursor.cage
                             : otherCage(device, pool, goesOn ? cursor.cage : pool.firstCage);
        if (cage == noIndex)
            return noPort;
        return Port{static_cast<std::uint16_t>(cage), static_cast<std::uint8_t>(freeSlotIn(device, cage, pool.ways)),
                    static_cast<std::uint8_t>(pool.ways)};
    }
    void take(int device, Port port, int connection)
    {
        Cage& cage = m_cages[m_numbers.of({device, port})];
        cage.ways = port.ways;
        cage.taken = static_cast<std::uint8_t>(cage.taken | (1U << port.slot));
        m_cursors[device] = {connection, port.cage};
    }
    void release(int device, Port port);

private:
    struct Cage {
        std::uint8_t ways = 0;
        std::uint8_t taken = 0; ///< A bit for each slot.
    };
    struct Cursor {
        int connection = noIndex;
        int cage = 0;
    };

    /// Its first free slot, or `ways` or more if it has none when so divided.
    int freeSlotIn(int device, int cage, int ways) const
    {
        const Cage& found = m_cages[m_numbers.firstOf(device) + cage];
        return found.ways == 0 || found.ways == ways ? std::countr_one(found.taken) : ways;
    }
    /// The first that is empty from `start` on, or else the first with a free slot, or noIndex.
    int otherCage(int device, const PortPool& pool, int start) const;

    CageNumbers m_numbers;
    std::vector<Cage> m_cages;
    std::vector<Cursor> m_cursors;
};

} // namespace spinewright
