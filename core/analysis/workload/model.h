#pragma once

#include "core/model/workload.h"

#include <algorithm>

namespace spinewright {

/// A gated model is taken to be run as today's are, with fused kernels, and a plain one as GPT-3 was.
inline bool isGated(const ModelShape& model)
{
    return model.feedForward || model.experts;
}

/// Of one number. Four bits come with a scale for every sixteen.
constexpr double bytesOf(Precision precision)
{
    return std::array{2.0, 1.0, 0.5625}.at(static_cast<std::size_t>(precision));
}

/// The parameters of a model, by what holds them.
struct ModelSizes {
    explicit ModelSizes(const ModelShape& model);

    double layers = 0;
    double expertLayers = 0;
    double windowLayers = 0;
    // In one layer that has such a thing.
    double attention = 0;
    double denseBlock = 0;
    double sharedBlock = 0; ///< With the router.
    double expert = 0;
    double experts = 0; ///< All of them.
    double activeExperts = 0;
    double embeddings = 0;
    double output = 0;         ///< The matrix that each token is multiplied by at the end.
    double attentionWidth = 0; ///< Of all heads' queries and values together.
    double cacheWidth = 0;     ///< The elements that a layer keeps of a token.

    /// What every token passes through, in all the layers.
    double common() const
    {
        return (layers * attention) + ((layers - expertLayers) * denseBlock) + (expertLayers * sharedBlock);
    }
    double routed() const { return expertLayers * experts; }
    double activeInLayers() const { return common() + (expertLayers * activeExperts); }
    /// The earlier tokens that all the layers together attend to, where a full one attends to so many.
    double attended(double tokens, int window) const
    {
        return ((layers - windowLayers) * tokens) + (windowLayers * std::min<double>(tokens, window));
    }
};

/// A plain model shares its embedding with its output layer, as GPT does, and a gated one has both, as Llama does.
double parametersOf(const ModelShape& model);
/// Those that a token passes through.
double activeParametersOf(const ModelShape& model);

} // namespace spinewright
