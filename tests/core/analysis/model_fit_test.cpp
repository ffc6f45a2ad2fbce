#include "core/analysis/workload/estimate.h"
#include "core/io/common/files.h"
#include "core/io/common/table_reader.h"
#include "core/io/design/reference_files.h"
#include "tests/support/checks.h"

#include <QFileInfo>
#include <QTest>

#include <cmath>
#include <set>

namespace {

enum RunKind { Dense, WithExperts, Older };

struct PublishedRun {
    std::string group; ///< Its model and system.
    RunKind kind = Dense;
    Machine machine;
    Workload workload;
    double tokensEach = 0;
};

std::string dataPath(const std::string& name)
{
    return sourcePath("../shared/data/models/" + name);
}

TextTable tableNamed(const std::string& name)
{
    return must(tableUnder(
        must(readGrid(must(readTextFile(dataPath(name))), [](const TableRow& row) { return row.cells.size() > 5; })),
        0));
}

Machine machineNamed(const std::string& system, int accelerators)
{
    const Part& node = *catalogPart(system);
    Machine machine = must(machineOf(node, divideRoundingUp(accelerators, node.acceleratorCount())));
    machine.count = machine.inAll = accelerators;
    return machine;
}

std::vector<PublishedRun> runsIn(const std::string& file, bool serves)
{
    const TextTable table = tableNamed(file);
    std::vector<PublishedRun> runs;
    for (const TableRow& row : table.rows) {
        const auto number = [&](const char* key) { return std::stoi(table.cell(row, key)); };
        Workload job{.model = builtInReference().presetWith(table.cell(row, "model"))->shape,
                     .precision = must(enumNamed<Precision>(table.cell(row, "precision"))),
                     .tensor = number("tp"),
                     .expert = number("ep")};
        if (serves) {
            job.job = Job::Serving;
            job.demand = Demand{number("input_tokens"), number("output_tokens")};
        } else {
            std::tie(job.batch, job.microBatch, job.model.sequence) =
                std::tuple(number("batch"), number("micro_batch"), number("sequence"));
            std::tie(job.pipeline, job.context, job.interleave, job.isFullySharded) =
                std::tuple(number("pp"), number("cp"), number("interleave"), number("fsdp") == 1);
        }
        runs.push_back({table.cell(row, "model") + " on " + table.cell(row, "system"),
                        job.model.experts ? WithExperts : Dense,
                        machineNamed(table.cell(row, "system"), number("gpus")), job,
                        1.0 * number(serves ? "output_tokens_per_s_per_gpu" : "tokens_per_s_per_gpu")});
    }
    return runs;
}

/// The runs of 2021 and 2022 set the three constants of plain models, and bear on no other.
void addOlderRuns(std::vector<PublishedRun>& runs)
{
    const auto gpt = [](int heads, int hidden, int layers) {
        return ModelShape{.layers = layers, .hidden = hidden, .heads = heads, .vocabulary = 51200, .sequence = 2048};
    };
    for (const auto& [heads, hidden, layers, tensor, pipeline, gpus, batch, tflops] :
         std::initializer_list<std::array<int, 8>>{{24, 2304, 24, 1, 1, 32, 512, 137},
                                                   {48, 6144, 40, 8, 1, 256, 1024, 135},
                                                   {80, 10240, 60, 8, 4, 1024, 1792, 140},
                                                   {128, 16384, 96, 8, 16, 1920, 2160, 155},
                                                   {160, 25600, 128, 8, 64, 3072, 3072, 163}}) {
        const double flops =
            96.0 * layers * hidden * hidden * (1 + (2048.0 / 6 / hidden) + (51200.0 / 16 / layers / hidden));
        runs.push_back({"GPT",
                        Older,
                        machineNamed("dgx-a100", gpus),
                        {.model = gpt(heads, hidden, layers),
                         .batch = batch,
                         .tensor = tensor,
                         .pipeline = pipeline,
                         .recompute = Recompute::Full},
                        tflops * 1e12 / flops});
    }
    for (const auto& [recompute, seconds] : {std::pair(Recompute::Full, 18.13), {Recompute::Selective, 13.75}})
        runs.push_back({"GPT-3",
                        Older,
                        machineNamed("dgx-a100", 64),
                        {.model = gpt(96, 12288, 96),
                         .batch = 64,
                         .tensor = 8,
                         .pipeline = 8,
                         .microBatch = 1,
                         .interleave = 3,
                         .recompute = recompute},
                        2048 / seconds});
}

using Constants = std::array<double, 7>;

double errorOf(PublishedRun& run, const Constants& constants)
{
    if (run.workload.job == Job::Serving) {
        run.machine.serving = std::bit_cast<ServingConstants>(constants);
        return (estimateServing(run.machine, run.workload).fullest.tokensEach / run.tokensEach) - 1;
    }
    run.machine.training = std::bit_cast<TrainingConstants>(constants);
    return (must(estimateStep(run.machine, run.workload)).tokensEach / run.tokensEach) - 1;
}

/// The least squares of the logarithms, by a pattern search. Each group of runs weighs the same.
Constants fitted(std::vector<PublishedRun> runs, Constants constants, const std::string& leftOut)
{
    std::erase_if(runs, [&](const PublishedRun& run) { return run.group == leftOut; });
    std::map<std::string, int> sizes;
    for (const PublishedRun& run : runs)
        ++sizes[run.group];
    const auto cost = [&](const Constants& tried) {
        double sum = 0;
        for (PublishedRun& run : runs)
            sum += std::pow(std::log1p(errorOf(run, tried)), 2) / (run.kind == Older ? 1 : sizes[run.group]);
        return sum;
    };
    // The first constants are shares of a rate.
    const std::size_t shares = runs.front().workload.job == Job::Serving ? 5 : 2;
    double least = cost(constants);
    for (double factor = 1.5; factor > 1.01;) {
        const double before = least;
        for (std::size_t index = 0; index < constants.size(); ++index) {
            double& constant = constants.at(index);
            for (const double change : {factor, 1 / factor}) {
                const double was =
                    std::exchange(constant, index < shares ? std::min(1.0, constant * change) : constant * change);
                const double now = cost(constants);
                constant = now < least ? constant : was;
                least = std::min(least, now);
            }
        }
        factor = least < before * 0.998 ? factor : std::sqrt(factor);
    }
    return constants;
}

Accuracy accuracyIn(const std::vector<double>& errors)
{
    Accuracy accuracy{.runs = countOf(errors)};
    for (const double error : errors)
        accuracy = {accuracy.mean + (std::abs(error) / countOf(errors)), std::max(accuracy.worst, std::abs(error)),
                    accuracy.runs};
    return accuracy;
}

} // namespace

/// The published runs are public data, which lies beside the project and not in it.
class ModelFitTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        if (!QFileInfo::exists(QString::fromStdString(dataPath("training.csv"))))
            QSKIP("../shared/data/models is not there");
    }

    void thePresetsHaveThePublishedSizes()
    {
        const TextTable table = tableNamed("architectures.csv");
        for (const TableRow& row : table.rows) {
            const ModelShape& shape = builtInReference().presetWith(table.cell(row, "model"))->shape;
            QCOMPARE(qRound(parametersOf(shape) / 1e7), qRound(100 * std::stod(table.cell(row, "total_b"))));
            QCOMPARE(qRound(activeParametersOf(shape) / 1e7), qRound(100 * std::stod(table.cell(row, "active_b"))));
        }
    }

    void estimatesHoldForRunsLeftOutOfTheFit_data()
    {
        QTest::addColumn<bool>("serves");
        QTest::newRow("training") << false;
        QTest::newRow("serving") << true;
    }

    // Every fit starts from round guesses, so that nothing of a group that is left out reaches it.
    void estimatesHoldForRunsLeftOutOfTheFit()
    {
        QFETCH(const bool, serves);
        std::vector<PublishedRun> runs = runsIn(serves ? "serving.csv" : "training.csv", serves);
        if (!serves)
            addOlderRuns(runs);
        const auto guess = serves ? std::bit_cast<Constants>(ServingConstants{0.7, 0.8, 0.7, 0.7, 0.5, 20, 20})
                                  : std::bit_cast<Constants>(TrainingConstants{0.7, 0.7, 2, 20, 1e-3, 16, 4});
        const auto shipped =
            serves ? std::bit_cast<Constants>(ServingConstants()) : std::bit_cast<Constants>(TrainingConstants());
        const Constants whole = fitted(runs, guess, "");
        for (const double constant : whole)
            qInfo("fitted to all: %.3g", constant);
        std::map<std::string, Constants> without;
        std::map<RunKind, std::vector<double>> errors;
        double drift = 0;
        for (PublishedRun& run : runs) {
            if (!without.contains(run.group))
                without[run.group] = run.kind == Older ? whole : fitted(runs, guess, run.group);
            errors[run.kind].push_back(errorOf(run, without[run.group]));
            drift = std::max(drift, std::abs(errorOf(run, shipped) - errorOf(run, whole)));
            qInfo("%s, %s, %.0f: %+.0f%%, and left out %+.0f%%", run.group.c_str(),
                  std::string(nameOf(run.workload.precision)).c_str(), run.tokensEach, 100 * errorOf(run, whole),
                  100 * errors[run.kind].back());
        }
        const std::array<Accuracy, 2> aims = serves ? std::array<Accuracy, 2>{{{0.15, 0.3}, {0.3, 0.6}}}
                                                    : std::array<Accuracy, 2>{{{0.12, 0.25}, {0.2, 0.35}}};
        const std::array found{accuracyIn(errors[Dense]), accuracyIn(errors[WithExperts])};
        qInfo("dense %.3f and %.3f, with experts %.3f and %.3f", found[0].mean, found[0].worst, found[1].mean,
              found[1].worst);
        QVERIFY2(drift < 0.02, "the constants of calibration.h are not those of the fit");
        for (const RunKind kind : {Dense, WithExperts}) {
            const Accuracy stated = accuracyOf(serves, kind == WithExperts);
            QVERIFY(found.at(kind).mean <= aims.at(kind).mean && found.at(kind).worst <= aims.at(kind).worst);
            QVERIFY(std::abs(stated.mean - found.at(kind).mean) < 0.01 &&
                    std::abs(stated.worst - found.at(kind).worst) < 0.02);
            QCOMPARE(stated.runs, found.at(kind).runs);
        }
    }
};

QTEST_GUILESS_MAIN(ModelFitTest)
#include "model_fit_test.moc"
