#pragma once

#include "core/plan/cabling/link_fit.h"
#include "core/plan/cabling/trunks.h"
#include "core/plan/plan.h"

#include <span>

namespace spinewright {

/// Gives links that keep their ports the cables that they have, with their lengths and numbers, where those still do.
class KeptCables {
public:
    KeptCables(Plan& plan, TrunkLayer& trunks);

    /// For links that share cages. False, with nothing done, unless each of them can keep what it has.
    bool keepAll(std::span<const int> links);
    /// The fibre that one of them has, which the new ones among them must then have too, or null.
    const Part* fibreAmong(std::span<const int> links);
    /// For one link of such a set, if these very media are what it has.
    bool keepIfAlike(Link& link, const LinkMedia& media);
    /// For a set that has been given one cable assembly, if that is the one that some of its links have.
    void keepAssembly(std::span<const int> links);

    /// Numbers the new trunks, and counts what is recabled. In a plan that is laid out afresh, it also finds the cables
    /// that happen to be as they were.
    void finish();

private:
    const FrozenLink& builtOf(const Link& link) const { return m_frozen.links[link.was]; }
    std::optional<LinkMedia> mediaOf(const FrozenLink& built);
    bool isUnmoved(const Link& link) const;
    bool stillReaches(const Link& link) const;
    /// What the link has, if that still reaches and works: the switch may speak another protocol by now.
    std::optional<LinkMedia> usableMediaOf(const Link& link);
    void restore(Link& link, const LinkMedia& media);
    void numberThoseAlike();
    void countRecabled();

    Plan& m_plan;
    TrunkWays m_trunkWays{m_plan};
    LinkFit m_fit{m_plan};
    const FrozenPlan& m_frozen;
    bool m_keeps;                       ///< Not where the user has since asked for other media, or for a fresh layout.
    std::vector<bool> m_isUnmoved;      ///< By device.
    std::vector<bool> m_isChosenAnew;   ///< By connection.
    std::vector<int> m_trunkNow;        ///< By the baseline's trunk.
    const FrozenLink* m_last = nullptr; ///< Like links follow each other, so the last one's parts are remembered.
    std::optional<LinkMedia> m_lastMedia;
};

} // namespace spinewright
