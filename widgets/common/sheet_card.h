#pragma once

#include "core/wording/facility_facts.h"

#include <QFrame>

class QLabel;
class QVBoxLayout;

namespace spinewright {

/// A FactSheet as a card.
class SheetCard : public QFrame {
    Q_OBJECT

public:
    explicit SheetCard(QWidget* parent = nullptr);

    void setSheet(const FactSheet& sheet);

private:
    struct Row {
        QWidget* whole;
        QLabel* label;
        QLabel* value;
        QLabel* remark;
    };

    QLabel* m_title;
    QVBoxLayout* m_lines;
    QLabel* m_method;
    std::vector<Row> m_rows; ///< Reused, because making widgets on every edit would cost a frame.
};

/// Cards side by side, as many as there are sheets.
class SheetRow : public QWidget {
    Q_OBJECT

public:
    explicit SheetRow(QWidget* parent = nullptr);

    void setSheets(const std::vector<FactSheet>& sheets);

private:
    std::vector<SheetCard*> m_cards;
};

} // namespace spinewright
