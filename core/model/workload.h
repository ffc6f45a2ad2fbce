#pragma once

#include "core/base/money.h"
#include "core/catalog/part.h"

namespace spinewright {

enum class Job { PreTraining, FineTuning, Serving };
constexpr auto namesOf(Job)
{
    return nameList("pre-training", "fine-tuning", "serving");
}

enum class Precision { Bf16, Fp8 };
constexpr auto namesOf(Precision)
{
    return nameList("bf16", "fp8");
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

/// A dense decoder-only transformer.
struct ModelShape {
    int layers = 1;
    int hidden = 64;
    int heads = 1;
    std::optional<int> keyValueHeads; ///< Absent for as many as there are heads.
    std::optional<int> feedForward;   ///< Of a gated block of three matrices. Absent for a plain one of 4 × hidden.
    int vocabulary = 1;
    int sequence = 1;
    UnknownKeys unknown;
    bool operator==(const ModelShape&) const = default;
};

/// What the cluster is for. A part of the split that is absent is searched for.
struct Workload {
    Job job = Job::PreTraining;
    ModelShape model;
    Precision precision = Precision::Bf16;
    Framework framework = Framework::PyTorch;
    bool needsCuda = false;
    double days = 90; ///< How long the capacity is needed, and so the time that training may take.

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
    std::string series;               ///< Empty for the one that suits.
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
