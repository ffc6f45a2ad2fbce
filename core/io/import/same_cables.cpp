#include "core/io/import/same_cables.h"

#include "core/base/cancellation.h"
#include "core/base/indexing.h"
#include "core/base/strings.h"
#include "core/io/import/name_hints.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <memory_resource>
#include <set>

namespace spinewright {
namespace {

using WiredEnd = ListedWiring::End;
using WiredCable = ListedWiring::Cable;

struct EndHash {
    std::size_t operator()(const WiredEnd& end) const
    {
        constexpr std::size_t spread = 1'000'003;
        return std::hash<std::string>()(end.port) + (spread * static_cast<std::size_t>(end.device));
    }
};

/// A panel's front and rear ports of one number are one way through it.
WiredEnd passageOf(const WiredEnd& end)
{
    std::string port = lowerCased(end.port);
    for (const std::string_view face : nameList("front", "rear", "back", "port"))
        if (const std::size_t at = port.find(face); at != std::string::npos)
            port.erase(at, face.size());
    std::erase_if(port, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    if (port.size() > 1 && (port.front() == 'f' || port.front() == 'r'))
        port.erase(0, 1);
    else if (port.size() > 1 && (port.back() == 'f' || port.back() == 'r'))
        port.pop_back();
    return {end.device, port};
}

class PanelTracer {
public:
    explicit PanelTracer(ListedWiring& wiring) : m_wiring(wiring), m_isUsed(wiring.cables.size()) {}

    std::optional<Error> run()
    {
        std::vector<WiredCable>& cables = m_wiring.cables;
        for (int id = 0; id < countOf(cables); ++id) {
            for (const WiredEnd* end : {&cables[id].a, &cables[id].b}) {
                if (isOnPanel(*end) && !pass(*end, id))
                    return Error{tr("port {} of the patch panel {} has more than two cables", end->port,
                                    m_wiring.devices[end->device].name),
                                 m_wiring.placeOf(cables[id].line)};
            }
        }
        std::vector<WiredCable> links;
        for (int id = 0; id < countOf(cables); ++id) {
            stopIfCancelled();
            if (m_isUsed[id] || (isOnPanel(cables[id].a) && isOnPanel(cables[id].b)))
                continue;
            if (std::optional<WiredCable> link = follow(id))
                links.push_back(*std::move(link));
            else
                m_wiring.leaveOut(cables[id],
                                  tr("it ends at a patch panel whose port of that number has no other cable"));
        }
        for (int id = 0; id < countOf(cables); ++id)
            if (!m_isUsed[id])
                m_wiring.leaveOut(cables[id], tr("it runs between patch panels, and no device uses it"));
        cables = std::move(links);
        if (m_traced > 0)
            m_wiring.notes.push_back(
                tr("Links traced through patch panels, front port to the rear port of its number: {}",
                   formatNumber(m_traced)));
        return std::nullopt;
    }

private:
    bool isOnPanel(const WiredEnd& end) const { return m_wiring.devices[end.device].hint.kind == RoleHint::Panel; }

    bool pass(const WiredEnd& end, int cable)
    {
        std::vector<int>& there = m_passages[passageOf(end)];
        there.push_back(cable);
        return there.size() <= 2;
    }

    std::optional<WiredCable> follow(int id)
    {
        WiredCable link = m_wiring.cables[id];
        m_isUsed[id] = true;
        if (isOnPanel(link.a))
            std::swap(link.a, link.b);
        const bool isDirect = !isOnPanel(link.b);
        while (isOnPanel(link.b)) {
            const WiredEnd passage = passageOf(link.b);
            const std::vector<int>& there = m_passages.at(passage);
            const auto next = std::ranges::find_if(there, [&](int other) { return !m_isUsed[other]; });
            if (next == there.end())
                return std::nullopt;
            m_isUsed[*next] = true;
            const WiredCable& cable = m_wiring.cables[*next];
            link.b = isOnPanel(cable.a) && passageOf(cable.a) == passage ? cable.b : cable.a;
            link.gbps = link.gbps == Gbps() ? cable.gbps : link.gbps;
            link.fabric = link.fabric.empty() ? cable.fabric : link.fabric;
            link.length = link.length > Metres() && cable.length > Metres() ? link.length + cable.length : Metres();
        }
        m_traced += isDirect ? 0 : 1;
        return link;
    }

    ListedWiring& m_wiring;
    std::vector<bool> m_isUsed;
    std::unordered_map<WiredEnd, std::vector<int>, EndHash> m_passages;
    int m_traced = 0;
};

/// Whether the cable is the earlier one again, which then gains what only this one says.
bool isRepeatOf(WiredCable& earlier, const WiredCable& cable, bool byDevicesAlone)
{
    const auto isSame = [&](const WiredEnd& a, const WiredEnd& b) {
        return a.device == b.device && (byDevicesAlone || a.port == b.port);
    };
    const bool hasSameEnds = (isSame(earlier.a, cable.a) && isSame(earlier.b, cable.b)) ||
                             (isSame(earlier.a, cable.b) && isSame(earlier.b, cable.a));
    if (!hasSameEnds || (earlier.gbps != cable.gbps && earlier.gbps != Gbps() && cable.gbps != Gbps()) ||
        (!earlier.fabric.empty() && !cable.fabric.empty() && lowerCased(earlier.fabric) != lowerCased(cable.fabric)))
        return false;
    earlier.gbps = std::max(earlier.gbps, cable.gbps);
    earlier.length = std::max(earlier.length, cable.length);
    earlier.medium = std::max(earlier.medium, cable.medium);
    earlier.fabric = earlier.fabric.empty() ? cable.fabric : earlier.fabric;
    return true;
}

} // namespace

void joinDomainNames(ListedWiring& wiring)
{
    std::map<std::string, std::vector<int>> byLabel;
    const auto domainOf = [&](int id) {
        const std::string& name = wiring.devices[id].name;
        const std::string domain = lowerCased(name.substr(std::min(name.find('.'), name.size())));
        return wordsOf(domain).empty() ? std::string() : domain;
    };
    for (int id = 0; id < countOf(wiring.devices); ++id) {
        const std::string& name = wiring.devices[id].name;
        byLabel[lowerCased(name.substr(0, name.size() - domainOf(id).size()))].push_back(id);
    }
    std::vector<int> same = indices(countOf(wiring.devices));
    std::set<std::string> domains;
    for (auto& [label, ids] : byLabel) {
        // With two domains, the name is that of two devices.
        if (ids.size() != 2 || domainOf(ids[0]).empty() == domainOf(ids[1]).empty())
            continue;
        if (domainOf(ids[1]).empty())
            std::swap(ids[0], ids[1]);
        domains.insert(domainOf(ids[1]));
        same[ids[1]] = ids[0];
        if (ListedWiring::Device& kept = wiring.devices[ids[0]]; kept.rack.empty())
            std::tie(kept.rack, kept.u) = std::tie(wiring.devices[ids[1]].rack, wiring.devices[ids[1]].u);
        if (RoleHint& hint = wiring.devices[ids[0]].hint; !hint.role && wiring.devices[ids[1]].hint != RoleHint())
            hint = wiring.devices[ids[1]].hint;
    }
    for (const auto& [label, ids] : byLabel)
        if (std::string& name = wiring.devices[ids[0]].name; ids.size() == 1 && domains.contains(domainOf(ids[0])))
            name.resize(name.find('.'));
    for (WiredCable& cable : wiring.cables)
        std::tie(cable.a.device, cable.b.device) = std::pair(same[cable.a.device], same[cable.b.device]);
}

std::optional<Error> traceThroughPanels(ListedWiring& wiring)
{
    const auto isPanel = [](const ListedWiring::Device& device) { return device.hint.kind == RoleHint::Panel; };
    return std::ranges::any_of(wiring.devices, isPanel) ? PanelTracer(wiring).run() : std::nullopt;
}

std::optional<Error> dropRepeatedCables(ListedWiring& wiring)
{
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<WiredEnd, int, EndHash> cableAt(2 * wiring.cables.size(), &memory);
    std::vector<WiredCable>& cables = wiring.cables;
    int kept = 0;
    for (WiredCable& cable : cables) {
        stopIfCancelled();
        const auto atA = cableAt.find(cable.a);
        const WiredEnd& end = atA != cableAt.end() ? cable.a : cable.b;
        const auto taken = atA != cableAt.end() ? atA : cableAt.find(cable.b);
        if (cable.a.device == cable.b.device) {
            wiring.leaveOut(cable, tr("both of its ends are on one device"));
        } else if (taken == cableAt.end()) {
            cableAt[cable.a] = cableAt[cable.b] = kept;
            std::swap(cables[kept++], cable);
        } else if (isRepeatOf(cables[taken->second], cable, wiring.isFromNeighbours)) {
            continue;
        } else if (wiring.isFromNeighbours) {
            wiring.leaveOut(cable, tr("one of its ports has another neighbour already"));
        } else {
            const std::string earlier = wiring.placeOf(cables[taken->second].line);
            return Error{tr("port {} of {} already has another link{}", end.port, wiring.devices[end.device].name,
                            earlier.empty() ? "" : tr(", on {}", earlier)),
                         wiring.placeOf(cable.line)};
        }
    }
    cables.resize(kept);
    return std::nullopt;
}

} // namespace spinewright
