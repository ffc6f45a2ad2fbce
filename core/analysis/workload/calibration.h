#pragma once

namespace spinewright {

// The constants that are fitted to published runs. model_fit_test fits them again, and docs/workloads.md has the
// method.

struct TrainingConstants {
    double matmulShare = 0.727;      ///< Of the peak rate, that the products reach.
    double plainMatmulShare = 0.665; ///< The same in a plain model.
    double operandTrips = 7.66; ///< Through memory, of each element of a product's matrices, with what is fused to it.
    double routingBytes = 15.1; ///< Moved to sort each element of a token to one of its experts and back.
    double expertLayerSeconds = 3.33e-3; ///< For which launching a layer of experts holds up a micro-batch.
    double plainResultBytes = 15.2;      ///< In a plain model, moved for each element of a product's result.
    double plainActivationTrips = 3.1;   ///< In a plain model, of each byte of activations between the products.
};

struct ServingConstants {
    double matmulShare = 0.961;
    double halvingShare = 0.852;  ///< What is left of the doubled peak at each halving of the precision.
    double memoryShare = 0.691;   ///< Of the memory's rate, at which the cache and the common weights are read.
    double expertsShare = 0.401;  ///< The same for the experts' weights.
    double unpackingShare = 0.29; ///< Of the BF16 rate, with 4-bit weights on accelerators that have no FP4.
    double elementBytes = 214;    ///< Moved through memory for each element of a token, in each layer.
    double routingBytes = 72.8;   ///< The same for each expert that it goes to.
};

/// The errors of estimates of runs whose model and system were left out of the fit.
struct Accuracy {
    double mean = 0;
    double worst = 0;
    int runs = 0;
};

constexpr Accuracy accuracyOf(bool serves, bool hasExperts)
{
    if (serves)
        return hasExperts ? Accuracy{0.16, 0.43, 69} : Accuracy{0.13, 0.27, 7};
    return hasExperts ? Accuracy{0.11, 0.25, 14} : Accuracy{0.1, 0.19, 8};
}

} // namespace spinewright
