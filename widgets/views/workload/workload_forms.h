#pragma once

#include "widgets/forms/pages.h"

namespace spinewright {

/// A workload of the first usual size, for a design that has none yet.
Edit startWorkload();
/// The first has no title, and is always open.
std::vector<Page::Section> workloadSections(Document& document);
Form* rentingForm(Document& document);

} // namespace spinewright
