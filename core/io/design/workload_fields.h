#pragma once

#include "core/io/common/json_io.h"
#include "core/model/workload.h"

namespace spinewright {

// The JSON layout of workloads, for designs and for the presets.

template <class Io>
void fields(Io& io, Experts& experts)
{
    io.required("count", experts.count);
    io.required("per_token", experts.perToken);
    io.required("width", experts.width);
    io.optional("shared_width", experts.sharedWidth);
    io.optional("dense_layers", experts.denseLayers);
    io.optional("four_bit", experts.areFourBit);
}

template <class Io>
void fields(Io& io, LatentAttention& latent)
{
    io.optional("query_rank", latent.queryRank);
    io.required("key_value_rank", latent.keyValueRank);
    io.required("plain_width", latent.plainWidth);
    io.optional("rotary_width", latent.rotaryWidth);
    io.required("value_width", latent.valueWidth);
}

template <class Io>
void fields(Io& io, Demand& demand)
{
    io.required("input_tokens", demand.inputTokens);
    io.required("output_tokens", demand.outputTokens);
    io.required("requests_per_s", demand.requestsPerSecond);
    io.optional("first_token_ms", demand.firstTokenMs);
    io.optional("between_tokens_ms", demand.betweenTokensMs);
}

template <class Io>
void fields(Io& io, ModelShape& model)
{
    io.required("layers", model.layers);
    io.required("hidden", model.hidden);
    io.required("heads", model.heads);
    io.optional("key_value_heads", model.keyValueHeads);
    io.optional("feed_forward", model.feedForward);
    io.required("vocabulary", model.vocabulary);
    io.required("sequence", model.sequence);
    io.optional("head_width", model.headWidth);
    io.optional("experts", model.experts);
    io.optional("latent", model.latent);
    io.optional("window", model.window);
    io.optional("window_layers", model.windowLayers);
    io.optional("shares_embedding", model.sharesEmbedding);
}

template <class Io>
void fields(Io& io, Workload& workload)
{
    io.required("job", workload.job);
    io.required("model", workload.model);
    io.defaulted("precision", workload.precision);
    io.optional("chooses_precision", workload.choosesPrecision);
    io.defaulted("framework", workload.framework);
    io.optional("needs_cuda", workload.needsCuda);
    io.defaulted("days", workload.days);
    io.defaulted("tokens", workload.tokens);
    io.defaulted("batch", workload.batch);
    io.optional("dataset_tb", workload.datasetTerabytes);
    io.defaulted("checkpoint_minutes", workload.checkpointMinutes);
    io.optional("local_nvme", workload.hasLocalNvme);
    io.optional("tensor", workload.tensor);
    io.optional("pipeline", workload.pipeline);
    io.optional("micro_batch", workload.microBatch);
    io.optional("interleave", workload.interleave);
    io.optional("recompute", workload.recompute);
    io.optional("context", workload.context);
    io.optional("fsdp", workload.isFullySharded);
    io.optional("expert", workload.expert);
    if (std::is_same_v<Io, ObjectReader> || workload.imbalance != 1)
        io.optional("imbalance", workload.imbalance);
    io.optional("gpus", workload.accelerators);
    io.optional("routing", workload.routing);
    io.optional("placement", workload.placement);
    if (std::is_same_v<Io, ObjectReader> || workload.queuePairs != 1)
        io.optional("queue_pairs", workload.queuePairs);
    io.optional("demand", workload.demand);
    io.defaulted("requests_each", workload.requestsEach);
    io.defaulted("replicas", workload.replicas);
    io.optional("bursty", workload.isBursty);
    io.defaulted("knows_kubernetes", workload.knowsKubernetes);
    io.optional("takes_managed_service", workload.takesManagedService);
}

template <class Io>
void fields(Io& io, Renting& renting)
{
    io.optional("series", renting.series);
    io.optional("provider", renting.provider);
    io.optional("days", renting.days);
    io.optional("in_report", renting.isInReport);
    io.optional("hourly_price", renting.hourlyPrice);
    io.optional("currency", renting.currency);
    io.defaulted("utilisation", renting.utilisation);
    io.optional("pays_when_idle", renting.paysWhenIdle);
    io.defaulted("months", renting.months);
    io.optional("monthly_costs", renting.monthlyCosts);
}

} // namespace spinewright
