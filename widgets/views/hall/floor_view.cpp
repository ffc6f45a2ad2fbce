#include "widgets/views/hall/floor_view.h"

#include "core/edits/edits.h"
#include "core/edits/floor_moves.h"
#include "core/language/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/document/change_watch.h"
#include "widgets/document/rack_commands.h"

#include <QActionGroup>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include "widgets/document/cabling_watch.h"
#include "widgets/document/palette_entry.h"
#include "widgets/document/study_runner.h"
#include <cmath>

namespace spinewright {
namespace {

double toMillimetres(double metres)
{
    return std::round(metres * 1000) / 1000;
}

QRectF spanned(QPointF a, QPointF b)
{
    return QRectF(a, b).normalized();
}

} // namespace

/// Edits the design at each step, so that lengths, optics and findings follow the pointer.
class FloorView::RackDrag : public Drag {
public:
    RackDrag(FloorView& view, std::vector<int> cabinets, QPointF from)
        : m_document(view.document()), m_start(view.shown()), m_floors(view.m_picture),
          m_before(m_document.design().spots), m_cabinets(std::move(cabinets)), m_from(from)
    {
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override
    {
        const Plan& plan = m_start->plan;
        const QPointF shift = point - m_from;
        m_hall = m_floors.hallAt(point, plan.cabinet(m_cabinets.front()).hall);
        if (m_hall != noIndex) {
            m_shift = shift;
            if (!std::exchange(m_spots, {}).empty())
                apply({});
            return;
        }
        std::vector<RackSpot> spots =
            shiftedSpots(plan, m_cabinets, {shift.x(), shift.y()}, !modifiers.testFlag(Qt::AltModifier));
        if (spots == m_spots)
            return;
        m_spots = std::move(spots);
        const Box home = plan.cabinet(m_cabinets.front()).outline();
        m_shift = {m_spots.front().corner.x - home.x, m_spots.front().corner.y - home.y};
        apply(m_shift.manhattanLength() < Box::hair ? std::vector<RackSpot>() : m_spots);
    }
    void finish() override
    {
        m_document.endGesture();
        if (m_hall != noIndex)
            moveToHall(m_document, m_start->plan, hallMoveOf(m_start->plan, m_cabinets), m_hall);
    }

    void cancel() override
    {
        apply({});
        m_document.endGesture();
    }
    void paint(QPainter& painter, const Camera& camera) const override
    {
        if (m_hall != noIndex)
            paintPanel(painter, camera.transform().mapRect(m_floors.floorOf(m_hall)), 0,
                       withAlpha(currentTheme().accent, 0.08), currentTheme().accent, 3);
        // Where the figures lag behind, as on a very large design, the outlines still follow the pointer.
        for (const int id : m_cabinets)
            paintPanel(painter, camera.transform().mapRect(m_floors.rectOfCabinet(id).translated(m_shift)), 0,
                       Qt::transparent, currentTheme().selection(), 1.5);
    }
    QString hint() const override
    {
        if (const Plan& plan = m_start->plan; m_hall != noIndex) {
            const QString moving = describeMove(plan, hallMoveOf(plan, m_cabinets));
            return moving.isEmpty() ? tr("A CDU stays with the racks that it cools")
                                    : tr("Move %1 to %2").arg(moving, qs(plan.design.hallName(m_hall)));
        }
        return m_spots.empty()
                   ? QString()
                   : qs(display(Metres(m_spots.front().corner.x)) + ", " + display(Metres(m_spots.front().corner.y)));
    }

private:
    void apply(const std::vector<RackSpot>& spots)
    {
        m_document.tryEdit(
            m_cabinets.size() == 1 ? tr("Move the rack") : tr("Move the racks"),
            [&](Design design) {
                design.spots = m_before;
                return standRacks(spots)(std::move(design));
            },
            this);
    }

    Document& m_document;
    std::shared_ptr<const Evaluation> m_start;
    FloorPicture m_floors; ///< As they were at the start.
    int m_hall = noIndex;  ///< Another, that the pointer is over.
    SharedList<RackSpot> m_before;
    std::vector<int> m_cabinets;
    QPointF m_from;
    QPointF m_shift;
    std::vector<RackSpot> m_spots;
};

/// Draws a keep-out area, or moves or resizes one.
class FloorView::AreaDrag : public Drag {
public:
    AreaDrag(FloorView& view, ItemId id, int hall, QRectF area, QPointF from, bool resizes)
        : m_view(view), m_id(id), m_hall(hall), m_corner(view.m_picture.cornerOf(hall)),
          m_start(area.translated(-m_corner)), m_area(m_start), m_from(from - m_corner), m_resizes(resizes)
    {
    }

    void moveTo(QPointF point, Qt::KeyboardModifiers modifiers) override
    {
        point -= m_corner;
        const double step = modifiers.testFlag(Qt::AltModifier) ? 0.1 : m_view.plan().design.hall.tile.value / 2;
        const auto snap = [step](QPointF at) {
            return QPointF(std::round(at.x() / step), std::round(at.y() / step)) * step;
        };
        m_area = m_resizes ? spanned(m_id == ItemId::None ? snap(m_from) : m_start.topLeft(), snap(point))
                           : m_start.translated(snap(point - m_from));
        m_area.setSize(m_area.size().expandedTo({0.1, 0.1}));
    }
    void finish() override
    {

        const Box area{toMillimetres(m_area.x()), toMillimetres(m_area.y()), toMillimetres(m_area.width()),
                       toMillimetres(m_area.height())};
        Document& document = m_view.document();
        if (m_id != ItemId::None) {
            document.edit(tr("Change the keep-out area"), setField(m_id, &KeepOut::area, area));
        } else if (document.add(tr("Add a keep-out area"),
                                addKeepOut(area, KeepOut::Kind::Area, m_view.plan().design.hallId(m_hall)))) {
            m_view.m_drawKeepOut->setChecked(false);
            emit m_view.activated();
        }
    }
    void paint(QPainter& painter, const Camera& camera) const override
    {
        paintPanel(painter, camera.transform().mapRect(m_area.translated(m_corner)), 0,
                   withAlpha(currentTheme().faint, 0.25), currentTheme().accent, 1.5);
    }
    QString hint() const override
    {
        return qs(display(Metres(m_area.width())) + " × " + display(Metres(m_area.height())));
    }

private:
    FloorView& m_view;
    ItemId m_id;
    int m_hall;
    QPointF m_corner; ///< Of that hall, from which the rest are measured.
    QRectF m_start;
    QRectF m_area;
    QPointF m_from;
    bool m_resizes;
};

class FloorView::BandDrag : public Drag {
public:
    BandDrag(FloorView& view, QPointF from) : m_view(view), m_from(from), m_to(from) {}

    void moveTo(QPointF point, Qt::KeyboardModifiers) override { m_to = point; }
    void finish() override
    {
        std::vector<int> chosen = m_view.highlight().chosen;
        for (int id = 0; id < m_view.plan().cabinetCount(); ++id)
            if (spanned(m_from, m_to).intersects(m_view.rectOfCabinet(id)))
                addOnce(chosen, id);
        selectCabinets(m_view.document(), chosen);
    }
    void paint(QPainter& painter, const Camera& camera) const override
    {
        paintPanel(painter, camera.transform().mapRect(spanned(m_from, m_to)), 0,
                   withAlpha(currentTheme().accent, 0.08), currentTheme().accent);
    }

private:
    FloorView& m_view;
    QPointF m_from;
    QPointF m_to;
};

FloorView::FloorView(Document& document, QWidget* parent)
    : HallView(document, 90, parent), m_picture(*shown(), overlayOf(shown()->plan, m_colouring)),
      m_turn(new QAction(tr("Rotate"), this)), m_putBack(new QAction(tr("Reset position"), this)),
      m_drawKeepOut(new QAction(tr("Keep-out"), this)), m_runner(new StudyRunner(this))
{
    setAccessibleName(tr("Floor plan"));
    m_turn->setShortcut(QKeySequence("R"));
    m_turn->setShortcutContext(Qt::WidgetShortcut);
    m_turn->setToolTip(tr("Rotate the selected racks 90° clockwise (R)"));
    m_putBack->setToolTip(tr("Return the selected racks to the automatic layout, or all racks if none is selected"));
    m_drawKeepOut->setToolTip(
        tr("Drag out an area that no rack may stand on. For a column or a door, right-click the floor"));
    m_drawKeepOut->setCheckable(true);
    addAction(m_turn);
    connect(m_turn, &QAction::triggered, this, [&document] { turnSelectedRacks(document); });
    connect(m_putBack, &QAction::triggered, this, [&document] { putBackRacks(document); });
    connect(m_drawKeepOut, &QAction::toggled, this,
            [this](bool draws) { setCursor(draws ? Qt::CrossCursor : Qt::ArrowCursor); });
    connect(this, &QWidget::customContextMenuRequested, this, &FloorView::showMenu);
}

QWidget* FloorView::makeTools()
{
    auto* bar = new QWidget;
    QHBoxLayout* row = makeRow(bar, 0, 4);
    row->addStretch(1);
    for (QAction* tool : {m_turn, m_putBack, m_drawKeepOut})
        row->addWidget(makeToolButton(tool, "tool"));
    QStringList titles;
    for (const Colouring colouring : allOf<Colouring>())
        titles << titleOf(colouring);
    addColourChoice(*row, titles, [this](int index) {
        m_colouring = static_cast<Colouring>(index);
        document().changes().setShown(false);
        document().cabling().setShown(false);
        rebuild();
        update();
    });
    return bar;
}

QRectF FloorView::workArea() const
{
    return HallView::workArea().marginsRemoved(m_picture.margins()).adjusted(0, 0, 0, -26);
}

void FloorView::rebuild()
{
    const std::shared_ptr<const Overlay> marks = this->marks();
    m_picture = FloorPicture(*shown(), marks ? *marks : overlayOf(shown()->plan, m_colouring));
    m_picture.emphasise(highlight(), document().selected());
    m_runner->cancel();
    if (m_colouring == Colouring::TrayFill && !marks)
        m_runner->study(
            "trays", shown(), [](const Evaluation& evaluation) { return trayFillOf(evaluation.plan); },
            [this](const Evaluation&, const TrayFill& fill) {
                m_picture.showTrayFill(fill);
                update();
            });
    m_turn->setEnabled(!highlight().chosen.empty());
    m_putBack->setEnabled(canPutBack(document()));
    setAccessibleDescription(highlight().chosen.size() == 1 ? describeCabinet(highlight().chosen.front()) : QString());
}

void FloorView::paintContent(QPainter& painter, const QRectF& view)
{
    if (plan().racks.empty() && plan().design.limits.empty() && plan().design.keepOuts.empty() &&
        plan().design.halls.empty())
        return;
    m_picture.paint(painter, camera(), view);
    m_picture.paintLegend(painter, camera(), view);
}

int FloorView::cabinetAt(QPointF point) const
{
    // Of two that overlap, the one that was moved there is the one to take hold of.
    int found = noIndex;
    for (int id = 0; id < plan().cabinetCount(); ++id)
        if (rectOfCabinet(id).contains(point) && (found == noIndex || plan().cabinet(id).isMoved))
            found = id;
    return found;
}

int FloorView::rowAt(QPointF point) const
{
    for (int row = countOf(plan().rows) - 1; row >= 0; --row)
        if (labelOfRow(row).contains(camera().toView(point)))
            return row;
    return noIndex;
}

std::optional<FloorPicture::Tag> FloorView::tagAt(QPointF point) const
{
    for (int hall = 0; hall < countOf(plan().design.halls); ++hall)
        for (const FloorPicture::Tag& tag : m_picture.tagsOf(hall, camera()))
            if (tag.pixels.contains(camera().toView(point)))
                return tag;
    return std::nullopt;
}

QRectF FloorView::rectOfKeepOut(const KeepOut& keepOut) const
{
    const bool isShown = keepOut.hall == ItemId::None || findItem<DataHall>(plan().design, keepOut.hall);
    return isShown ? rectOf(keepOut.area).translated(m_picture.cornerOf(plan().design.hallIndex(keepOut.hall)))
                   : QRectF();
}

std::unique_ptr<HallView::Drag> FloorView::dragSelection(int held, QPointF point)
{
    std::vector<int> moving = highlight().chosen;
    if (!contains(moving, held))
        return nullptr;
    std::iter_swap(moving.begin(), std::ranges::find(moving, held));
    return std::make_unique<RackDrag>(*this, std::move(moving), point);
}

/// An area or a column takes the tile under the point, and a door two tiles square at the nearest wall.
void FloorView::addKeepOutAt(QPointF point, KeepOut::Kind kind)
{
    const int hall = m_picture.hallNearest(point);
    const QRectF floor = m_picture.floorOf(hall).translated(-m_picture.cornerOf(hall));
    point -= m_picture.cornerOf(hall);
    const double tile = plan().design.hall.tile.value;
    const double side = kind == KeepOut::Kind::Door ? 2 * tile : tile;
    QPointF corner = QPointF(std::floor(point.x() / tile), std::floor(point.y() / tile)) * tile;
    if (kind == KeepOut::Kind::Door) {
        const std::array<QPointF, 4> atWalls{{{corner.x(), floor.top()},
                                              {floor.right() - side, corner.y()},
                                              {corner.x(), floor.bottom() - side},
                                              {floor.left(), corner.y()}}};
        corner = std::ranges::min(atWalls, {}, [&](QPointF place) { return (place - corner).manhattanLength(); });
    }
    if (!document().add(tr("Add a keep-out area"),
                        addKeepOut({toMillimetres(corner.x()), toMillimetres(corner.y()), side, side}, kind,
                                   plan().design.hallId(hall))))
        return;
    m_drawKeepOut->setChecked(false);
    emit activated();
}

const KeepOut* FloorView::keepOutAt(QPointF point) const
{
    const double grip = 6 / camera().zoom();
    const KeepOut* found = nullptr;
    for (const KeepOut& keepOut : document().design().keepOuts)
        if (rectOfKeepOut(keepOut).adjusted(0, 0, grip, grip).contains(point))
            found = &keepOut;
    return found;
}

std::unique_ptr<HallView::Drag> FloorView::press(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (m_drawKeepOut->isChecked())
        return std::make_unique<AreaDrag>(*this, ItemId::None, m_picture.hallNearest(point), QRectF(point, point),
                                          point, true);
    if (const std::optional<FloorPicture::Tag> tag = tagAt(point)) {
        if (tag->scope <= 0) {
            document().select({plan().design.hallId(tag->hall)});
            return nullptr;
        }
        const std::vector<int> cabinets = cabinetsOfScope(plan(), tag->scope);
        const int held = *std::ranges::find(cabinets, tag->hall, [&](int id) { return plan().cabinet(id).hall; });
        selectOnPress(cabinets, modifiers);
        return dragSelection(held, point);
    }
    const int row = rowAt(point);
    if (const int cabinet = row == noIndex ? cabinetAt(point) : plan().rows[row].cabinets.front(); cabinet != noIndex) {
        selectOnPress(row == noIndex ? std::vector{cabinet} : plan().rows[row].cabinets, modifiers);
        return dragSelection(cabinet, point);
    }
    if (const KeepOut* keepOut = keepOutAt(point)) {
        const QRectF area = rectOfKeepOut(*keepOut);
        // The middle of a small one must still move it.
        const double reach = area.contains(point) ? std::min(12 / camera().zoom(), (area.width() + area.height()) / 5)
                                                  : 12 / camera().zoom();
        const bool atCorner =
            document().selected() == keepOut->id && (point - area.bottomRight()).manhattanLength() < reach;
        document().select({keepOut->id});
        return std::make_unique<AreaDrag>(*this, keepOut->id, plan().design.hallIndex(keepOut->hall), area, point,
                                          atCorner);
    }
    if (!modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
        document().select({});
    return std::make_unique<BandDrag>(*this, point);
}

void FloorView::click(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (m_drawKeepOut->isChecked()) {
        addKeepOutAt(point, KeepOut::Kind::Area);
    } else if (const std::optional<FloorPicture::Tag> tag = tagAt(point)) {
        if (tag->scope == noIndex)
            look(m_picture.floorOf(tag->hall));
        else if (tag->scope == 0)
            emit activated();
    } else if (const int cabinet = cabinetAt(point);
               cabinet != noIndex && rowAt(point) == noIndex && modifiers == Qt::NoModifier) {
        selectCabinets(document(), {cabinet});
    }
}

void FloorView::nudge(QPoint direction)
{
    const QPointF shift = QPointF(direction) * plan().design.hall.tile.value / 2;
    if (const auto* keepOut = findItem<KeepOut>(document().design(), document().selected())) {
        const Box& area = keepOut->area;
        document().tryEdit(
            tr("Move"),
            setField(keepOut->id, &KeepOut::area, Box{area.x + shift.x(), area.y + shift.y(), area.width, area.height}),
            this);
    } else {
        shiftSelectedRacks(document(), {shift.x(), shift.y()}, this);
    }
}

void FloorView::pressArrow(QPoint direction, bool moves)
{
    if (moves) {
        nudge(direction);
        return;
    }
    // The nearest cabinet that way, preferring one straight ahead.
    int best = highlight().chosen.empty() ? 0 : highlight().chosen.front();
    const QPointF from = rectOfCabinet(best).center();
    double least = std::numeric_limits<double>::max();
    for (int id = 0; id < plan().cabinetCount() && !highlight().chosen.empty(); ++id) {
        const QPointF offset = rectOfCabinet(id).center() - from;
        const double ahead = QPointF::dotProduct(offset, direction);
        if (const double cost = ahead + (3 * (offset.manhattanLength() - ahead)); ahead > 0.25 && cost < least)
            std::tie(best, least) = std::pair(id, cost);
    }
    selectCabinets(document(), {best});
}

QString FloorView::tooltipAt(QPointF point) const
{
    const std::optional<FloorPicture::Tag> tag = tagAt(point);
    if (tag && tag->scope == noIndex)
        return tr("Click to zoom in on this hall. A unit also goes to another hall with any of its racks.");
    if (tag)
        return tag->scope == 0 ? tr("Click for this hall's size, route and limits.")
                               : tr("Drag %1 to another hall.").arg(tag->text);
    if (const int row = rowAt(point); row != noIndex)
        return tr("%1\nClick to select it, drag to move it, or drop a limit on it.").arg(qs(capitalised(rowName(row))));
    if (const int cabinet = cabinetAt(point); cabinet != noIndex)
        return describeCabinet(cabinet);
    const KeepOut* keepOut = keepOutAt(point);
    return keepOut ? qs(keepOut->name) : QString();
}

FloorTarget FloorView::targetAt(QPointF point) const
{
    const std::optional<FloorPicture::Tag> tag = tagAt(point);
    const int hall = tag ? tag->hall : m_picture.hallAt(point);
    FloorTarget target{.hall = hall == noIndex || plan().design.halls.size() < 2 ? ItemId::None
                                                                                 : plan().design.hallId(hall)};
    if (const int row = rowAt(point); row != noIndex)
        target.row = row + 1;
    else if (const int cabinet = cabinetAt(point); cabinet != noIndex)
        target.rack = plan().keyOf(plan().cabinet(cabinet));
    return target;
}

void FloorView::showMenu(QPoint position)
{
    QMenu menu(this);
    addRackCommands(menu, document());
    const QPointF point = camera().toCanvas(position);
    const std::array additions{tr("Add a keep-out area here"), tr("Add a column here"), tr("Add a door here")};
    for (const KeepOut::Kind kind : allOf<KeepOut::Kind>())
        menu.addAction(additions.at(static_cast<std::size_t>(kind)), this,
                       [this, point, kind] { addKeepOutAt(point, kind); });
    menu.addAction(tr("Add a hall"), this, [this] {
        if (PaletteEntry{PaletteEntry::HallEntry}.addOn(document(), {}))
            emit activated();
    });
    if (const int hall = tagAt(point) ? m_picture.hallNearest(point) : m_picture.hallAt(point);
        hall != noIndex && !plan().design.halls.empty()) {
        const std::string name = plan().design.hallName(hall);
        menu.addAction(
            withoutMnemonic(
                (document().hasFailed(name) ? tr("Restore %1") : tr("Simulate the failure of %1")).arg(qs(name))),
            this, [this, name] { document().toggleFailure(name); });
    }
    if (const ItemId id = document().selected(); findItem<KeepOut>(document().design(), id))
        menu.addAction(tr("Delete"), this, [this, id] { document().edit(tr("Delete"), removeItems({id})); });
    menu.exec(mapToGlobal(position));
}

} // namespace spinewright
