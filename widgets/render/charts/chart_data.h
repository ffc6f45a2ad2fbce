#pragma once

#include "core/evaluation/evaluation.h"

#include <QColor>
#include <QStringList>

namespace spinewright {

enum class ChartKind { Power, Heat, Weight, Capacity, Cables };
constexpr auto namesOf(ChartKind)
{
    return nameList("power", "heat", "weight", "capacity", "cables");
}

/// A bar chart, apart from how it is drawn.
struct ChartData {
    struct Series {
        QString name;
        QColor colour;
        QVector<double> values; ///< Stacked on the series before it.
        bool hatched = false;
    };

    QString title;
    QStringList labels;
    QStringList tooltips;
    std::vector<Series> series;
    QVector<double> limits; ///< For each bar, or NaN where it has none.
    QString limitLabel;
    bool hasLegend = false;
};

ChartData makeChart(ChartKind kind, const Evaluation& evaluation);

} // namespace spinewright
