#include "widgets/render/network/network_painter.h"

#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"

#include <QPainter>
#include <set>

namespace spinewright {
namespace {

/// Qt draws lines of one pixel many times as fast as any others.
QPen hairline(const QColor& colour, Qt::PenStyle style = Qt::SolidLine)
{
    return {colour, 0, style};
}

class NetworkPainter {
public:
    using Label = NetworkPicture::Label;
    using Panel = NetworkPicture::Panel;

    NetworkPainter(QPainter& painter, const NetworkPicture& picture, const NetworkEmphasis& emphasis, double zoom)
        : m_painter(painter), m_picture(picture), m_emphasis(emphasis), m_theme(currentTheme()),
          m_zoom(std::max(1.0, zoom))
    {
    }

    void run()
    {
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const Panel& panel : m_picture.panels)
            paintFrame(panel);
        m_painter.setPen(Qt::NoPen);
        for (const NetworkPicture::Band& band : m_picture.bands) {
            m_painter.setBrush(band.colour);
            m_painter.drawPolygon(band.outline);
        }
        for (const NetworkPicture::Wires& wires : m_picture.wires) {
            const double strength = wires.colour.alphaF() * (m_emphasis.links.empty() || wires.haveFailed ? 1 : 0.4);
            m_painter.setPen(
                hairline(withAlpha(wires.colour, strength), wires.haveFailed ? Qt::DashLine : Qt::SolidLine));
            m_painter.drawLines(wires.lines);
        }
        for (const NetworkPicture::Trunk& trunk : m_picture.trunks)
            m_painter.fillRect(trunk.rect, withAlpha(trunk.colour, isSelected(trunk.target.item) ? 0.7 : 0.36));
        for (const NetworkPicture::Bar& bar : m_picture.bars)
            paintBar(bar);
        const QRectF visible = m_painter.hasClipping() ? m_painter.clipBoundingRect() : QRectF({}, m_picture.size);
        for (const NetworkPicture::Cell& cell : m_picture.cells)
            if (cell.rect.intersects(visible))
                paintCell(cell);
        paintLit(m_painter, m_picture, m_emphasis.links, m_emphasis.devices);
        for (const Label& label : m_picture.labels)
            paintLabel(label);
        if (!m_emphasis.tag.isEmpty())
            if (const QLineF line = m_picture.lineOf(m_picture.map->plan().links[m_emphasis.links.front()]);
                !line.isNull())
                paintTag(m_painter, line.center(), m_emphasis.tag);
    }

private:
    bool isSelected(ItemId item) const { return contains(m_emphasis.items, item); }

    void paintFrame(const Panel& panel)
    {
        if (panel.look == Panel::Rack) {
            paintPanel(m_painter, panel.rect, panel.rect.width() < 20 ? 0 : 3, m_theme.panel, m_theme.border);
            return;
        }
        for (int sheet = panel.look == Panel::Stack ? 2 : 0; sheet > 0; --sheet)
            paintPanel(m_painter, panel.rect.translated(4 * sheet, -4 * sheet), 8, m_theme.panel, m_theme.border);
        const bool waits = panel.look == Panel::Waiting;
        const bool standsOut = panel.look == Panel::Open || (waits && isSelected(panel.target.item));
        const QColor usual = waits ? m_theme.faint : m_theme.border;
        m_painter.setPen(QPen(standsOut ? m_theme.accent : usual, 1.1, waits ? Qt::DashLine : Qt::SolidLine));
        m_painter.setBrush(panel.look == Panel::Inner ? m_theme.window : m_theme.panel);
        m_painter.drawRoundedRect(panel.rect, 8, 8);
    }

    /// One failed device among thousands still shows.
    void paintBar(const NetworkPicture::Bar& bar)
    {
        const double least = std::min(3.0, bar.rect.width() / countOf(bar.shares));
        int all = 0;
        for (const auto& [colour, count] : bar.shares)
            all += count;
        double x = bar.rect.left();
        for (const auto& [colour, count] : bar.shares) {
            const double width = least + ((bar.rect.width() - (least * countOf(bar.shares))) * count / all);
            paintPanel(m_painter, {x, bar.rect.top(), width, bar.rect.height()}, bar.shares.size() == 1 ? 4 : 0, colour,
                       Qt::transparent);
            x += width;
        }
        if (isSelected(bar.target.item))
            paintPanel(m_painter, bar.rect.adjusted(-2, -2, 2, 2), 5, Qt::transparent, m_theme.accent, 1.5);
    }

    static QStringList namesOf(const NetworkPicture::Cell& cell)
    {
        const QString name = qs(cell.name);
        if (cell.firstRail == noIndex)
            return {name};
        const QString rail = cell.firstRail == cell.lastRail
                                 ? Words::tr("R%1").arg(cell.firstRail)
                                 : Words::tr("R%1–%2").arg(cell.firstRail).arg(cell.lastRail);
        return {name + " · " + rail, rail};
    }

    void paintCell(const NetworkPicture::Cell& cell)
    {
        const QRectF& rect = cell.rect;
        const QColor& colour = cell.colour;
        if (cell.hasFailed) {
            paintPanel(m_painter, rect, 2, m_theme.panel, m_theme.error, 1.5);
            m_painter.setPen(QPen(m_theme.error, 1.5));
            m_painter.drawLines(
                {QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.topRight(), rect.bottomLeft())});
            return;
        }
        const double side = std::min(rect.width(), rect.height());
        paintPanel(m_painter, rect, side * m_zoom < 9 ? 0 : std::min(side / 5, 4.0), colour, Qt::transparent);
        // Words are never painted smaller than at the picture's own size, and no larger than a cell can hold.
        const double scale = std::max(1 / m_zoom, std::min(1.0, rect.height() / 15));
        if (rect.height() / scale < 14)
            return;
        const QFont font = uiFont(11, QFont::Medium);
        for (const QString& name : namesOf(cell)) {
            const double fitting = std::min(scale, (rect.width() - 3) / textWidth(name, font));
            if (fitting < 1 / m_zoom)
                continue;
            const QTransform whole = m_painter.transform();
            m_painter.translate(rect.topLeft());
            m_painter.scale(fitting, fitting);
            paintText(m_painter, {QPointF(), rect.size() / fitting}, name, font,
                      qGray(colour.rgb()) < 140 ? QColor(Qt::white) : QColor(0x1a2233), Qt::AlignHCenter);
            m_painter.setTransform(whole);
            return;
        }
    }

    void paintLabel(const Label& label)
    {
        const bool isChosen = isSelected(label.target.item);
        if (label.style == Label::Pill || label.style == Label::Chip) {
            const QColor outline = label.style == Label::Pill ? label.colour : m_theme.border;
            paintPanel(m_painter, label.rect.adjusted(0.5, 0.5, -0.5, -0.5), label.rect.height() / 2,
                       isChosen ? m_theme.accentSoft : m_theme.panel, isChosen ? m_theme.accent : outline);
        } else if (isChosen) {
            paintPanel(m_painter, label.rect.adjusted(-2, 0, 2, 0), 4, m_theme.accentSoft, m_theme.accent);
        }
        const auto [before, after] = label.margins();
        QRectF symbol(label.rect.left() + after, label.rect.center().y() - 7, 14, 14);
        if (label.style == Label::Legend)
            paintPanel(m_painter, symbol.adjusted(1, 1, -1, -1), 3, label.colour, Qt::transparent);
        if (!label.icon.isEmpty())
            paintIcon(m_painter, std::exchange(symbol, symbol.translated(17, 0)), label.icon, m_theme.muted);
        if (label.status != Status::None)
            paintIcon(m_painter, symbol, iconName(label.status), m_theme.of(label.status));
        const std::array colours{m_theme.text,   m_theme.muted, m_theme.muted, m_theme.text,
                                 m_theme.accent, m_theme.text,  m_theme.muted};
        paintText(m_painter, label.rect.adjusted(before, 0, 0, 0), label.text, label.font(), colours.at(label.style));
    }

    QPainter& m_painter;
    const NetworkPicture& m_picture;
    const NetworkEmphasis& m_emphasis;
    const Theme& m_theme;
    double m_zoom;
};

} // namespace

void paintNetwork(QPainter& painter, const NetworkPicture& picture, const NetworkEmphasis& emphasis, double zoom)
{
    NetworkPainter(painter, picture, emphasis, zoom).run();
}

void paintLit(QPainter& painter, const NetworkPicture& picture, std::span<const int> links,
              const std::vector<int>& devices)
{
    constexpr std::size_t mostBold = 16;
    const Theme& theme = currentTheme();
    std::array<QList<QLineF>, 2> lines;
    std::set<std::array<double, 4>> seen;
    QList<QRectF> hosts;
    for (const int id : links) {
        const Link& link = picture.map->plan().links[id];
        const QLineF line = link.fabric == picture.fabric ? picture.lineOf(link) : QLineF();
        if (!line.isNull() && seen.insert({line.x1(), line.y1(), line.x2(), line.y2()}).second)
            lines.at(picture.map->hasFailed(id) ? 1 : 0) << line;
        // A line ends at the rack, so the host itself is outlined.
        if (!line.isNull() && picture.feet.contains(link.lower.device) && !contains(devices, link.lower.device))
            hosts << picture.places[link.lower.device];
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(seen.size() <= mostBold
                       ? QPen(theme.text, 1.6)
                       : hairline(withAlpha(theme.text, std::clamp(8 / std::sqrt(1.0 * countOf(seen)), 0.25, 0.9))));
    painter.drawLines(lines[0]);
    painter.setPen(hairline(theme.error, Qt::DashLine));
    painter.drawLines(lines[1]);
    painter.setPen(hairline(theme.text));
    painter.setBrush(Qt::NoBrush);
    painter.drawRects(hosts);
    for (const int device : devices)
        if (const QRectF& place = picture.places[device]; !place.isEmpty())
            paintPanel(painter, place.adjusted(-1.5, -1.5, 1.5, 1.5), 4, Qt::transparent, theme.text, 2);
}

} // namespace spinewright
