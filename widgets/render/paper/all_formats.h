#pragma once

#include "core/io/export/exports.h"

namespace spinewright {

/// The one registry that the File menu, the command line and the hand-over folder are built from. Pictures need a
/// QGuiApplication, and no display.
std::span<const ExportFormat> allExportFormats();

/// Every format that the design can be given in, the design itself, and a list of what is there and what is not.
std::vector<OutputFile> handOverFiles(const Evaluation& evaluation);

} // namespace spinewright
