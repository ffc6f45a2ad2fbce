#pragma once

class QWidget;

namespace spinewright {

class Document;

/// Spends up to half a minute on the bisections that are ranges, with progress and Cancel.
void narrowBisections(Document& document, QWidget* parent);

} // namespace spinewright
