#include "core/edits/procurement_edits.h"
#include "core/edits/slice_edits.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/design_file.h"
#include "core/io/design/reference_files.h"
#include "core/io/export/cluster_toolkit.h"
#include "core/io/export/workload_output.h"
#include "core/studies/failure.h"
#include "core/wording/cloud_facts.h"
#include "core/wording/recommend.h"
#include "tests/support/checks.h"

#include <bit>

namespace {

Design workloadAlone(const Workload& workload)
{
    Design design = emptyDesign(builtInCatalog());
    design.workload = workload;
    return design;
}

CloudStudy cloudFor(const Design& design)
{
    return must(studyCloud(evaluate(design), builtInReference()));
}

Evaluation slice(const std::string& part, const SliceShape& shape)
{
    return evaluate(must(applyEdit(emptyDesign(builtInCatalog()), addSlice(catalogPart(part), shape))));
}

std::string openWays(const CloudAdvice& advice)
{
    std::string names;
    for (const Access& access : advice.ways)
        names += access.state == Access::Open ? access.way->name + ';' : "";
    return names;
}

/// Of a 4 × 4 grid, by trying every half.
int leastCutOf16(bool wraps)
{
    int least = 99;
    for (unsigned side = 0; side < (1U << 16U); ++side) {
        int cut = 0;
        for (unsigned chip = 0; chip < 16 && std::popcount(side) == 8; ++chip) {
            const auto differs = [&](unsigned other) {
                return ((side >> chip) & 1U) != ((side >> other) & 1U) ? 1 : 0;
            };
            cut += (wraps || chip % 4 < 3 ? differs((chip / 4 * 4) + ((chip + 1) % 4)) : 0) +
                   (wraps || chip < 12 ? differs((chip + 4) % 16) : 0);
        }
        least = cut > 0 ? std::min(least, cut) : least;
    }
    return least;
}

} // namespace

class CloudTest : public QObject {
    Q_OBJECT

private slots:
    void slicesHaveGooglesBisection()
    {
        QCOMPARE(inBytes(slice("tpu-v5e", {16, 16}).report.slices[0].bisection()).value, 1600.0);
        QCOMPARE(inBytes(slice("tpu-v6e", {16, 16}).report.slices[0].bisection()).value, 3200.0);
        const Evaluation pod = slice("tpu-v4", {16, 16, 16});
        QCOMPARE(inBytes(pod.report.slices[0].bisection()).value, 25600.0);
        QCOMPARE(pod.report.slices[0].lower.value, 25600.0 * 8);
        QCOMPARE(pod.report.totals.accelerators, 4096);
        QVERIFY(pod.report.bom.empty() && pod.plan.racks.empty());
        QCOMPARE(analyseShape(*catalogPart("tpu-v5e")->torus, {16, 16}, true).linksCut, 16);
        for (const bool wraps : {false, true})
            QCOMPARE(analyseShape({.link = Gbps(1), .wrapsAt = 4}, {4, 4}, !wraps).linksCut, leastCutOf16(wraps));
    }

    void anImpossibleShapeGetsTheNearest()
    {
        VERIFY_HOLDS(must(shapeFault(*catalogPart("tpu-v5e"), {16, 32})), "nearest are 16x16, 8x16");
        VERIFY_HOLDS(must(shapeFault(*catalogPart("tpu-v4"), {4, 4, 7})), "nearest are 4x4x8");
        QVERIFY(shapeFault(*catalogPart("tpu-v4"), {16, 16, 24}));
        QVERIFY(!shapeFault(*catalogPart("tpu-v5p"), {24, 16, 16}));
        QCOMPARE(must(parseShape("4 × 4X8")), (std::vector{4, 4, 8}));
        for (const char* bad : {"", "16", "16x", "0x4", "-2x2", "2x2x2x2", "99999999999x2", "4.5x4"})
            QVERIFY2(!parseShape(bad), bad);
    }

    void aFailedCubeIsSwappedWhileThereIsASpare()
    {
        const auto withoutCube = [](const Evaluation& whole) {
            return studyFailure(whole, failuresNamed(whole.plan, {"slice1:cube3"}));
        };
        const SliceAnalysis swapped = withoutCube(slice("tpu-v4", {8, 8, 8})).after.report.slices[0];
        QCOMPARE(swapped.chips, 512);
        QCOMPARE(swapped.swappedCubes, 1);
        QCOMPARE(swapped.spareCubes, 64 - 8 - 1);
        // 63 cubes make 3 × 3 × 7.
        const FailureStudy wholePod = withoutCube(slice("tpu-v4", {16, 16, 16}));
        QCOMPARE(wholePod.after.report.slices[0].shape, (std::vector{12, 12, 28}));
        QCOMPARE(wholePod.lostChips, 64);
    }

    void scenario1PreTrainsOnPremises()
    {
        const Design drawn = sample("workload-70b-on-premises");
        const Recommendation advice =
            must(recommend(workloadAlone(*drawn.workload), builtInCatalog(), builtInReference()));
        QCOMPARE(advice.node->id, "dgx-h100");
        QCOMPARE(advice.nodes, 16);
        QVERIFY(advice.needsFabric);
        const Evaluation result = evaluate(drawn);
        QCOMPARE(explain(result, FigureKind::Oversubscription).text, "1:1");
        QCOMPARE(must(result.report.workload->machine).network.value * 8, 400.0);
        QVERIFY(result.report.workload->storage.exists && !finds(result, "storage-on-compute"));
        // The nodes and their eight leaves, before the storage and the services.
        QVERIFY(result.report.totals.power.known.value > (16 * 10200) + (8 * 1720));
    }

    void theCloudScenarios()
    {
        for (const auto& [name, series, choices] :
             std::initializer_list<std::tuple<const char*, const char*, std::vector<const char*>>>{
                 {"workload-video-on-tpus", "tpu-v5p", {"gke", "parallelstore", "fuse"}},
                 {"workload-serving-bursts", "tpu-v5e", {"gke", "hyperdisk-ml"}},
                 {"workload-cuda-fine-tuning", "a3-high", {"ray"}}}) {
            for (const Design& design : {sample(name), workloadAlone(*sample(name).workload)}) {
                const CloudAdvice advice = cloudFor(design).advice;
                QCOMPARE(advice.series->id, series);
                QVERIFY(advice.accelerators > 0);
                for (const char* choice : choices)
                    QVERIFY2(advice.chose(choice), choice);
            }
        }
        VERIFY_HOLDS(factsText(cloudFacts(cloudFor(sample("workload-serving-bursts")), {}, builtInReference())),
                     "GKE with autoscaling");
    }

    void theClassFollowsTheModelAndTheHall()
    {
        const auto advise = [](const Design& design) {
            return must(recommend(design, builtInCatalog(), builtInReference()));
        };
        const std::vector<ModelPreset>& models = builtInReference().models;
        const Recommendation small =
            advise(workloadAlone({.job = Job::Serving, .model = models[0].shape, .replicas = 20}));
        QCOMPARE(small.node->id, "smc-rtx-pro-6000");
        QCOMPARE(small.nodes, 3);
        QVERIFY(!small.needsFabric);
        QCOMPARE(advise(workloadAlone({.job = Job::Serving, .model = models[3].shape})).node->id, "dgx-h200");

        Drawing largest;
        largest.design.workload = {.model = models[3].shape, .tokens = 2e11, .batch = 2048};
        QCOMPARE(advise(largest.design).node->id, "gb200-nvl72");
        largest.limit(LimitKind::HallLiquid, 0);
        QVERIFY(!advise(largest.design).node->rackScale);
    }

    void aRecommendationReplacesAPhasedDesignsEquipment()
    {
        const Design phased = sample("three-phases");
        const Design bare = startFrom({.node = catalogPart("dgx-h200"), .nodes = 4}, phased);
        const Design rebuilt =
            must(applyEdit(bare, sizeFabricFor(bare.groups.at(0).id, {.fabricSwitch = "qm9700"}, builtInCatalog())));
        QCOMPARE(evaluate(rebuilt).report.totals.nodes, 4);
        QCOMPARE(rebuilt.review.notes.size(), phased.review.notes.size());
        QCOMPARE(rebuilt.limits.size(), phased.limits.size());
    }

    void theWaysToGetCapacity()
    {
        Design design = workloadAlone({.model = builtInReference().models[0].shape, .days = 5});
        const auto waysFor = [&](const char* series, double days) {
            design.renting.series = series;
            design.renting.days = days;
            return openWays(cloudFor(design).advice);
        };
        QCOMPARE(waysFor("a4", 5), "Flex-start;Spot;Calendar mode;");
        QCOMPARE(waysFor("a4", 200), "Spot;Capacity block;");
        QCOMPARE(waysFor("a4x", 30), "");
        QCOMPARE(waysFor("a4x", 90), "Capacity block;");
        QCOMPARE(waysFor("g2", 200), "On demand;Standard reservation;Spot;");
        QCOMPARE(waysFor("a3-edge", 200), "On demand;Standard reservation;Spot;Capacity block;");
    }

    void ownAgainstRent()
    {
        TwoTiers drawing;
        QVERIFY(!cloudFor(drawing.design).costs.own && !cloudFor(drawing.design).costs.rent);
        drawing.apply(setPrices({{"dgx-h100", {}, Money{100'000 * Money::perUnit}, "EUR"}}));
        drawing.design.renting = {.hourlyPrice = Money{2 * Money::perUnit},
                                  .utilisation = 0.5,
                                  .months = 20,
                                  .monthlyCosts = Money{13'440 * Money::perUnit}};
        const OwnOrRent costs = cloudFor(drawing.design).costs;
        // 128 GPUs × 365 hours × 2 is 93,440 a month, which is 80,000 more than owning, against 1,600,000 at first.
        QCOMPARE(must(costs.rent).monthly, 93'440.0);
        QCOMPARE(must(costs.breakEvenMonth), 20);
        QCOMPARE(must(costs.own).perUsedHour, 2.0);
        QCOMPARE(describeBreakEven(costs), "month 20 or later");
        VERIFY_HOLDS(costs.missing.at(0), "unpriced");
        VERIFY_HOLDS(costs.missing.at(1), "no tariff");
        drawing.design.renting.currency = "USD";
        QVERIFY(!cloudFor(drawing.design).costs.rent);
        drawing.apply(setExchangeRate("USD", 0.5));
        QCOMPARE(must(cloudFor(drawing.design).costs.rent).monthly, 46'720.0);
    }

    void aRentalThatEndsBeforeTheJobSaysSo()
    {
        Design design = sample("workload-70b-on-premises");
        design.renting.hourlyPrice = Money{2 * Money::perUnit};
        const auto isTooShort = [&](std::optional<double> days) {
            design.renting.days = days;
            return factsText(cloudFacts(cloudFor(design), design.renting, builtInReference())).find("too short") !=
                   std::string::npos;
        };
        QVERIFY(isTooShort(5));
        QVERIFY(!isTooShort(200));
        QVERIFY(!isTooShort(std::nullopt));
    }

    void theDeploymentFileSuitsItsBlueprint()
    {
        Design design = sized({.node = "dgx-b200", .nodes = 4, .fabricSwitch = "qm9700", .computeOnly = true});
        design.title = "7: <b>My</b> #cluster";
        design.schedulers.clear();
        const std::string onGke = must(gcpDeployment(evaluate(design)));
        VERIFY_HOLDS(onGke, "\n  static_node_count: 4\n");
        VERIFY_HOLDS(onGke, "deployment_name: `b-my-b-cluster`"_q);
        design.schedulers = {Scheduler::Slurm};
        VERIFY_HOLDS(must(gcpDeployment(evaluate(design))), "\n  a4h_cluster_size: 4\n");
        VERIFY_HOLDS(must(gcpDeployment(slice("tpu-v6e", {4, 8}))), "tpu_topology: `4x8`"_q);
        design.renting.series = "g2";
        VERIFY_HOLDS(gcpDeployment(evaluate(design)).error().message,
                     "no stock Cluster Toolkit blueprint is known for G2");
    }

    /// The variables are those of the blueprints in Cluster Toolkit v1.95.0.
    void theDeploymentFileSetsWhatItsBlueprintReads()
    {
        const auto fileFor = [](const char* node, int nodes, std::vector<Scheduler> schedulers, const char* series) {
            Design design = sized({.node = node, .nodes = nodes, .fabricSwitch = "q3400", .computeOnly = true});
            design.schedulers = std::move(schedulers);
            design.renting.series = series;
            return must(gcpDeployment(evaluate(design)));
        };
        const std::string onePool = fileFor("gb300-nvl72", 144, {Scheduler::Kubernetes}, "a4x-max");
        VERIFY_HOLDS(onePool, "for Cluster Toolkit v1.95.0");
        VERIFY_HOLDS(onePool, "  static_node_count: 18\n  authorized_cidr: ~\n  reservation: ~\n");
        VERIFY_HOLDS(onePool, "only 18 of the 144 machines");
        VERIFY_HOLDS(fileFor("gb300-nvl72", 144, {Scheduler::Kubernetes}, "a4x"),
                     "  static_node_count: 18\n  num_node_pools: 8\n");
        const std::string mega = fileFor("dgx-b300", 4, {Scheduler::Slurm}, "a3-mega");
        for (const char* variable : {"final_image_family: ", "enable_ops_agent: true", "enable_nvidia_dcgm: true",
                                     "enable_nvidia_persistenced: true", "disk_size_gb: "})
            VERIFY_HOLDS(mega, variable);
        VERIFY_HOLDS(must(gcpDeployment(slice("tpu-v6e", {1, 1}))), "  machine_type: ct6e-standard-1t\n");
        VERIFY_HOLDS(must(gcpDeployment(slice("tpu-v6e", {2, 2}))), "  machine_type: ct6e-standard-4t\n");
    }
};

QTEST_APPLESS_MAIN(CloudTest)
#include "cloud_test.moc"
