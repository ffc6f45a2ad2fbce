#include "core/analysis/workload/model.h"
#include "core/edits/hall_edits.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/reference_files.h"
#include "core/language/text.h"
#include "core/studies/failure.h"
#include "core/wording/recommend.h"
#include "core/wording/workload_facts.h"
#include "tests/support/checks.h"

namespace {

ModelShape gpt(int heads, int hidden, int layers)
{
    return {.layers = layers, .hidden = hidden, .heads = heads, .vocabulary = 51200, .sequence = 2048};
}

ModelShape preset(int index)
{
    return builtInReference().models.at(index).shape;
}

Step stepOn(const std::string& node, int gpus, const Workload& workload)
{
    return must(estimateStep(must(machineOf(*catalogPart(node), gpus / 8)), workload));
}

/// Prints the error too, for the table in docs/workloads.md.
bool isWithin15Percent(const QString& run, double estimated, double published)
{
    qInfo("%s: %.4g against %.4g, %+.0f%%", qPrintable(run), estimated, published, 100 * ((estimated / published) - 1));
    return std::abs((estimated / published) - 1) < 0.15;
}

Design withWorkload(Design design, const Workload& workload)
{
    design.workload = workload;
    return design;
}

double daysOn(const Evaluation& result)
{
    return must(must(result.report.workload).training).days;
}

} // namespace

class EstimateTest : public QObject {
    Q_OBJECT

private slots:
    void thePresetsHaveTheirPublishedSizes()
    {
        QCOMPARE(shortNumber(parametersOf(preset(0))), "8B");
        QCOMPARE(shortNumber(parametersOf(preset(1))), "70.6B");
        QCOMPARE(shortNumber(parametersOf(preset(2))), "174.6B");
        QCOMPARE(shortNumber(parametersOf(preset(3))), "405.8B");
    }

    /// arXiv 2104.04473, table 1.
    void megatronsWeakScaling()
    {
        for (const auto& [heads, hidden, layers, tensor, pipeline, gpus, batch, tflops] :
             std::initializer_list<std::array<int, 8>>{{24, 2304, 24, 1, 1, 32, 512, 137},
                                                       {48, 6144, 40, 8, 1, 256, 1024, 135},
                                                       {80, 10240, 60, 8, 4, 1024, 1792, 140},
                                                       {128, 16384, 96, 8, 16, 1920, 2160, 155},
                                                       {160, 25600, 128, 8, 64, 3072, 3072, 163}}) {
            const Step step = stepOn("dgx-a100", gpus,
                                     {.model = gpt(heads, hidden, layers),
                                      .batch = batch,
                                      .tensor = tensor,
                                      .pipeline = pipeline,
                                      .recompute = Recompute::Full});
            QVERIFY(isWithin15Percent(QString("%1 GPUs").arg(gpus), step.tflopsEach, tflops));
            QVERIFY(step.fits);
            const double flops = 96.0 * batch * 2048 * layers * hidden * hidden *
                                 (1 + (2048.0 / 6 / hidden) + (51200.0 / 16 / layers / hidden));
            QCOMPARE(step.tflopsEach, flops / gpus / step.seconds() / 1e12);
        }
    }

    /// arXiv 2205.05198, table 5. Of these, only the 175B rows set the constants.
    void recomputation()
    {
        struct Row {
            ModelShape model;
            int pipeline;
            int batch;
            int microBatch;
            int interleave;
            double full;
            double selective;
        };
        for (const Row& row :
             {Row{gpt(64, 6144, 48), 1, 4, 4, 1, 1.42, 1.10}, Row{gpt(96, 12288, 96), 8, 64, 1, 3, 18.13, 13.75},
              Row{gpt(128, 20480, 105), 35, 280, 1, 3, 49.05, 37.83},
              Row{gpt(160, 25600, 128), 64, 512, 1, 1, 94.42, 71.49}}) {
            for (const auto& [recompute, seconds] :
                 {std::pair(Recompute::Full, row.full), {Recompute::Selective, row.selective}}) {
                const Step step = stepOn("dgx-a100", 8 * row.pipeline,
                                         {.model = row.model,
                                          .batch = row.batch,
                                          .tensor = 8,
                                          .pipeline = row.pipeline,
                                          .microBatch = row.microBatch,
                                          .interleave = row.interleave,
                                          .recompute = recompute});
                QVERIFY(isWithin15Percent(QString::fromStdString(shortNumber(parametersOf(row.model))), step.seconds(),
                                          seconds));
                QVERIFY(step.fits);
            }
        }
    }

    void llama3()
    {
        for (const auto& [gpus, tflops] : {std::pair(8192, 430), {16384, 400}}) {
            const Step step =
                stepOn("dgx-h100", gpus, {.model = preset(3), .batch = 2048, .tensor = 8, .pipeline = 16});
            QVERIFY(isWithin15Percent(QString("%1 GPUs").arg(gpus), step.tflopsEach, tflops));
            QVERIFY(step.fits && step.split.recompute == Recompute::Selective);
        }
    }

    void memoryIsSixteenBytesAParameter()
    {
        const Step small = stepOn("dgx-a100", 8, {.model = gpt(24, 2304, 24), .tensor = 1, .pipeline = 1});
        QCOMPARE(small.stateGb, 16 * ((12.0 * 24 * 2304 * 2304) + (51200.0 * 2304)) / 1e9);
        QVERIFY(!stepOn("dgx-h100", 8, {.model = preset(1)}).fits);
        const auto refusal = [](const Workload& workload) {
            const Machine machine = must(machineOf(*catalogPart("dgx-a100"), 1));
            TRY_OR(const Step step, estimateStep(machine, workload), return describeObstacle(error, workload, machine));
            return "a step of " + std::to_string(step.seconds()) + " s";
        };
        VERIFY_HOLDS(refusal({.model = preset(0), .tensor = 3}), "32 heads");
        VERIFY_HOLDS(refusal({.model = preset(0), .precision = Precision::Fp8}), "FP8");
    }

    void theFabricShowsInDays()
    {
        Workload workload{.model = preset(1)};
        const auto cluster = [&](double ratio) {
            return evaluate(withWorkload(sized({.node = "dgx-h100",
                                                .nodes = 128,
                                                .fabricSwitch = "qm9700",
                                                .perUnit = 32,
                                                .oversubscription = ratio,
                                                .computeOnly = true}),
                                         workload));
        };
        const Evaluation full = cluster(1);
        const Evaluation halved = cluster(2);
        QCOMPARE(must(full.report.workload->machine).network.value, 50.0);
        QCOMPARE(must(halved.report.workload->machine).network.value, 25.0);
        // Packed rings hardly leave their leaves. Scattered ones do, and so do the flows of ECMP collide.
        QVERIFY(daysOn(halved) < daysOn(full) * 1.01);
        workload.placement = Placement::Scattered;
        QVERIFY(daysOn(cluster(2)) > daysOn(full) * 1.005);
        workload.routing = Routing::Ecmp;
        QVERIFY(daysOn(cluster(1)) > daysOn(full) * 1.01);
        workload = {.model = preset(1)};

        const Evaluation planes = evaluate(withWorkload(
            sized({.node = "dgx-b300", .nodes = 16, .fabricSwitch = "sn5600", .planes = 2, .computeOnly = true}),
            workload));
        const Evaluation failed = studyFailure(planes, failuresNamed(planes.plan, {"plane2"})).after;
        QCOMPARE(must(failed.report.workload->machine).network.value, 50.0);
        QVERIFY(daysOn(failed) > daysOn(planes));
    }

    void expertsAcrossUnitsFeelTheRatioAndNvLinkSparesThem()
    {
        const Workload workload{.model = builtInReference().presetWith("qwen3-235b-a22b")->shape,
                                .tensor = 1,
                                .pipeline = 2,
                                .expert = 64,
                                .accelerators = 128};
        const auto estimateWith = [&](int uplinks) {
            TwoTiers drawing(4, 8, 2, 4);
            drawing.set(drawing.uplinks, &Connection::linksEach, uplinks);
            return must(evaluate(withWorkload(drawing.design, workload)).report.workload);
        };
        const auto exchangeIn = [](const Estimate& estimated) {
            return must(estimated.training).step.talking[placeOf(Talk::Experts)];
        };
        // Of the seven other nodes of a group, four are in another unit, so half as many uplinks are 8/7 full.
        QCOMPARE(must(estimateWith(4).machine).slowdown[placeOf(Talk::Experts)], 1);
        QCOMPARE(must(estimateWith(2).machine).slowdown[placeOf(Talk::Experts)], 8.0 / 7);
        QVERIFY(exchangeIn(estimateWith(2)) > exchangeIn(estimateWith(4)) * 1.1);
        const Design racks = sized({.node = "gb200-nvl72", .nodes = 36, .fabricSwitch = "qm9700", .computeOnly = true});
        QVERIFY(exchangeIn(must(evaluate(withWorkload(racks, workload)).report.workload)) <
                exchangeIn(estimateWith(4)) / 3);
    }

    void aLatencyTargetCostsThroughput()
    {
        const Machine machine = must(machineOf(*catalogPart("dgx-b200"), 4));
        Workload workload{
            .job = Job::Serving, .model = preset(1), .precision = Precision::Fp8, .demand = Demand{1000, 500, 200}};
        const Serving free = estimateServing(machine, workload);
        workload.demand = Demand{1000, 500, 200, 500, 15};
        const Serving bound = estimateServing(machine, workload);
        QVERIFY(bound.meetsLatency && bound.chosen.betweenTokensSeconds <= 0.015 &&
                free.chosen.betweenTokensSeconds > 0.015);
        QVERIFY(bound.chosen.tokensEach < free.chosen.tokensEach);
        // Little's law, and the fewest nodes that give 100,000 tokens a second.
        QCOMPARE(bound.tokensPerSecondEach(), bound.chosen.requests / bound.chosen.betweenTokensSeconds);
        QCOMPARE(bound.nodesNeeded, static_cast<int>(std::ceil(1e5 / 8 / bound.chosen.tokensEach)));
        TwoTiers drawing;
        workload.demand = Demand{1000, 500, 200, {}, 0.5};
        QVERIFY(finds(evaluate(withWorkload(drawing.design, workload)), "latency-not-met"));
    }

    void theRecommendationIsTheSmallestThatMeetsTheDeadline()
    {
        const Design wish = withWorkload(emptyDesign(builtInCatalog()), {.model = preset(1), .days = 60});
        const Recommendation found = must(recommend(wish, builtInCatalog(), builtInReference()));
        const auto daysWith = [&](int nodes) {
            const Evaluation cluster = evaluate(withWorkload(
                sized({.node = found.node->id, .nodes = nodes, .fabricSwitch = "qm9700", .railsPerLeaf = {}}),
                must(wish.workload)));
            return must(must(cluster.report.workload).training).daysInAll;
        };
        QVERIFY(daysWith(found.nodes) <= 60);
        for (int fewer = 1; fewer <= 12; ++fewer)
            QVERIFY(daysWith(found.nodes - fewer) > 60);
        QCOMPARE(countOf(found.neighbours), 3);
        VERIFY_HOLDS(found.neighbours.front(), "longer");
    }

    void aJobKeepsToNodesThatReachEachOther()
    {
        TwoTiers islands(8, 2, 4, 3);
        islands.apply(removeItems({islands.spines}));
        const Machine machine =
            must(must(evaluate(withWorkload(islands.design, {.model = preset(0)})).report.workload).machine);
        QCOMPARE(machine.count, 64);
        QCOMPARE(machine.inAll, 192);
    }

    void checkpointsAndStops()
    {
        Step step{.split = {.data = 1000}, .compute = 8.64};
        const Workload workload{.model = gpt(96, 12288, 96), .tokens = 2048e8, .batch = 1000, .checkpointMinutes = 30};
        const Training training = trainingOf(step, workload, {true, GigabytesPerSecond(200), GigabytesPerSecond(100)});
        // 100,000 steps of 8.64 s, and 174.58B parameters of 14 bytes.
        QCOMPARE(training.days, 10.0);
        QCOMPARE(qRound(training.checkpointGb), 2444);
        QCOMPARE(qRound(must(training.checkpointSeconds) * 10), 244);
        QCOMPARE(training.stops, 240'000 / 50'700.0);
        // 480 pauses of 24.44 s, and 4.73 stops of 900 s and 12.2 s.
        QCOMPARE(qRound(training.daysInAll * 1000), 10186);
    }

    void serving()
    {
        const Serving serving = estimateServing(must(machineOf(*catalogPart("dgx-h100"), 3)),
                                                {.job = Job::Serving, .model = preset(1), .requestsEach = 8});
        // 141 GB of weights and 21.5 GB of cache pass two GPUs' 152 GB.
        QCOMPARE(qRound(serving.cacheGb * 10), 215);
        QCOMPARE(serving.perReplica, 4);
        QCOMPARE(serving.replicas, 6);
        QVERIFY(
            !estimateServing(must(machineOf(*catalogPart("dgx-h100"), 3)), {.job = Job::Serving, .model = preset(3)})
                 .fits);
    }

    void moreNodesOnAFullFabricNeverTakeLonger()
    {
        for (const auto& [node, each] : {std::pair("dgx-b200", 1), {"gb200-nvl72", 18}}) {
            double days = std::numeric_limits<double>::max();
            for (int items = 26; items <= 32; ++items) {
                const Design design = sized({.node = node,
                                             .nodes = (each > 1 ? items - 24 : items) * each,
                                             .fabricSwitch = "qm9700",
                                             .computeOnly = true});
                const double now = daysOn(evaluate(withWorkload(design, {.model = preset(1)})));
                QVERIFY2(now <= days * 1.001, qPrintable(QString("%1 of %2").arg(items).arg(node)));
                days = now;
            }
        }
    }

    void theRateWithNoTargetIsTheSameWhateverTheTarget()
    {
        const Machine machine = must(machineOf(*catalogPart("dgx-b200"), 8));
        Workload workload{.job = Job::Serving, .model = preset(1)};
        workload.demand = Demand{4000, 500};
        const double unbounded = estimateServing(machine, workload).chosen.tokensEach;
        workload.demand->firstTokenMs = 50;
        const Serving hurried = estimateServing(machine, workload);
        QVERIFY(hurried.chosen.tokensEach < unbounded);
        QCOMPARE(hurried.fullest.tokensEach, unbounded);
    }

    void theRulesOnWhetherAModelFits()
    {
        // 70.6B parameters take four of the 128 GPUs a replica, so there are 32 replicas.
        TwoTiers drawing;
        drawing.design.workload = {.job = Job::Serving, .model = preset(1)};
        drawing.design.workload->requestsEach = 8;
        drawing.design.workload->replicas = 32;
        QVERIFY(!finds(drawing.evaluate(), "too-few-replicas") && !finds(drawing.evaluate(), "model-does-not-fit"));
        drawing.design.workload->replicas = 33;
        QVERIFY(finds(drawing.evaluate(), "too-few-replicas"));
        // 812 GB of weights pass one node's 640 GB.
        drawing.design.workload->model = preset(3);
        QVERIFY(finds(drawing.evaluate(), "model-does-not-fit"));

        Drawing instinct;
        instinct.add("mi300x-8", Role::Node, 2);
        instinct.design.workload = {.model = preset(0)};
        QVERIFY(!finds(instinct.evaluate(), "needs-cuda"));
        instinct.design.workload->needsCuda = true;
        QVERIFY(finds(instinct.evaluate(), "needs-cuda"));
    }

    void theStorageRules()
    {
        TwoTiers bare;
        bare.design.workload = {.model = preset(1), .days = 1000};
        VERIFY_HOLDS(said(bare.evaluate(), "no-checkpoint-target"), "988 GB");
        bare.design.workload->hasLocalNvme = true;
        QVERIFY(!finds(bare.evaluate(), "no-checkpoint-target"));
        QVERIFY(!finds(bare.evaluate(), "training-too-slow"));
        bare.design.workload->days = 10;
        QVERIFY(finds(bare.evaluate(), "training-too-slow"));

        Design stored = withWorkload(sized({.node = "dgx-h100", .nodes = 16, .fabricSwitch = "qm9700"}),
                                     {.model = preset(1), .datasetTerabytes = 10});
        for (const char* rule : {"no-checkpoint-target", "slow-checkpoints", "slow-storage", "small-storage"})
            QVERIFY2(!finds(evaluate(stored), rule), rule);
        stored.workload = {.model = preset(2), .tokens = 1e9, .datasetTerabytes = 1e5, .checkpointMinutes = 1};
        stored.parts.put(SharedPart([&] {
            Part part = stored.partOf(*std::ranges::find(stored.groups, Role::Storage, &Group::role));
            part.storage = {100, GigabytesPerSecond(50), GigabytesPerSecond(50)};
            return part;
        }()));
        for (const char* rule : {"slow-checkpoints", "slow-storage", "small-storage"})
            QVERIFY2(finds(evaluate(stored), rule), rule);
    }
};

QTEST_APPLESS_MAIN(EstimateTest)
#include "estimate_test.moc"
