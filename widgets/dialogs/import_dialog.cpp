#include "widgets/dialogs/import_dialog.h"

#include "core/base/indexing.h"
#include "core/language/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/lazy_table.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/import_review.h"
#include "widgets/document/part_library.h"
#include "widgets/document/progress.h"

#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace spinewright {

ImportDialog::ImportDialog(FabricSource source, const QString& fileName, QWidget* parent)
    : QDialog(parent), m_source(std::move(source)), m_columns(new QVBoxLayout), m_review(new ImportReview),
      m_fabrics(new QFormLayout), m_speeds(new QFormLayout), m_summary(makeParagraph({}, "heading")),
      m_notes(makeParagraph({}, "small")), m_problem(makeParagraph({}, "error"))
{
    setWindowTitle(tr("Import %1").arg(fileName));
    auto* area = new QScrollArea;
    QVBoxLayout* choices = scrollColumn(area, 0, 8);
    addSheetChoice(choices);
    choices->addLayout(m_columns);
    auto* rest = new QHBoxLayout;
    rest->setSpacing(24);
    for (QFormLayout* form : {m_speeds, m_fabrics})
        form->setVerticalSpacing(8);
    rest->addLayout(m_speeds, 1);
    rest->addLayout(m_fabrics, 1);
    choices->addLayout(rest);
    choices->addWidget(m_review, 1);
    connect(m_review, &ImportReview::roleChosen, this, &ImportDialog::chooseRole);

    QVBoxLayout* column = makeColumn(this, 14, 6);
    column->addWidget(area, 1);
    column->addWidget(m_summary);
    column->addWidget(m_notes);
    column->addWidget(m_problem);
    m_confirm = addDialogButtons(*this, column, tr("Import"));
    resize(900, m_source.tables().empty() ? 560 : 740);
    if (!m_source.tables().empty())
        showColumns(m_source.tables().front());
    readAgain();
}

void ImportDialog::addSheetChoice(QVBoxLayout* column)
{
    if (m_source.tables().size() < 2)
        return;
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Sheet"));
    for (const TextTable& table : m_source.tables())
        box->addItem(qs(table.sheet));
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        showColumns(m_source.tables()[index]);
        readAgain();
    });
    auto* form = new QFormLayout;
    form->addRow(makeLabel(box->accessibleName(), "muted"), box);
    column->addLayout(form);
}

void ImportDialog::showColumns(const TextTable& table)
{
    if (m_columns->count() > 0)
        delete m_columns->itemAt(0)->widget();
    m_choices = {.columns = guessColumns(table), .sheet = table.sheet};
    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, 0, 8);
    m_columns->addWidget(page);

    std::vector<LazyTable::Heading> headings;
    headings.reserve(table.headings.size());
    for (const std::string& heading : table.headings)
        headings.push_back({qs(heading), std::clamp(850 / countOf(table.headings), 104, 200)});
    auto* preview = new LazyTable(headings);
    preview->setAccessibleName(tr("The file's rows"));
    preview->setFixedHeight(128);
    preview->verticalHeader()->setDefaultSectionSize(24);
    preview->setRows(countOf(table.rows), [&table](int row) {
        QStringList cells;
        TableRow spare;
        for (const std::string& cell : table.rows[row].unpacked(spare).cells)
            cells << qs(cell);
        return cells;
    });
    column->addWidget(preview);

    const QStringList names{tr("A device"),     tr("A port"),     tr("A role"), tr("B device"), tr("B port"),
                            tr("B role"),       tr("Speed"),      tr("Fabric"), tr("Status"),   tr("A line card"),
                            tr("B line card"),  tr("Cable type"), tr("A rack"), tr("B rack"),   tr("A U position"),
                            tr("B U position"), tr("Length"),     tr("Medium")};
    auto* grid = new QGridLayout;
    using enum CableField;
    // A column for each end, and one for the cable.
    constexpr std::array places{ADevice, BDevice, Gbps, APort, BPort, Fabric, ARole, BRole, Status,
                                ASlot,   BSlot,   Kind, ARack, BRack, Length, AUnit, BUnit, Medium};
    for (int order = 0; order < countOf(places); ++order) {
        const CableField field = places.at(order);
        const auto [row, place] = std::pair(order / 3, order % 3);
        const int index = static_cast<int>(field);
        auto* box = new QComboBox;
        box->setAccessibleName(names[index]);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->addItem(index % 3 == 2 || index >= 6 ? tr("not in the file") : tr("choose…"), QString());
        for (int at = 0; at < countOf(table.keys); ++at) {
            const QString heading = qs(table.headings[at]);
            box->addItem(table.keys[at].starts_with('#')
                             ? tr("%1 (column %2)").arg(heading, QString::number(at + 1)).trimmed()
                             : heading,
                         qs(table.keys[at]));
        }
        box->setCurrentIndex(box->findData(qs(m_choices.columns[field])));
        connect(box, &QComboBox::currentIndexChanged, this, [this, box, field] {
            m_choices.columns[field] = box->currentData().toString().toStdString();
            // The devices that were given roles may be gone.
            if (field == CableField::ADevice || field == CableField::BDevice)
                m_choices.roles.clear();
            readAgain();
        });
        grid->addWidget(makeLabel(names[index], "muted"), row, 2 * place);
        grid->addWidget(box, row, (2 * place) + 1);
        grid->setColumnStretch((2 * place) + 1, 1);
    }
    column->addLayout(grid);
}

void ImportDialog::addAdapterChoice()
{
    constexpr int mostListed = 32;
    const int usual = m_draft.usualAdapters;
    if (usual < 2)
        return;
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Compute nodes have"));
    box->addItem(tr("about %1, as most hosts do").arg(qs(counted(usual, "compute link"))), 0);
    for (int least = std::min(usual, mostListed); least >= 1; --least)
        box->addItem(tr("at least %1").arg(qs(counted(least, "compute link"))), least);
    box->setCurrentIndex(box->findData(m_choices.leastAdapters.value_or(0)));
    connect(box, &QComboBox::activated, this, [this, box] {
        m_choices.leastAdapters = box->currentIndex() == 0 ? std::nullopt : std::optional(box->currentData().toInt());
        QMetaObject::invokeMethod(this, &ImportDialog::readAgain, Qt::QueuedConnection);
    });
    m_fabrics->addRow(makeLabel(box->accessibleName(), "muted"), box);
}

void ImportDialog::addFabricChoices()
{
    constexpr int mostListed = 12;
    for (const auto& [family, fabric] : m_draft.families) {
        if (m_fabrics->rowCount() == mostListed)
            return;
        auto* box = new QComboBox;
        for (const FabricRole role : allOf<FabricRole>())
            box->addItem(qs(nameOf(role)));
        box->setCurrentText(qs(fabric));
        box->setAccessibleName(tr("Fabric of %1").arg(qs(family)));
        connect(
            box, &QComboBox::textActivated, this,
            [this, key = family](const QString& role) {
                m_choices.fabrics[key] = role.toStdString();
                readAgain();
            },
            Qt::QueuedConnection);
        m_fabrics->addRow(makeLabel(box->accessibleName(), "muted"), box);
    }
}

void ImportDialog::addSpeedFields()
{
    std::map<std::tuple<std::string, Role, std::string>, int> lacking;
    m_withoutSpeed.clear();
    for (int index = 0; index < countOf(m_draft.links); ++index) {
        if (const ListedLink& link = m_draft.links[index]; link.gbps.value == 0) {
            ++lacking[{link.fabric, link.upper.role, link.tiers()}];
            m_withoutSpeed.push_back(index);
        }
    }
    std::map<std::string, QString> typed;
    for (const auto& [kind, count] : lacking) {
        const std::string key = std::get<0>(kind) + ':' + std::get<2>(kind);
        auto* field = new QLineEdit(typed[key] = m_typedSpeeds[key]);
        field->setPlaceholderText(tr("Speed of %1, in Gb/s").arg(qs(counted(count, "link"))));
        field->setAccessibleName(qs(capitalised(std::get<0>(kind)) + ", " + std::get<2>(kind)));
        connect(field, &QLineEdit::textEdited, this, [this, key](const QString& text) {
            m_typedSpeeds[key] = text.trimmed();
            refresh();
        });
        m_speeds->addRow(makeLabel(field->accessibleName(), "muted"), field);
    }
    m_typedSpeeds = std::move(typed);
}

void ImportDialog::chooseRole(const std::vector<std::string>& names, Role role)
{
    const auto before = m_choices.roles;
    for (const std::string& name : names)
        m_choices.roles.emplace_back(name, role);
    const bool wasRead = m_fault.isEmpty();
    readAgain();
    if (m_fault.isEmpty())
        return;
    // A choice that cannot hold is not kept, since nothing would be left on show to take it back with.
    const QString fault = m_fault;
    m_choices.roles = before;
    readAgain();
    if (wasRead) {
        m_problem->setText(tr("The role was not changed. %1").arg(fault));
        m_problem->show();
    }
}

void ImportDialog::readAgain()
{
    for (QFormLayout* form : {m_fabrics, m_speeds})
        while (form->rowCount() > 0)
            form->removeRow(0);
    m_draft = {};
    m_fault = tr("Reading was cancelled.");
    runWithProgress(isVisible() ? this : parentWidget(), {tr("Reading…"), tr("Nothing was imported")},
                    [this]() -> std::optional<Error> {
                        Result<ImportDraft> draft = m_source.draft(m_choices);
                        m_fault =
                            draft ? QString()
                                  : qs(draft.error().place).section('/', -1) + ": " + qs(draft.error().message) + '.';
                        m_draft = std::move(draft).valueOr({});
                        return std::nullopt;
                    });
    addAdapterChoice();
    addFabricChoices();
    addSpeedFields();
    m_review->present(m_draft);
    constexpr int mostNotes = 6;
    QStringList notes;
    for (const std::string& note : m_draft.notes)
        notes << qs(note) + '.';
    if (notes.size() > mostNotes)
        notes = notes.mid(0, mostNotes) << tr("And %1 more.").arg(notes.size() - mostNotes);
    const QString leftOut = m_draft.leftOut.empty()
                                ? QString()
                                : tr("; %1 left out").arg(qs(counted(countOf(m_draft.leftOut), "entry", "entries")));
    m_summary->setText(m_draft.links.empty() ? QString() : qs(m_draft.summary()) + leftOut);
    m_notes->setText(notes.join('\n'));
    refresh();
}

void ImportDialog::refresh()
{
    QString problem = m_fault;
    TierSpeeds speeds;
    for (const auto& [key, text] : m_typedSpeeds) {
        const Result<double> gbps = parseGbps(text.toStdString());
        if (gbps)
            speeds[key] = Gbps(gbps.valueOr(0));
        else if (problem.isEmpty() || !text.isEmpty())
            problem = text.isEmpty() ? tr("The file gives no speed for some links. Enter them above.")
                                     : qs(gbps.error().message) + '.';
    }
    for (const int index : m_withoutSpeed)
        m_draft.links[index].gbps = speedFor(m_draft.links[index], speeds);
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
    m_confirm->setEnabled(problem.isEmpty());
}

void ImportDialog::accept()
{
    if (!m_confirm->isEnabled())
        return;
    std::optional<Design> design =
        makeWithProgress<Design>(this, {tr("Importing…"), tr("Nothing was imported")},
                                 [this, catalog = availableParts()] { return m_source.design(m_draft, catalog); });
    if (!design)
        return;
    m_design = *std::move(design);
    QDialog::accept();
}

} // namespace spinewright
