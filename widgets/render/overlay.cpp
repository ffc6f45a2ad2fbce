#include "widgets/render/overlay.h"

namespace spinewright {

PlacedOverlay::PlacedOverlay(Overlay overlay, const Plan& plan)
    : m_overlay(std::move(overlay)), m_plan(&plan), m_byCabinet(plan.cabinetCount(), noIndex),
      m_byDevice(plan.devices.size(), noIndex)
{
    std::vector<RackKey> keys(m_overlay.racks.size());
    std::ranges::copy(m_overlay.racks | std::views::keys, keys.begin());
    const std::vector<int> cabinets = plan.cabinetsWith(keys);
    for (int index = 0; index < countOf(cabinets); ++index)
        if (cabinets[index] != noIndex)
            m_byCabinet[cabinets[index]] = index;
    for (int index = 0; index < countOf(m_overlay.devices); ++index)
        if (const int device = plan.deviceWith(m_overlay.devices[index].first); device != noIndex)
            m_byDevice[device] = index;
}

const Overlay::Value* PlacedOverlay::ofCabinet(int cabinet) const
{
    if (!m_plan)
        return nullptr;
    if (m_byCabinet[cabinet] != noIndex)
        return &m_overlay.racks[m_byCabinet[cabinet]].second;
    for (const int device : m_plan->cabinet(cabinet).devices)
        if (m_byDevice[device] != noIndex)
            return &m_overlay.devices[m_byDevice[device]].second;
    return nullptr;
}

const Overlay::Value* PlacedOverlay::ofDevice(int device) const
{
    if (!m_plan)
        return nullptr;
    if (m_byDevice[device] != noIndex)
        return &m_overlay.devices[m_byDevice[device]].second;
    const int ofRack = m_byCabinet[m_plan->devices[device].rack];
    return ofRack == noIndex ? nullptr : &m_overlay.racks[ofRack].second;
}

} // namespace spinewright
