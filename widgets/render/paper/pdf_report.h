#pragma once

#include "core/io/export/exports.h"

class QPagedPaintDevice;

namespace spinewright {

/// The whole report, on the device's paper.
void paintReport(QPagedPaintDevice& device, const Evaluation& evaluation);

Output pdfOf(const Evaluation& evaluation, const ExportOptions& options);

} // namespace spinewright
