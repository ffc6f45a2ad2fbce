#include "core/analysis/traffic/collectives.h"
#include "core/io/common/files.h"
#include "core/io/common/table_reader.h"
#include "core/io/design/catalog_file.h"
#include "core/io/import/cable_list.h"
#include "core/io/import/flow_list.h"
#include "core/studies/failure.h"
#include "core/studies/traffic_study.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

#include <QFileInfo>
#include <QTest>

#include <fmt/format.h>

#include <map>

namespace {

Evaluation hoppers(int nodes, double ratio = 1)
{
    return evaluate(sized({.node = "dgx-h100",
                           .nodes = nodes,
                           .fabricSwitch = "qm9700",
                           .perUnit = 32,
                           .oversubscription = ratio,
                           .computeOnly = true}));
}

Evaluation failing(const Evaluation& healthy, const std::string& name)
{
    return studyFailure(healthy, failuresNamed(healthy.plan, {name})).after;
}

double busOf(const Evaluation& evaluation, const TrafficRequest& request)
{
    return must(must(studyTraffic(evaluation, request)).time).busBandwidth(request.bytes).value;
}

/// Three tiers with links missing, of several speeds and in parallel, and some between leaves.
Plan irregularFabric(Dice& dice)
{
    std::vector<ListedLink> links;
    std::map<std::string, int> used;
    const auto endOf = [&](Role role, int number) {
        const std::string name = fmt::format("{}{}", nameOf(role), number);
        return ListedLink::End{name, std::to_string(++used[name]), role};
    };
    const auto join = [&](Role lower, int first, Role upper, int second) {
        links.push_back({endOf(lower, first), endOf(upper, second), Gbps(100.0 * dice.between(1, 4)), "compute"});
    };
    const int leaves = dice.between(2, 6);
    const int spines = dice.between(1, 5);
    const int missingOneIn = dice.pick(std::array{2, 3, 50});
    for (int node = 0; node < 14; ++node)
        join(Role::Node, node, Role::Leaf, node % leaves);
    for (int spine = 0; spine < spines; ++spine) {
        for (int link = 0; link < 2 * leaves; ++link)
            if (link == spine || !dice.oneIn(missingOneIn))
                join(Role::Leaf, link % leaves, Role::Spine, spine);
        if (dice.oneIn(2))
            join(Role::Spine, spine, Role::Core, dice.between(0, 1));
    }
    if (dice.oneIn(3))
        join(Role::Leaf, 0, Role::Leaf, 1);
    return evaluate(must(designFromLinks(links, builtInCatalog()))).plan;
}

/// Hops from each switch to the leaf, by relaxing every link again and again.
std::vector<int> distancesTo(const TrafficNetwork& network, int leaf)
{
    const Plan& plan = network.plan();
    std::vector<int> distances(plan.devices.size(), 99);
    distances[leaf] = 0;
    for (std::size_t round = 0; round < plan.devices.size(); ++round) {
        for (int arc = 0; arc < network.arcCount(); ++arc) {
            const auto [from, to] = endsOfArc(plan, arc);
            if (!network.isOfHost(arc / 2))
                distances[from.device] = std::min(distances[from.device], distances[to.device] + 1);
        }
    }
    return distances;
}

/// A route's share of each arc.
std::vector<double> sharesOf(const TrafficNetwork& network, const Routes& routes, int route)
{
    std::vector<double> shares(network.capacities().size());
    for (const Routes::Step& step : routes.of(route))
        shares[step.resource] += step.share;
    network.spreadOverArcs(shares);
    return shares;
}

/// What is wrong with a route: it must carry one unit between its ends, and only ever get nearer.
std::string faultOfRoute(const TrafficNetwork& network, const Flow& flow, const std::vector<double>& shares)
{
    const Plan& plan = network.plan();
    const std::vector<int> distances = distancesTo(network, network.leafOf(flow.to));
    std::vector<double> gained(plan.devices.size());
    if (distances[network.leafOf(flow.from)] < 99) {
        ++gained[plan.links[flow.from].lower.device];
        --gained[plan.links[flow.to].lower.device];
    }
    for (int arc = 0; arc < network.arcCount(); ++arc) {
        const auto [from, to] = endsOfArc(plan, arc);
        if (shares[arc] > 0 && !network.isOfHost(arc / 2) && distances[to.device] != distances[from.device] - 1)
            return "a detour";
        gained[from.device] -= shares[arc];
        gained[to.device] += shares[arc];
    }
    return std::ranges::all_of(gained, [](double rest) { return std::abs(rest) < 1e-6; }) ? "" : "a leak";
}

/// The definition: no arc is overfull, and every route crosses a full one on which none is faster.
std::string faultOfRates(const TrafficNetwork& network, const std::vector<std::vector<double>>& shares,
                         const std::vector<double>& rates)
{
    constexpr double slack = 1e-5;
    std::vector<bool> isHeld(rates.size());
    for (int arc = 0; arc < network.arcCount(); ++arc) {
        double carried = 0;
        double fastest = 0;
        for (std::size_t route = 0; route < rates.size(); ++route) {
            carried += rates[route] * shares[route][arc];
            fastest = std::max(fastest, shares[route][arc] > 0 ? rates[route] : 0);
        }
        if (carried > network.capacities()[arc] * (1 + slack))
            return "an overfull link";
        for (std::size_t route = 0; route < rates.size() && carried > network.capacities()[arc] * (1 - slack); ++route)
            isHeld[route] = isHeld[route] || (shares[route][arc] > 0 && rates[route] > fastest * (1 - slack));
    }
    for (std::size_t route = 0; route < rates.size(); ++route)
        if (!isHeld[route] && std::ranges::max(shares[route]) > 0)
            return "a flow that could be faster";
    return {};
}

} // namespace

class TrafficTest : public QObject {
    Q_OBJECT

private slots:
    void ratesAreMaxMinFairOnShortestPaths()
    {
        for (unsigned seed = 0; seed < 120; ++seed) {
            Dice dice(seed);
            const Plan plan = irregularFabric(dice);
            const TrafficNetwork network(plan);
            std::vector<int> ends = indices(countOf(plan.links));
            std::erase_if(ends, [&](int link) { return !network.isOfHost(link); });
            std::vector<Flow> flows;
            while (flows.size() < 20)
                flows.push_back({dice.pick(ends), dice.pick(ends)});
            const Routes routes =
                routesOf(network, flows, {seed % 2 == 0 ? Routing::Ecmp : Routing::Adaptive, dice.between(1, 3), seed});
            std::vector<std::vector<double>> shares;
            for (int route = 0; route < countOf(routes.ranges); ++route)
                QCOMPARE(faultOfRoute(network, flows[route / routes.perFlow],
                                      shares.emplace_back(sharesOf(network, routes, route))),
                         "");
            QCOMPARE(faultOfRates(network, shares, fairRates(routes, network.capacities())), "");
        }
    }

    void anExchangeLoadsTheLinksAsItsFlowsWould()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const Plan plan = irregularFabric(dice);
            const TrafficNetwork network(plan);
            Exchange exchange;
            for (int link = 0; link < countOf(plan.links); ++link)
                if (network.isOfHost(link))
                    (dice.oneIn(2) ? exchange.senders : exchange.receivers)
                        .push_back({link, dice.between(0, 4), 1.0 * dice.between(1, 3)});
            std::vector<Flow> flows;
            for (const Exchange::Member& from : exchange.senders)
                for (const Exchange::Member& to : exchange.receivers)
                    if (from.domain != to.domain)
                        flows.push_back({from.link, to.link, from.weight * to.weight});
            const Routes routes = routesOf(network, flows, {});
            const Loads loads = loadsOf(network, {{}, {exchange}}, {});
            std::vector<double> rest = loads.amounts;
            int pathless = 0;
            for (int flow = 0; flow < countOf(flows); ++flow) {
                pathless += routes.of(flow).empty() ? 1 : 0;
                std::ranges::transform(rest, sharesOf(network, routes, flow), rest.begin(),
                                       [&](double sum, double share) { return sum - (share * flows[flow].amount); });
            }
            QCOMPARE(loads.pathless, pathless);
            for (int arc = 0; arc < network.arcCount(); ++arc)
                QVERIFY(network.isOfHost(arc / 2) && pathless > 0 ? rest[arc] > -1e-4 : std::abs(rest[arc]) < 1e-4);
        }
    }

    void aPermutationGetsWhatTheRatioAndTheRoutingAllow()
    {
        const Evaluation full = hoppers(128);
        TrafficRequest request{.pattern = TrafficPattern::Permutation};
        QCOMPARE(must(studyTraffic(full, request)).worstShare, 1);
        const TrafficStudy halved = must(studyTraffic(hoppers(128, 2), request));
        QCOMPARE(halved.worstShare, 0.5);
        QCOMPARE(halved.meanShare, 0.5);
        QCOMPARE(halved.loads[halved.hottest.front()], 2);
        QCOMPARE(full.report.fabrics[0].spines, 16);
        QVERIFY(std::abs(must(studyTraffic(failing(full, "spine3"), request)).meanShare - (15.0 / 16)) < 1e-6);

        std::tie(request.routing, request.draws) = std::pair(Routing::Ecmp, 9);
        const TrafficStudy hashed = must(studyTraffic(full, request));
        QCOMPARE(countOf(hashed.draws), 9);
        // With every flow leaving its leaf, the mean is at the low end of the published 0.5 to 0.65.
        for (const TrafficDraw& draw : hashed.draws)
            QVERIFY(draw.meanShare > 0.48 && draw.meanShare < 0.65 && draw.worstShare > 0.12 && draw.worstShare < 0.26);
        request.queuePairs = 16;
        QVERIFY(must(studyTraffic(full, request)).meanShare > 0.8);
    }

    void ringsLoseOnlyWhenScattered()
    {
        const Evaluation halved = hoppers(128, 2);
        // Eight rails of 50 GB/s at 90% are just above NVLink's 450 GB/s at 76%. 2,046 steps take 3 ms of the 53.
        QCOMPARE(qRound(busOf(halved, {})), 322);
        QCOMPARE(busOf(hoppers(128), {}), busOf(halved, {}));
        QVERIFY(busOf(halved, {.placement = Placement::Scattered}) < 250);
        QVERIFY(busOf(halved, {.reduction = Reduction::Fabric}) > 400);
    }

    void aNodeThatLosesARailUsesItsOthers()
    {
        const Evaluation healthy = hoppers(64);
        const Evaluation failed = failing(healthy, "gpu05:compute1/1");
        for (const TrafficPattern pattern : {TrafficPattern::AllGather, TrafficPattern::AllToAll})
            QVERIFY(std::abs(must(must(studyTraffic(failed, {.pattern = pattern})).time).secondsPerByte * 45e9 /
                                 (pattern == TrafficPattern::AllToAll ? 504.0 / 512 * 8 / 7 : 511.0 / 512 / 7) -
                             1) < 1e-9);
    }

    void anAllToAllWithNoPathGetsNoShare()
    {
        const TrafficStudy study =
            must(studyTraffic(failing(hoppers(64), "su1-net01"), {.pattern = TrafficPattern::AllToAll}));
        QVERIFY(study.pathless > 0 && !study.time);
        QCOMPARE(study.meanShare, 0.0);
    }

    void allToAllOverTwoRacksGetsAboutTwiceTheNic()
    {
        const Evaluation racks =
            evaluate(sized({.node = "gb200-nvl72", .nodes = 36, .fabricSwitch = "qm9700", .computeOnly = true}));
        // 64 of each rack. Half of a buffer crosses at 45 GB/s, and bus bandwidth counts 127/128 of it.
        QCOMPARE(qRound(busOf(racks, {.pattern = TrafficPattern::AllToAll, .accelerators = 128})), 89);
        VERIFY_HOLDS(studyTraffic(racks, {.accelerators = 145}).error().message, "has 144");
    }

    void aCheckpointIsHeldByTheStorageOrItsLinks()
    {
        const Evaluation whole = evaluate(sized({.node = "dgx-h100", .nodes = 32, .fabricSwitch = "qm9700"}));
        const TrafficStudy study = must(studyTraffic(whole, {.pattern = TrafficPattern::Checkpoint, .bytes = 1e9}));
        const StorageThroughput storage = must(whole.report.fabrics[study.fabric].storage);
        QCOMPARE(must(study.time).limit, CollectiveTime::Storage);
        QCOMPARE(must(study.time).seconds(1e9), 256 / storage.write.known.value);
        VERIFY_HOLDS(studyTraffic(hoppers(4), {.pattern = TrafficPattern::Checkpoint}).error().message, "storage");
    }

    void listedFlowsAreReportedInOrderAndNeverDropped()
    {
        const Evaluation healthy = hoppers(64);
        const std::string list = "Test flows\n\nFrom;From port;To;To "
                                 "port\r\nGPU01;compute1/1;gpu40;compute1/1\r\ngpu02;compute1/1;gpu40;compute1/1\r\n"
                                 "gpu03;compute1/2;gpu41;compute1/2\r\ngpu04;bmc;gpu41;compute1/1\r\n";
        const TrafficRequest request{.flows = must(parseFlowList(list, healthy.plan))};
        QVERIFY((must(studyTraffic(healthy, request)).rates == std::vector{Gbps(200), Gbps(200), Gbps(400), Gbps()}));
        const TrafficStudy failed = must(studyTraffic(failing(healthy, "gpu02"), request));
        QVERIFY((failed.rates == std::vector{Gbps(400), Gbps(), Gbps(400), Gbps()}));
        QCOMPARE(failed.pathless, 2);
        for (const auto& [row, cause] : {std::pair("gpu01,eth9,gpu02,bmc", "line 2: gpu01 has no port “eth9”"),
                                         {"gpu99,bmc,gpu02,bmc", "no device named “gpu99”"},
                                         {"leaf1,1/1,gpu02,bmc", "not a host"}})
            VERIFY_HOLDS(parseFlowList(std::string("from,from_port,to,to_port\n") + row, healthy.plan).error().text(),
                         cause);
    }

    void publishedCollectivesAreMetWithinAFifth()
    {
        const std::string path = sourcePath("../shared/data/models/collectives.csv");
        if (!QFileInfo::exists(QString::fromStdString(path)))
            QSKIP("../shared/data/models is not there");
        const TextTable table = must(tableUnder(
            must(readGrid(must(readTextFile(path)), [](const TableRow& row) { return row.cells.size() > 5; })), 0));
        int checked = 0;
        for (const TableRow& row : table.rows) {
            const auto cell = [&](const char* key) { return table.cell(row, key); };
            if (std::stod(cell("message_bytes")) < 2e9 || cell("fabric") == "efa" ||
                cell("source").find("OUTLIER") != std::string::npos)
                continue;
            const int perRack = catalogPart(cell("system"))->nodesPerItem();
            const char* fabricSwitch = cell("fabric") == "roce" ? "sn5600" : "qm9700";
            const Evaluation cluster = evaluate(sized({.node = cell("system"),
                                                       .nodes = std::max(2, roundUp(std::stoi(cell("nodes")), perRack)),
                                                       .fabricSwitch = fabricSwitch,
                                                       .computeOnly = true}));
            const double error =
                (busOf(cluster,
                       {.pattern = must(enumNamed<TrafficPattern>(cell("collective"))),
                        .bytes = std::stod(cell("message_bytes")),
                        .accelerators = std::stoi(cell("gpus")),
                        .reduction = cell("in_network_reduction") == "0" ? Reduction::None : Reduction::ScaleUp}) /
                 std::stod(cell("busbw_gb_s"))) -
                1;
            qInfo("line %d: %+.0f%%", row.line, 100 * error);
            QVERIFY(std::abs(error) < 0.2);
            ++checked;
        }
        QVERIFY(checked > 20);
    }
};

QTEST_GUILESS_MAIN(TrafficTest)
#include "traffic_test.moc"
