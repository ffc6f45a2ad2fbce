#pragma once

#include "core/base/money.h"
#include "core/catalog/part.h"

namespace spinewright {

enum class Job { PreTraining, FineTuning, Serving };
constexpr auto namesOf(Job)
{
    return nameList("pre-training", "fine-tuning", "serving");
}

enum class Precision { Bf16, Fp8, Fp4 };
constexpr auto namesOf(Precision)
{
    return nameList("bf16", "fp8", "fp4");
}

enum class Framework { PyTorch, PyTorchXla, Jax };
constexpr auto namesOf(Framework)
{
    return nameList("pytorch", "pytorch-xla", "jax");
}

/// Which activations are worked out again for the backward pass, and so need not be kept.
enum class Recompute { None, Selective, Full };
constexpr auto namesOf(Recompute)
{
    return nameList("none", "selective", "full");
}

/// How a switch chooses among equal paths: by a hash of the flow, or by spreading each flow over them all.
enum class Routing { Ecmp, Adaptive };
constexpr auto namesOf(Routing)
{
    return nameList("ecmp", "adaptive");
}

inline constexpr int mostQueuePairs = 64;

/// Whether a job's nodes are neighbours, or dealt out by a scheduler that knows no topology.
enum class Placement { Packed, Scattered };
constexpr auto namesOf(Placement)
{
    return nameList("packed", "scattered");
}

/// The feed-forward blocks of a mixture of experts. Each is gated.
struct Experts {
    int count = 8;
    int perToken = 2;
    int width = 1;
    int sharedWidth = 0;     ///< Of the block that every token passes through as well.
    int denseLayers = 0;     ///< Those that have the model's ordinary block instead.
    bool areFourBit = false; ///< They are released in MXFP4, and so are served in it on any accelerator.
    UnknownKeys unknown;
    bool operator==(const Experts&) const = default;
};

/// Multi-head latent attention, whose cache holds one compressed vector for each token.
struct LatentAttention {
    int queryRank = 0; ///< 0 where the queries are not compressed.
    int keyValueRank = 1;
    int plainWidth = 1; ///< Of a head's key, without its rotary part.
    int rotaryWidth = 0;
    int valueWidth = 1;
    UnknownKeys unknown;
    bool operator==(const LatentAttention&) const = default;
};

/// A decoder-only transformer.
struct ModelShape {
    int layers = 1;
    int hidden = 64;
    int heads = 1;
    std::optional<int> keyValueHeads; ///< Absent for as many as there are heads.
    std::optional<int> feedForward;   ///< Of a gated block of three matrices. Absent for a plain one of 4 × hidden.
    int vocabulary = 1;
    int sequence = 1;
    std::optional<int> headWidth; ///< Absent for hidden ÷ heads.
    std::optional<Experts> experts;
    std::optional<LatentAttention> latent;
    int window = 0; ///< The tokens that the layers with a sliding window attend to.
    int windowLayers = 0;
    bool sharesEmbedding = false; ///< With its output layer, though it is gated.
    UnknownKeys unknown;
    bool operator==(const ModelShape&) const = default;
};

/// The requests that a model is to serve.
struct Demand {
    int inputTokens = 1024;
    int outputTokens = 1024;
    double requestsPerSecond = 100;
    std::optional<double> firstTokenMs; ///< The longest wait that will do.
    std::optional<double> betweenTokensMs;
    UnknownKeys unknown;
    bool operator==(const Demand&) const = default;
};

/// What the cluster is for. A part of the split that is absent is searched for.
struct Workload {
    Job job = Job::PreTraining;
    ModelShape model;
    Precision precision = Precision::Bf16;
    bool choosesPrecision = false; ///< The one that is usual on the accelerators, in place of `precision`.
    Framework framework = Framework::PyTorch;
    bool needsCuda = false;
    double days = 90; ///< The time that training may take.

    double tokens = 1e12;
    int batch = 512; ///< Sequences in a step.
    std::optional<double> datasetTerabytes;
    double checkpointMinutes = 60;
    bool hasLocalNvme = false;
    std::optional<int> tensor;
    std::optional<int> pipeline;
    std::optional<int> microBatch;
    std::optional<int> interleave;
    std::optional<Recompute> recompute;
    // These two are searched for only while the tensor or the pipeline size is.
    std::optional<int> context;
    std::optional<bool> isFullySharded;
    std::optional<int> expert;
    double imbalance = 1;            ///< In training, the tokens of the busiest rank of experts against the mean.
    std::optional<int> accelerators; ///< Absent for all that the design has.

    std::optional<Routing> routing; ///< Absent for the fabric's own.
    Placement placement = Placement::Packed;
    int queuePairs = 1;

    std::optional<Demand> demand; ///< In place of the next two.

    int requestsEach = 8; ///< That one replica serves at once.
    int replicas = 1;     ///< That the peak of demand takes.
    bool isBursty = false;

    bool knowsKubernetes = true;
    bool takesManagedService = false; ///< A hosted model, or a job that someone else runs, would do.
    UnknownKeys unknown;
    bool operator==(const Workload&) const = default;
};

/// What owning is compared with.
struct Renting {
    std::string series;         ///< Empty for the one that suits.
    std::string provider;       ///< Empty for Google Cloud. Any other is taken to rent the design's own accelerators.
    std::optional<double> days; ///< The length of a rental. Absent for as long as the job takes.
    bool isInReport = false;
    std::optional<Money> hourlyPrice; ///< Of one accelerator.
    std::string currency;             ///< Empty for the BOM's.
    double utilisation = 0.7;
    bool paysWhenIdle = false; ///< As under a reservation.
    int months = 36;
    std::optional<Money> monthlyCosts; ///< Of owning, beyond energy: staff, space and support.
    UnknownKeys unknown;
    bool operator==(const Renting&) const = default;
};

} // namespace spinewright
