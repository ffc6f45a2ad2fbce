#pragma once

#include "core/plan/cabling/media_choice.h"
#include "core/plan/cabling/trunk_ways.h"
#include "core/plan/cage_numbers.h"

namespace spinewright {

/// One set of links that share cages, with those cages. It takes one set after another, so that its room is used again.
class SetInHand {
public:
    SetInHand(const Plan& plan, const CageNumbers& numbers, TrunkWays& trunkWays);

    /// Each set can be taken once.
    void take(int firstLink);

    const std::vector<int>& links() const { return m_links; }
    /// For each link: the places of its lower and its upper cage among the set's.
    const std::vector<std::array<int, 2>>& places() const { return m_places; }
    CageSet cages() const { return {m_cages, countOf(m_links), m_longest}; }
    bool hasTrunked() const { return !m_trunked.empty(); }
    bool isTrunked(const Link& link) const
    {
        return hasTrunked() && (m_trunked.size() == m_links.size() || m_trunkWays.carries(link));
    }
    /// As MediaChooser::PathLength.
    std::optional<Metres> longestPathWith(const Part& fibre) const;
    /// What the user has chosen for it, if anything.
    std::optional<MediaChoice> chosenByHand() const;

private:
    struct ConnectionEnd {
        const Part* part = nullptr;
        bool isSwitch = false;
    };

    /// Returns the cage's place.
    int use(const LinkEnd& end, const ConnectionEnd& device, Gbps gbps, Medium least);

    const Plan& m_plan;
    const CageNumbers& m_numbers;
    TrunkWays& m_trunkWays;
    std::vector<std::array<ConnectionEnd, 2>> m_ends; ///< By connection.
    bool m_hasChoicesByHand = false;
    std::vector<int> m_placeOf; ///< By cage.

    std::vector<int> m_links;
    std::vector<std::array<int, 2>> m_places;
    std::vector<UsedCage> m_cages;
    std::vector<int> m_trunked; ///< Those of the links that go through trunks.
    Metres m_longest;
    Metres m_longestDirect; ///< Of the others.
};

} // namespace spinewright
