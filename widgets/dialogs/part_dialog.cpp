#include "widgets/dialogs/part_dialog.h"

#include "core/base/indexing.h"
#include "core/language/text.h"
#include "core/language/translation.h"
#include "widgets/common/controls.h"
#include "widgets/common/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace spinewright {

PartDialog::PartDialog(Part part, Purpose purpose, QWidget* parent)
    : QDialog(parent), m_part(std::move(part)), m_purpose(std::move(purpose)), m_area(new QScrollArea),
      m_sections(scrollColumn(m_area, 4, 6)), m_reason(new QLineEdit), m_grade(new QComboBox),
      m_refusal(makeParagraph({}, "error"))
{
    setWindowTitle(m_purpose.title);
    resize(560, 640);
    m_reason->setPlaceholderText(tr("Where the figures that you enter come from"));
    m_reason->setAccessibleName(tr("Source"));
    m_grade->setAccessibleName(tr("Grade"));
    for (const Grade grade : allOf<Grade>())
        m_grade->addItem(qs(capitalised(shownName(grade))));
    m_grade->setCurrentIndex(static_cast<int>(Grade::Assumed));
    auto* source = new QHBoxLayout;
    source->addWidget(m_grade);
    source->addWidget(m_reason, 1);

    QVBoxLayout* column = makeColumn(this, 14, 8);
    column->addWidget(makeParagraph(m_purpose.introduction, "muted"));
    column->addWidget(m_area, 1);
    column->addLayout(source);
    column->addWidget(m_refusal);
    addDialogButtons(*this, column, tr("OK"));
    m_refusal->hide();
    build();
    if (auto* first = m_area->findChild<QLineEdit*>())
        first->setFocus();
}

PartDialog::Input PartDialog::makeInput(const PartField& field)
{
    const QString text = qs(textOf(m_part, field));
    if (field.kind == PartField::Flag) {
        auto* box = new QCheckBox;
        box->setChecked(text == "yes");
        return {field, box, [box] { return box->isChecked() ? "yes" : "no"; }};
    }
    if (field.kind == PartField::Choice) {
        auto* box = new QComboBox;
        for (const std::string& choice : field.choices)
            box->addItem(qs(choice));
        box->setCurrentText(text);
        if (field.pointer == "/category")
            connect(box, &QComboBox::activated, this, [this] { reshape([](Part&) {}); });
        return {field, box, [box] { return box->currentText().toStdString(); }};
    }
    if (field.kind == PartField::Choices) {
        auto* row = new QWidget;
        auto* line = new QHBoxLayout(row);
        line->setContentsMargins(0, 3, 0, 3);
        for (const std::string& choice : field.choices) {
            auto* box = new QCheckBox(qs(choice));
            box->setChecked(text.split("; ").contains(qs(choice)));
            line->addWidget(box);
        }
        line->addStretch(1);
        return {field, row, [row, text] {
                    QStringList chosen;
                    for (const QCheckBox* box : row->findChildren<QCheckBox*>())
                        if (box->isChecked())
                            chosen << box->text();
                    const QStringList before = text.split("; ", Qt::SkipEmptyParts);
                    return (std::ranges::is_permutation(chosen, before) ? text : chosen.join("; ")).toStdString();
                }};
    }
    auto* edit = new QLineEdit(text);
    edit->setCursorPosition(0);
    edit->setPlaceholderText(field.kind == PartField::Number ? tr("unknown") : QString());
    return {field, edit, [edit] { return edit->text().trimmed().toStdString(); }};
}

void PartDialog::build()
{
    clearLayout(m_sections);
    m_inputs.clear();
    QFormLayout* form = nullptr;
    std::string section;
    int bank = 0;
    for (const PartField& field : fieldsOf(m_part)) {
        if (std::exchange(section, field.section) != field.section) {
            auto* header = new QHBoxLayout;
            header->addWidget(makeLabel(qs(section), "heading"), 1);
            if (field.pointer.starts_with("/ports/") && m_part.ports.size() > 1)
                header->addWidget(makeButton(tr("Remove"), "link", [this, index = bank++] {
                    reshape([index](Part& part) { part.ports.erase(part.ports.begin() + index); });
                }));
            form = new QFormLayout;
            m_sections->addLayout(header);
            m_sections->addLayout(form);
        }
        const Input& input = m_inputs.emplace_back(makeInput(field));
        input.widget->setAccessibleName(qs(field.title()));
        QLabel* label = makeLabel(qs(field.title()), "muted");
        label->setMinimumWidth(140);
        if (form)
            form->addRow(label, input.widget);
    }
    if (m_part.category <= Category::Service)
        m_sections->addWidget(
            makeButton(tr("Add a bank of ports"), "action",
                       [this] { reshape([](Part& part) { part.ports.push_back(blankBank(part)); }); }),
            0, Qt::AlignLeft);
    m_sections->addStretch(1);
}

Result<Part> PartDialog::edited() const
{
    std::map<std::string, std::string> texts;
    for (const Input& input : m_inputs)
        texts[input.field.pointer] = input.text();
    const QString reason = m_reason->text().trimmed();
    return withTexts(m_part, texts,
                     {static_cast<Grade>(m_grade->currentIndex()),
                      (reason.isEmpty() ? m_purpose.usualReason : reason).toStdString()});
}

void PartDialog::refuse(const Error& error)
{
    auto at = std::ranges::find_if(m_inputs,
                                   [&](const Input& input) { return error.place.starts_with(input.field.pointer); });
    if (at == m_inputs.end() && !error.place.empty())
        at = std::ranges::find_if(m_inputs,
                                  [&](const Input& input) { return input.field.pointer.starts_with(error.place); });
    m_refusal->setText(qs(at == m_inputs.end() ? capitalised(error.text()) : at->field.title() + ": " + error.message) +
                       '.');
    m_refusal->show();
    if (at == m_inputs.end())
        return;
    at->widget->setFocus();
    m_area->ensureWidgetVisible(at->widget);
}

void PartDialog::reshape(const std::function<void(Part&)>& change)
{
    TRY_OR(m_part, edited(), return refuse(error));
    m_refusal->hide();
    change(m_part);
    build();
}

void PartDialog::accept()
{
    TRY_OR(const Part part, edited(), return refuse(error));
    if (const std::optional<Error> error = m_purpose.keep(part))
        refuse(*error);
    else
        QDialog::accept();
}

} // namespace spinewright
