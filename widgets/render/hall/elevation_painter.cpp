#include "widgets/render/hall/elevation_painter.h"

#include "core/base/cancellation.h"
#include "core/language/text.h"
#include "core/model/structure.h"
#include "core/wording/rack_facts.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/render/hall/floor_painter.h"

#include <QPainter>

#include <cmath>

namespace spinewright {
namespace {

constexpr double readableZoom = 0.42;

void paintUnitNumbers(QPainter& painter, const ElevationCard& card, int units)
{
    const QFont font = uiFont(8);
    for (int u = 1; u <= units; ++u)
        if (u % 4 == 1 || u == units)
            paintText(painter,
                      {card.front.right(), card.front.bottom() - (u * ElevationCard::unitHeight),
                       card.rear.left() - card.front.right(), ElevationCard::unitHeight},
                      QString::number(u), font, currentTheme().muted, Qt::AlignHCenter);
}

} // namespace

ElevationPainter::ElevationPainter(const Evaluation& evaluation, PlacedOverlay overlay)
    : m_plan(&evaluation.plan), m_overlay(std::move(overlay)), m_statuses(statusOfCabinets(evaluation)),
      m_cageNumbers(evaluation.plan)
{
    const Plan& plan = *m_plan;
    for (const Group& group : plan.design.groups) {
        const Fabric* fabric = fabricOf(plan.design, group);
        m_groupFabrics.push_back(fabric ? std::optional(fabric->role) : std::nullopt);
    }
    m_cages.resize(m_cageNumbers.count());
    for (const Link& link : plan.links)
        for (const LinkEnd& end : {link.lower, link.upper})
            m_cages[m_cageNumbers.of(end)] = plan.design.fabrics[link.fabric].role;
}

QColor ElevationPainter::colourOf(const Device& device) const
{
    if (const Overlay::Value* value = m_overlay.ofDevice(static_cast<int>(&device - &m_plan->devices.front())))
        return value->colour;
    const Theme& theme = currentTheme();
    if (device.state != DeviceState::Working)
        return device.state == DeviceState::Failed ? theme.error : theme.faint;
    if (device.fitting > 0)
        return device.role == Role::ScaleUp ? theme.good : theme.warning;
    const std::optional<FabricRole> fabric = m_groupFabrics[device.group];
    return fabric ? theme.of(*fabric) : theme.of(device.role);
}

void ElevationPainter::paintHeader(QPainter& painter, const ElevationCard& card) const
{
    const Theme& theme = currentTheme();
    const Rack& rack = m_plan->racks[card.rack];
    const QRectF inner = card.rect.adjusted(10, 6, -10, 0);
    const Status status = m_statuses[card.rack];
    const QRectF title(inner.left(), inner.top(), inner.width() - 22, 19);
    const double taken = paintText(painter, title, qs(rack.name), uiFont(14, QFont::DemiBold), theme.text);
    paintText(painter, title.adjusted(taken + 8, 1, 0, 0), qs(rack.part->name), uiFont(11), theme.muted);
    if (status >= Status::Warning)
        paintIcon(painter, {inner.right() - 16, inner.top() + 2, 16, 16}, iconName(status), theme.of(status));
    paintText(painter, {inner.left(), inner.top() + 19, inner.width(), 15}, qs(describeFullness(*m_plan, rack)),
              uiFont(11), theme.muted);

    const std::array<Gauge, 4> gauges = gaugesOf(*m_plan, rack);
    for (std::size_t i = 0; i < gauges.size(); ++i) {
        const Gauge& gauge = gauges.at(i);
        const QRectF line(inner.left(), inner.top() + 37 + (14.5 * static_cast<double>(i)), inner.width(), 14);
        paintText(painter, line, qs(gauge.label), uiFont(11), theme.muted);
        paintGauge(painter, {line.left() + 50, line.top() + 4.5, line.width() - 196, 5}, gauge.fraction,
                   theme.of(gauge.status));
        paintText(painter, line.adjusted(line.width() - 142, 0, 0, 0), qs(gauge.text), uiFont(11, QFont::Medium),
                  gauge.status == Status::Error ? theme.error : theme.text, Qt::AlignRight);
    }
    for (const auto& [face, name] :
         {std::pair(card.front, Words::tr("FRONT")), std::pair(card.rear, Words::tr("REAR"))})
        paintText(painter, {face.left(), card.rect.top() + ElevationCard::headerHeight - 13, face.width(), 11}, name,
                  uiFont(8, QFont::DemiBold), theme.muted, Qt::AlignHCenter);
}

void ElevationPainter::paintGoneDevices(QPainter& painter, const ElevationCard& card, bool isDetailed) const
{
    for (const int place : m_overlay.goneFrom(card.rack)) {
        const Overlay::GoneDevice& gone = m_overlay.source().goneDevices[place];
        const QRectF slot = ElevationCard::slotIn(card.front, gone.u, gone.heightU).adjusted(0, 0.5, 0, -0.5);
        painter.setPen(QPen(gone.value.colour, 1, Qt::DashLine));
        painter.setBrush(withAlpha(gone.value.colour, isDetailed ? 0.08 : 0.5));
        painter.drawRect(slot);
        if (isDetailed)
            paintText(painter, slot.adjusted(6, 0, -2, 0), gone.value.text, uiFont(gone.heightU == 1 ? 8 : 10),
                      gone.value.colour);
    }
}

void ElevationPainter::paintFront(QPainter& painter, const QRectF& slot, int id) const
{
    const Device& device = m_plan->devices[id];
    const Theme& theme = currentTheme();
    QString name = qs(device.name);
    if (device.fitting > 0)
        name = name.section('-', -1);
    if (device.state != DeviceState::Working)
        name += device.state == DeviceState::Failed ? Words::tr(" (failed)") : Words::tr(" (reserved)");
    if (const Overlay::Value* value = m_overlay.ofDevice(id); value && !value->text.isEmpty())
        name += " · " + value->text;
    const QRectF text = slot.adjusted(6, 0, device.isPinned ? -11 : -2, 0);
    if (device.heightU < 3) {
        paintText(painter, text, name, uiFont(device.heightU == 1 ? 8 : 10, QFont::Medium), theme.text);
    } else {
        paintText(painter, text.translated(0, -6), name, uiFont(11, QFont::DemiBold), theme.text);
        paintText(painter, text.translated(0, 7), qs(device.part->name), uiFont(10), theme.muted);
    }
    if (device.isPinned)
        paintIcon(painter, {slot.right() - 11, slot.top() + (device.heightU == 1 ? 0.5 : 2), 9, 9}, "pin", theme.text);
}

void ElevationPainter::paintPorts(QPainter& painter, const QRectF& slot, int id) const
{
    const Theme& theme = currentTheme();
    const Device& device = m_plan->devices[id];
    const int cages = device.fitting > 0 ? 0 : device.part->cageCount();
    QRectF ports = slot.adjusted(3, 1.5, -3, -1.5);
    painter.setRenderHint(QPainter::Antialiasing, painter.transform().m11() >= 0.8);
    if (const auto& supplies = device.part->supplies;
        supplies && device.fitting == 0 && device.heightU >= 3 && !device.part->hasPortsInFront) {
        const double width = ports.width() / supplies->fitted;
        for (int i = 0; i < supplies->fitted; ++i)
            painter.fillRect(QRectF(ports.left() + (i * width) + 0.5, ports.bottom() - 10, width - 1, 9),
                             withAlpha(theme.muted, 0.35));
        ports.setBottom(ports.bottom() - 12);
    }
    if (cages == 0)
        return;
    const int rows = std::clamp(divideRoundingUp(cages, 17), 1, std::max(2, static_cast<int>(ports.height() / 4)));
    const int columns = divideRoundingUp(cages, rows);
    const QSizeF pitch(std::min(ports.width() / columns, 10.0), std::min(ports.height() / rows, 7.0));
    const QPointF corner = ports.center() - QPointF(pitch.width() * columns / 2, pitch.height() * rows / 2);
    for (int cage = 0; cage < cages; ++cage) {
        const std::optional<FabricRole> fabric = m_cages[m_cageNumbers.firstOf(id) + cage];
        const std::div_t place = std::div(cage, rows);
        painter.fillRect(QRectF(corner + QPointF(place.quot * pitch.width(), place.rem * pitch.height()), pitch * 0.8),
                         fabric ? theme.of(*fabric) : withAlpha(theme.faint, 0.3));
    }
}

/// What takes no unit: PDUs beside the rails, and a rear door.
void ElevationPainter::paintSideFittings(QPainter& painter, const ElevationCard& card) const
{
    const Theme& theme = currentTheme();
    const std::vector<int>& devices = m_plan->racks[card.rack].devices;
    const auto isPdu = [&](int id) {
        return m_plan->devices[id].role == Role::Power && m_plan->devices[id].heightU == 0;
    };
    const int pdus = static_cast<int>(std::ranges::count_if(devices, isPdu));
    const double room = ElevationCard::slotIn(card.rear, 1, 1).left() - card.rear.left() - 2;
    const double pitch = std::min(5.5, room / std::max(1, divideRoundingUp(pdus, 2)));
    for (int pdu = 0; pdu < pdus; ++pdu) {
        const std::div_t place = std::div(pdu, 2);
        const double x = place.rem == 0 ? card.rear.left() + 1.5 + (place.quot * pitch)
                                        : card.rear.right() - 1 - ((place.quot + 1) * pitch);
        painter.fillRect(QRectF(x, card.rear.top() + 20, pitch * 0.75, card.rear.height() - 40),
                         withAlpha(theme.warning, 0.6));
    }
    if (m_plan->racks[card.rack].load.doorCapacity.value > 0) {
        const QColor water = theme.of(FabricRole::Compute);
        paintPanel(painter, card.rear.adjusted(-2, -2, 2, 2), 3, withAlpha(water, 0.07), water, 2);
        paintText(painter, {card.rear.left(), card.rear.top() - 14, card.rear.width(), 11}, Words::tr("door"),
                  uiFont(9, QFont::Medium), water, Qt::AlignRight);
    }
}

void ElevationPainter::paintCard(QPainter& painter, const ElevationCard& card, const Highlight& highlight,
                                 double zoom) const
{
    const Theme& theme = currentTheme();
    const Rack& rack = m_plan->racks[card.rack];
    const bool isDetailed = zoom >= readableZoom;
    const bool isChosen =
        highlight.hasCabinet(card.rack) &&
        (!isDetailed || std::ranges::none_of(rack.devices, [&](int id) { return highlight.hasDevice(id); }));
    const QColor plain = zoom > 0.12 ? theme.border : QColor(Qt::transparent);
    const QColor usual = m_statuses[card.rack] == Status::Error ? theme.error : plain;
    paintPanel(painter, card.rect, 8, theme.panel, isChosen ? theme.accent : usual,
               (isChosen ? 2 : 1) / std::min(zoom, 1.0));
    if (isDetailed) {
        paintHeader(painter, card);
        paintUnitNumbers(painter, card, rack.cabinet.heightU);
    } else if (zoom > 0.12) {
        paintText(painter,
                  {card.rect.topLeft() + QPointF(10, 0), QSizeF(card.rect.width() - 20, ElevationCard::headerHeight)},
                  qs(rack.name), uiFont(static_cast<int>(std::min(12 / zoom, 58.0)), QFont::DemiBold), theme.text);
    }
    for (const QRectF& face : {card.front, card.rear})
        paintPanel(painter, face, isDetailed ? 2 : 0, theme.window, isDetailed ? theme.faint : QColor(Qt::transparent));

    paintGoneDevices(painter, card, isDetailed);
    for (const int id : rack.devices)
        if (m_plan->devices[id].heightU > 0)
            paintDevice(painter, card, id, isDetailed, highlight.hasDevice(id));
    if (isDetailed)
        paintSideFittings(painter, card);
}

void ElevationPainter::paintDevice(QPainter& painter, const ElevationCard& card, int id, bool isDetailed,
                                   bool isChosen) const
{
    const Device& device = m_plan->devices[id];
    const QColor colour = colourOf(device);
    const QRectF front = card.slotOf(*m_plan, id, false).adjusted(0, 0.5, 0, -0.5);
    const QRectF rear = card.slotOf(*m_plan, id, true).adjusted(0, 0.5, 0, -0.5);
    for (const QRectF& slot : {front, rear})
        paintPanel(painter, slot, 0, withAlpha(colour, isDetailed ? 0.2 : 0.7), withAlpha(colour, isDetailed ? 0.6 : 0),
                   0.6);
    if (!isDetailed)
        return;
    painter.fillRect(QRectF(front.topLeft(), QSizeF(3, front.height())), colour);
    // Ports on the front share it with the name.
    const double ports = device.part->hasPortsInFront && device.fitting == 0 ? 0.45 * front.width() : 0;
    paintFront(painter, front.adjusted(0, 0, -ports, 0), id);
    paintPorts(painter, ports > 0 ? front.adjusted(front.width() - ports, 0, 0, 0) : rear, id);
    if (isChosen)
        for (const QRectF& slot : {front, rear})
            paintPanel(painter, slot, 1, Qt::transparent, currentTheme().accent, 1.5);
}

void ElevationPainter::paintAll(QPainter& painter, const ElevationLayout& layout, const Highlight& highlight,
                                const QRectF& area, double zoom) const
{
    for (const ElevationLayout::Line& line : layout.lines) {
        if (!line.heading.intersects(area) || zoom < 0.25)
            continue;
        const std::vector<int>& cabinets = m_plan->rows[line.row].cabinets;
        const auto racks = std::ranges::count_if(cabinets, [&](int id) { return id < countOf(m_plan->racks); });
        paintText(
            painter, line.heading.adjusted(4, 0, 0, 0),
            qs(capitalised(rowName(line.row)) + " · " + counted(racks, "rack") +
               (m_plan->design.halls.empty() ? "" : " · " + m_plan->design.hallName(m_plan->rows[line.row].hall))),
            uiFont(13, QFont::DemiBold), currentTheme().muted);
    }
    for (const ElevationCard& card : layout.cards) {
        stopIfCancelled();
        if (card.rect.intersects(area))
            paintCard(painter, card, highlight, zoom);
    }
}

} // namespace spinewright
