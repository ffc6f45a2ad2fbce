#include "core/io/common/files.h"
#include "core/rules/rule_table.h"
#include "tests/support/checks.h"
#include "tests/support/random_design.h"

#include <QRegularExpression>

#include <set>

class RuleTableTest : public QObject {
    Q_OBJECT

private slots:
    void theManualListsEveryRuleWithItsSeverities()
    {
        std::map<std::string, std::set<std::string>> listed;
        const QString manual = QString::fromStdString(must(readTextFile(sourcePath("docs/findings.md"))));
        for (const QString& line : manual.split('\n').filter(QRegularExpression("^\\| `"))) {
            const QStringList cells = line.split('|');
            std::set<std::string> severities;
            for (const char* severity : {"error", "warning", "note"})
                if (QString(cells[2]).replace("by limit", "error, warning").contains(severity))
                    severities.insert(severity);
            for (const QString& id : QString(cells[1]).remove('`').remove(' ').split(','))
                listed[id.toStdString()] = severities;
        }
        for (const Rule& rule : ruleTable) {
            const std::string id(rule.id);
            const std::set<std::string> severities{std::string(nameOf(rule.severity)),
                                                   std::string(nameOf(rule.otherSeverity.value_or(rule.severity)))};
            QVERIFY2(listed[id] == severities, id.c_str());
        }
        QCOMPARE(listed.size(), ruleTable.size());
    }

    void noFindingHasASeverityThatItsRuleLacks()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Evaluation result = evaluate(randomDesign(seed));
            QVERIFY(!result.report.findings.empty());
            for (const Finding& finding : result.report.findings) {
                const Rule& rule = *std::ranges::find(ruleTable, finding.rule, &Rule::id);
                QVERIFY2(finding.severity == rule.severity || finding.severity == rule.otherSeverity,
                         std::string(rule.id).c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(RuleTableTest)
#include "rule_table_test.moc"
