#pragma once

#include "core/base/indexing.h"

#include <boost/pending/disjoint_sets.hpp>
#include <cstdint>

namespace spinewright {

/// The connected components of the integers below `size`, as pairs of them are joined.
class Partition {
public:
    explicit Partition(int size) : m_ranks(size), m_parents(indices(size)) {}

    void join(int a, int b) { sets().union_set(a, b); }
    int root(int member) { return sets().find_set(member); }

private:
    boost::disjoint_sets<std::uint8_t*, int*, boost::find_with_path_halving> sets()
    {
        return {m_ranks.data(), m_parents.data()};
    }

    std::vector<std::uint8_t> m_ranks;
    std::vector<int> m_parents;
};

} // namespace spinewright
