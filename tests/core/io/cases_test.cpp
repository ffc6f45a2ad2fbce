#include "core/edits/port_mapping.h"
#include "core/io/common/files.h"
#include "core/io/design/catalog_file.h"
#include "core/io/import/device_type.h"
#include "core/io/import/fabric_import.h"
#include "tests/support/checks.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace {

std::string casePath(const QString& file)
{
    return sourcePath("tests/data/cases/" + file.toStdString());
}

/// As the command line would with these arguments.
Result<Design> importedWith(const QString& file, const std::string& text, const QStringList& arguments)
{
    ImportChoices choices;
    std::map<Role, std::string> parts;
    for (int index = 0; index + 1 < arguments.size(); index += 2) {
        const std::string key = arguments[index + 1].section('=', 0, 0).toStdString();
        const QString value = arguments[index + 1].section('=', 1);
        if (arguments[index] == "--gbps")
            choices.speeds[key] = Gbps(value.toDouble());
        else if (arguments[index] == "--column")
            choices.columns[must(enumNamed<CableField>(key))] = headingKey(value.toStdString());
        else
            parts[must(enumNamed<Role>(key))] = value.toStdString();
    }
    TRY(const FabricSource source, FabricSource::read(casePath(file), text));
    TRY(const ImportDraft draft, source.draft(choices));
    TRY(Design design, source.design(draft, builtInCatalog()));
    for (const auto& [role, part] : parts) {
        TRY(design, applyEdit(design, mapToPart(firstGroup(design, role).id, catalogPart(part))));
    }
    return design;
}

QJsonObject figuresOf(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const FabricAnalysis& fabric = evaluation.report.fabrics.front();
    const auto isAHost = [](const Device& device) { return isHost(device.role); };
    QJsonObject speeds;
    for (const Link& link : plan.links)
        if (const QString key = QString::number(link.gbps.value); link.fabric == 0)
            speeds[key] = speeds[key].toInt() + 1;
    const std::optional<Oversubscription>& worst = fabric.oversubscription();
    return {{"nodes", static_cast<int>(std::ranges::count(plan.devices, Role::Node, &Device::role))},
            {"hosts", static_cast<int>(std::ranges::count_if(plan.devices, isAHost))},
            {"leaves", fabric.leaves},
            {"spines", fabric.spines},
            {"cores", fabric.cores},
            {"node_links", fabric.nodeLeaf.count},
            {"uplinks", fabric.leafSpine.count},
            {"links_by_gbps", speeds},
            {"bisection_gbps", fabric.bisection ? fabric.bisection->cut.value : 0},
            {"oversubscription", worst ? std::round(worst->ratio() * 1e4) / 1e4 : 0}};
}

/// A device, its far device, and the names that its port may have.
bool hasPort(const Plan& plan, const QJsonArray& wanted)
{
    const auto fits = [&](const LinkEnd& own, const LinkEnd& far) {
        return plan.devices[own.device].name == wanted[0].toString().toStdString() &&
               plan.devices[far.device].name == wanted[1].toString().toStdString() &&
               wanted.contains(QString::fromStdString(plan.portName(own)));
    };
    return std::ranges::any_of(
        plan.links, [&](const Link& link) { return fits(link.lower, link.upper) || fits(link.upper, link.lower); });
}

/// What the design has otherwise than the case wants.
QStringList faultsOf(const Evaluation& evaluation, const QJsonObject& want)
{
    QStringList faults;
    const QJsonObject figures = figuresOf(evaluation);
    for (const QString& key : figures.keys())
        if (want.contains(key) && want[key] != figures[key])
            faults << key + " is " + QJsonDocument(QJsonArray{figures[key]}).toJson(QJsonDocument::Compact);
    for (const auto& port : want["ports"].toArray())
        if (!hasPort(evaluation.plan, port.toArray()))
            faults << "no port " + port.toArray()[2].toString();
    const Plan& plan = evaluation.plan;
    const QJsonObject places = want["places"].toObject();
    for (const QString& name : places.keys())
        if (const Device& device = plan.devices[plan.deviceNamed(name.toStdString())];
            QJsonArray{QString::fromStdString(plan.racks[device.rack].name), device.u} != places[name].toArray())
            faults << "the place of " + name;
    for (const auto& wanted : want["lengths_m"].toArray())
        if (std::ranges::none_of(plan.links, [&](const Link& link) {
                return wanted.toArray() == QJsonArray{QString::fromStdString(plan.devices[link.lower.device].name),
                                                      QString::fromStdString(plan.devices[link.upper.device].name),
                                                      link.length.value};
            }))
            faults << "a length from " + wanted.toArray()[0].toString();
    const QJsonObject roles = want["roles"].toObject();
    for (const QString& name : roles.keys())
        if (const int id = evaluation.plan.deviceNamed(name.toStdString());
            id == noIndex || nameOf(evaluation.plan.devices[id].role) != roles[name].toString().toStdString())
            faults << "the role of " + name;
    for (const auto& [key, shouldFire] : {std::pair("fires", true), std::pair("silent", false)})
        for (const auto& rule : want[key].toArray())
            if (finds(evaluation, rule.toString().toStdString()) != shouldFire)
                faults << rule.toString();
    return faults;
}

/// With CRLF and, for a table, semicolons, a title and blank rows.
std::string asSavedOnWindows(const QString& file, const std::string& text)
{
    QString saved = QString::fromStdString(text).remove('\r');
    if (file.endsWith(".csv") && !saved.contains('"'))
        saved = "Hall 2\n\n" + saved.replace(',', ';') + "\n;;;\n";
    return file.endsWith(".xlsx") ? text : saved.replace("\n", "\r\n").toStdString();
}

} // namespace

/// Each file imitates a kind that people have. The values in cases.json were worked out without the product.
class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void aFileGivesItsKnownFigures_data()
    {
        QTest::addColumn<QJsonObject>("known");
        for (const auto& known : QJsonDocument::fromJson(must(readTextFile(casePath("cases.json"))).c_str()).array())
            QTest::newRow(qPrintable(known.toObject()["file"].toString())) << known.toObject();
    }

    void aFileGivesItsKnownFigures()
    {
        QFETCH(const QJsonObject, known);
        const QString file = known["file"].toString();
        const QStringList arguments = known["args"].toString().split(' ');
        const std::string text = must(readImportedFile(casePath(file)));
        Result<Design> design = importedWith(file, text, arguments);
        if (!design && known.contains("or_refused")) {
            VERIFY_HOLDS(design.error().message, known["or_refused"].toString().toStdString());
            return;
        }
        QCOMPARE(design.error().message, "");
        const Evaluation evaluation = evaluate(must(std::move(design)));
        QCOMPARE(faultsOf(evaluation, known["want"].toObject()).join("; "), "");
        QVERIFY(must(importedWith(file, asSavedOnWindows(file, text), arguments)) == evaluation.plan.design);
    }

    void twinPortsShareACage()
    {
        const PortBank bank =
            must(parseDeviceType(must(readTextFile(casePath("twin-port-switch.yaml"))))).part.ports.front();
        QCOMPARE(bank.cages, 36);
        QCOMPARE(bank.modes.front().ports, 2);
        QCOMPARE(bank.modes.front().gbps.value, 800);
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
