#pragma once

class QMenu;

namespace spinewright {

class Document;

/// Fills the menu with what can be failed or restored in the selection: its devices, links and planes.
void fillFailureMenu(QMenu& menu, Document& document);

} // namespace spinewright
