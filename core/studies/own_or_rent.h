#pragma once

#include "core/evaluation/evaluation.h"
#include "core/studies/cloud.h"

namespace spinewright {

inline constexpr double hoursPerMonth = 730;

/// What one way of having the accelerators costs. It is an estimate, so its amounts are not exact Money.
struct Outlay {
    double upFront = 0;
    double monthly = 0;
    double perUsedHour = 0; ///< Of one accelerator, over the whole period.
    std::optional<double> perMillionTokens;

    double after(double months) const { return upFront + (monthly * months); }
};

struct OwnOrRent {
    std::string currency;
    std::optional<Outlay> own;
    std::optional<Outlay> rent;
    std::optional<double> rentForWorkload; ///< Every hour of the rental.
    std::optional<double> daysToTrain;     ///< On the rented machines.
    bool isOwnIncomplete = false;          ///< It lacks a price or the energy, so it is at least that.
    std::optional<int> breakEvenMonth;     ///< The first by whose end owning has cost no more.
    std::vector<std::string> missing;      ///< What was not given, and is not guessed.
};

OwnOrRent compareOwnAndRent(const Plan& plan, const Analysis& analysis, const std::optional<Estimate>& estimated,
                            const CloudAdvice& advice);

/// The cloud alternative with its costs. Its pointers lead into the reference.
struct CloudStudy {
    CloudAdvice advice;
    OwnOrRent costs;
};
std::optional<CloudStudy> studyCloud(const Evaluation& evaluation, const Reference& reference);

} // namespace spinewright
