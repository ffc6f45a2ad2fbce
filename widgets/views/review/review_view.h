#pragma once

#include "core/model/review.h"
#include "widgets/views/view.h"

#include <QScrollArea>

class QVBoxLayout;

namespace spinewright {

class Document;
class Form;

/// The design's record, and its notes, waivers, snapshots and saved views.
class ReviewView : public QScrollArea, public View {
    Q_OBJECT

public:
    explicit ReviewView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listNotes();
    void listWaivers();
    void listSnapshots();
    void listViews();
    template <class Entry>
    QWidget* makeRemover(std::vector<Entry> Review::*list, int index);

    ViewHost& m_host;
    Document& m_document;
    Form* m_record;
    QVBoxLayout* m_notes = nullptr;
    QVBoxLayout* m_waivers = nullptr;
    QVBoxLayout* m_snapshots = nullptr;
    QVBoxLayout* m_views = nullptr;
};

} // namespace spinewright
