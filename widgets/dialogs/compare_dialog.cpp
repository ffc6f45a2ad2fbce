#include "widgets/dialogs/compare_dialog.h"

#include "core/io/design/reference_files.h"
#include "core/language/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/lazy_table.h"
#include "widgets/common/table.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/marked_topology.h"
#include "widgets/document/progress.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTabWidget>

namespace spinewright {

CompareDialog::CompareDialog(Side before, Side after, Comparison comparison, QWidget* parent)
    : QDialog(parent), m_before(std::move(before)), m_after(std::move(after)), m_comparison(std::move(comparison)),
      m_heading(makeParagraph({}, "heading")), m_tabs(new QTabWidget)
{
    setWindowTitle(tr("Compare"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(parent->size() * 0.92);
    m_tabs->setDocumentMode(true);
    auto* top = new QHBoxLayout;
    top->addWidget(m_heading, 1);
    for (QPushButton* button : {makeButton(tr("Swap"), "", [this] { swapSides(); }),
                                makeButton(tr("Close"), "primary", [this] { accept(); })}) {
        button->setAutoDefault(false);
        top->addWidget(button);
    }
    QVBoxLayout* column = makeColumn(this, 14, 8);
    column->addLayout(top);
    column->addWidget(m_tabs, 1);
    fill();
}

void CompareDialog::swapSides()
{
    std::optional<Comparison> swapped =
        makeWithProgress<Comparison>(this, {tr("Comparing…"), tr("Nothing was compared")},
                                     [this] { return compare(m_after, m_before, builtInReference()); });
    if (!swapped)
        return;
    std::swap(m_before, m_after);
    m_comparison = *std::move(swapped);
    fill();
}

void CompareDialog::fill()
{
    const int shown = m_tabs->count() > 0 ? m_tabs->currentIndex() : static_cast<int>(m_comparison.isAsBuilt);
    while (m_tabs->count() > 0)
        delete m_tabs->widget(0);
    m_heading->setText(tr("From %1 to %2").arg(m_before.name, m_after.name));
    m_tabs->addTab(makeSummary(), tr("Summary"));
    if (m_comparison.scope.empty()) {
        m_tabs->addTab(makeTopology(), tr("Topology"));
        m_tabs->addTab(makeBom(), tr("BOM"));
    }
    m_tabs->addTab(makeCables(), tr("Cables"));
    m_tabs->setCurrentIndex(shown);
}

QWidget* CompareDialog::makeSummary() const
{
    auto* table = new Table({tr("Figure"), tr("Before"), tr("After"), tr("Change")}, {}, 3);
    table->setAccessibleName(tr("Figures compared"));
    for (const FigureChange& figure : m_comparison.figures)
        table->addRow({qs(figure.label), qs(figure.before), qs(figure.after), qs(figure.change)});

    auto* area = new QScrollArea;
    QVBoxLayout* list = scrollColumn(area, 8, 7);
    if (m_comparison.scope.empty())
        list->addWidget(makeLabel(m_comparison.items.empty() ? tr("No item differs") : tr("What changed"), "heading"));
    else
        list->addWidget(makeParagraph(qs(m_comparison.scope)));
    for (const ItemChange& item : m_comparison.items)
        list->addWidget(makeParagraph(qs(item.text)));
    list->addWidget(makeParagraph(qs(m_comparison.cableSummary()), "muted"));
    list->addStretch(1);

    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->addWidget(table, 5);
    row->addWidget(area, 3);
    return page;
}

QWidget* CompareDialog::makeTopology() const
{
    std::map<ItemId, ItemMark> before;
    std::map<ItemId, ItemMark> after;
    for (const ItemChange& item : m_comparison.items) {
        before[item.before] = item.after == ItemId::None ? ItemMark::Removed : ItemMark::Changed;
        after[item.after] = item.before == ItemId::None ? ItemMark::Added : ItemMark::Changed;
    }
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    const std::array sides{new MarkedTopology(tr("Before"), m_before.evaluation, std::move(before)),
                           new MarkedTopology(tr("After"), m_after.evaluation, std::move(after))};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        row->addWidget(sides.at(side));
        connect(sides.at(side), &MarkedTopology::moved, sides.at(1 - side), &MarkedTopology::follow);
    }
    return page;
}

QWidget* CompareDialog::makeBom() const
{
    if (m_comparison.bom.empty())
        return makeLabel(tr("The quantities to buy are the same."), "muted");
    auto* table = new Table({tr("Before"), tr("After"), tr("Change"), tr("To buy")}, {0, 1, 2}, 3);
    table->setAccessibleName(tr("BOMs compared"));
    for (const BomChange& line : m_comparison.bom)
        table->addRow({qs(formatNumber(line.before)), qs(formatNumber(line.after)),
                       qs((line.after > line.before ? "+" : "") + formatNumber(line.after - line.before)),
                       qs(line.name)});
    return table;
}

QWidget* CompareDialog::makeCables() const
{
    const bool isAsBuilt = m_comparison.isAsBuilt;
    auto* table = new LazyTable({{isAsBuilt ? tr("Fault") : tr("To do"), 110},
                                 {isAsBuilt ? tr("Planned") : tr("Before"), 480},
                                 {isAsBuilt ? tr("Built") : tr("After"), 480}});
    table->setAccessibleName(tr("Cables compared"));
    table->setRows(countOf(m_comparison.cables), [this](int row) {
        const CableChange& cable = m_comparison.cables[row];
        return QStringList{qs(m_comparison.wordFor(cable.kind)),
                           qs(describeLink(m_before.evaluation->plan, cable.before)),
                           qs(describeLink(m_after.evaluation->plan, cable.after))};
    });
    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page, 8, 6);
    column->addWidget(makeParagraph(qs(m_comparison.cableSummary()), "heading"));
    column->addWidget(makeParagraph(tr("Devices are matched by name.") + ' ' + qs(m_comparison.scope), "small"));
    column->addWidget(table, 1);
    return page;
}

} // namespace spinewright
