#include "core/analysis/workload/model.h"

namespace spinewright {

ModelSizes::ModelSizes(const ModelShape& model)
    : layers(model.layers), windowLayers(std::min(model.windowLayers, model.layers)),
      output(1.0 * model.vocabulary * model.hidden)
{
    const double hidden = model.hidden;
    const double heads = model.heads;
    if (const std::optional<LatentAttention>& latent = model.latent) {
        const double queries = heads * (latent->plainWidth + latent->rotaryWidth);
        cacheWidth = latent->keyValueRank + latent->rotaryWidth;
        attentionWidth = queries + (heads * latent->valueWidth);
        attention = (latent->queryRank > 0 ? latent->queryRank * (hidden + queries) : hidden * queries) +
                    (hidden * cacheWidth) + (latent->keyValueRank * heads * (latent->plainWidth + latent->valueWidth)) +
                    (heads * latent->valueWidth * hidden);
    } else {
        const double width = model.headWidth ? *model.headWidth : hidden / heads;
        cacheWidth = 2 * width * model.keyValueHeads.value_or(model.heads);
        attentionWidth = 2 * width * heads;
        attention = hidden * (attentionWidth + cacheWidth);
    }
    denseBlock = model.feedForward ? 3 * hidden * *model.feedForward : 8 * hidden * hidden;
    embeddings = output * (isGated(model) && !model.sharesEmbedding ? 2 : 1);
    if (!model.experts)
        return;
    expertLayers = std::max(0, model.layers - model.experts->denseLayers);
    sharedBlock = hidden * ((3.0 * model.experts->sharedWidth) + model.experts->count);
    expert = 3 * hidden * model.experts->width;
    experts = expert * model.experts->count;
    activeExperts = expert * model.experts->perToken;
}

double parametersOf(const ModelShape& model)
{
    const ModelSizes sizes(model);
    return sizes.common() + sizes.routed() + sizes.embeddings;
}

double activeParametersOf(const ModelShape& model)
{
    const ModelSizes sizes(model);
    return sizes.activeInLayers() + sizes.embeddings;
}

} // namespace spinewright
