#include "widgets/shell/panels/inspector.h"

#include "core/catalog/describe.h"
#include "core/model/items.h"
#include "widgets/common/controls.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/part_dialog.h"
#include "widgets/forms/why_panel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace spinewright {
namespace {

Page pageFor(Document& document)
{
    const Design& design = document.design();
    const ItemId id = document.selected();
    if (const std::optional<DeviceKey>& device = document.selectedDevice())
        return devicePage(document, *device);
    if (!document.selectedRacks().empty())
        return racksPage(document);
    const std::optional<AnyItem> item = anyItem(design, id);
    if (!item)
        return document.selection().empty() ? designPage(document) : severalPage(document);
    const Overloaded pageOf{[](const Group*) { return groupPage; },    [](const Limit*) { return limitPage; },
                            [](const Unit*) { return unitPage; },      [](const Slice*) { return slicePage; },
                            [](const Note*) { return notePage; },      [](const Connection*) { return connectionPage; },
                            [](const KeepOut*) { return keepOutPage; }};
    return std::visit(pageOf, *item)(document, id);
}

/// Figures that share a source are listed together.
std::vector<Citation> dataSheetOf(const Part& part)
{
    std::vector<Citation> rows;
    for (const PartFigure& figure : figuresOf(part)) {
        const std::string line = figure.label + ": " + figure.value;
        const Source source = figure.known
                                  ? figure.source
                                  : Source{Grade::Unconfirmed, Inspector::tr("No figure is known").toStdString()};
        const auto shared = std::ranges::find(rows, source, &Citation::source);
        if (shared == rows.end())
            rows.push_back({line, source});
        else
            shared->what += '\n' + line;
    }
    return rows;
}

} // namespace

Inspector::Inspector(Document& document, QWidget* parent)
    : QFrame(parent), m_document(document), m_area(new QScrollArea), m_title(makeParagraph({}, "title")),
      m_subtitle(makeParagraph({}, "muted")), m_forms(makeColumn(nullptr, 0, 6)), m_dataSheetSection(new QWidget),
      m_dataSheet(new SourceList), m_why(new WhyPanel)
{
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    setMinimumWidth(280);
    makeColumn(this, 1, 0)->addWidget(m_area);

    auto* sheet = new QWidget;
    QVBoxLayout* sheetColumn = makeColumn(sheet, 0, 2);
    sheetColumn->addWidget(m_dataSheet);
    sheetColumn->addWidget(makeButton(tr("Change figures…"), "action", [this] { changeFigures(); }));
    addFoldingSection(makeColumn(m_dataSheetSection, 0, 4), tr("Data sheet"), sheet, false);

    QVBoxLayout* column = scrollColumn(m_area, 14, 2);
    column->addWidget(m_title);
    column->addWidget(m_subtitle);
    column->addSpacing(10);
    column->addLayout(m_forms);
    column->addSpacing(4);
    column->addWidget(m_dataSheetSection);
    column->addSpacing(8);
    column->addWidget(makeFrame("rule"));
    column->addSpacing(10);
    column->addWidget(m_why);
    column->addStretch(1);

    connect(&document, &Document::changed, this, &Inspector::sync);
    connect(&document, &Document::evaluated, this, &Inspector::sync);
    sync();
}

void Inspector::explain(FigureKind figure)
{
    m_figure = figure;
    refresh();
    // After the layout has made room for the new lines.
    QTimer::singleShot(30, this, [this] {
        constexpr int margin = 12;
        const int toShowAll = m_why->geometry().bottom() + margin - m_area->viewport()->height();
        m_area->verticalScrollBar()->setValue(std::min(toShowAll, m_why->y() - margin));
    });
}

void Inspector::changeFigures()
{
    const Part part = m_document.design().part(m_page.part());
    PartDialog(part,
               {tr("Figures of %1").arg(qs(part.name)),
                tr("What you change is saved with this design alone. The catalog stays as it is."),
                tr("Entered for this design"),
                [this](const Part& edited) { return m_document.tryEdit(tr("Change figures"), revisePart(edited)); }},
               this)
        .exec();
}

void Inspector::focusMainField() const
{
    m_page.form->focusMain();
}

void Inspector::openSection(const QString& title)
{
    m_openSections = {title};
    m_document.select({});
    m_shown.reset();
    sync();
}

std::vector<Form*> Inspector::forms() const
{
    std::vector<Form*> all(m_page.form ? 1 : 0, m_page.form);
    for (const Page::Section& section : m_page.sections)
        all.push_back(section.form);
    return all;
}

void Inspector::sync()
{
    if (m_shown != m_document.selection() || m_shownDevice != m_document.selectedDevice() ||
        m_shownRacks != m_document.selectedRacks()) {
        m_shownRacks = m_document.selectedRacks();
        m_shownDevice = m_document.selectedDevice();
        m_shown = m_document.selection();
        showPage(pageFor(m_document));
        if (findItem<Limit>(m_document.design(), m_document.selected()))
            emit limitSelected(m_figure);
    }
    refresh();
}

void Inspector::showPage(Page page)
{
    for (Form* form : forms())
        form->retire();
    if (isAncestorOf(QApplication::focusWidget()))
        emit focusFreed();
    clearLayout(m_forms);
    m_page = std::move(page);
    m_figure = m_page.figure.value_or(m_figure);
    m_forms->addWidget(m_page.form);
    m_page.form->show();
    for (const Page::Section& section : m_page.sections) {
        const QPushButton* heading =
            addFoldingSection(m_forms, section.title, section.form, m_openSections.contains(section.title));
        connect(heading, &QPushButton::toggled, this, [this, title = section.title] {
            if (m_openSections.erase(title) == 0)
                m_openSections.insert(title);
        });
    }
    m_dataSheetSection->setVisible(m_page.part != nullptr);
    m_area->verticalScrollBar()->setValue(0);
}

void Inspector::refresh()
{
    m_title->setText(m_page.title());
    m_subtitle->setText(m_page.subtitle());
    for (Form* form : forms())
        form->refresh();
    if (m_page.part)
        m_dataSheet->setCitations(dataSheetOf(m_document.design().part(m_page.part())));
    m_why->setFigure(m_document.figures().at(static_cast<std::size_t>(m_figure)));
}

} // namespace spinewright
