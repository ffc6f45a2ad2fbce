#pragma once

#include "widgets/render/charts/chart_data.h"

#include <QFrame>

class QLabel;

namespace spinewright {

class BarChart;

/// A chart under its title. It hides while it has no bars.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    explicit ChartCard(QWidget* parent = nullptr);

    void setChart(ChartData chart);
    /// Where the card must leave the room to something else.
    void setChartHeight(int pixels);

private:
    QLabel* m_title;
    BarChart* m_chart;
};

} // namespace spinewright
