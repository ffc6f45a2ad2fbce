#pragma once

#include "core/wording/figure.h"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace spinewright {

/// Rows of a name on the left and a value on the right.
class Ledger : public QWidget {
    Q_OBJECT
public:
    explicit Ledger(QWidget* parent = nullptr);

    void setLines(const std::vector<WhyLine>& lines);

private:
    QVBoxLayout* m_column;
    std::vector<std::pair<QLabel*, QLabel*>>
        m_rows; ///< Reused, because making widgets on every edit would cost a frame.
};

/// What each figure rests on, with its grade and a link where there is one.
class SourceList : public QWidget {
    Q_OBJECT
public:
    explicit SourceList(QWidget* parent = nullptr);

    void setCitations(const std::vector<Citation>& citations);

private:
    QVBoxLayout* m_column;
    std::vector<Citation> m_shown;
};

/// A figure's arithmetic with this design's numbers, its method, and the sources of its inputs.
class WhyPanel : public QWidget {
    Q_OBJECT
public:
    explicit WhyPanel(QWidget* parent = nullptr);

    void setFigure(const Figure& figure);

private:
    QLabel* m_title;
    Ledger* m_ledger;
    QLabel* m_method;
    SourceList* m_sources;
    QWidget* m_sourcesSection;
};

} // namespace spinewright
