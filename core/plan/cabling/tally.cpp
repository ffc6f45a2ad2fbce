#include "core/plan/cage_numbers.h"
#include "core/plan/stages.h"

#include <deque>
#include <span>

namespace spinewright {

namespace {

/// Counts afresh what belongs to some of a plan's scopes.
class Tally {
public:
    Tally(Plan& plan, std::vector<bool> isCounted)
        : m_plan(plan), m_cages(plan), m_isCounted(std::move(isCounted)), m_bought(plan.scopes.size()),
          m_isFitted(m_cages.count()), m_hasTrunk(plan.trunks.size())
    {
        m_sums.reserve(plan.equipmentCount());
        for (const Device& device : std::span(plan.devices.read()).first(plan.equipmentCount()))
            m_sums.push_back({.scope = device.scope,
                              .hall = plan.racks.read()[device.rack].hall,
                              .isCounted = m_isCounted[device.scope] && device.state == DeviceState::Working,
                              .addsModules = !device.part->powerIncludesOptics});
    }

    void run()
    {
        addLinks();
        for (int id = 0; id < countOf(m_sums); ++id)
            if (m_sums[id].isCounted)
                settle(m_plan.devices[id], m_sums[id]);
        sumRackLoads(m_plan);

        std::vector<MediaCount>& media = m_plan.media.edit();
        std::erase_if(media, [&](const MediaCount& count) { return m_isCounted[count.scope]; });
        const auto kept = std::ssize(media);
        media.insert(media.end(), m_counts.begin(), m_counts.end());
        const auto isBefore = [](const MediaCount& a, const MediaCount& b) {
            const auto rest = [](const MediaCount& count) {
                return std::tie(count.fabric, count.length, count.connection, count.scope, count.hall);
            };
            return a.part == b.part ? rest(a) < rest(b) : a.part->id < b.part->id;
        };
        std::sort(media.begin() + kept, media.end(), isBefore);
        std::ranges::inplace_merge(media, media.begin() + kept, isBefore);
    }

private:
    /// Of one device.
    struct Sums {
        int scope = 0;
        int hall = 0;
        bool isCounted = false;
        bool addsModules = false;
        bool hasUnknownPower = false;
        int links = 0;
        int usedCages = 0;
        Watts optics;
    };

    static void settle(Device& device, const Sums& sums)
    {
        device.links = sums.links;
        device.usedCages = sums.usedCages;
        device.optics = sums.optics;
        device.modulePower = sums.addsModules ? Total<Watts>{sums.optics, sums.hasUnknownPower} : Total<Watts>();
        device.power = device.part->devicePower();
        if (device.power)
            *device.power += device.modulePower.known;
    }

    [[gnu::flatten]] void addLinks()
    {
        for (Wiring& wiring : m_plan.wirings)
            wiring.links = wiring.uncabled = 0;
        for (const Link& link : m_plan.links.read())
            add(link);
    }

    void add(const Link& link)
    {
        Wiring& wiring = m_plan.wirings[link.connection];
        ++wiring.links;
        if (!link.medium)
            ++wiring.uncabled;
        const LinkMedia& media = link.media == noIndex ? m_none : m_plan.linkMedia[link.media];
        Sums& lower = m_sums[link.lower.device];
        if (lower.isCounted)
            fit(link, link.lower, media.lowerModule, media.cable, m_last.lowerModule);
        if (m_sums[link.upper.device].isCounted)
            fit(link, link.upper, media.upperModule, media.cable, m_last.upperModule);

        // The first link of a trunk or of an assembly buys it.
        if (link.trunk != noIndex) {
            const bool isFirst = std::exchange(m_hasTrunk[link.trunk], 1) == 0;
            if (!lower.isCounted)
                return;
            const Cords& cords = m_plan.cords.read()[link.cords];
            buy(media.cable, &cords.front(), link, lower, m_last.cable);
            buy(media.cable, &cords.back(), link, lower, m_last.upperCord);
            if (const Trunk& trunk = m_plan.trunks.read()[link.trunk]; isFirst)
                buy(trunk.part, &trunk.length, link, lower, m_last.trunk);
        } else if (media.cable && (link.assembly == noIndex || isFirstLeg(link.assembly)) && lower.isCounted) {
            buy(media.cable, &link.length, link, lower, m_last.cable);
        }
    }

    bool isFirstLeg(int assembly)
    {
        m_hasAssembly.resize(std::max(countOf(m_hasAssembly), assembly + 1));
        return std::exchange(m_hasAssembly[assembly], 1) == 0;
    }

    /// A cage gets its module, or its end of a cable, with its first link.
    void fit(const Link& link, const LinkEnd& end, const Part* module, const Part* cable, MediaCount*& last)
    {
        Sums& sums = m_sums[end.device];
        ++sums.links;
        if (std::exchange(m_isFitted[m_cages.of(end)], 1) != 0)
            return;
        ++sums.usedCages;
        if (const Part* plugged = module ? module : cable; plugged && plugged->designPower)
            sums.optics += *plugged->designPower;
        else
            sums.hasUnknownPower = true;
        if (module)
            buy(module, nullptr, link, sums, last);
    }

    /// `length` is null for a module.
    void buy(const Part* part, const Metres* length, const Link& link, const Sums& device, MediaCount*& last)
    {
        const auto isIt = [&](const MediaCount* count) {
            return count->part == part && count->connection == link.connection && count->scope == device.scope &&
                   count->hall == device.hall && (length ? count->length == *length : !count->length);
        };
        if (!last || !isIt(last)) {
            std::vector<MediaCount*>& counts = m_bought[device.scope];
            // From the back, as a connection's links lie together.
            const auto found = std::ranges::find_if(counts.rbegin(), counts.rend(), isIt);
            last = found != counts.rend() ? *found
                                          : counts.emplace_back(&m_counts.emplace_back(MediaCount{
                                                part, link.fabric, length ? std::optional(*length) : std::nullopt, 0,
                                                link.connection, device.scope, device.hall}));
        }
        ++last->quantity;
    }

    Plan& m_plan;
    CageNumbers m_cages;
    std::vector<bool> m_isCounted; ///< By scope.
    std::deque<MediaCount> m_counts;
    std::vector<std::vector<MediaCount*>> m_bought; ///< By scope.
    /// What the last link added to. The next is mostly like it.
    struct {
        MediaCount* lowerModule = nullptr;
        MediaCount* upperModule = nullptr;
        MediaCount* cable = nullptr;
        MediaCount* upperCord = nullptr;
        MediaCount* trunk = nullptr;
    } m_last;
    std::vector<Sums> m_sums;
    std::vector<char> m_isFitted;
    std::vector<char> m_hasTrunk;
    std::vector<char> m_hasAssembly;
    LinkMedia m_none;
};

} // namespace

void tally(Plan& plan)
{
    Tally(plan, std::vector<bool>(plan.scopes.size(), true)).run();
}

void tallyAgain(Plan& plan, const Plan& earlier, const std::vector<int>& links)
{
    std::vector<bool> isChanged(plan.scopes.size());
    for (const int id : links) {
        const Link& link = plan.links.read()[id];
        isChanged[earlier.devices[link.lower.device].scope] = true;
        if (link.media != earlier.links[id].media)
            isChanged[earlier.devices[link.upper.device].scope] = true;
    }
    Tally(plan, std::move(isChanged)).run();
}

void countRacksOfGroups(Plan& plan)
{
    for (GroupPlacement& placement : plan.groups) {
        std::map<int, int> inRack;
        placement.mostInRack = 0;
        for (int id = placement.devices.begin; id < placement.devices.end; ++id)
            placement.mostInRack = std::max(placement.mostInRack, ++inRack[plan.devices[id].rack]);
        placement.racks = countOf(inRack);
    }
}

} // namespace spinewright
