#pragma once

#include "core/model/design.h"

#include <QDialog>

class QLabel;

namespace spinewright {

class Document;
class Table;

/// A connection's links, port by port. Changing them makes the connection explicit.
class LinksDialog : public QDialog {
    Q_OBJECT
public:
    LinksDialog(Document& document, ItemId connection, QWidget* parent);

    void accept() override;

private:
    void addLink();
    void removeSelected();

    Document& m_document;
    ItemId m_connection;
    Table* m_table;
    QLabel* m_refusal;
    bool m_edited = false;
};

} // namespace spinewright
