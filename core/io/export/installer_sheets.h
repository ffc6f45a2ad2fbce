#pragma once

#include "core/evaluation/evaluation.h"
#include "core/io/export/sheet.h"

namespace spinewright {

/// Point to point: rack, U, device and port of each end, then the medium, the length and a label.
Sheet cableSheet(const Plan& plan);
/// What goes where: a row for each device, rack by rack from the top down, and one for each CDU.
Sheet rackContentsSheet(const Plan& plan);

std::string cablesCsv(const Evaluation& evaluation);
std::string racksCsv(const Evaluation& evaluation);

} // namespace spinewright
