#pragma once

#include "core/plan/plan.h"

namespace spinewright {

/// Which ports of a plan's devices are taken. A cage is divided when its first port is taken, and stays so.
class PortBook {
public:
    explicit PortBook(const Plan& plan);

    std::size_t cageCount() const { return m_cages.size(); }
    bool isFree(int device, Port port) const;
    int freeIn(int device, const PortPool& pool) const;
    /// The port that the connection should take next. It fills its own cage, then opens an empty one, and shares
    /// another connection's only as a last resort: links that share a cage have to share a medium.
    std::optional<Port> next(int device, const PortPool& pool, int connection) const;
    void take(int device, Port port, int connection);

private:
    struct Cage {
        std::uint8_t ways = 0;
        std::uint8_t taken = 0; ///< A bit for each slot.
    };
    struct Cursor {
        int connection = noIndex;
        int cage = 0;
    };

    std::optional<Port> freePortIn(int device, int cage, int ways) const;

    std::vector<Cage> m_cages;
    std::vector<int> m_firstCage;
    std::vector<Cursor> m_cursors;
};

} // namespace spinewright
