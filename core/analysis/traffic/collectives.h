#pragma once

#include "core/analysis/traffic/job_ranks.h"

namespace spinewright {

/// docs/traffic.md says what each rests on.
namespace collective_model {
inline constexpr double networkShare = 0.9; ///< Of a link's rate, after headers and protocol.
inline constexpr double scaleUpShare = 0.76;
inline constexpr double reducingShare = 0.51; ///< Of the scale-up rate, at which its switches sum a buffer.
inline constexpr double stepSeconds = 1.5e-6;
inline constexpr int mostRings = 8; ///< That one collective runs, and so the NICs of a domain that it uses.
} // namespace collective_model

/// The first `ranks` ranks in groups of `size`, whose members are `stride` apart.
struct RankGroups {
    int ranks = 1;
    int size = 1;
    int stride = 1;
};

// Each adds what crosses the network, and returns the most domains that a group is in.

/// Every rank sends the amount to the next of its ring, of which there is one for each rail.
int addRings(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic,
             int mostRings = collective_model::mostRings);
/// Every rank shares the amount out among its group, changing rail in its own domain.
int addAllToAll(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic);
/// Every rank sends the amount to each of its two neighbours in its group.
int addNeighbours(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic);

} // namespace spinewright
