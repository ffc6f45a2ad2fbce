#include "widgets/render/charts/chart_card.h"

#include "widgets/common/controls.h"
#include "widgets/render/charts/bar_chart.h"

#include <QBoxLayout>
#include <QLabel>

namespace spinewright {

ChartCard::ChartCard(QWidget* parent) : QFrame(parent), m_title(makeParagraph({}, "heading")), m_chart(new BarChart)
{
    setProperty("look", "card");
    m_chart->setMinimumHeight(170);
    QVBoxLayout* column = makeColumn(this, 10, 4);
    column->addWidget(m_title);
    column->addWidget(m_chart, 1);
}

void ChartCard::setChartHeight(int pixels)
{
    m_chart->setFixedHeight(pixels);
}

void ChartCard::setChart(ChartData chart)
{
    setVisible(!chart.labels.empty());
    m_title->setText(chart.title);
    m_chart->setChart(std::move(chart));
}

} // namespace spinewright
