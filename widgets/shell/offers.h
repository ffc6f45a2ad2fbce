#pragma once

#include "widgets/document/palette_entry.h"

#include <QObject>

namespace spinewright {

class Canvas;
class NoticeBar;

/// Adds what is dropped, and offers what would most likely be done with it next.
class Offers : public QObject {
    Q_OBJECT
public:
    Offers(Document& document, NoticeBar& notices, Canvas& cards, QObject* parent);

    /// A switch that is dropped on other switches waits for the user to say whether it replaces them.
    void drop(const PaletteEntry& entry, const DropSite& site);

signals:
    /// It is selected, and waits for its count or its value.
    void added();

private:
    void add(const PaletteEntry& entry, std::optional<Point> at);
    void offerReplacing(const Group& switches, const PaletteEntry& entry, std::optional<Point> at);
    void offerNetworks(const Group& group);
    void refresh();
    /// Once an import has its last part, it can become the baseline.
    void offerBaseline();

    Document& m_document;
    NoticeBar& m_notices;
    Canvas& m_cards;
    ItemId m_offered = ItemId::None;
    bool m_hadPlaceholders = false;
    bool m_offersBaseline = false;
};

} // namespace spinewright
