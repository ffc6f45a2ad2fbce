#include "core/io/export/netbox.h"

#include "core/analysis/cable_schedule.h"
#include "core/io/common/csv_writer.h"
#include "core/io/common/unique_names.h"
#include "core/language/text.h"
#include "core/model/structure.h"
#include "core/plan/racks/measure.h"

#include <fmt/format.h>

#include "core/analysis/site/circuit_schedule.h"
#include "core/plan/racks/rack_slots.h"
#include <QRegularExpression>
#include <cmath>
#include <map>
#include <set>

namespace spinewright {
namespace {

constexpr std::size_t longestName = 64;

/// NetBox guesses a file's dialect with Python's csv.Sniffer. A quotation mark inside a cell can make it split that
/// cell, and an apostrophe that opens a word can pass for the file's quotation mark.
std::string withPlainQuotes(const std::string& text)
{
    if (text.find_first_of("\"'") == std::string::npos)
        return text;
    static const QRegularExpression opening(R"((?<![A-Za-z0-9])')");
    return QString::fromStdString(text).replace('"', QChar(u'″')).replace(opening, "’").toStdString();
}

/// Distinct as they are written, since two kinds of quotation mark become one.
class NetBoxNames {
public:
    explicit NetBoxNames(std::size_t longest) : m_names(longest) {}

    std::string take(const std::string& wanted) { return m_names.take(withPlainQuotes(wanted)); }

private:
    UniqueNames m_names;
};

class Table {
public:
    Table(std::string name, std::vector<std::string> headings, bool hasLocations = false)
        : m_name(std::move(name)), m_hasLocations(hasLocations)
    {
        add(std::move(headings), "location");
    }

    void add(std::vector<std::string> cells, const std::string& location = {})
    {
        if (m_hasLocations)
            cells.push_back(location);
        for (const std::string& cell : cells) {
            const std::string text = withPlainQuotes(cell);
            m_couldMislead = m_couldMislead || inertText(text).find_first_of(",;|\t'") != std::string::npos;
            m_plain.text(text);
            m_quoted.quoted(text);
        }
        m_plain.endRow();
        m_quoted.endRow();
    }
    /// It is for NetBox and not for a spreadsheet, so it has no byte-order mark.
    OutputFile file() const { return {m_name, (m_couldMislead ? m_quoted : m_plain).bytes().substr(3)}; }

private:
    std::string m_name;
    bool m_hasLocations;
    CsvWriter m_plain;
    CsvWriter m_quoted; ///< With every cell quoted, which leaves no doubt about the dialect.
    bool m_couldMislead = false;
};

std::string number(double value)
{
    return fmt::format("{}", std::round(value * 100) / 100);
}

std::string slugOf(const std::string& name)
{
    std::string slug = lowerCased(plainName(name));
    std::ranges::replace_if(
        slug, [](char c) { return c == '.' || c == '_'; }, '-');
    slug.erase(slug.find_last_not_of('-') + 1);
    slug.erase(0, slug.find_first_not_of('-'));
    return slug.empty() ? "unnamed" : slug;
}

std::string interfaceType(CageForm form, Gbps speed, bool isInfiniBand)
{
    using Types = std::map<double, const char*>;
    static const Types infiniBand{{40, "infiniband-qdr"},  {56, "infiniband-fdr"},  {100, "infiniband-edr"},
                                  {200, "infiniband-hdr"}, {400, "infiniband-ndr"}, {800, "infiniband-xdr"}};
    static const std::array<Types, namesOf(CageForm{}).size()> byForm{
        Types{{400, "400gbase-x-osfp"}, {800, "800gbase-x-osfp"}, {1600, "1.6tbase-x-osfp1600"}},
        Types{{40, "40gbase-x-qsfpp"},
              {100, "100gbase-x-qsfp28"},
              {200, "200gbase-x-qsfp56"},
              {400, "400gbase-x-qsfp112"}},
        Types{{1, "1000base-t"}, {10, "10gbase-t"}}, Types{},
        Types{{200, "200gbase-x-qsfpdd"}, {400, "400gbase-x-qsfpdd"}, {800, "800gbase-x-qsfpdd"}}};
    const Types& types =
        isInfiniBand && form != CageForm::Rj45 ? infiniBand : byForm.at(static_cast<std::size_t>(form));
    const auto found = types.find(speed.value);
    return found == types.end() ? "other" : found->second;
}

class NetBoxWriter {
public:
    explicit NetBoxWriter(const Plan& plan)
        : m_plan(plan),
          m_site(NetBoxNames(longestName)
                     .take(plan.design.title.find_first_not_of(' ') == std::string::npos ? "Spinewright design"
                                                                                         : plan.design.title))
    {
    }

    std::vector<OutputFile> run()
    {
        Table sites("01-sites.csv", {"name", "slug", "status"});
        sites.add({m_site, slugOf(m_site), "planned"});
        Table locations("01a-locations.csv", {"site", "name", "slug", "status"});
        NetBoxNames names(longestName);
        NetBoxNames slugs(longestName);
        for (int hall = 0; hall < m_plan.design.hallCount(); ++hall) {
            m_locations.push_back(names.take(m_plan.design.hallName(hall)));
            locations.add({m_site, m_locations.back(), slugs.take(slugOf(m_locations.back())), "planned"});
        }
        addRacksAndDevices();
        addLinks();
        addFeeds();
        std::vector<OutputFile> files;
        for (const Table* table : {&sites, &m_manufacturers, &m_roles, &m_types, &m_racks, &m_devices, &m_interfaces,
                                   &m_cables, &m_panels, &m_feeds})
            files.push_back(table->file());
        if (m_hasHalls)
            files.insert(files.begin() + 1, locations.file());
        return files;
    }

private:
    const std::string& manufacturerOf(const Part& part)
    {
        const std::string vendor = part.vendor.find_first_not_of(' ') == std::string::npos ? "Generic" : part.vendor;
        const auto [entry, isNew] = m_vendors.try_emplace(lowerCased(vendor));
        if (isNew) {
            entry->second = m_vendorNames.take(vendor);
            m_manufacturers.add({entry->second, m_vendorSlugs.take(slugOf(vendor))});
        }
        return entry->second;
    }

    std::string roleOf(const Device& device)
    {
        constexpr auto colours = nameList("2196f3", "009688", "00bcd4", "3f51b5", "673ab7", "607d8b", "ff9800",
                                          "03a9f4", "4caf50", "9e9e9e");
        std::string name = capitalised(nameOf(device.role));
        if (m_knownRoles.insert(device.role).second)
            m_roles.add({name, std::string(nameOf(device.role)),
                         std::string(colours.at(static_cast<std::size_t>(device.role)))});
        return name;
    }

    /// The trays and shelves of a rack-scale system share one part, and each kind is a type of its own.
    const std::string& modelOf(const Device& device)
    {
        const Part& part = *device.part;
        const auto [entry, isNew] =
            m_models.try_emplace({&part, part.rackScale ? device.role : Role::Node, device.heightU});
        if (isNew) {
            const std::string name = part.name.empty() ? part.id : part.name;
            entry->second =
                m_modelNames.take(part.rackScale ? fmt::format("{} {} tray", name, nameOf(device.role)) : name);
            const std::string partNumber = part.rackScale ? "" : part.partNumber.value_or("");
            m_types.add({manufacturerOf(part), entry->second, m_modelSlugs.take(slugOf(entry->second)),
                         number(device.heightU - (part.endsHalfway ? 0.5 : 0)), device.heightU > 0 ? "true" : "false",
                         partNumber.size() <= 50 ? partNumber : "", device.weight ? number(device.weight->value) : "",
                         device.weight ? "kg" : ""});
        }
        return entry->second;
    }

    void addDevice(int id, const Rack& rack, const std::optional<Inset>& inset)
    {
        const Device& device = m_plan.devices[id];
        // NetBox refuses a position that is outside the rack or taken, and the finding about it is ours to show. It has
        // no place for a second device beside the first.
        const bool hasSlot = device.heightU > 0 && inset && !inset->isRight;
        m_deviceNames[id] = m_names.take(device.name);
        m_devices.add({m_deviceNames[id], roleOf(device), manufacturerOf(*device.part), modelOf(device), "planned",
                       m_site, m_rackNames[&rack], hasSlot ? number(device.u + (inset->isHalfUp ? 0.5 : 0)) : "",
                       hasSlot ? "front" : ""},
                      m_locations[rack.hall]);
    }

    void addRacksAndDevices()
    {
        NetBoxNames names(longestName - 10);
        for (const int id : cabinetsByName(m_plan)) {
            const Rack& rack = m_plan.cabinet(id);
            if (rack.use == RackUse::Cooling) {
                const Device cdu{.part = rack.part, .role = Role::Cooling, .weight = rack.part->weight};
                m_devices.add({m_names.take(rack.name), roleOf(cdu), manufacturerOf(*rack.part), modelOf(cdu),
                               "planned", m_site, "", "", ""},
                              m_locations[rack.hall]);
                continue;
            }
            m_rackNames[&rack] = names.take(rack.name);
            m_racks.add({m_site, m_rackNames[&rack], "planned", "19", std::to_string(rack.cabinet.heightU),
                         number(std::round(rack.cabinet.width.value * 1000)),
                         number(std::round(rack.cabinet.depth.value * 1000)), "mm"},
                        m_locations[rack.hall]);
            const std::vector<std::optional<Inset>> insets = insetsIn(m_plan, rack);
            for (std::size_t place = 0; place < insets.size(); ++place)
                if (m_plan.devices[rack.devices[place]].state != DeviceState::Reserved)
                    addDevice(rack.devices[place], rack, insets[place]);
        }
    }

    std::string addInterface(const LinkEnd& end, const Link& link, bool isInfiniBand)
    {
        const std::string name =
            m_portNames.try_emplace(end.device, longestName).first->second.take(m_plan.portName(end));
        const CageForm form = bankOfCage(*m_plan.devices[end.device].part, end.port.cage).form;
        m_interfaces.add({m_deviceNames[end.device], name, interfaceType(form, link.gbps, isInfiniBand),
                          std::to_string(std::llround(link.gbps.value * 1e6))});
        return name;
    }

    void addLinks()
    {
        constexpr auto types = nameList("cat6", "dac-passive", "dac-active", "aoc", "mmf", "smf");
        std::vector<bool> isInfiniBand;
        isInfiniBand.reserve(m_plan.design.fabrics.size());
        for (const Fabric& fabric : m_plan.design.fabrics)
            isInfiniBand.push_back(transportOf(m_plan.design, fabric) == Transport::InfiniBand);
        const CableSchedule schedule(m_plan);
        for (int row = 0; row < schedule.size(); ++row) {
            CableRun run = schedule.at(row);
            // A link through a trunk is one cable here, from end to end.
            if (run.kind == CableRun::Bundle || run.number.ends_with('b'))
                continue;
            if (run.kind == CableRun::Cord)
                run.number.pop_back();
            const Link& link = m_plan.links[run.link];
            m_cables.add({m_deviceNames[link.lower.device], "dcim.interface",
                          addInterface(link.lower, link, isInfiniBand[link.fabric]), m_deviceNames[link.upper.device],
                          "dcim.interface", addInterface(link.upper, link, isInfiniBand[link.fabric]), "planned",
                          link.medium ? std::string(types.at(static_cast<std::size_t>(*link.medium))) : "", run.number,
                          link.medium ? number(link.length.value) : "", link.medium ? "m" : ""});
        }
    }

    /// NetBox's feeds end in racks, so a CDU has none.
    void addFeeds()
    {
        std::vector<Circuit> circuits = circuitsOf(m_plan);
        std::erase_if(circuits, [&](const Circuit& circuit) {
            return !circuit.rating || circuit.cabinet >= countOf(m_plan.racks);
        });
        std::vector<int> rank(m_plan.cabinetCount());
        int next = 0;
        for (const int id : cabinetsByName(m_plan))
            rank[id] = next++;
        std::ranges::sort(circuits, {}, [&](const Circuit& circuit) {
            return std::tuple(rank[circuit.cabinet], circuit.feed, circuit.number);
        });
        std::set<std::string> panels;
        for (const Circuit& circuit : circuits) {
            const Rack& rack = m_plan.racks[circuit.cabinet];
            const CircuitOffer rating = circuit.rating.value_or(CircuitOffer());
            const std::string feed = m_hasHalls ? m_locations[rack.hall] + ' ' + circuit.source : circuit.source;
            const std::string& panel = rack.supply.system == noIndex ? feed : circuit.panel;
            if (panels.insert(panel).second)
                m_panels.add({m_site, panel}, m_locations[rack.hall]);
            const bool isSpare = rating.feeds.mustSurviveLoss() && circuit.feed == supplyOf(m_plan, rack).feeds - 1;
            m_feeds.add(
                {m_site, panel, m_rackNames[&rack],
                 fmt::format("{}-{}{}", m_rackNames[&rack], static_cast<char>('A' + circuit.feed), circuit.number),
                 "planned", isSpare ? "redundant" : "primary", "ac",
                 rating.feeds.phases == 3 ? "three-phase" : "single-phase", number(std::round(rating.feeds.volts)),
                 number(std::round(rating.amperes)), number(std::round(rating.feeds.derating * 100))},
                m_locations[rack.hall]);
        }
    }

    const Plan& m_plan;
    bool m_hasHalls = !m_plan.design.halls.empty();
    std::string m_site;
    std::vector<std::string> m_locations; ///< By hall.

    Table m_manufacturers{"02-manufacturers.csv", {"name", "slug"}};
    Table m_roles{"03-device-roles.csv", {"name", "slug", "color"}};
    Table m_types{
        "04-device-types.csv",
        {"manufacturer", "model", "slug", "u_height", "is_full_depth", "part_number", "weight", "weight_unit"}};
    Table m_racks{"05-racks.csv",
                  {"site", "name", "status", "width", "u_height", "outer_width", "outer_depth", "outer_unit"},
                  m_hasHalls};
    Table m_devices{"06-devices.csv",
                    {"name", "role", "manufacturer", "device_type", "status", "site", "rack", "position", "face"},
                    m_hasHalls};
    Table m_interfaces{"07-interfaces.csv", {"device", "name", "type", "speed"}};
    Table m_cables{"08-cables.csv",
                   {"side_a_device", "side_a_type", "side_a_name", "side_b_device", "side_b_type", "side_b_name",
                    "status", "type", "label", "length", "length_unit"}};
    Table m_panels{"09-power-panels.csv", {"site", "name"}, m_hasHalls};
    Table m_feeds{"10-power-feeds.csv",
                  {"site", "power_panel", "rack", "name", "status", "type", "supply", "phase", "voltage", "amperage",
                   "max_utilization"},
                  m_hasHalls};
    // One character is kept for the apostrophe that stops a name from running as a formula.
    NetBoxNames m_names{longestName - 1};
    NetBoxNames m_vendorNames{longestName};
    NetBoxNames m_vendorSlugs{longestName};
    NetBoxNames m_modelNames{longestName};
    NetBoxNames m_modelSlugs{longestName};
    std::map<int, NetBoxNames> m_portNames;
    std::map<std::string, std::string> m_vendors;
    std::set<Role> m_knownRoles;
    std::map<std::tuple<const Part*, Role, int>, std::string> m_models;
    std::map<const Rack*, std::string> m_rackNames;
    std::map<int, std::string> m_deviceNames;
};

} // namespace

std::vector<OutputFile> netboxFiles(const Evaluation& evaluation)
{
    return NetBoxWriter(evaluation.plan).run();
}

} // namespace spinewright
