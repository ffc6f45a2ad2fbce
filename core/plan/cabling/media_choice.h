#pragma once

#include "core/catalog/media_fit.h"
#include "core/plan/plan.h"

#include <functional>
#include <list>
#include <map>
#include <span>

namespace spinewright {

/// A cage that has at least one link.
struct UsedCage {
    const PortBank* bank = nullptr;
    Gbps gbps; ///< Of its fastest link.
    std::uint8_t ways = 1;
    bool onSwitch = false;
    std::uint8_t links = 0;
    Medium least = Medium::TwistedPair; ///< That its links allow.

    Cage cage() const { return cageIn(*bank, ways, onSwitch); }
    bool operator==(const UsedCage&) const = default;
};

/// Cages that are joined by links, directly or through each other. They have to share a medium.
struct CageSet {
    std::span<const UsedCage> cages;
    int links = 0;
    Metres longest; ///< Of their routes.
};

/// What to buy for a set of cages: one cable assembly, or a module for each cage and a fibre for each link.
struct MediaChoice {
    Medium medium = Medium::Multimode;
    const Part* cable = nullptr;      ///< The assembly, or the fibre.
    std::vector<const Part*> modules; ///< For each cage; empty for an assembly.
};

/// Picks among those of a design's modules, fibres and cables that are still sold.
class MediaChooser {
public:
    explicit MediaChooser(const Design& design);

    /// The first medium that reaches and fits the cages.
    std::optional<MediaChoice> choose(const CageSet& set) const;
    /// The same, remembered: a design has few kinds of set, and only the stocked length above a route matters.
    const std::optional<MediaChoice>& recall(const CageSet& set);
    /// The longest that light would travel in the set with this fibre, or nothing if the fibre cannot be used.
    using PathLength = std::function<std::optional<Metres>(const Part& fibre)>;
    /// The fibre, of the first medium that will do, with modules that mate with it and reach. Of several it is the one
    /// with the fewest modules that name no maker, and then with the slowest modules. `given` is null or has an entry
    /// for each cage, which is null unless its module is settled.
    std::optional<MediaChoice> chooseOptics(const CageSet& set, const PathLength& longestPath,
                                            const std::vector<const Part*>* given = nullptr) const;
    /// The same, remembered by the cages and the lengths.
    const std::optional<MediaChoice>& recallOptics(const CageSet& set, const PathLength& longestPath);
    /// Around the parts that the user has chosen, which are null where there is no such choice. They are used even
    /// where they do not fit, so that a rule can say why.
    std::optional<MediaChoice> complete(const CageSet& set, const PathLength& longestPath,
                                        const MediaChoice& chosen) const;

private:
    struct Option {
        const Part* part;
        const Media* media;
    };

    const Part* moduleFor(const UsedCage& cage, unsigned protocols, const Media& fibre, Metres route) const;

    struct Kind {
        std::vector<UsedCage> cages;
        std::vector<std::optional<std::optional<MediaChoice>>> byLength;
        std::map<std::vector<std::optional<Metres>>, std::optional<MediaChoice>> byPaths; ///< With each fibre.
        const decltype(byPaths)::value_type* lastPaths = nullptr;
    };
    Kind& kindOf(const CageSet& set);
    /// `length` is a place in m_lengths, or its end.
    bool isCoveredFirstBy(int length, Metres route) const;

    std::vector<Metres> m_lengths; ///< All that are stocked, ascending.
    int m_lastLength = 0;
    std::list<Kind> m_kinds; ///< The last used first.
    std::vector<std::optional<Metres>> m_paths;
    bool m_opticalOnly;
    std::vector<Option> m_assemblies;
    std::vector<Option> m_fibres;
    std::vector<Option> m_modules;
};

/// The shortest stocked length that covers the route, or null. It is inline, as it runs for every link.
inline const Metres* stockedLength(const Part& cable, Metres route)
{
    if (!cable.media)
        return nullptr;
    for (const Metres& length : cable.media->lengths)
        if (!exceeds(route.value, length.value))
            return &length;
    return nullptr;
}

} // namespace spinewright
