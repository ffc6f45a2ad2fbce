// Solves a permutation under ECMP with SimGrid too, and compares the rates and the times. It exits with 1 if the rates
// differ. With --rates it leaves out the largest fabric.

#include "core/studies/traffic_study.h"
#include "tests/bench/baselines.h"
#include "tests/support/designs.h"

#include <fmt/format.h>
#include <simgrid/s4u.hpp>
#include <sys/resource.h>

#include <chrono>
#include <span>

using namespace spinewright;
using namespace spinewright::test;

namespace {

template <class Work>
double secondsOf(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Evaluation clusterOf(int nodes, double ratio)
{
    return evaluate(sized({.node = "dgx-b200",
                           .nodes = nodes,
                           .fabricSwitch = "sn5610",
                           .oversubscription = ratio,
                           .computeOnly = true}));
}

/// Each flow gets a pair of hosts and its own route. Returns the rates in Gb/s, and the seconds that solving took.
std::pair<std::vector<double>, double> solveWithSimGrid(const TrafficNetwork& network, const Routes& routes)
{
    namespace s4u = simgrid::s4u;
    const s4u::Engine engine("traffic_bench");
    for (const char* setting : {"network/model:CM02", "network/crosstraffic:0", "maxmin/precision:1e-12"})
        s4u::Engine::set_config(setting);
    s4u::NetZone* zone = s4u::create_star_zone("flows");
    std::vector<const s4u::Link*> arcs(network.arcCount());
    std::vector<std::pair<s4u::Host*, s4u::Host*>> ends;
    for (int route = 0; route < countOf(routes.ranges); ++route) {
        std::vector<s4u::LinkInRoute> path;
        for (const Routes::Step& step : routes.of(route)) {
            if (!arcs[step.resource])
                arcs[step.resource] =
                    zone->create_link(std::to_string(step.resource), network.capacities()[step.resource] * 1e9)
                        ->set_latency(0)
                        ->seal();
            path.emplace_back(arcs[step.resource]);
        }
        const auto [from, to] = ends.emplace_back(zone->create_host(fmt::format("from{}", route), 1)->seal(),
                                                  zone->create_host(fmt::format("to{}", route), 1)->seal());
        zone->add_route(from->get_netpoint(), nullptr, nullptr, nullptr, path, false);
        zone->add_route(nullptr, to->get_netpoint(), nullptr, nullptr, {}, false);
    }
    zone->seal();
    // None ends within the second, so what each has sent by then is its rate.
    constexpr std::uint64_t amount = 10'000'000'000'000;
    std::vector<double> rates;
    double solving = 0;
    s4u::Actor::create("sender", ends.front().first, [&] {
        std::vector<s4u::CommPtr> transfers(ends.size());
        solving = secondsOf([&] {
            std::ranges::transform(ends, transfers.begin(), [](const auto& pair) {
                return s4u::Comm::sendto_async(pair.first, pair.second, amount);
            });
            s4u::this_actor::sleep_for(1);
        });
        for (const s4u::CommPtr& transfer : transfers)
            rates.push_back((static_cast<double>(amount) - transfer->get_remaining()) / 1e9);
        for (const s4u::CommPtr& transfer : transfers)
            transfer->cancel();
    });
    engine.run();
    return {rates, solving};
}

bool agreesWithSimGrid()
{
    const Evaluation cluster = clusterOf(2048, 1);
    const TrafficNetwork network(cluster.plan);
    std::vector<int> senders = indices(countOf(cluster.plan.links));
    std::erase_if(senders, [&](int link) {
        return !network.isOfHost(link) ||
               cluster.plan.devices[cluster.plan.links[link].lower.device].role != Role::Node;
    });
    std::vector<int> receivers = senders;
    shuffleBy(receivers, 1);
    std::vector<Flow> flows(senders.size());
    std::ranges::transform(senders, receivers, flows.begin(), [](int from, int to) { return Flow{from, to}; });
    Routes routes;
    std::vector<double> ours;
    const double routing = secondsOf([&] { routes = routesOf(TrafficNetwork(cluster.plan), flows, {Routing::Ecmp}); });
    const double sharing = secondsOf([&] { ours = fairRates(routes, network.capacities()); });
    std::vector<double> theirs;
    double solving = 0;
    const double whole = secondsOf([&] { std::tie(theirs, solving) = solveWithSimGrid(network, routes); });
    double worst = theirs.size() == ours.size() ? 0 : 1;
    for (std::size_t flow = 0; flow < theirs.size(); ++flow)
        worst = std::max(worst, std::abs((theirs[flow] / ours[flow]) - 1));
    fmt::print(
        "{} ECMP flows: routing {:.0f} ms and sharing {:.0f} ms. SimGrid, given the routes, takes {:.0f} ms in all, "
        "{:.0f} times as long, and {:.0f} ms to start the flows and share, {:.0f} times our sharing. "
        "Rates differ by {:.1e} at most.\n",
        flows.size(), 1000 * routing, 1000 * sharing, 1000 * whole, whole / (routing + sharing), 1000 * solving,
        solving / sharing, worst);
    return worst < 1e-6;
}

void timeTheLargest()
{
    const Evaluation cluster = clusterOf(16'384, 1);
    const double baseline = secondsOf([&] { static_cast<void>(solvePlainGraph(cluster.plan)); });
    fmt::print("131,072 GPUs: baseline A takes {:.0f} ms.\n", 1000 * baseline);
    for (const TrafficPattern pattern :
         {TrafficPattern::Permutation, TrafficPattern::AllToAll, TrafficPattern::AllReduce}) {
        for (const Routing routing : allOf<Routing>()) {
            const double seconds =
                secondsOf([&] { must(studyTraffic(cluster, {.pattern = pattern, .routing = routing})); });
            fmt::print("  {}, {}: {:.0f} ms, {:.1f} × A\n", nameOf(pattern), nameOf(routing), 1000 * seconds,
                       seconds / baseline);
        }
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("Peak memory: {} MB\n", usage.ru_maxrss / 1024); // NOLINT(cppcoreguidelines-pro-type-union-access)
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc == 1 || std::string_view(std::span(argv, argc)[1]) != "--rates")
        timeTheLargest();
    return agreesWithSimGrid() ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
