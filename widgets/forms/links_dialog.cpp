#include "widgets/forms/links_dialog.h"

#include "core/edits/explicit_links.h"
#include "core/language/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/table.h"
#include "widgets/common/text.h"
#include "widgets/document/document.h"
#include "widgets/document/progress.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

namespace spinewright {

LinksDialog::LinksDialog(Document& document, ItemId connection, QWidget* parent)
    : QDialog(parent), m_document(document), m_connection(connection),
      m_table(new Table({tr("From"), tr("Port"), tr("To"), tr("Port"), tr("Gb/s")}, {4}, 0)),
      m_refusal(makeParagraph({}, "error"))
{
    setWindowTitle(tr("Links and ports"));
    resize(600, 520);
    document.waitForEvaluation();
    const Plan& plan = document.wholeEvaluation()->plan;
    for (const NamedLink& link :
         findItem<Connection>(plan.design, connection) ? namedLinks(plan, connection) : std::vector<NamedLink>())
        m_table->addRow({qs(link.lowerDevice), qs(link.lowerPort), qs(link.upperDevice), qs(link.upperPort),
                         QString::number(link.gbps.value)});
    m_table->setAccessibleName(tr("Links"));
    m_table->setEditTriggers(Table::DoubleClicked | Table::EditKeyPressed | Table::AnyKeyPressed);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->verticalHeader()->show();
    connect(&m_table->items(), &QStandardItemModel::itemChanged, this, [this] { m_edited = true; });

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(tr("Add a link"), "", [this] { addLink(); }));
    buttons->addWidget(makeButton(tr("Remove"), "", [this] { removeSelected(); }));
    buttons->addStretch(1);
    buttons->addWidget(makeButton(tr("Cancel"), "", [this] { reject(); }));
    buttons->addWidget(makeButton(tr("OK"), "primary", [this] { accept(); }));
    QVBoxLayout* column = makeColumn(this, 14, 10);
    column->addWidget(makeParagraph(tr("Double-click a cell to change it. Once changed, these links are kept as they "
                                       "are and no longer follow a pattern."),
                                    "muted"));
    column->addWidget(m_table, 1);
    column->addWidget(m_refusal);
    column->addLayout(buttons);
    m_refusal->hide();
}

void LinksDialog::addLink()
{
    const int model = std::max(m_table->currentIndex().row(), 0);
    m_table->addRow({m_table->textAt(model, 0), {}, m_table->textAt(model, 2), {}, m_table->textAt(model, 4)});
    m_table->setCurrentIndex(m_table->items().index(m_table->rowCount() - 1, 1));
    m_table->setFocus();
    m_edited = true;
}

void LinksDialog::removeSelected()
{
    QModelIndexList rows = m_table->selectionModel()->selectedRows();
    std::ranges::sort(rows, std::greater(), &QModelIndex::row);
    for (const QModelIndex& row : rows)
        m_table->items().removeRow(row.row());
    m_edited = m_edited || !rows.empty();
}

void LinksDialog::accept()
{
    // Taking the focus commits a cell that is still being typed in.
    setFocus();
    std::vector<NamedLink> links;
    for (int row = 0; m_edited && row < m_table->rowCount(); ++row) {
        const auto cell = [&](int column) { return m_table->textAt(row, column).trimmed().toStdString(); };
        links.push_back({cell(0), cell(1), cell(2), cell(3), Gbps(m_table->textAt(row, 4).toDouble())});
    }
    Result<Design> outcome = m_document.design();
    const auto check = [&, design = m_document.design()] {
        outcome = setExplicitLinks(m_connection, links)(design);
        return std::nullopt;
    };
    if (m_edited && !runWithProgress(this, {tr("Checking the links…"), tr("The links were not changed")}, check))
        return;
    const std::optional<Error> error =
        m_edited ? m_document.tryEdit(tr("Edit links"), [&](const Design&) { return outcome; }) : std::nullopt;
    if (!error) {
        QDialog::accept();
        return;
    }
    m_refusal->setText(tr("Nothing is changed yet. %1.").arg(qs(capitalised(error->text()))));
    m_refusal->show();
}

} // namespace spinewright
