#include "core/edits/switch_port_names.h"
#include "core/io/common/files.h"
#include "core/io/design/catalog_file.h"
#include "core/io/export/exports.h"
#include "core/io/import/fabric_import.h"
#include "tests/support/checks.h"

#include <QTemporaryDir>
#include <fmt/format.h>

#include <random>
#include <set>

namespace {

Result<ImportDraft> drafted(const std::string& text, const ImportChoices& choices = {},
                            const std::string& path = "sw1.txt")
{
    TRY(const FabricSource source, FabricSource::read(path, text));
    return source.draft(choices);
}

std::string linksIn(const std::string& text, const std::string& path = "sw1.txt")
{
    std::string links;
    for (const ListedLink& link : must(drafted(text, {}, path)).links)
        links += fmt::format("{}:{}>{}:{}@{} ", link.lower.device, link.lower.port, link.upper.device, link.upper.port,
                             link.gbps.value);
    return links;
}

/// Our names for these ports of a part, or why it has none.
std::string mapped(const char* id, double gbps, const std::vector<std::string>& names)
{
    const Part& part = *catalogPart(id);
    std::vector<NamedPort> named(names.size());
    std::ranges::transform(names, named.begin(), [&](const std::string& name) { return NamedPort{name, Gbps(gbps)}; });
    TRY_OR(const std::vector<Port> ports, portsByTheirNames(part, *switchBank(part, false), named),
           return error.message);
    std::string text;
    for (const Port port : ports)
        text += portName(part, port) + ' ';
    return text;
}

/// The links of the compute fabric between nodes and switches, by their devices and roles.
std::multiset<std::string> computeLinksOf(const Plan& plan)
{
    std::multiset<std::string> links;
    for (const Link& link : plan.links) {
        const Device& lower = plan.devices[link.lower.device];
        const Device& upper = plan.devices[link.upper.device];
        if (plan.design.fabrics[link.fabric].role == FabricRole::Compute && lower.role != Role::Service)
            links.insert(fmt::format("{} {}>{} {}@{}", nameOf(lower.role), lower.name, nameOf(upper.role), upper.name,
                                     link.gbps.value));
    }
    return links;
}

} // namespace

class AsBuiltTest : public QObject {
    Q_OBJECT
private slots:
    void everyExportOfLinksReadsBack()
    {
        ImportChoices choices;
        for (const char* tiers : {"node-leaf", "leaf-spine", "spine-core", "leaf-leaf", "spine-leaf", "core-leaf"})
            choices.speeds[tiers] = Gbps(400);
        std::mt19937 random(17); // NOLINT(bugprone-random-generator-seed): the same designs on every run.
        for (int round = 0; round < 4; ++round) {
            const int nodes = 4 + static_cast<int>(random() % 60);
            const Evaluation planned = evaluate(sized(
                {.node = "dgx-h100", .nodes = nodes, .fabricSwitch = "qm9700", .oversubscription = 1.0 + (round % 2)}));
            for (const char* format : {"cables-csv", "bom-xlsx", "netbox", "dot", "ibsim"}) {
                const QTemporaryDir folder;
                const std::string path = folder.filePath("export").toStdString();
                QVERIFY(!writeOutput(must(findExportFormat(format)->write(planned, {})), path));
                const FabricSource source = must(FabricSource::read(path, must(readImportedFile(path))));
                const Plan again = evaluate(must(source.design(must(source.draft(choices)), builtInCatalog()))).plan;
                QVERIFY2(std::ranges::count(again.devices, Role::Node, &Device::role) == nodes, format);
                QVERIFY2(computeLinksOf(again) == computeLinksOf(planned.plan), format);
            }
        }
    }

    void headingsComeInManyForms()
    {
        for (const char* header : {"A end,,Z end,\nDevice,Port,Device,Port\n", "Device,Port,Device,Port\n",
                                   "Host,Host port,Switch,Switch port\n", "Hostname,Interface,Neighbor,Neighbor Port\n",
                                   "device1,port1,device2,port2\n", "SRC_HOST,SRC_PORT,DST_HOST,DST_PORT\n"})
            QCOMPARE(linksIn(header + "gpu1,ib0,leaf1,7\n"_q), "gpu1:ib0>leaf1:7@0 ");
        QCOMPARE(linksIn("Switch,Host,Host port,Switch port\nleaf1,gpu1,ib0,7\n"), "gpu1:ib0>leaf1:7@0 ");
    }

    void rowsThatAreNoLiveLinksAreLeftOutWithTheirReason()
    {
        const ImportDraft draft = must(
            drafted("A device,A port,B device,B port,Status\ngpu1,1,leaf1,1,Connected\ngpu2,1,leaf1,1,Decommissioning\n"
                    "gpu1,PSU1,pdu1,3,\ngpu1,2,gpu3,2,\nleaf1,9,pp1,F4,\n"));
        QCOMPARE(draft.summary(), "1 node, 1 leaf; 1 host link, 0 switch links");
        std::string reasons;
        for (const LeftOut& row : draft.leftOut)
            reasons += row.place + ": " + row.reason + '\n';
        for (const char* reason : {"line 3: its status is Decommissioning", "line 4: it is a power cord",
                                   "line 5: both of its ends are hosts", "line 6: it ends at a patch panel"})
            VERIFY_HOLDS(reasons, reason);
    }

    void rolesComeFromTheWiringAloneAndCanBeCorrected()
    {
        std::string list = "A device,A port,B device,B port\n";
        for (int host = 0; host < 6; ++host)
            list += fmt::format("m{},1,x{},{}\n", host, host / 3, host + 1);
        list += "x0,31,y0,1\nx0,32,y1,1\nx1,31,y0,2\nx1,32,y1,2\n";
        QCOMPARE(must(drafted(list)).summary(), "6 nodes, 2 leaves, 2 spines; 6 host links, 4 switch links");
        QCOMPARE(must(drafted(list, {.roles = {{"m*", Role::Storage}, {"M0", Role::Node}}})).summary(),
                 "1 node, 2 leaves, 2 spines, 5 appliances; 6 host links, 4 switch links");
        VERIFY_HOLDS(drafted(list, {.roles = {{"q*", Role::Node}}}).error().message, "no device is named");
    }

    void rowsAreReadAsPeopleWriteThem()
    {
        const std::string header = "A rack,A device,A port,B rack,B device,B port\n";
        QCOMPARE(linksIn(header + "R1,node1,ib0,R1,tor,1\nR2,node1,ib0,R2,tor,1\n"),
                 "R1-node1:ib0>R1-tor:1@0 R2-node1:ib0>R2-tor:1@0 ");
        QCOMPARE(linksIn(header + "R1,leaf1,swp3-4,R2,spine1,swp7-8\nR1,leaf1,Port-Channel1,R2,spine1,Port-Channel1\n"),
                 "leaf1:swp3>spine1:swp7@0 leaf1:swp4>spine1:swp8@0 ");
        VERIFY_HOLDS(drafted(header + "R1,gpu1,ib0,R1,leaf1,2027-01-02\n").error().text(),
                     "line 2: a port has been turned into a date");
    }

    void fabricsAreGuessedFromWholeWordsAndFromPorts()
    {
        const ImportDraft draft = must(drafted(
            "A device,A port,B device,B port\ngpu1,ib0,frontier-leaf1,1\ngpu1,iDRAC,sw9,1\ngpu1,ib8,storsw1,1\n"));
        QVERIFY((draft.families == std::map<std::string, std::string>{
                                       {"frontier-leaf", "compute"}, {"storsw", "storage"}, {"sw", "out-of-band"}}));
    }

    void namesWithTwoDomainsAreTwoDevices()
    {
        QCOMPARE(must(drafted("A device,A port,B device,B port\ngpu1,1,leaf1.east.net,1\ngpu2,1,leaf1.west.net,1\n"))
                     .summary(),
                 "2 nodes, 2 leaves; 2 host links, 0 switch links");
    }

    void aFourChipSwitchIsOneSwitch()
    {
        std::string dump;
        for (int plane = 1; plane <= 4; ++plane) {
            dump += fmt::format(
                "Switch 148 \"S-{0}\" # \"MF0;leaf1:Q3400_RA/U{0}\"\n[3] \"H-1\"[{0}] # \"n1 mlx5_0\" lid 9 1xXDR\n",
                plane);
            if (plane < 4)
                dump += fmt::format("[4] \"H-2\"[{}] # \"n2 mlx5_0\" lid 8 1xXDR\n", plane);
        }
        QCOMPARE(linksIn(dump), "n1:mlx5_0>leaf1:3@800 n2:mlx5_0>leaf1:4@600 ");
        QCOMPARE(must(drafted(dump)).notes.front(), "The cable on port 4 of leaf1 has 3 of its 4 planes");
    }

    void adaptersThatAreNamedAlikeAreOfOneHost()
    {
        QCOMPARE(
            must(drafted(
                     "Switch 40 `S-a` # `leaf`\n[1] `H-1`[1] # `n1 HCA-1` 4xHDR\n[2] `H-2`[1] # `n1 HCA-1` 4xHDR\n"_q))
                .summary(),
            "1 node, 1 leaf; 2 host links, 0 switch links");
    }

    void lldpTablesOfEveryMakeGiveTheSameLink()
    {
        for (
            const std::string& table :
            {"Interface:    swp1, via: LLDP, RID: 1, Time: 0 day\n  Chassis:\n    SysName:      gpu1\n  Port:\n    PortID:       mac 02:00:00:00:00:01\n    PortDescr:    ens1\n"_q,
             "lldp.swp1.via=LLDP\nlldp.swp1.chassis.name=gpu1\nlldp.swp1.port.mac=02:00:00:00:00:01\nlldp.swp1.port.descr=ens1\n"_q,
             "{`lldp`:{`interface`:{`swp1`:{`chassis`:{`gpu1`:{`id`:{}}},`port`:{`id`:{`type`:`ifname`,`value`:`ens1`}}}}}}"_q,
             "{`lldp`:[{`interface`:[{`name`:`swp1`,`chassis`:[{`id`:[],`name`:[{`value`:`gpu1`}]}],`port`:[{`id`:[{`value`:`ens1`}]}]}]}]}"_q,
             "Interface  Speed  Type  Remote Host  Remote Port\n---------  -----  ----  -----------  -----------\nswp1              swp   gpu1         ens1\n"_q,
             "LocalPort    RemoteDevice    RemotePortID       Capability    RemotePortDescr\n-----------  "
             "--------------\n"
             "swp1         gpu1            02:00:00:00:00:01  BR            ens1\n------\nTotal entries displayed:  1\n"_q,
             "Interface swp1 detected 1 LLDP neighbors:\n\n  Neighbor 0200.0000.0001/`ens1`, age 3 seconds\n    Port ID     : `ens1`\n  - System Name: `gpu1`\n    Port ID  : 0\n"_q})
            QCOMPARE(linksIn(table, "sw1_lldp.txt"), "gpu1:ens1>sw1:swp1@0 ");
        QCOMPARE(
            linksIn("leaf7# show lldp neighbors\nDevice ID            Local Intf      Hold-time  Capability  Port ID\n"
                    "gpu1-with-a-long-name\n                     Eth1/3          120                     ens1\n"),
            "gpu1-with-a-long-name:ens1>leaf7:Ethernet1/3@0 ");
    }

    void whatThePrintingProgramsAlsoWriteIsRead()
    {
        const std::string sonic =
            "LocalPort    RemoteDevice    RemotePortID    Capability    RemotePortDescr\n-----------  --------------\n";
        QCOMPARE(linksIn("leaf1# show lldp table\n" + sonic +
                         "Ethernet0    gpu1            Port 1          R\nEthernet8    spine1          etp1            "
                         "BR            up\n"
                         "Ethernet16                   eth1            R\nspine1# /usr/bin/show lldp table\n" +
                         sonic + "Ethernet0    leaf1           etp2            BR            down\n"),
                 "gpu1:Port 1>leaf1:Ethernet0@0 leaf1:etp2>spine1:Ethernet0@0 ");
        QCOMPARE(linksIn("Interface:    swp2, alias: to gpu2, via: LLDP\n  SysName: gpu2\n  PortID: ifname eth0\n"),
                 "gpu2:eth0>sw1:swp2@0 ");
        const std::string port = "[  ] ==( 4X 106.25 Gbps Active/  LinkUp)==> ";
        QCOMPARE(linksIn("Switch: 0xa1 leaf1:\n 1 3" + port + "13 B94D0F1/1/1[  ] `gpu3 mlx5_0` ( )\n 1 4"_q + port +
                         "`Port not available`\n"_q),
                 "gpu3:mlx5_0>leaf1:3@400 ");
        VERIFY_HOLDS(drafted("Switch: 0xa1 Quantum:\n 0 1" + port + "0 1[  ] `gpu1`\nSwitch: 0xa2 Quantum:\n 0 2"_q +
                             port + "0 1[  ] `gpu2`\n"_q)
                         .error()
                         .text(),
                     "line 4: two switches are named");
        QCOMPARE(linksIn("topology:\n  links:\n    - endpoints: [`gpu1:eth1`, `${LEAF:=leaf1}:e1-1`]\n"_q),
                 "gpu1:eth1>leaf1:e1-1@0 ");
    }

    void damagedFilesNameTheLine()
    {
        VERIFY_HOLDS(drafted("graph G { a:1 -- b:1 }\ngraph H { c:1 -- d:1 }\n").error().text(), "holds 2 graphs");
        VERIFY_HOLDS(drafted("graph G {\n a:1 -- b:1\n a:2 -- -- b\n}").error().text(),
                     "line 3: Graphviz finds a syntax error");
        VERIFY_HOLDS(drafted("topology:\n  links:\n    - endpoints: [a, b]\n").error().text(),
                     "line 3: an endpoint should be");
        VERIFY_HOLDS(drafted("Switch: 0x1 leaf:\n 2 1[  ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 3").error().text(),
                     "line 2: this line is cut short");
        VERIFY_HOLDS(drafted("\n{ SW Ports:29 SystemGUID:1 NodeGUID:1").error().text(),
                     "line 2: this line is cut short");
        VERIFY_HOLDS(drafted("{\n\"lldp\": [,]}").error().text(), "line 2: this is not valid JSON");
    }

    /// An SN5600 has 64 cages of eight lanes, so a 400G port is half of one.
    void aSwitchsPortsStayInTheirCages()
    {
        QCOMPARE(mapped("sn5600", 400, {"E1/1/1", "E1/1/3", "E1/7/3"}), "1/1 1/2 7/2 ");
        QCOMPARE(mapped("sn5600", 200, {"E1/1/1", "E1/1/3"}), "1/1 1/3 ");
        QCOMPARE(mapped("sn5600", 400, {"Ethernet0", "Ethernet4", "Ethernet16"}), "1/1 1/2 3/1 ");
        QCOMPARE(mapped("sn5600", 800, {"Ethernet1/9", "Ethernet1/2"}), "9 2 ");
        QCOMPARE(mapped("sn5600", 400, {"et-0/0/4:1"}), "5/2 ");
        QCOMPARE(mapped("qm9700", 400, {"Port 3", "Port 64"}), "2/1 32/2 ");
        QCOMPARE(mapped("sn5600", 400, {"ethernet1/1/1:1", "ethernet1/1/1:5", "ethernet1/1/9:1"}), "1/1 1/2 9/1 ");
        QCOMPARE(mapped("sn5600", 800, {"400GE1/0/1", "400GE1/0/9"}), "1 9 ");
        QCOMPARE(mapped("sn5600", 400, {"Ethernet1/1", "Ethernet1/3"}), "1/1 3/1 ");
        QCOMPARE(mapped("qm9700", 400, {"U1/P2", "U1/P33"}), "1/2 17/1 ");
        for (const char* name : {"5.2", "5-2", "5B", "OSFP5-P2"})
            QCOMPARE(mapped("qm9700", 400, {name}), "5/2 ");
        VERIFY_HOLDS(mapped("sn5600", 400, {"swp65s0"}), "no port swp65s0");
        VERIFY_HOLDS(mapped("sn5600", 400, {"Ethernet9/3"}), "no port Ethernet9/3");
    }
};

QTEST_GUILESS_MAIN(AsBuiltTest)
#include "as_built_test.moc"
