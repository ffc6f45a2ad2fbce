#include "core/base/cancellation.h"
#include "core/edits/phase_edits.h"
#include "core/edits/site_edits.h"
#include "core/io/common/files.h"
#include "core/io/common/table_reader.h"
#include "core/io/design/catalog_file.h"
#include "core/io/design/decision_options.h"
#include "core/io/export/exports.h"
#include "core/io/export/fabric_files.h"
#include "core/io/export/hand_over.h"
#include "core/io/export/installer_sheets.h"
#include "core/io/export/netbox.h"
#include "core/io/export/slurm.h"
#include "core/language/text.h"
#include "core/language/units.h"
#include "core/sizing/sizer.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QTemporaryDir>

#include <QDateTime>
#include <set>

namespace {

using Names = std::vector<std::string>;

TextTable tableIn(std::string_view text)
{
    return must(tableUnder(must(readGrid(text, [](const TableRow&) { return true; })), 0));
}

Names columnOf(const TextTable& table, const Names& keys)
{
    Names cells(table.rows.size());
    for (std::size_t row = 0; row < cells.size(); ++row)
        for (const std::string& key : keys)
            cells[row] += (&key == keys.data() ? "" : "|") + table.cell(table.rows[row], key);
    return cells;
}

/// NetBox's files, read back as its import form would.
struct NetBox {
    explicit NetBox(const Evaluation& evaluation)
    {
        for (const OutputFile& file : netboxFiles(evaluation))
            tables.push_back(tableIn(file.bytes));
        if (tables.size() > Locations)
            std::rotate(tables.begin() + 1, tables.begin() + 2, tables.end());
    }
    enum { Sites, Makers, Roles, Types, Racks, Devices, Interfaces, Cables, Panels, Feeds, Locations };

    bool isFilled(int table, const Names& required) const
    {
        return std::ranges::none_of(
            required, [&](const std::string& key) { return contains(columnOf(tables[table], {key}), ""); });
    }
    bool isUnique(int table, const Names& keys) const
    {
        std::set<std::string> seen;
        return std::ranges::all_of(columnOf(tables[table], keys),
                                   [&](const std::string& name) { return seen.insert(lowerCased(name)).second; });
    }
    bool refers(int table, const Names& keys, int target, const Names& targetKeys) const
    {
        const Names listed = columnOf(tables[target], targetKeys);
        const std::set<std::string> known(listed.begin(), listed.end());
        return std::ranges::all_of(columnOf(tables[table], keys),
                                   [&](const std::string& name) { return name.empty() || known.contains(name); });
    }

    std::vector<TextTable> tables;
};

Design rackScale(int racks)
{
    return sized({.node = "gb200-nvl72", .nodes = 18 * racks, .fabricSwitch = "qm9700"});
}

} // namespace

class PlansTest : public QObject {
    Q_OBJECT
private slots:
    void hostListsAreSlurms()
    {
        QCOMPARE(hostList({"gpu02", "gpu01", "gpu03", "gpu10", "login"}), "gpu[01-03,10],login");
        QCOMPARE(hostList({"n9", "n10", "m1"}), "m1,n[9-10]");
        QCOMPARE(hostList({"a1-n1", "a1-n2", "a2-n1"}), "a1-n[1-2],a2-n1");
    }

    void aRailGroupIsOneLeafUnderOneRoot()
    {
        QCOMPARE(must(slurmConf(TwoTiers(32, 8, 8, 2).evaluate())),
                 "# For TopologyPlugin=topology/tree\nSwitchName=su1 Nodes=gpu[01-32]\n"
                 "SwitchName=su2 Nodes=gpu[33-64]\nSwitchName=root Switches=su[1-2]\n");
    }

    void leavesThatNothingJoinsGetNoRoot()
    {
        TwoTiers drawing(32, 8, 8, 2);
        drawing.apply(removeItems({drawing.spines}));
        QVERIFY(must(slurmConf(drawing.evaluate())).find("Switches=") == std::string::npos);
    }

    void rackScaleSystemsAreBlocks()
    {
        const Evaluation evaluation = evaluate(rackScale(2));
        VERIFY_HOLDS(must(slurmConf(evaluation)), "BlockName=rack2 Nodes=");
        VERIFY_HOLDS(must(slurmConf(evaluation)), "BlockSizes=18\n");
        const std::string yaml = must(slurmYaml(evaluation));
        VERIFY_HOLDS(yaml, "- topology: nvlink\n  cluster_default: true\n  block:\n");
        VERIFY_HOLDS(yaml, "- topology: fabric\n  cluster_default: false\n  tree:\n");
    }

    void blockSizesAreThoseOfTheDesignsUnits()
    {
        const auto sizesWith = [](int racksInAUnit) {
            const std::string text = must(slurmConf(evaluate(sized({.node = "gb300-nvl72",
                                                                    .nodes = 18 * 12,
                                                                    .fabricSwitch = "q3400",
                                                                    .perUnit = 18 * racksInAUnit,
                                                                    .computeOnly = true}))));
            return text.substr(text.find("BlockSizes"));
        };
        QCOMPARE(sizesWith(4), "BlockSizes=18,72\n");
        QCOMPARE(sizesWith(2), "BlockSizes=18,36\n");
        // Slurm takes only a power of two of blocks.
        QCOMPARE(sizesWith(3), "BlockSizes=18\n");
    }

    void aPartFilledRackIsABlockOnlyForTheSlurmThatTakesIt()
    {
        const Evaluation evaluation = evaluate(sized({.node = "gb200-nvl72", .nodes = 40, .fabricSwitch = "qm9700"}));
        const std::string text = must(slurmConf(evaluation));
        VERIFY_HOLDS(text, "BlockSizes=18\n# gpu[37-40] is in no block");
        QVERIFY(text.find("rack3") == std::string::npos);
        VERIFY_HOLDS(must(slurmYaml(evaluation)), "- block: `rack3`\n        nodes: `gpu[37-40]`"_q);
    }

    void netBoxCannotMistakeTheDialect()
    {
        TwoTiers drawing;
        drawing.design.title = "19\" racks, 'hall' 2";
        QCOMPARE(netboxFiles(drawing.evaluate()).front().bytes,
                 "`name`,`slug`,`status`\r\n`19″ racks, ’hall' 2`,`19-racks-hall-2`,`planned`\r\n"_q);
    }

    void aHandOverFolderHoldsOneDesignAndKeepsTheUsersFiles()
    {
        const QTemporaryDir folder;
        const std::string path = folder.path().toStdString();
        const auto listed = [&] { return QDir(folder.path()).entryList(QDir::Files).join(' '); };
        QVERIFY(!writeHandOver(path, {{"bom.csv", "A"}, {"ibsim.net", "A"}, {"phases.csv", "A"}}));
        QVERIFY(!writeFileAtomically(path + "/notes.txt", "mine") &&
                !writeFileAtomically(path + "/phases.csv", "mine"));
        VERIFY_HOLDS(must(writeHandOver(path, {{"bom.csv", "B"}})).message,
                     "1 file that you have added or changed (phases.csv)");
        QCOMPARE(must(readTextFile(path + "/bom.csv")), "A");

        QVERIFY(QFile::rename(folder.filePath("phases.csv"), folder.filePath("our-phases.csv")));
        QVERIFY(!writeHandOver(path, {{"bom.csv", "B"}}));
        QCOMPARE(listed(), "bom.csv notes.txt our-phases.csv");
        QCOMPARE(must(readTextFile(path + "/bom.csv")), "B");
        VERIFY_HOLDS(must(writeHandOver(path, {{"notes.txt", "B"}})).message, "notes.txt");
    }

    void aHandOverFolderOfTheFirstReleaseIsReplacedToo()
    {
        const QTemporaryDir folder;
        const std::string path = folder.path().toStdString();
        QVERIFY(!writeFolder(
            path, {{"design.spine.json", "A"},
                   {"ibsim.net", "A"},
                   {"bom.csv", "A"},
                   {"racks.csv", "mine"},
                   {"README.txt",
                    "A\n\nIn this folder\ndesign.spine.json: the design itself\nibsim.net: Fabric\nbom.csv: BOM\n"}}));
        QFile edited(folder.filePath("bom.csv"));
        QVERIFY(edited.open(QIODevice::Append));
        QVERIFY(edited.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        const std::vector<OutputFile> next{{"design.spine.json", "B"}, {"README.txt", "B"}};
        VERIFY_HOLDS(must(writeHandOver(path, next)).message, "(bom.csv)");
        QVERIFY(edited.remove() && !writeHandOver(path, next));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).join(' '), "design.spine.json racks.csv README.txt");
    }

    void dataFilesIgnoreTheUsersLanguageUnitsAndDecimalMark()
    {
        TwoTiers drawing;
        drawing.limit(LimitKind::RackPower, 32.5);
        drawing.limit(LimitKind::FloorLoad, 700);
        drawing.design = approved(drawing.design);
        drawing.apply(setField(drawing.nodes, &Group::count, 12));
        drawing.apply(addPhase());
        drawing.design = approved(drawing.design);
        drawing.limit(LimitKind::Feeds, 60);
        drawing.apply(pinOption("First", TwoTiers().design, "2027-01-05"));
        for (const ExportFormat& format : exportFormats()) {
            // It takes Ethernet with its software chosen, which configs_test has.
            if (format.isForBringUp && !format.write(drawing.evaluate(), {}))
                continue;
            // A drawing is for people, and is in their units.
            setUnitSystem(format.id == "dxf" ? UnitSystem::Metric : UnitSystem::Us);
            setDecimalMark(',');
            setTranslator([](const char* english, int) { return std::string("¡") + english; });
            const Output foreign = format.write(drawing.evaluate(), {});
            setUnitSystem(UnitSystem::Metric);
            setDecimalMark('.');
            setTranslator({});
            QVERIFY2(std::ranges::equal(must(foreign), must(format.write(drawing.evaluate(), {})), {},
                                        &OutputFile::bytes, &OutputFile::bytes),
                     std::string(format.id).c_str());
        }
    }

    void installersGetARowForEachLinkAndDevice()
    {
        const Evaluation evaluation = TwoTiers().evaluate();
        const TextTable cables = tableIn(cablesCsv(evaluation).substr(3));
        QCOMPARE(countOf(cables.rows), 256);
        const Names labels = columnOf(cables, {"label"});
        QCOMPARE(countOf(std::set(labels.begin(), labels.end())), 256);
        const Names parts = columnOf(tableIn(racksCsv(evaluation).substr(3)), {"part"});
        QCOMPARE(std::ranges::count(parts, "dgx-h100"), 16);
        QCOMPARE(std::ranges::count(parts, "qm9700"), 6);
        VERIFY_HOLDS(cablingDot(evaluation), "  `leaf1`:`IB1/1/1` -- `gpu01`:`ibp24s0`;\n"_q);
    }

    void netBoxFilesKeepItsColumnRules_data()
    {
        QTest::addColumn<bool>("isRackScale");
        QTest::newRow("servers with long names") << false;
        QTest::newRow("rack-scale") << true;
    }
    void netBoxFilesKeepItsColumnRules()
    {
        QFETCH(const bool, isRackScale);
        TwoTiers drawing;
        drawing.apply(setField(drawing.nodes, &Group::deviceNames,
                               Names{'=' + std::string(63, 'x'), '=' + std::string(62, 'x') + 'y'}));
        const Evaluation evaluation = isRackScale ? evaluate(rackScale(2)) : drawing.evaluate();
        const NetBox box(evaluation);
        QCOMPARE(countOf(box.tables[NetBox::Cables].rows), countOf(evaluation.plan.links));
        QVERIFY(box.isFilled(NetBox::Sites, {"name", "slug", "status"}));
        QVERIFY(box.isFilled(NetBox::Roles, {"name", "slug", "color"}));
        QVERIFY(box.isFilled(NetBox::Types, {"manufacturer", "model", "slug", "u_height", "is_full_depth"}));
        QVERIFY(box.isFilled(NetBox::Racks, {"site", "name", "status", "width", "u_height"}));
        QVERIFY(box.isFilled(NetBox::Devices, {"role", "manufacturer", "device_type", "status", "site"}));
        QVERIFY(box.isFilled(NetBox::Interfaces, {"device", "name", "type", "speed"}));
        QVERIFY(box.isUnique(NetBox::Devices, {"name"}) && box.isUnique(NetBox::Interfaces, {"device", "name"}));
        QVERIFY(box.isUnique(NetBox::Types, {"slug"}) &&
                box.isUnique(NetBox::Cables, {"side_b_device", "side_b_name"}));
        QVERIFY(box.refers(NetBox::Types, {"manufacturer"}, NetBox::Makers, {"name"}));
        QVERIFY(box.refers(NetBox::Devices, {"manufacturer", "device_type"}, NetBox::Types, {"manufacturer", "model"}));
        QVERIFY(box.refers(NetBox::Devices, {"rack"}, NetBox::Racks, {"name"}));
        const auto racks = columnOf(box.tables[NetBox::Devices], {"rack"});
        QVERIFY(countOf(racks) - std::ranges::count(racks, "") >= 16 + 6);
        QVERIFY(box.refers(NetBox::Devices, {"role"}, NetBox::Roles, {"name"}));
        for (const std::string side : {"side_a", "side_b"})
            QVERIFY(
                box.refers(NetBox::Cables, {side + "_device", side + "_name"}, NetBox::Interfaces, {"device", "name"}));
        for (const std::string& name : columnOf(box.tables[NetBox::Devices], {"name"}))
            QVERIFY2(name.size() <= 64, name.c_str());
    }

    void netBoxGetsAFeedForEachCircuit()
    {
        TwoTiers drawing;
        drawing.limit(LimitKind::Feeds, 60);
        const Evaluation evaluation = drawing.evaluate();
        const NetBox box(evaluation);
        // Four racks with a circuit from each of three feeds, and the network rack, for which two are enough.
        QCOMPARE(countOf(box.tables[NetBox::Feeds].rows), (4 * 3) + 2);
        QVERIFY(box.isFilled(NetBox::Feeds, {"site", "power_panel", "name", "status", "type", "supply", "phase"}));
        QVERIFY(box.refers(NetBox::Feeds, {"power_panel"}, NetBox::Panels, {"name"}));
    }

    void netBoxGetsALocationAndPanelsForEachHall()
    {
        TwoTiers drawing(8, 2, 2, 2);
        drawing.limit(LimitKind::Feeds, 60);
        drawing.apply(setHallCount(2, builtInCatalog()));
        drawing.design.halls[0].name = "'A";
        drawing.design.halls[1].name = "’A";
        const NetBox box(drawing.evaluate());
        QCOMPARE(columnOf(box.tables[NetBox::Locations], {"name"}), (Names{"’A", "’A-2"}));
        QVERIFY(box.isUnique(NetBox::Locations, {"slug"}) && box.isUnique(NetBox::Panels, {"name"}));
        QVERIFY(box.refers(NetBox::Racks, {"location"}, NetBox::Locations, {"name"}));
        QVERIFY(box.refers(NetBox::Devices, {"rack", "location"}, NetBox::Racks, {"name", "location"}));
        QVERIFY(box.refers(NetBox::Feeds, {"power_panel", "location"}, NetBox::Panels, {"name", "location"}));
        // Three feeds in each hall.
        QCOMPARE(countOf(box.tables[NetBox::Panels].rows), 2 * 3);
    }

    void hostileNamesStayText()
    {
        TwoTiers drawing;
        drawing.set(drawing.nodes, &Group::names, "=1+1 a\"b,c{nn}");
        const Evaluation evaluation = drawing.evaluate();
        VERIFY_HOLDS(cablesCsv(evaluation), ",`'=1+1 a``b,c01`,"_q);
        VERIFY_HOLDS(racksCsv(evaluation), ",`'=1+1 a``b,c01`,"_q);
        VERIFY_HOLDS(cablingDot(evaluation), "`=1+1 a\\`b,c01`:"_q);
        VERIFY_HOLDS(slurmConf(evaluation).error().message, "Slurm cannot name a node");
    }

    void aFolderThatCannotBeWrittenWholeIsLeftAsItWas()
    {
        const QTemporaryDir folder;
        const std::string path = folder.path().toStdString();
        QVERIFY(!writeFolder(path, {{"a.csv", "old"}}));
        QVERIFY(QDir(folder.path()).mkdir("b.csv"));
        VERIFY_HOLDS(must(writeFolder(path, {{"a.csv", "new"}, {"b.csv", "new"}})).text(), "b.csv");
        QCOMPARE(must(readTextFile(path + "/a.csv")), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.csv"});
    }

    void everyFormatStopsWhenItIsCancelled()
    {
        TwoTiers drawing;
        drawing.design = approved(drawing.design);
        drawing.apply(setField(drawing.nodes, &Group::count, 12));
        drawing.apply(addPhase());
        drawing.apply(pinOption("First", TwoTiers().design, "2027-01-05"));
        const Evaluation evaluation = drawing.evaluate();
        std::vector<ExportFormat> formats;
        std::ranges::copy_if(exportFormats(), std::back_inserter(formats), [&](const ExportFormat& format) {
            return format.id != "gcp" && (!format.isForBringUp || format.write(evaluation, {}));
        });
        Cancellation cancellation;
        cancellation.request();
        const CancellationScope scope(&cancellation);
        for (const ExportFormat& format : formats)
            QVERIFY_THROWS_EXCEPTION(Cancelled, must(format.write(evaluation, {})));
    }

    /// Work that can be cancelled closes a large workbook in a child process.
    void aWorkbookIsTheSameWhereItCanBeCancelled()
    {
        const Evaluation evaluation = evaluate(sized({.node = "dgx-h100", .nodes = 256, .fabricSwitch = "qm9700"}));
        const ExportFormat& workbook = *findExportFormat("bom-xlsx");
        const std::string plain = must(workbook.write(evaluation, {})).front().bytes;
        const Cancellation never;
        const CancellationScope scope(&never);
        QVERIFY(must(workbook.write(evaluation, {})).front().bytes == plain);
    }
};

QTEST_GUILESS_MAIN(PlansTest)
#include "plans_test.moc"
