#include "widgets/common/sheet_card.h"

#include "widgets/common/controls.h"
#include "widgets/common/text.h"

#include <QBoxLayout>
#include <QLabel>

namespace spinewright {

SheetCard::SheetCard(QWidget* parent)
    : QFrame(parent), m_title(makeParagraph({}, "title")), m_lines(makeColumn(nullptr, 0, 6)),
      m_method(makeParagraph({}, "small"))
{
    setProperty("look", "card");
    QVBoxLayout* column = makeColumn(this, 12, 8);
    column->addWidget(m_title);
    column->addLayout(m_lines);
    column->addWidget(m_method);
    column->addStretch(1);
}

void SheetCard::setSheet(const FactSheet& sheet)
{
    setAccessibleName(qs(sheet.title));
    m_title->setText(qs(sheet.title));
    m_title->setVisible(!sheet.title.empty());
    m_method->setText(qs(sheet.method));
    m_method->setVisible(!sheet.method.empty());
    while (m_rows.size() < sheet.lines.size()) {
        const Row& row =
            m_rows.emplace_back(Row{new QWidget, makeParagraph(), makeParagraph(), makeParagraph({}, "small")});
        row.label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
        row.value->setAlignment(Qt::AlignRight | Qt::AlignTop);
        auto* line = new QHBoxLayout;
        line->addWidget(row.label);
        line->addWidget(row.value);
        QVBoxLayout* column = makeColumn(row.whole, 0, 0);
        column->addLayout(line);
        column->addWidget(row.remark);
        m_lines->addWidget(row.whole);
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        row.whole->setVisible(index < sheet.lines.size());
        if (index >= sheet.lines.size())
            continue;
        const WhyLine& line = sheet.lines[index];
        row.label->setText(qs(line.label));
        row.value->setText(qs(line.value));
        row.remark->setText(qs(line.remark));
        row.remark->setVisible(!line.remark.empty());
        setLook(row.label, line.style == WhyLine::Sum ? "sum" : "");
        setLook(row.value, std::array{"", "sum", "error", "warning"}.at(line.style));
        // Each row divides its width by the lengths of its two texts, so that both wrap as late as they can.
        auto* halves = static_cast<QBoxLayout*>(row.whole->layout()->itemAt(0)->layout());
        halves->setStretch(0, std::min(countOf(row.label->text()), 60) + 6);
        halves->setStretch(1, countOf(row.value->text()) + 3);
        // A number must never be cut or broken.
        constexpr int longestWhole = 12;
        row.value->ensurePolished();
        row.value->setMinimumWidth(countOf(row.value->text()) <= longestWhole
                                       ? row.value->fontMetrics().horizontalAdvance(row.value->text()) + 2
                                       : 0);
    }
}

SheetRow::SheetRow(QWidget* parent) : QWidget(parent)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
}

void SheetRow::setSheets(const std::vector<FactSheet>& sheets)
{
    while (m_cards.size() < sheets.size())
        static_cast<QBoxLayout*>(layout())->addWidget(m_cards.emplace_back(new SheetCard), 1);
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setVisible(index < sheets.size());
        if (index < sheets.size())
            m_cards[index]->setSheet(sheets[index]);
    }
}

} // namespace spinewright
