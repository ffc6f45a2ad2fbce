#pragma once

#include "core/plan/plan.h"

#include <functional>
#include <span>

namespace spinewright {

/// A cage that has at least one link.
struct UsedCage {
    int device = noIndex;
    CageForm form = CageForm::Osfp;
    int ways = 1;
    bool onSwitch = false;
    int links = 0;
    Gbps gbps; ///< Of its fastest link.
};

/// Cages that are joined by links, directly or through each other. They have to share a medium.
struct CageSet {
    std::span<const UsedCage> cages;
    std::span<const Metres> routes; ///< One for each link.
};

/// What to buy for a set of cages: one cable assembly, or a module for each cage and a fibre for each link.
struct MediaChoice {
    Medium medium = Medium::Multimode;
    const Part* cable = nullptr;      ///< The assembly, or the fibre.
    std::vector<const Part*> modules; ///< For each cage; empty for an assembly.
};

/// Picks among a design's modules, fibres and cables.
class MediaChooser {
public:
    explicit MediaChooser(const Design& design);

    /// The first medium that reaches and fits the cages.
    std::optional<MediaChoice> choose(const CageSet& set) const;
    /// The same, remembered: a design has few kinds of set, and only the stocked length above a route matters.
    const std::optional<MediaChoice>& recall(const CageSet& set);
    /// The first fibre, with its modules, for which `longestPath` gives a length that the modules reach.
    std::optional<MediaChoice>
    chooseOptics(const CageSet& set, const std::function<std::optional<Metres>(const Part& fibre)>& longestPath) const;

private:
    struct Option {
        const Part* part;
        const Media* media;
    };

    const Part* moduleFor(const UsedCage& cage, Medium medium, Metres route) const;

    struct Kind {
        std::vector<UsedCage> cages;
        std::vector<std::optional<std::optional<MediaChoice>>> byLength;
    };

    std::vector<Metres> m_lengths; ///< All that are stocked, ascending.
    std::vector<Kind> m_kinds;     ///< The latest first.
    bool m_opticalOnly;
    std::vector<Option> m_assemblies;
    std::vector<Option> m_fibres;
    std::vector<Option> m_modules;
};

/// The shortest stocked length that covers the route.
std::optional<Metres> stockedLength(const Part& cable, Metres route);

} // namespace spinewright
