#pragma once

class QVBoxLayout;
class QWidget;

namespace spinewright {

struct PageColumns {
    QVBoxLayout* settings;
    QVBoxLayout* results;
};

/// Gives the page a card of settings with the results beside it. Each scrolls.
PageColumns addPageColumns(QWidget& page);

} // namespace spinewright
