#pragma once

#include "core/analysis/traffic/routes.h"
#include "core/evaluation/evaluation.h"

namespace spinewright {

enum class TrafficPattern { AllReduce, AllGather, ReduceScatter, AllToAll, Permutation, Checkpoint, Workload };
constexpr auto namesOf(TrafficPattern)
{
    return nameList("all-reduce", "all-gather", "reduce-scatter", "all-to-all", "permutation", "checkpoint",
                    "workload");
}

/// Which switches sum an all-reduce's buffers, where they can.
enum class Reduction { None, ScaleUp, Fabric };
constexpr auto namesOf(Reduction)
{
    return nameList("none", "scale-up", "fabric");
}

struct ListedFlow {
    LinkEnd from;
    LinkEnd to;
};

inline constexpr int mostRoutes = 4'000'000; ///< Flows times queue pairs.

struct TrafficRequest {
    TrafficPattern pattern = TrafficPattern::AllReduce;
    std::vector<ListedFlow> flows;  ///< In place of the pattern.
    std::optional<Routing> routing; ///< Absent for the fabric's own.
    int queuePairs = 1;
    double bytes = 8.0 * (1U << 30U); ///< Each rank's whole buffer, or its part of a checkpoint.
    std::optional<int> accelerators;
    Placement placement = Placement::Packed;
    Reduction reduction = Reduction::ScaleUp;
    std::uint64_t seed = 1;
    int draws = 1; ///< The seeds to try, from that one on, where the seed matters.
    bool keepsPaths = false;
};

/// A collective's time is a part that grows with the message and one that does not.
struct CollectiveTime {
    enum Limit { Network, ScaleUp, Storage };
    double secondsPerByte = 0;
    double latency = 0;
    double busFactor = 0; ///< As nccl-tests has it. 0 for what has no bus bandwidth.
    Limit limit = Network;
    bool isSummedBySwitches = false;

    double seconds(double bytes) const { return latency + (bytes * secondsPerByte); }
    GigabytesPerSecond busBandwidth(double bytes) const
    {
        return GigabytesPerSecond(bytes / seconds(bytes) * busFactor / 1e9);
    }
};

/// What came of one seed.
struct TrafficDraw {
    std::uint64_t seed = 1;
    double meanShare = 0; ///< Of the sending NIC's rate.
    double worstShare = 0;
    std::optional<CollectiveTime> time; ///< Absent for plain flows, and where some flow has no path.
};

/// Traffic on a plan. Arcs are that plan's.
struct TrafficStudy : TrafficDraw {
    Routing routing = Routing::Adaptive;
    int fabric = 0;
    int ranks = 0;
    double bytes = 1;                                 ///< That `time` is for.
    std::vector<double> shares;                       ///< By flow, or for traffic of too many flows by sending NIC.
    std::vector<Gbps> rates;                          ///< By listed flow.
    std::vector<std::vector<std::vector<int>>> paths; ///< By listed flow and queue pair, the arcs.
    double pathless = 0;
    std::vector<int> pathlessSenders; ///< Some of the devices whose flows those are.
    bool isStatistical = false;       ///< As in Loads.
    std::vector<float> loads;         ///< By arc: what would cross it if the NICs set the pace, over its capacity.
    std::vector<int> hottest;         ///< Arcs.
    std::vector<TrafficDraw> draws;   ///< Best first. The rest is of the one in the middle.
};

/// The evaluation may be of a phase or of a failure. The error says what the design lacks.
Result<TrafficStudy> studyTraffic(const Evaluation& evaluation, const TrafficRequest& request);

/// By link of the healthy plan, the load of its busier direction in a study of `left`, which may lack some of the
/// links.
std::vector<float> loadsByLink(const Plan& healthy, const Plan& left, const TrafficStudy& study);

/// Where an arc begins, and where it ends.
std::pair<LinkEnd, LinkEnd> endsOfArc(const Plan& plan, int arc);

} // namespace spinewright
