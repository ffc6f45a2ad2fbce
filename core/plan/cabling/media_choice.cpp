#include "core/plan/cabling/media_choice.h"

namespace spinewright {
namespace {

bool fits(const std::optional<Plug>& plug, const UsedCage& cage)
{
    const PlugHost host = cage.onSwitch ? PlugHost::Switch : PlugHost::Host;
    return plug && plug->form == cage.form && plug->ports == cage.ways &&
           (plug->host == PlugHost::Any || plug->host == host);
}

bool fitsAssembly(const Media& media, const CageSet& set)
{
    const auto isFastEnough = [&](const UsedCage& cage) { return cage.gbps <= media.gbps; };
    if (!std::ranges::all_of(set.cages, isFastEnough))
        return false;
    if (!media.legPlug)
        return set.cages.size() == 2 && fits(media.plug, set.cages[0]) && fits(media.plug, set.cages[1]);
    if (!media.plug || (countOf(set.cages) - 1) * media.legPlug->ports > media.plug->ports)
        return false;
    // A breakout has one end that carries every link, and a leg for each of the other cages.
    return std::ranges::any_of(set.cages, [&](const UsedCage& trunk) {
        return fits(media.plug, trunk) && trunk.links == countOf(set.routes) &&
               std::ranges::all_of(set.cages,
                                   [&](const UsedCage& leg) { return &leg == &trunk || fits(media.legPlug, leg); });
    });
}

} // namespace

MediaChooser::MediaChooser(const Design& design) : m_opticalOnly(design.hall.media == MediaPolicy::Optical)
{
    for (const SharedPart& shared : design.parts.all()) {
        const Part& part = *shared;
        if (!part.media || part.accessory)
            continue;
        const Option option{&part, &*part.media};
        if (part.category == Category::Module)
            m_modules.push_back(option);
        else if (part.category == Category::Fibre)
            m_fibres.push_back(option);
        else
            m_assemblies.push_back(option);
        for (const Metres length : part.media->lengths)
            addOnce(m_lengths, length);
    }
    std::ranges::sort(m_lengths);
    // The slowest that will do comes first, and of those the shortest-reaching.
    for (std::vector<Option>* options : {&m_assemblies, &m_fibres, &m_modules})
        std::ranges::stable_sort(*options, {}, [](const Option& option) {
            return std::tuple(option.media->medium, option.media->gbps, option.media->reach);
        });
}

const Part* MediaChooser::moduleFor(const UsedCage& cage, Medium medium, Metres route) const
{

    for (const auto& [part, media] : m_modules)
        if (media->medium == medium && fits(media->plug, cage) && cage.gbps <= media->gbps && route <= media->reach)
            return part;
    return nullptr;
}

const std::optional<MediaChoice>& MediaChooser::recall(const CageSet& set)
{
    constexpr std::size_t mostKinds = 16;
    const auto traits = [](const UsedCage& cage) {
        return std::tuple(cage.form, cage.ways, cage.onSwitch, cage.links, cage.gbps);
    };
    auto kind = std::ranges::find_if(
        m_kinds, [&](const Kind& each) { return std::ranges::equal(each.cages, set.cages, {}, traits, traits); });
    if (kind == m_kinds.end()) {
        m_kinds.resize(std::min(m_kinds.size(), mostKinds - 1));
        kind = m_kinds.insert(m_kinds.begin(), {{set.cages.begin(), set.cages.end()}});
        kind->byLength.resize(m_lengths.size() + 1);
    }
    const Metres longest = std::ranges::max(set.routes);
    const auto tooShort =
        std::ranges::partition_point(m_lengths, [&](Metres length) { return exceeds(longest.value, length.value); }) -
        m_lengths.begin();
    std::optional<std::optional<MediaChoice>>& known = kind->byLength[tooShort];
    if (!known)
        known.emplace(choose(set));
    return *known;
}

std::optional<MediaChoice> MediaChooser::choose(const CageSet& set) const
{
    const Metres longest = std::ranges::max(set.routes);
    for (const auto& [part, media] : m_assemblies) {
        // An RJ45 port takes no module, so twisted pair stays even where optics are asked for.
        const bool allowed = !m_opticalOnly || media->medium == Medium::TwistedPair;
        if (allowed && stockedLength(*part, longest) && fitsAssembly(*media, set))
            return MediaChoice{media->medium, part, {}};
    }
    return chooseOptics(set, [longest](const Part& fibre) { return stockedLength(fibre, longest); });
}

std::optional<MediaChoice>
MediaChooser::chooseOptics(const CageSet& set,
                           const std::function<std::optional<Metres>(const Part&)>& longestPath) const
{
    for (const auto& [fibre, media] : m_fibres) {
        const std::optional<Metres> length = longestPath(*fibre);
        if (!length)
            continue;
        MediaChoice choice{media->medium, fibre, {}};
        for (const UsedCage& cage : set.cages)
            choice.modules.push_back(moduleFor(cage, media->medium, *length));
        if (!contains(choice.modules, nullptr))
            return choice;
    }
    return std::nullopt;
}

std::optional<Metres> stockedLength(const Part& cable, Metres route)
{
    if (!cable.media)
        return std::nullopt;
    for (const Metres length : cable.media->lengths)
        if (!exceeds(route.value, length.value))
            return length;
    return std::nullopt;
}

} // namespace spinewright
