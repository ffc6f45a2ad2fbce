#include "widgets/render/charts/bar_chart.h"

#include "core/language/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"

#include <QPicture>
#include <qcustomplot.h>

namespace spinewright {
namespace {

/// Stripes, so that a bar over its limit is not told by colour alone.
QBrush hatched(const QColor& colour)
{
    QImage tile(8, 8, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y)
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixelColor(x, y, (x + y) % 8 < 2 ? colour.lighter(135) : colour);
    return {tile};
}

/// Of each run of `step` bars, the one that must not be missed: over its limit, or else the tallest.
QVector<double> barsToDraw(const ChartData& chart, int step)
{
    const auto rank = [&](int bar) {
        double height = 0;
        for (const ChartData::Series& series : chart.series)
            height += series.values.value(bar);
        return std::pair(bar < chart.limits.size() && height > chart.limits[bar], height);
    };
    QVector<double> bars;
    const int count = countOf(chart.labels);
    for (int first = 0; first < count; first += step) {
        int chosen = first;
        for (int bar = first + 1; bar < std::min(count, first + step); ++bar)
            chosen = rank(bar) > rank(chosen) ? bar : chosen;
        bars << chosen;
    }
    return bars;
}

} // namespace

BarChart::BarChart(QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot)
{
    makeColumn(this, 0, 0)->addWidget(m_plot);
    m_plot->setFocusPolicy(Qt::NoFocus);
    // With no size it has no buffer to paint on, and says so.
    m_plot->setMinimumSize(20, 20);
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->setPlottingHints(QCP::phCacheLabels);
    m_plot->axisRect()->setMinimumMargins({4, 4, 10, 2});
    m_plot->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    m_plot->legend->setBorderPen(Qt::NoPen);
    m_plot->legend->setBrush(Qt::NoBrush);
    m_plot->legend->setIconSize(12, 14);
    m_plot->legend->setMargins({0, 0, 0, 0});
    m_plot->axisRect()->insetLayout()->setInsetAlignment(0, Qt::AlignTop | Qt::AlignLeft);
    m_plot->axisRect()->insetLayout()->setMargins({6, 0, 0, 0});
    m_plot->yAxis->ticker()->setTickCount(3);
    m_plot->xAxis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
    m_plot->installEventFilter(this);
}

void BarChart::setChart(ChartData chart)
{
    m_chart = std::move(chart);
    setAccessibleName(m_chart.title);
    redraw();
}

QPicture BarChart::pictureOf(ChartData chart, QSize size)
{
    BarChart unseen;
    unseen.m_plot->resize(size);
    unseen.setChart(std::move(chart));
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    unseen.m_plot->toPainter(&painter, size.width(), size.height());
    painter.end();
    return picture;
}

void BarChart::redraw()
{
    m_plot->clearPlottables();
    m_plot->clearItems();
    styleAxes();
    const double top = std::max(addBars(), addLimitLine());
    labelBars();
    // A few bars keep a sensible width by leaving room on either side.
    const auto count = static_cast<double>(m_chart.labels.size());
    const double margin = std::max(0.6, (6 - count) / 2);
    m_plot->xAxis->setRange(-margin, count - 1 + margin);
    m_plot->yAxis->setRange(0, top > 0 ? top * (m_chart.hasLegend ? 1.45 : 1.2) : 1);
    m_plot->legend->setVisible(m_chart.hasLegend);
    if (count == 0) {
        auto* note = new QCPItemText(m_plot);
        note->position->setType(QCPItemPosition::ptAxisRectRatio);
        note->position->setCoords(0.5, 0.5);
        note->setText(tr("Nothing to chart yet"));
        note->setFont(uiFont(13));
        note->setColor(currentTheme().muted);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void BarChart::styleAxes()
{
    const Theme& theme = currentTheme();
    m_plot->setBackground(theme.panel);
    m_plot->legend->setFont(uiFont(11));
    m_plot->legend->setTextColor(theme.muted);
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setVisible(!m_chart.labels.empty());
        axis->grid()->setVisible(axis == m_plot->yAxis && axis->visible());
        axis->grid()->setPen(QPen(theme.border, 1));
        axis->grid()->setZeroLinePen(Qt::NoPen);
        axis->setBasePen(axis == m_plot->xAxis ? QPen(theme.border) : QPen(Qt::NoPen));
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(uiFont(11));
        axis->setTickLabelColor(theme.muted);
    }
}

/// Returns the height of the tallest stack.
double BarChart::addBars()
{
    constexpr int mostBars = 400;
    const int step = std::max(1, divideRoundingUp(countOf(m_chart.labels), mostBars));
    const QVector<double> drawn = barsToDraw(m_chart, step);
    QVector<double> keys(drawn.size());
    std::ranges::transform(drawn, keys.begin(),
                           [step](double bar) { return (std::floor(bar / step) * step) + ((step - 1) / 2.0); });
    QVector<double> heights(keys.size());
    QCPBars* below = nullptr;
    for (const ChartData::Series& series : m_chart.series) {
        if (std::ranges::all_of(series.values, [](double value) { return value == 0; }))
            continue;
        auto* bars = new QCPBars(m_plot->xAxis, m_plot->yAxis);
        QVector<double> values(drawn.size());
        std::ranges::transform(drawn, values.begin(), [&](double bar) { return series.values.value(qRound(bar)); });
        bars->setData(keys, values, true);
        bars->setWidth(keys.size() > 150 ? step : 0.72);
        // Bars thinner than a pixel would vanish without an outline.
        bars->setPen(keys.size() > 150 && m_chart.series.size() > 1 && !below ? QPen(series.colour, 0)
                                                                              : QPen(Qt::NoPen));
        bars->setBrush(series.hatched ? hatched(series.colour) : QBrush(series.colour));
        bars->setAntialiased(false);
        bars->setStackingGap(0);
        bars->setName(series.name);
        if (!series.name.isEmpty())
            bars->addToLegend();
        if (below)
            bars->moveAbove(below);
        below = bars;
        std::ranges::transform(heights, values, heights.begin(), std::plus());
    }
    return heights.empty() ? 0 : std::ranges::max(heights);
}

/// Returns the height of the highest limit.
double BarChart::addLimitLine()
{
    QVector<double> keys;
    QVector<double> values;
    double highest = 0;
    int last = noIndex;
    for (int bar = 0; bar < m_chart.limits.size(); ++bar) {
        const double limit = m_chart.limits[bar];
        if (bar > 0 && limit == m_chart.limits[bar - 1]) {
            keys.back() = bar + 0.499;
        } else {
            keys << bar - 0.5 << bar + 0.499;
            values << limit << limit;
        }
        highest = std::fmax(highest, limit);
        // The lowest limit is the one that gets the label.
        if (!std::isnan(limit) && (last == noIndex || limit <= m_chart.limits[last]))
            last = bar;
    }
    if (last == noIndex)
        return 0;
    QCPGraph* line = m_plot->addGraph();
    line->setData(keys, values, true);
    line->setPen(QPen(currentTheme().text, 1.2, Qt::DashLine));
    auto* label = new QCPItemText(m_plot);
    label->position->setCoords(last + 0.5, m_chart.limits[last]);
    label->setPositionAlignment(Qt::AlignRight | Qt::AlignBottom);
    label->setClipToAxisRect(false);
    label->setText(m_chart.limitLabel.arg(qs(formatNumber(m_chart.limits[last], 1))));
    label->setFont(uiFont(11));
    label->setColor(currentTheme().text);
    return highest;
}

/// Labels as many bars as have room for it.
void BarChart::labelBars()
{
    const auto ticker = m_plot->xAxis->ticker().staticCast<QCPAxisTickerText>();
    ticker->clear();
    if (m_chart.labels.empty())
        return;
    const QString& longest = *std::ranges::max_element(m_chart.labels, {}, &QString::size);
    const int labelWidth = QFontMetrics(uiFont(11)).size(0, longest).width() + 6;
    const int step = divideRoundingUp(countOf(m_chart.labels), std::max(1, (m_plot->width() - 50) / labelWidth));
    for (int bar = 0; bar < m_chart.labels.size(); bar += step)
        ticker->addTick(bar, m_chart.labels[bar]);
}

bool BarChart::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        labelBars();
    if (event->type() != QEvent::ToolTip)
        return false;
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(),
                       plainTooltip(m_chart.tooltips.value(qRound(m_plot->xAxis->pixelToCoord(help->pos().x())))),
                       this);
    return true;
}

} // namespace spinewright
