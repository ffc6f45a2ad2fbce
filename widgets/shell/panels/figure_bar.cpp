#include "widgets/shell/panels/figure_bar.h"

#include "core/language/translation.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/document/document.h"

#include <QBoxLayout>
#include <QPainter>
#include <QTimer>

namespace spinewright {

FigureTile::FigureTile(FigureKind kind, QWidget* parent) : QAbstractButton(parent), m_figure{.kind = kind}
{
    setAccessibleName(qs(shownName(kind)));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setFixedHeight(92);
    setMinimumWidth(110);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FigureTile::setFigure(const Figure& figure, const QString& change)
{
    m_figure = figure;
    m_change = change;
    describe();
}

void FigureTile::describe()
{
    const QString summary = qs(m_figure.fullText()) + ", " + caption() + (m_change.isEmpty() ? "" : ", " + m_change);
    setAccessibleDescription(summary);
    setToolTip(plainTooltip(summary + '\n' + tr("Click to see why.")));
    update();
}

QString FigureTile::caption() const
{
    return m_staleReason.isEmpty() ? qs(m_figure.caption) : m_staleReason;
}

void FigureTile::setStaleReason(const QString& reason)
{
    m_staleReason = reason;
    describe();
}

void FigureTile::setScale(double scale)
{
    setFixedHeight(qRound(height() / m_scale * scale));
    m_scale = scale;
}

void FigureTile::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    const bool isError = m_figure.status == Status::Error;
    QPainter painter(this);
    QColor outline = isError ? theme.error : theme.border;
    if (underMouse() || hasFocus())
        outline = theme.accent;
    paintPanel(painter, QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, theme.panel, outline);

    painter.scale(m_scale, m_scale);
    const QRectF inner = QRectF({}, QSizeF(size()) / m_scale).adjusted(12, 8, -12, -8);
    paintText(painter, {inner.left(), inner.top(), inner.width() - 16, 16}, qs(shownName(m_figure.kind)),
              uiFont(12, QFont::Medium), theme.muted);
    if (m_figure.status != Status::None)
        paintIcon(painter, {inner.right() - 15, inner.top(), 15, 15}, iconName(m_figure.status),
                  theme.of(m_figure.status));

    const QString value = (m_figure.atLeast ? "≥ " : "") + qs(m_figure.text);
    int pixels = 24;
    while (pixels > 13 && textWidth(value, uiFont(pixels, QFont::Bold)) > inner.width())
        --pixels;
    const QColor valueColour = isError ? theme.error : theme.text;
    paintText(painter, {inner.left(), inner.top() + 17, inner.width(), 29}, value, uiFont(pixels, QFont::Bold),
              !m_staleReason.isEmpty() || !m_figure.value ? theme.faint : valueColour);
    paintText(painter, {inner.left(), inner.top() + 46, inner.width() + 6, 16}, caption(), uiFont(12), theme.muted);

    const QRectF foot(inner.left(), inner.bottom() - 12, inner.width(), 12);
    const double taken =
        m_change.isEmpty()
            ? 0
            : paintText(painter, foot, m_change, uiFont(11, QFont::Medium), theme.muted, Qt::AlignRight) + 8;
    paintGauge(painter, foot.adjusted(0, 3.5, -taken, -3.5), m_figure.gauge, theme.of(m_figure.status));
}

FigureBar::FigureBar(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    for (const FigureKind kind : allOf<FigureKind>()) {
        row->addWidget(m_tiles.emplace_back(new FigureTile(kind)), 1);
        connect(m_tiles.back(), &FigureTile::clicked, this, [this, kind] { emit whyAsked(kind); });
    }
    // Figures that arrive within a few frames are not marked stale, which would only flicker.
    auto* patience = new QTimer(this);
    patience->setSingleShot(true);
    patience->setInterval(80);
    connect(patience, &QTimer::timeout, this, &FigureBar::markStale);
    connect(&document, &Document::evaluationFailed, this, &FigureBar::markStale);
    connect(&document, &Document::changed, patience, [patience] {
        if (!patience->isActive())
            patience->start();
    });
    connect(&document, &Document::evaluated, this, &FigureBar::refresh);
    refresh();
}

void FigureBar::refresh()
{
    const Figures& figures = m_document.figures();
    const std::optional<Figures>& earlier = m_document.earlierFigures();
    for (std::size_t i = 0; i < figures.size(); ++i)
        m_tiles[i]->setFigure(figures.at(i), earlier ? qs(describeChange(earlier->at(i), figures.at(i))) : QString());
    markStale();
}

void FigureBar::markStale()
{
    const QString reason = m_document.hasEvaluationFailed() ? tr("out of date") : tr("updating…");
    for (FigureTile* tile : m_tiles)
        tile->setStaleReason(m_document.isStale() ? reason : QString());
}

} // namespace spinewright
