#include "widgets/shell/welcome_page.h"

#include "core/io/design/design_file.h"
#include "widgets/common/controls.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/shell/commands/file_commands.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace spinewright {
namespace {

class DesignCard : public QAbstractButton {
public:
    DesignCard(const QString& title, const QString& caption, QString icon) : m_icon(std::move(icon))
    {
        setAccessibleName(title);
        setAccessibleDescription(caption);
        setToolTip(plainTooltip(caption));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setFixedHeight(60);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme& theme = currentTheme();
        QPainter painter(this);
        paintPanel(painter, QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, theme.panel,
                   underMouse() || hasFocus() ? theme.accent : theme.border);
        paintBadge(painter, {12, 12, 36, 36}, m_icon, theme.accent);
        const QRectF line(60, 11, width() - 72, 19);
        paintText(painter, line, accessibleName(), uiFont(14, QFont::DemiBold), theme.text);
        paintText(painter, line.translated(0, 19), accessibleDescription(), uiFont(12), theme.muted);
    }

private:
    QString m_icon;
};

} // namespace

WelcomePage::WelcomePage(FileCommands& files, const QList<QAction*>& starters, QWidget* parent)
    : QScrollArea(parent), m_files(files), m_samples(new QGridLayout), m_recent(new QGridLayout),
      m_recentHeading(makeLabel(tr("Recent"), "title"))
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/spinewright.svg").pixmap(48, 48));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(14);
    heading->addWidget(logo);
    heading->addWidget(makeLabel("Spinewright", "display"), 1);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : starters)
        buttons->addWidget(makeButton(action->text().remove('&'), action == starters.front() ? "primary" : "",
                                      [action] { action->trigger(); }));
    buttons->addStretch(1);

    auto* sheet = new QWidget;
    sheet->setFixedWidth(860);
    QVBoxLayout* column = makeColumn(sheet, 0, 10);
    column->addLayout(heading);
    column->addWidget(makeParagraph(tr("Draw an AI cluster, see its bandwidth, power, cooling and floor load as you "
                                       "go, and export what to buy and how to cable it."),
                                    "muted"));
    column->addSpacing(4);
    column->addLayout(buttons);
    column->addSpacing(14);
    column->addWidget(m_recentHeading);
    column->addLayout(m_recent);
    column->addSpacing(6);
    column->addWidget(makeLabel(tr("Samples"), "title"));
    column->addLayout(m_samples);
    for (QGridLayout* grid : {m_samples, m_recent}) {
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
    }
    QVBoxLayout* page = scrollColumn(this, 24, 0);
    page->addStretch(1);
    page->addWidget(sheet, 0, Qt::AlignHCenter);
    page->addStretch(2);
}

void WelcomePage::showEvent(QShowEvent*)
{
    clearLayout(m_recent);
    for (const QString& path : FileCommands::recentFiles().mid(0, 4))
        addCard(m_recent, path, QFileInfo(path).fileName(), QDir::toNativeSeparators(QFileInfo(path).path()));
    m_recentHeading->setVisible(m_recent->count() > 0);
    if (m_samples->count() > 0)
        return;
    for (const QString& path : FileCommands::sampleFiles()) {
        TRY_OR(const Design sample, loadDesign(path.toStdString()), continue);
        addCard(m_samples, path, qs(sample.title), qs(sample.description));
    }
}

void WelcomePage::addCard(QGridLayout* grid, const QString& path, const QString& title, const QString& caption)
{
    auto* card = new DesignCard(title, caption, grid == m_samples ? "spine" : "tidy");
    connect(card, &DesignCard::clicked, this, [this, path] { m_files.open(path); });
    grid->addWidget(card, grid->count() / 2, grid->count() % 2);
}

} // namespace spinewright
