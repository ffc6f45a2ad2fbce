#pragma once

#include "core/catalog/ports.h"
#include "core/model/design.h"

#include <map>
#include <optional>
#include <vector>

namespace spinewright {

/// A fabric whose links are listed one by one, as devices with ports that are taken or free.
class ListedFabric {
public:
    struct End {
        int device = noIndex;
        Port port;
    };
    struct Wire {
        int connection = 0;
        End lower;
        End upper;
        Gbps gbps;
        const ExplicitLink* listed = nullptr; ///< Null for one that is new or has moved.
        bool isSeated = true;                 ///< False while it waits for a port at its upper end.
        Medium leastMedium = Medium::TwistedPair;
    };
    struct Member {
        int group = 0;
        int index = 0;       ///< From 1.
        std::vector<int> up; ///< Its wires to a higher tier.
        Gbps above;
        Gbps below;
        std::map<int, std::vector<Port>> taken; ///< By cage.
        std::map<int, int> openedFor;           ///< For each cage that was empty, the connection that now uses it.
    };

    /// The design must outlive it.
    ListedFabric(const Design& design, ItemId fabric);

    const Design& design() const { return m_design; }
    const Member& member(int device) const { return m_members[device]; }
    const std::vector<Member>& members() const { return m_members; }
    const std::vector<Wire>& wires() const { return m_wires; }
    /// The device with this index in its group, which is made known if it has no wire yet.
    int deviceOf(int group, int index);
    int addSwitch(int group);
    bool isFromHost(const Wire& wire) const { return m_startsAtHosts[wire.connection]; }

    /// The free ports that are of the same bank and width as `like`, the best for the connection first.
    std::vector<Port> freePorts(int device, Port like, int connection, bool fromTheEnd) const;
    /// The lower port must be free, and so must the upper one if it is seated.
    void add(const Wire& wire);
    /// Takes back the wires from this number on.
    void truncate(int wires);
    void seat(int wire, End upper);
    void unseat(int wire);

    /// The design with the new switches and links.
    Design written() const;

private:
    const Part& partOf(int device) const { return m_design.partOf(m_design.groups[m_members[device].group]); }
    bool goesUp(const Wire& wire) const;
    void take(End end, int connection);
    void release(End end);

    const Design& m_design;
    std::vector<bool> m_startsAtHosts; ///< By connection.
    std::vector<int> m_counts;         ///< By group.
    std::vector<Member> m_members;
    std::map<std::pair<int, int>, int> m_byIndex;
    std::vector<Wire> m_wires;
    /// By connection of this fabric, the listed links that cannot be made. They stay, with their finding.
    std::map<int, std::vector<ExplicitLink>> m_faulty;
};

} // namespace spinewright
