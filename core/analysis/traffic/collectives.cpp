#include "core/analysis/traffic/collectives.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <map>

namespace spinewright {

namespace {

/// A group's ranks, domain by domain.
using ByDomain = std::vector<std::vector<int>>;

template <class Visitor>
int forEachGroup(const JobRanks& job, const RankGroups& groups, Visitor visit)
{
    int most = 1;
    const int block = groups.size * groups.stride;
    for (int start = 0; groups.size > 1 && start + block <= std::min(groups.ranks, job.size()); start += block) {
        for (int first = start; first < start + groups.stride; ++first) {
            stopIfCancelled();
            ByDomain domains;
            std::map<int, int> places;
            for (int rank = first; rank < start + block; rank += groups.stride) {
                const auto [place, isNew] = places.try_emplace(job.domainOf(rank), countOf(domains));
                (isNew ? domains.emplace_back() : domains[place->second]).push_back(rank);
            }
            most = std::max(most, countOf(domains));
            if (domains.size() > 1)
                visit(domains, first);
        }
    }
    return most;
}

} // namespace

int addRings(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic, int mostRings)
{
    return forEachGroup(job, groups, [&](const ByDomain& domains, int) {
        for (std::size_t index = 0; index < domains.size(); ++index) {
            const std::vector<int>& from = domains[index];
            const std::vector<int>& to = domains[(index + 1) % domains.size()];
            const int rings = std::min(mostRings, std::max(countOf(from), countOf(to)));
            for (int ring = 0; ring < rings; ++ring)
                job.addFlows(from[ring % from.size()], to[ring % to.size()], amount / rings, traffic.flows);
        }
    });
}

int addAllToAll(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic)
{
    return forEachGroup(job, groups, [&](const ByDomain& domains, int first) {
        const std::size_t widest = std::ranges::max(domains, {}, &std::vector<int>::size).size();
        const int ports = countOf(job.linksOf(first));
        for (std::size_t rail = 0; rail < widest; ++rail) {
            for (int port = 0; port < ports; ++port) {
                Exchange& exchange = traffic.exchanges.emplace_back();
                for (const std::vector<int>& ranks : domains) {
                    // One rank sends for its whole domain to those of this rail.
                    job.addMembers(ranks[rail % ranks.size()], port, amount * countOf(ranks) / groups.size / ports,
                                   exchange.senders);
                    if (rail < ranks.size())
                        job.addMembers(ranks[rail], port, 1, exchange.receivers);
                }
            }
        }
    });
}

int addNeighbours(const JobRanks& job, const RankGroups& groups, double amount, Traffic& traffic)
{
    return forEachGroup(job, groups, [&](const ByDomain&, int first) {
        for (int member = 1; member < groups.size; ++member) {
            const int rank = first + (member * groups.stride);
            if (job.domainOf(rank) == job.domainOf(rank - groups.stride))
                continue;
            job.addFlows(rank - groups.stride, rank, amount, traffic.flows);
            job.addFlows(rank, rank - groups.stride, amount, traffic.flows);
        }
    });
}

} // namespace spinewright
