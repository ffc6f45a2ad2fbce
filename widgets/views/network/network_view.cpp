#include "widgets/views/network/network_view.h"

#include "widgets/common/painting.h"
#include "widgets/document/change_watch.h"
#include "widgets/document/network_watch.h"
#include "widgets/document/selection.h"
#include "widgets/views/canvas_backdrop.h"
#include "widgets/views/network/breadcrumb.h"
#include "widgets/views/network/network_places.h"
#include "widgets/views/network/network_tools.h"

#include "core/io/export/exports.h"
#include <QPainter>

namespace spinewright {

NetworkView::NetworkView(Document& document, QWidget* parent) : QWidget(parent), m_document(document)
{
    setAccessibleName(tr("Topology"));
    setAcceptDrops(true);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::CustomContextMenu);
    setMinimumSize(360, 200);
    addBreadcrumb(*this);
    connect(&document.network(), &NetworkWatch::changed, this, &NetworkView::followSelection);
    connect(&document.changes(), &ChangeWatch::changed, this, &NetworkView::rebuild);
    connect(&document, &Document::changed, this, &NetworkView::followSelection);
    connect(&document, &Document::evaluated, this, [this] {
        // The same evaluation is announced again when it is to be worded in other units.
        if (m_mapped && m_mapped->healthy == m_document.healthyEvaluation())
            rebuild();
    });
    connect(&document, &Document::wasReset, this, [this] {
        m_options = {};
        m_anchor.reset();
        goTo({});
    });
}

QWidget* NetworkView::makeTools()
{
    return new NetworkTools(m_document, *this);
}

QRectF NetworkView::workArea() const
{
    return QRectF(rect()).adjusted(2, breadcrumbHeight, -2, -4);
}

void NetworkView::rebuild()
{
    // Indices last for one plan.
    if (const auto mapped = isVisible() ? m_document.network().mapped() : nullptr;
        std::exchange(m_mapped, mapped) != mapped)
        m_options.devicesToShow.clear();
    const NetworkPicture before = std::exchange(m_picture, {});
    m_hovered = {};
    m_hint.clear();
    if (m_mapped) {
        // A large screen gets larger type, and not only more room.
        const QRectF area = workArea();
        const double scale = std::clamp(std::min(area.width() / 1600, area.height() / 800), m_leastScale, 3.0);
        const std::shared_ptr<const Overlay> marks = m_mapped->failure ? nullptr : m_document.changes().marks();
        NetworkOptions options = m_options;
        options.failure = m_mapped->failure.get();
        options.changes = marks.get();
        options.edited = &m_document.design();
        if (m_loaded.lock() == m_mapped->healthy)
            std::tie(options.loads, options.edited, options.changes) = std::tuple(m_loads.get(), nullptr, nullptr);
        m_picture = makeNetworkPicture(m_mapped->map, *m_mapped->healthy, options, area.size() / scale);
        m_notes = m_document.design().review.notes;
        const double fitZoom = std::min(area.width() / m_picture.size.width(), area.height() / m_picture.size.height());
        if (std::exchange(m_fitZoom, fitZoom) != fitZoom)
            fit();
        settleCamera();
    }
    if (m_stop) {
        const auto stops = m_picture.stops();
        const auto same = std::ranges::find(stops, m_stop->second, &std::pair<QRectF, Target>::second);
        m_stop = same == stops.end() ? std::nullopt : std::optional(*same);
    }
    // Painting takes longer than all else that follows a price or a limit, which seldom changes the picture.
    if (!m_picture.looksLike(before) || !m_emphasis.devices.empty() || !m_emphasis.links.empty())
        m_frame.forget();
    emphasise();
    update();
    emit rebuilt();
}

void NetworkView::followSelection()
{
    if (const std::optional<DeviceKey>& device = m_document.selectedDevice())
        m_anchor = device;
    if (!isVisible())
        return;
    if (m_mapped != m_document.network().mapped() || m_notes != m_document.design().review.notes) {
        if (m_document.selectedPartner())
            m_revealed.clear();
        rebuild();
    }
    if (m_awaitsMap || (m_document.selectedDevice() && m_revealed != nameOfSelection(m_document)))
        revealSelection();
    else if (!m_document.selectedDevice())
        m_revealed.clear();
    emphasise();
}

void NetworkView::revealSelection()
{
    m_awaitsMap = !m_mapped && isVisible();
    if (!m_mapped)
        return;
    m_revealed = nameOfSelection(m_document);
    const SelectionPlace found = placeOfSelection(m_document, m_picture, m_options.place);
    m_options.devicesToShow = found.devices;
    if (found.place != m_options.place)
        fit();
    m_options.place = found.place;
    rebuild();
}

void NetworkView::emphasise()
{
    const NetworkEmphasis before =
        std::exchange(m_emphasis, {.items = m_document.selectedDevice() ? Selection() : selectedOrHeld(m_document)});
    const NetworkWatch& network = m_document.network();
    if (m_mapped && m_mapped == network.mapped()) {
        m_emphasis.devices = selectedDevicesIn(m_document);
        if (const int link = network.selectedLink(); link != noIndex) {
            m_emphasis.links = {link};
            m_emphasis.tag = tagOfSelectedLink(m_document);
        } else if (const std::vector<Paths>* paths = network.paths()) {
            for (const Paths& each : *paths)
                m_emphasis.links.insert(m_emphasis.links.end(), each.links.begin(), each.links.end());
        } else if (m_emphasis.devices.size() == 1) {
            std::ranges::copy(m_mapped->map.linksAt(m_emphasis.devices.front()), std::back_inserter(m_emphasis.links));
        }
    }
    if (m_emphasis == before)
        return;
    m_frame.forget();
    update();
}

void NetworkView::goTo(const NetworkPlace& place)
{
    if (place.fabric != m_options.place.fabric || place.pod != m_options.place.pod)
        m_options.firstUnit = 0;
    m_options.place = place;
    m_options.devicesToShow.clear();
    m_stop.reset();
    rebuild();
    fit();
}

void NetworkView::describe(ExportOptions& options) const
{
    std::tie(options.colouring, options.place, options.firstPod, options.firstUnit) =
        std::tuple(nameOf(m_options.colouring), m_options.place, m_options.firstPod, m_options.firstUnit);
    for (const int device : m_options.devicesToShow)
        options.devicesToShow.push_back(m_mapped->map.plan().keyOf(device));
}

void NetworkView::setColouring(NetworkColouring colouring)
{
    m_options.colouring = colouring;
    m_document.changes().setShown(false);
    rebuild();
}

void NetworkView::setLoads(const std::shared_ptr<const Evaluation>& healthy, std::shared_ptr<const LinkLoads> loads)
{
    m_loaded = healthy;
    m_loads = std::move(loads);
    rebuild();
}

void NetworkView::fit()
{
    if (m_mapped)
        m_camera.frame({{}, m_picture.size}, workArea(), m_fitZoom);
    update();
}

void NetworkView::zoomBy(double factor)
{
    m_camera.zoomBy(factor, workArea().center());
    settleCamera();
}

/// The picture fills the view, so there is nothing to see beyond its edges or further out.
void NetworkView::settleCamera()
{
    constexpr double mostZoom = 24;
    if (m_camera.zoom() <= m_fitZoom * 1.001) {
        fit();
        return;
    }
    m_camera.zoomBy(std::min(1.0, mostZoom * m_fitZoom / m_camera.zoom()), m_pointer);
    const QRectF shown = m_camera.transform().mapRect(QRectF({}, m_picture.size));
    const QRectF area = workArea();
    m_camera.pan({std::min(0.0, area.left() - shown.left()) + std::max(0.0, area.right() - shown.right()),
                  std::min(0.0, area.top() - shown.top()) + std::max(0.0, area.bottom() - shown.bottom())});
    update();
}

bool NetworkView::event(QEvent* event)
{
    const bool isHandled = QWidget::event(event);
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        m_document.network().setShown(this, isVisible());
    if (contains(std::array{QEvent::Show, QEvent::Hide, QEvent::Resize, QEvent::StyleChange, QEvent::PaletteChange},
                 event->type())) {
        m_frame.forget();
        rebuild();
        followSelection();
    }
    if (event->type() == QEvent::Leave)
        hover(std::nullopt);
    return isHandled;
}

void NetworkView::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    const QRectF view = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    QPainter painter(this);
    paintPanel(painter, view, 8, theme.canvas, theme.border);
    if (!m_mapped)
        return;
    painter.setClipRect(workArea());
    m_frame.paintStill(painter, m_camera, [this](QPainter& target, const QRectF& area) {
        target.setClipRect(area);
        paintNetwork(target, m_picture, m_emphasis, m_camera.zoom() / m_fitZoom);
    });
    if (m_dropTier && *m_dropTier < countOf(m_picture.lanes))
        painter.fillRect(m_picture.lanes[*m_dropTier], withAlpha(theme.accent, 0.09));
    if (m_hovered.device != noIndex)
        paintLit(painter, m_picture, m_mapped->map.linksAt(m_hovered.device), {m_hovered.device});
    if (m_stop && hasFocus())
        paintPanel(painter, m_stop->first.adjusted(-3, -3, 3, 3), 5, Qt::transparent, theme.accent, 1.5);
    painter.resetTransform();
    paintPointerHint(painter, view, m_pointer, m_hint);
}

} // namespace spinewright
