#include "core/plan/cabling/media_choice.h"

namespace spinewright {
namespace {

unsigned protocolsOf(const CageSet& set)
{
    unsigned bits = ~0U;
    for (const UsedCage& cage : set.cages)
        bits &= protocolBits(cage.bank->protocols);
    return bits;
}

Medium leastMediumOf(const CageSet& set)
{
    return std::ranges::max(set.cages, {}, &UsedCage::least).least;
}

bool carries(const Media& media, unsigned protocols)
{
    return media.protocols.empty() || (protocolBits(media.protocols) & protocols) != 0;
}

/// Only among parts that state what they are, so that a saved design's choices stay as they were.
bool isNameless(const Part& part)
{
    return part.vendor.empty() && (!part.media->protocols.empty() || part.media->polish);
}

/// Less is better.
std::pair<int, Gbps> drawbacksOf(const MediaChoice& choice)
{
    std::pair drawbacks(0, Gbps());
    for (const Part* module : choice.modules) {
        drawbacks.first += isNameless(*module) ? 1 : 0;
        drawbacks.second += module->media->gbps.value_or(Gbps());
    }
    return drawbacks;
}

bool fitsAssembly(const Media& media, const CageSet& set)
{
    const auto isFastEnough = [&](const UsedCage& cage) { return cage.gbps <= media.gbps; };
    const auto fits = [&](const std::optional<Plug>& plug, const UsedCage& cage) {
        return plugsInto(media, plug, cage.cage());
    };
    if (!std::ranges::all_of(set.cages, isFastEnough) || !carries(media, protocolsOf(set)))
        return false;
    if (!media.legPlug)
        return set.cages.size() == 2 && fits(media.plug, set.cages[0]) && fits(media.plug, set.cages[1]);
    if (!media.plug || (countOf(set.cages) - 1) * media.legPlug->ports > media.plug->ports)
        return false;
    // A breakout has one end that carries every link, and a leg for each of the other cages.
    return std::ranges::any_of(set.cages, [&](const UsedCage& trunk) {
        return fits(media.plug, trunk) && trunk.links == set.links &&
               std::ranges::all_of(set.cages,
                                   [&](const UsedCage& leg) { return &leg == &trunk || fits(media.legPlug, leg); });
    });
}

} // namespace

MediaChooser::MediaChooser(const Design& design) : m_opticalOnly(design.hall.media == MediaPolicy::Optical)
{
    for (const SharedPart& shared : design.parts.all()) {
        const Part& part = *shared;
        if (!part.media || part.accessory || part.endOfLife)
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
    // The slowest that will do comes first. Of those it is a flat one, as ports slow enough for those are made for
    // them; then one with a maker, the shortest-reaching, and one that is made
    // for just this protocol.
    for (std::vector<Option>* options : {&m_assemblies, &m_fibres, &m_modules})
        std::ranges::stable_sort(*options, {}, [](const Option& option) {
            return std::tuple(option.media->medium, option.media->gbps, option.media->polish != Polish::Upc,
                              isNameless(*option.part), option.media->reach, option.media->protocols.size() != 1);
        });
}

const Part* MediaChooser::moduleFor(const UsedCage& cage, unsigned protocols, const Media& fibre, Metres route) const
{
    const Cage socket = cage.cage();
    for (const auto& [part, media] : m_modules)
        if (!misfitBetween(fibre, *media) && plugsInto(*media, media->plug, socket) && carries(*media, protocols) &&
            cage.gbps <= media->gbps && route <= media->reach)
            return part;
    return nullptr;
}

MediaChooser::Kind& MediaChooser::kindOf(const CageSet& set)
{
    constexpr std::size_t mostKinds = 16;

    auto kind =
        std::ranges::find_if(m_kinds, [&](const Kind& each) { return std::ranges::equal(each.cages, set.cages); });
    if (kind == m_kinds.end()) {
        m_kinds.resize(std::min(m_kinds.size(), mostKinds - 1));
        kind = m_kinds.insert(m_kinds.begin(), {{set.cages.begin(), set.cages.end()}});
        kind->byLength.resize(m_lengths.size() + 1);
    }
    m_kinds.splice(m_kinds.begin(), m_kinds, kind);
    return m_kinds.front();
}

const std::optional<MediaChoice>& MediaChooser::recallOptics(const CageSet& set, const PathLength& longestPath)
{
    m_paths.clear();
    const Medium least = leastMediumOf(set);
    for (const auto& [fibre, media] : m_fibres)
        m_paths.push_back(media->medium >= least ? longestPath(*fibre) : std::nullopt);
    Kind& kind = kindOf(set);
    if (!kind.lastPaths || kind.lastPaths->first != m_paths) {
        const auto [entry, isNew] = kind.byPaths.try_emplace(m_paths);
        if (isNew)
            entry->second = chooseOptics(set, longestPath);
        kind.lastPaths = &*entry;
    }
    return kind.lastPaths->second;
}

bool MediaChooser::isCoveredFirstBy(int length, Metres route) const
{
    return (length == countOf(m_lengths) || !exceeds(route.value, m_lengths[length].value)) &&
           (length == 0 || exceeds(route.value, m_lengths[length - 1].value));
}

const std::optional<MediaChoice>& MediaChooser::recall(const CageSet& set)
{
    if (!isCoveredFirstBy(m_lastLength, set.longest))
        m_lastLength =
            static_cast<int>(std::ranges::partition_point(
                                 m_lengths, [&](Metres length) { return exceeds(set.longest.value, length.value); }) -
                             m_lengths.begin());
    std::optional<std::optional<MediaChoice>>& known = kindOf(set).byLength[m_lastLength];
    if (!known)
        known.emplace(choose(set));
    return *known;
}

std::optional<MediaChoice> MediaChooser::choose(const CageSet& set) const
{
    const Metres longest = set.longest;
    for (const auto& [part, media] : m_assemblies) {
        // An RJ45 port takes no module, so twisted pair stays even where optics are asked for.
        const bool allowed =
            (!m_opticalOnly && media->medium >= leastMediumOf(set)) || media->medium == Medium::TwistedPair;
        if (allowed && stockedLength(*part, longest) && fitsAssembly(*media, set))
            return MediaChoice{media->medium, part, {}};
    }
    return chooseOptics(set, [longest](const Part& fibre) {
        const Metres* length = stockedLength(fibre, longest);
        return length ? std::optional(*length) : std::nullopt;
    });
}

std::optional<MediaChoice> MediaChooser::chooseOptics(const CageSet& set, const PathLength& longestPath,
                                                      const std::vector<const Part*>* given) const
{
    const unsigned protocols = protocolsOf(set);
    std::optional<MediaChoice> best;
    for (const auto& [fibre, media] : m_fibres) {
        if (best && best->medium != media->medium)
            break;
        const std::optional<Metres> length =
            media->medium >= leastMediumOf(set) || given ? longestPath(*fibre) : std::nullopt;
        if (!length)
            continue;
        MediaChoice choice{media->medium, fibre, {}};
        for (const UsedCage& cage : set.cages) {
            if (const Part* module = given ? given->at(choice.modules.size()) : nullptr)
                choice.modules.push_back(misfitBetween(*media, *module->media) ? nullptr : module);
            else
                choice.modules.push_back(moduleFor(cage, protocols, *media, *length));
        }
        if (!contains(choice.modules, nullptr) && (!best || drawbacksOf(choice) < drawbacksOf(*best)))
            best = std::move(choice);
    }
    return best;
}

std::optional<MediaChoice> MediaChooser::complete(const CageSet& set, const PathLength& longestPath,
                                                  const MediaChoice& chosen) const
{
    const Part* cable = chosen.cable;
    if (cable && cable->category == Category::Cable)
        return stockedLength(*cable, set.longest) ? std::optional(MediaChoice{cable->media->medium, cable})
                                                  : std::nullopt;
    const auto ifChosen = [&](const Part& fibre) {
        return !cable || &fibre == cable ? longestPath(fibre) : std::nullopt;
    };
    if (std::optional<MediaChoice> suited = chooseOptics(set, ifChosen, &chosen.modules))
        return suited;
    std::optional<MediaChoice> choice = chooseOptics(set, longestPath);
    if (!choice || (cable && !longestPath(*cable)))
        return std::nullopt;
    if (cable)
        std::tie(choice->medium, choice->cable) = std::tie(cable->media->medium, cable);
    for (std::size_t cage = 0; cage < chosen.modules.size(); ++cage)
        if (chosen.modules[cage])
            choice->modules[cage] = chosen.modules[cage];
    return choice;
}

} // namespace spinewright
