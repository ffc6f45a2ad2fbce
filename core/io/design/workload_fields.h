#pragma once

#include "core/io/common/json_io.h"
#include "core/model/workload.h"

namespace spinewright {

// The JSON layout of workloads, for designs and for the presets.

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
}

template <class Io>
void fields(Io& io, Workload& workload)
{
    io.required("job", workload.job);
    io.required("model", workload.model);
    io.defaulted("precision", workload.precision);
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
    io.optional("hourly_price", renting.hourlyPrice);
    io.optional("currency", renting.currency);
    io.defaulted("utilisation", renting.utilisation);
    io.optional("pays_when_idle", renting.paysWhenIdle);
    io.defaulted("months", renting.months);
    io.optional("monthly_costs", renting.monthlyCosts);
}

} // namespace spinewright
