#include "core/edits/canvas_layout.h"
#include "core/edits/hall_edits.h"
#include "core/model/structure.h"
#include "tests/support/checks.h"
#include "tests/support/window_driver.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/panels/figure_bar.h"
#include "widgets/shell/panels/inspector.h"
#include "widgets/shell/workspace.h"
#include "widgets/views/topology/canvas.h"

#include <QPushButton>

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_user = std::make_unique<WindowDriver>();
        m_user->files().start(m_case.design);
        m_user->document().edit("tidy", changeDesign(tidy));
        m_user->settle();
    }
    void cleanup() { m_user.reset(); }

    void arrowsGoWhereTheyPoint()
    {
        m_user->select(m_case.spines);
        press("F6");
        QVERIFY(m_user->canvas().findChild<QWidget*>("focusRing")->isVisible());
        press("Up");
        QCOMPARE(m_user->document().selected(), m_case.spines);
        press("Down");
        QCOMPARE(m_user->document().selected(), m_case.uplinks);
        press("Down");
        QCOMPARE(m_user->document().selected(), m_case.leaves);
    }

    void aUnitMadeFromTheNodesTakesInTheirLeaves()
    {
        m_user->select(m_case.nodes);
        press("Ctrl+G");
        QCOMPARE(itemOf<Group>(m_user->design(), m_case.leaves).unit, m_user->design().units.at(0).id);
        press("Ctrl+Z");
        m_user->select(m_case.nodes);
        press("Ctrl+K");
        m_user->type("Search parts", "scalable unit");
        QCOMPARE(itemOf<Group>(m_user->design(), m_case.leaves).unit, m_user->design().units.at(0).id);
    }

    void aFindingIsFixedWithTwoKeys()
    {
        m_user->document().edit("halve", setField(m_case.uplinks, &Connection::linksEach, std::optional(16)));
        m_user->settle();
        QVERIFY(m_user->tile(FigureKind::Oversubscription).startsWith("2:1"));
        press("F7");
        press("Return");
        QVERIFY(m_user->tile(FigureKind::Oversubscription).startsWith("1:1"));
    }

    void aFigureExplainsItselfInAViewWithoutTheInspector()
    {
        press("Ctrl+9");
        const auto* inspector = m_user->window().findChild<Inspector*>();
        QVERIFY(!inspector->isVisible());
        m_user->window().findChild<FigureTile*>()->setFocus();
        press("Return");
        QVERIFY(inspector->isVisible());
    }

private:
    void press(const char* keys) const
    {
        m_user->press(QKeySequence(keys));
        m_user->settle();
    }

    TwoTiers m_case;
    std::unique_ptr<WindowDriver> m_user;
};

QTEST_MAIN(KeyboardTest)
#include "keyboard_test.moc"
