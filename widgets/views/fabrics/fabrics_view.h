#pragma once

#include "widgets/views/view.h"

#include <QScrollArea>

namespace spinewright {

class Document;
class Table;

/// Every fabric's figures side by side and, on demand, the worst single losses.
class FabricsView : public QScrollArea, public View {
    Q_OBJECT
public:
    explicit FabricsView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void computeLosses();

    ViewHost& m_host;
    Document& m_document;
    Table* m_facts;
    Table* m_losses;
    std::weak_ptr<const void> m_lossesOf; ///< The evaluation that the losses belong to.
};

} // namespace spinewright
