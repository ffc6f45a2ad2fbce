#include "widgets/shell/main_window.h"

#include "core/edits/canvas_layout.h"
#include "core/edits/hall_edits.h"
#include "core/io/design/design_file.h"
#include "core/language/text.h"
#include "core/language/units.h"
#include "widgets/common/controls.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/catalog_dialog.h"
#include "widgets/dialogs/file_questions.h"
#include "widgets/dialogs/review_questions.h"
#include "widgets/dialogs/update_dialog.h"
#include "widgets/document/autosave.h"
#include "widgets/document/cabling_watch.h"
#include "widgets/document/document.h"
#include "widgets/document/part_library.h"
#include "widgets/shell/commands/edit_commands.h"
#include "widgets/shell/commands/export_commands.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/commands/review_commands.h"
#include "widgets/shell/help.h"
#include "widgets/shell/keyboard_habits.h"
#include "widgets/shell/manual.h"
#include "widgets/shell/panels/find_box.h"
#include "widgets/shell/panels/notice_bar.h"
#include "widgets/shell/panels/palette_panel.h"
#include "widgets/shell/panels/view_bar.h"
#include "widgets/shell/preferences.h"
#include "widgets/shell/welcome_page.h"
#include "widgets/shell/workspace.h"
#include "widgets/views/bom/bom_view.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QLocale>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QThread>
#include <QTimer>
#include <QToolButton>

namespace spinewright {
namespace {

constexpr auto geometryKey = "layout/window";
constexpr int titleWidth = 280;

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent), m_document(std::make_unique<Document>()),
      m_autosave(std::make_unique<Autosave>(*m_document)), m_files(new FileCommands(*m_document, this)),
      m_exports(new ExportCommands(*m_document, this)), m_pages(new QStackedWidget), m_views(new QActionGroup(this)),
      m_title(makeLabel({}, "title"))
{
    installKeyboardHabits();
    setAcceptDrops(true);
    applyTheme(savedTheme());
    setUnitSystem(savedUnits());
    setDecimalMark(locale().decimalPoint() == "," ? ',' : '.');
    if (const std::optional<Error> error = reloadUserParts())
        QTimer::singleShot(0, this, [this, reason = explanation(*error)] {
            showError(this, tr("Your own parts cannot be read, and are left as they are"), reason);
        });
    setWindowIcon(QIcon(":/icons/spinewright.svg"));
    const QList<QAction*> starters = addFileMenu();
    // With their last parents from the start, as each new one makes Qt style all that is below it again.
    setCentralWidget(m_pages);
    auto* editor = new QWidget(m_pages);
    m_workspace = new Workspace(
        *m_document, [this](std::string_view format) { return m_exports->actionFor(format); }, editor);
    m_exports->setViewSource([this] { return m_workspace->pictureOptions(); });
    QMenu* editMenu = menuBar()->addMenu(tr("&Edit"));
    const auto* edits = new EditCommands(*m_document, *m_workspace, *editMenu);
    m_needDesign << editMenu->menuAction();
    addViewMenu();
    addPartsMenu();
    QMenu* review = menuBar()->addMenu(tr("&Review"));
    const auto* reviews = new ReviewCommands(*m_document, *review, *m_exports, this);
    connect(m_workspace, &Workspace::compareAsked, reviews, &ReviewCommands::compareWithSnapshot);
    connect(m_workspace, &Workspace::openAsked, this,
            [](const Design& design) { openAnother().files().start(design); });
    connect(reviews, &ReviewCommands::saveViewAsked, this, [this] {
        if (!m_workspace->view().has(ViewRow::SuitsAProjector))
            m_workspace->notices().tell(
                tr("This view's table is too detailed to present on a projector. Choose another view to save."));
        else
            askToSaveView(*m_document, m_workspace->viewToSave(), this);
    });
    connect(m_autosave.get(), &Autosave::failed, &m_workspace->notices(), &NoticeBar::tell);
    m_needDesign << review->menuAction();
    addHelpMenu();

    m_workspace->search().addSource([this] { return commandsIn(menuBar()->actions()); });

    QVBoxLayout* column = makeColumn(editor, 0, 0);
    column->addWidget(makeTopBar(*edits));
    column->addWidget(m_workspace, 1);
    m_pages->addWidget(new WelcomePage(*m_files, starters));
    m_pages->addWidget(editor);

    connect(m_document.get(), &Document::wasReset, this, [this] { showEditor(true); });
    connect(m_document.get(), &Document::changed, this, &MainWindow::showTitle);
    connect(m_document.get(), &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(m_document.get(), &Document::wasReset, this, &MainWindow::offerUpdates);
    connect(m_files, &FileCommands::catalogChanged, this, &MainWindow::followCatalog);
    connect(m_exports, &ExportCommands::done, &m_workspace->notices(), &NoticeBar::tell);
    connect(m_files, &FileCommands::done, &m_workspace->notices(), &NoticeBar::tell);
    showEditor(false);

    const QSettings settings;
    if (!restoreGeometry(settings.value(geometryKey).toByteArray()))
        resize(QSize(1600, 940).boundedTo(screen()->availableSize() - QSize(0, 30)));
    m_workspace->restoreLayout(settings);
}

MainWindow::~MainWindow()
{
    // The views refer to the document, so they go first, and it must not call back into a window that is half gone.
    m_document->disconnect();
    qDeleteAll(findChildren<QWidget*>("presentation"));
    delete m_pages;
}

MainWindow& MainWindow::openAnother()
{
    auto* window = new MainWindow;
    window->m_deletesItself = true;
    if (const QWidget* active = QApplication::activeWindow())
        window->move(active->pos() + QPoint(32, 32));
    window->show();
    return *window;
}

void MainWindow::offerRecovery()
{
    for (const Orphan& orphan : findOrphans()) {
        const QString name = orphan.originalPath.isEmpty() ? tr("a design that was never saved")
                                                           : "“" + QFileInfo(orphan.originalPath).fileName() + "”";
        QMessageBox box(QMessageBox::NoIcon, tr("Recover unsaved work"),
                        tr("Spinewright closed without saving %1. A recovery copy from %2 is available.")
                            .arg(name, locale().toString(orphan.time, QLocale::ShortFormat)),
                        QMessageBox::Discard, this);
        box.setTextFormat(Qt::PlainText);
        QPushButton* recover = box.addButton(tr("Recover"), QMessageBox::AcceptRole);
        box.addButton(tr("Later"), QMessageBox::RejectRole);
        box.setDefaultButton(recover);
        const bool isDiscarded = box.exec() == QMessageBox::Discard;
        if (isDiscarded ||
            (box.clickedButton() == recover && (m_pages->currentIndex() == 0 ? *this : openAnother()).takeOver(orphan)))
            orphan.remove();
    }
}

bool MainWindow::takeOver(const Orphan& orphan)
{
    // The old copy may go only once this window has its own.
    return m_files->recover(orphan.copyPath, orphan.originalPath) && m_autosave->flush();
}

void MainWindow::addWindowActions(QMenu& menu)
{
    menu.addAction(tr("Open in a new &window…"), QKeySequence("Ctrl+Shift+O"), this, [this] {
        if (const QString path = m_files->chooseDesign(); !path.isEmpty())
            if (MainWindow& other = openAnother(); !other.files().open(path))
                other.close();
    });
    menu.addAction(tr("Open read-on&ly…"), this, [this] {
        if (const QString path = m_files->chooseDesign(); !path.isEmpty())
            m_files->open(path, true);
    });
    menu.addAction(tr("New win&dow"), this, [] { openAnother(); });
    QAction* readOnly = menu.addAction(tr("Read-onl&y"));
    readOnly->setCheckable(true);
    connect(readOnly, &QAction::triggered, m_files, &FileCommands::setReadOnly);
    connect(m_document.get(), &Document::fileStateChanged, readOnly,
            [this, readOnly] { readOnly->setChecked(m_document->isReadOnly()); });
    m_needDesign << readOnly;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    event->setAccepted(!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that the program that the file came from does not wait for the preview.
    QStringList paths;
    std::ranges::transform(event->mimeData()->urls(), std::back_inserter(paths), &QUrl::toLocalFile);
    QTimer::singleShot(0, this, [this, paths] { takeFiles(paths); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

/// Tables and dumps of the open design are checked against it. Any other fabric is imported.
void MainWindow::takeFiles(const QStringList& paths)
{
    const bool isDesign = paths.value(0).endsWith(qs(designExtension), Qt::CaseInsensitive);
    if (!isDesign && m_pages->currentIndex() == 1 && m_workspace->view().id == "cabling")
        m_document->cabling().load(paths, this);
    else if (!isDesign && m_document->cabling().loadIfOfDesign(paths, this))
        m_workspace->showView("cabling");
    else if (!paths.isEmpty())
        m_files->openOrImport(paths);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayDiscard());
    if (!event->isAccepted())
        return;
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    if (m_pages->currentIndex() == 1)
        m_workspace->saveLayout(settings);
    if (m_deletesItself)
        deleteOnceIdle();
}

/// The desktop can close a window while one of its dialogs, menus or drags still has an event loop of its own. The
/// code that waits for that loop refers to the window.
void MainWindow::deleteOnceIdle()
{
    constexpr int pollMs = 20;
    if (thread()->loopLevel() > 1)
        QTimer::singleShot(pollMs, this, &MainWindow::deleteOnceIdle);
    else
        deleteLater();
}

QList<QAction*> MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const QList<QAction*> starters{
        menu->addAction(tr("&New design"), QKeySequence::New, m_files, &FileCommands::startEmpty),
        menu->addAction(tr("New from re&quirements…"), QKeySequence("Ctrl+Shift+N"), m_files,
                        &FileCommands::startFromRequirements),
        menu->addAction(tr("New from a si&te…"), this,
                        [this] {
                            if (m_files->startFromSite())
                                m_workspace->showView("floor");
                        }),
        menu->addAction(tr("E&xplore options"), this,
                        [this] {
                            if (m_pages->currentIndex() > 0 || m_files->startEmpty())
                                m_workspace->showView("options");
                        }),
        menu->addAction(tr("&Open…"), QKeySequence::Open, m_files, &FileCommands::chooseAndOpen),
        menu->addAction(tr("&Import…"), QKeySequence("Ctrl+I"), m_files, &FileCommands::importFile)};
    menu->addAction(tr("Import a &folder…"), m_files, &FileCommands::importFolder);
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileCommands::recentFiles())
            recent->addAction(withoutMnemonic(path), this, [this, path] { m_files->open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* samples = menu->addMenu(tr("Open sa&mple"));
    connect(samples, &QMenu::aboutToShow, this, [this, samples] {
        for (const QString& path : samples->isEmpty() ? FileCommands::sampleFiles() : QStringList()) {
            TRY_OR(const Design sample, loadDesign(path.toStdString()), continue);
            samples->addAction(qs(sample.title), this, [this, path] { m_files->open(path); });
        }
    });
    addWindowActions(*menu);
    menu->addSeparator();
    m_needDesign << menu->addAction(tr("&Save"), QKeySequence::Save, m_files, &FileCommands::startSaving);
    m_needDesign << menu->addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), m_files,
                                    &FileCommands::startSavingAs);
    m_needDesign << menu->addAction(tr("Import a &price list…"), this, [this] {
        m_workspace->showView("bom");
        m_workspace->bom().importPrices();
    });
    m_needDesign << menu->addMenu(m_exports->menu()) << m_exports->menu()->actions();
    menu->addSeparator();
    m_needDesign << menu->addAction(tr("&Close design"), QKeySequence("Ctrl+W"), this, [this] {
        if (m_files->startEmpty())
            showEditor(false);
    });
    menu->addAction(tr("Q&uit"), QKeySequence("Ctrl+Q"), this, &QApplication::closeAllWindows);
    return starters;
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (const ViewRow& row : viewTable())
        m_views
            ->addAction(menu->addAction(row.title, QKeySequence(row.shortcut), this,
                                        [this, id = row.id] { m_workspace->showView(id); }))
            ->setCheckable(true);
    connect(m_workspace, &Workspace::viewShown, this,
            [this](int row) { m_views->actions().at(row)->setChecked(true); });
    menu->addSeparator();

    constexpr double zoomStep = 1.25;
    const QList<QAction*> tools{
        menu->addAction(themedIcon("plus"), tr("Zoom &in"), this, [this] { m_workspace->zoomBy(zoomStep); }),
        menu->addAction(themedIcon("minus"), tr("Zoom &out"), QKeySequence::ZoomOut, this,
                        [this] { m_workspace->zoomBy(1 / zoomStep); }),
        menu->addAction(themedIcon("fit"), tr("&Fit"), QKeySequence("Ctrl+0"), m_workspace, &Workspace::fit)};
    tools.front()->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    m_workspace->viewBar().addTools(
        tools, menu->addAction(themedIcon("tidy"), tr("Ti&dy the cards"), QKeySequence("Ctrl+T"), this, [this] {
            m_workspace->showView("cards");
            m_document->edit(tr("Tidy"), changeDesign(tidy));
            m_workspace->fit();
        }));
    menu->addSeparator();
    menu->addAction(tr("Search &parts"), QKeySequence("Ctrl+K"), m_workspace, &Workspace::focusParts);
    menu->addAction(tr("Find or do an&ything"), QKeySequence::Find, &m_workspace->search(), &FindBox::takeFocus);
    menu->addAction(tr("Go to the &canvas"), QKeySequence("F6"), m_workspace, &Workspace::focusView);
    menu->addAction(tr("&Go to the findings"), QKeySequence("F7"), m_workspace, &Workspace::focusFindings);
    menu->addSeparator();
    menu->addMenu(tr("Pane&ls"))->addActions(m_workspace->panelToggles());
    m_needDesign << menu->actions();
    menu->addSeparator();
    addUnitsMenu(menu->addMenu(tr("U&nits")));
    addThemeMenu(menu->addMenu(tr("&Theme")));
}

void MainWindow::addPartsMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Parts"));
    menu->addAction(tr("&Catalog…"), QKeySequence("Ctrl+L"), this, [this] {
        CatalogDialog(this).exec();
        followCatalog();
    });
    menu->addAction(tr("&Import a NetBox device type…"), m_files, &FileCommands::importFile);
    m_needDesign << menu->addAction(tr("&Update this design's parts…"), this, [this] {
        m_workspace->notices().dismiss();
        UpdateDialog(*m_document, this).exec();
    });
    m_needDesign << menu->addAction(tr("Let this design use &new cables and modules"), this, [this] {
        int added = 0;
        m_document->edit(tr("Add cables and modules"), changeDesign([&](Design& design) {
                             for (const SharedPart& part : availableParts().all()) {
                                 if (part->isAlwaysCarried() && !design.parts.find(part->id)) {
                                     design.parts.put(part);
                                     ++added;
                                 }
                             }
                         }));
        m_workspace->notices().tell(
            added == 0 ? tr("This design can already use every cable and module in the catalog.")
                       : tr("This design can now use %1 from the catalog.").arg(qs(counted(added, "more part"))));
    });
}

void MainWindow::followCatalog()
{
    m_workspace->parts().reload();
    offerUpdates();
}

void MainWindow::offerUpdates()
{
    if (const std::vector<PartUpdate> updates = updatesFor(m_document->design(), availableParts()); !updates.empty())
        m_workspace->notices().offer(
            tr("The catalog has a newer version of %1.")
                .arg(qs(updates.size() == 1 ? updates.front().carried->name : counted(countOf(updates), "part"))),
            tr("Review…"), [this] {
                m_workspace->notices().dismiss();
                UpdateDialog(*m_document, this).exec();
            });
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Manual"), QKeySequence(Qt::Key_F1), this, [this] { showManual(this); });
    menu->addAction(tr("Mouse and &keyboard"), QKeySequence("Shift+F1"), this, [this] { showControlsHelp(this); });
    menu->addAction(tr("&About Spinewright"), this, [this] { showAbout(this); });
}

QWidget* MainWindow::makeTopBar(const EditCommands& edits)
{
    auto* bar = new QFrame;
    bar->setObjectName("topBar");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(14, 0, 12, 4);
    row->setSpacing(4);
    m_title->setFixedWidth(titleWidth + 6);
    row->addWidget(m_title);
    auto* tabs = new QActionGroup(bar);
    for (const ViewTab tab : allOf<ViewTab>()) {
        QAction* action = tabs->addAction(titleOf(tab));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, tab] { m_workspace->showTab(tab); });
        row->addWidget(makeToolButton(action, "tab"));
    }
    connect(m_workspace, &Workspace::viewShown, tabs,
            [tabs](int shown) { tabs->actions().at(static_cast<int>(viewTable()[shown].tab))->setChecked(true); });
    row->addStretch(1);
    row->addWidget(&m_workspace->search());
    row->addSpacing(4);
    row->addWidget(makeToolButton(edits.undoAction()));
    row->addWidget(makeToolButton(edits.redoAction()));
    row->addSpacing(8);
    row->addWidget(makeButton(tr("Save"), "", [this] { m_files->startSaving(); }));
    row->addSpacing(2);
    QPushButton* exportButton = makeButton(tr("Export ▾"), "primary", {});
    exportButton->setMenu(m_exports->menu());
    row->addWidget(exportButton);
    return bar;
}

void MainWindow::showEditor(bool editing)
{
    m_pages->setCurrentIndex(editing ? 1 : 0);
    for (QAction* action : std::as_const(m_needDesign))
        action->setEnabled(editing);
    if (editing)
        m_workspace->focusShownView();
    showTitle();
}

void MainWindow::showTitle()
{
    const QString name = m_document->displayName();
    m_title->setText(QFontMetrics(uiFont(16, QFont::DemiBold)).elidedText(name, Qt::ElideRight, titleWidth));
    m_title->setToolTip(
        plainTooltip(name + '\n' + (m_document->path().isEmpty() ? tr("Not saved yet") : m_document->path())));
    setWindowTitle(m_pages->currentIndex() == 0 ? "Spinewright[*]"
                                                : QString(name).replace("[*]", "[*][*]") + "[*] – Spinewright");
    setWindowModified(m_document->isModified());
}

} // namespace spinewright
