#pragma once

#include "core/model/design.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace spinewright {

class AmountBox;
class Document;

/// Tries a count, a limit or a failure on a copy of the design, which `original` takes over only if it is kept.
class WhatIfBar : public QFrame {
    Q_OBJECT

public:
    WhatIfBar(Document& copy, Document& original, QWidget* parent = nullptr);

    bool hasEdits() const;
    void takeFocus();

private:
    ItemId chosen() const;
    void showChosen();
    void tryValue();
    void tryFailure();
    void keep();
    void drop();
    void refresh();

    Document& m_copy;
    Document& m_original;
    QComboBox* m_items;
    AmountBox* m_value;
    QLineEdit* m_failure;
    QLabel* m_message;
    QPushButton* m_keep;
    QPushButton* m_drop;
};

} // namespace spinewright
