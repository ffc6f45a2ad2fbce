#include "widgets/render/network/load_colours.h"

#include "widgets/common/theme.h"
#include "widgets/common/words.h"

#include <algorithm>

namespace spinewright {

int bandOfLoad(float load)
{
    constexpr std::array<float, loadBands - 1> bounds{0, 0.5F, 1.001F, 1.5F};
    return static_cast<int>(std::ranges::lower_bound(bounds, load) - bounds.begin());
}

Overlay::Value valueOfBand(int band)
{
    const Theme& theme = currentTheme();
    return std::array<Overlay::Value, loadBands>{{{theme.faint, Words::tr("idle")},
                                                  {QColor(0x7cc4e0), Words::tr("up to 50% of the link's speed")},
                                                  {QColor(0x0f9488), Words::tr("up to 100%")},
                                                  {theme.warning, Words::tr("up to 150%")},
                                                  {theme.error, Words::tr("over 150%")}}}
        .at(band);
}

int bandAbove(const NetworkMap& map, const LinkLoads& loads, std::span<const int> devices, int fabric)
{
    float above = -1;
    float below = 0;
    for (const int device : devices) {
        for (const int id : map.linksAt(device)) {
            const Link& link = map.plan().links[id];
            float& most = link.lower.device == device ? above : below;
            most = link.fabric == fabric ? std::max(most, loads[id]) : most;
        }
    }
    return bandOfLoad(above < 0 ? below : above);
}

PlacedOverlay overlayOfLoads(const NetworkMap& map, const LinkLoads& loads, int fabric)
{
    std::vector<Overlay::Value> legend(loadBands);
    std::ranges::transform(indices(loadBands), legend.begin(), valueOfBand);
    std::vector<int> bands(map.plan().devices.size());
    for (int id = 0; id < countOf(loads); ++id)
        if (const Link& link = map.plan().links[id]; link.fabric == fabric)
            for (const int device : {link.lower.device, link.upper.device})
                bands[device] = std::max(bands[device], bandOfLoad(loads[id]));
    return {std::move(legend), std::move(bands), map.plan()};
}

} // namespace spinewright
