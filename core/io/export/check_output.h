#pragma once

#include "core/studies/failure.h"
#include "core/studies/what_fits.h"

namespace spinewright {

/// What `check --json` prints.
std::string checkJson(const Evaluation& evaluation);
/// What `check` prints for a person to read.
std::string checkText(const Evaluation& evaluation);

/// The same with `--fail`: the failed state, beside the healthy one.
std::string checkJson(const Evaluation& healthy, const FailureStudy& study);
std::string checkText(const Evaluation& healthy, const FailureStudy& study);

/// What `fits` prints.
std::string fitsJson(const std::vector<Fit>& fits);
std::string fitsText(const std::vector<Fit>& fits);

} // namespace spinewright
