#pragma once

#include "core/base/quantity.h"
#include "core/base/result.h"

#include <map>
#include <vector>

namespace spinewright {

/// An InfiniBand subnet as ibnetdiscover prints it, before anything is made of it.
struct IbDump {
    struct Node {
        bool isSwitch = false;
        std::string description;
    };
    struct End {
        std::string node; ///< Its GUID, or its name in an ibsim file.
        int port = 0;
        auto operator<=>(const End&) const = default;
    };
    struct Link {
        End a;
        End b;
        std::optional<Gbps> gbps;
        int line = 0;
    };

    std::map<std::string, Node> nodes;
    std::vector<Link> links;  ///< Each once.
    int listedFromOneEnd = 0; ///< A whole dump lists every link twice.
    int withoutPeer = 0;      ///< Ports that are up, and whose far end was not discovered.
};

/// Keeps each link of a dump once, as its lines are read.
class DumpLinks {
public:
    explicit DumpLinks(IbDump& dump) : m_dump(dump) {}
    /// Says what is wrong if one of the ports has another link.
    std::optional<std::string> add(const IbDump::Link& link);
    int listedOnce() const;

private:
    IbDump& m_dump;
    std::map<IbDump::End, int> m_linkAt;
    std::vector<int> m_listings;
};

bool looksLikeIbDump(std::string_view text);
/// Reads the usual layout, the `-p` layout and ibsim's, among whatever else a terminal has logged. The error's place
/// is a line.
Result<IbDump> parseIbDump(std::string_view text);

} // namespace spinewright
