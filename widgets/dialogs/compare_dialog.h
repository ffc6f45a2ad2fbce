#pragma once

#include "core/wording/comparison.h"

#include <QDialog>

#include <memory>

class QTabWidget;
class QLabel;

namespace spinewright {

/// Two designs side by side. It keeps its own copies, so editing can go on while it is open.
class CompareDialog : public QDialog {
    Q_OBJECT
public:
    struct Side : ComparedSide {
        QString name;
    };

    CompareDialog(Side before, Side after, Comparison comparison, QWidget* parent);

private:
    void fill();
    void swapSides();
    QWidget* makeSummary() const;
    QWidget* makeTopology() const;
    QWidget* makeBom() const;
    QWidget* makeCables() const;

    Side m_before;
    Side m_after;
    Comparison m_comparison;
    QLabel* m_heading;
    QTabWidget* m_tabs;
};

} // namespace spinewright
