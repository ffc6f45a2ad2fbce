#include "widgets/shell/panels/device_search.h"

#include "core/language/text.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/document/selection.h"

#include <QCompleter>
#include <QStringListModel>

namespace spinewright {

DeviceSearch::DeviceSearch(Document& document, QWidget* parent)
    : QLineEdit(parent), m_document(document), m_suggestions(new QStringListModel(this))
{
    setPlaceholderText(tr("Find a device"));
    setAccessibleName(tr("Find a device"));
    setToolTip(tr("Find a host, a switch or a rack by its name"));
    setFixedWidth(140);
    addAction(themedIcon("search"), LeadingPosition);
    auto* completer = new QCompleter(m_suggestions, this);
    completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    setCompleter(completer);
    connect(this, &QLineEdit::textEdited, this, &DeviceSearch::suggest);
    connect(this, &QLineEdit::returnPressed, this, [this] { find(text()); });
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, &DeviceSearch::find);
    connect(&document, &Document::wasReset, this, &QLineEdit::clear);
}

void DeviceSearch::takeFocus()
{
    setFocus();
    selectAll();
}

void DeviceSearch::suggest(const QString& text)
{
    constexpr int mostSuggestions = 12;
    const Plan& plan = m_document.evaluation().plan;
    const std::string wanted = lowerCased(text.trimmed().toStdString());
    QStringList names;
    const auto consider = [&](const std::string& name) {
        const std::string plain = lowerCased(name);
        if (plain == wanted)
            names.prepend(qs(name));
        else if (!wanted.empty() && names.size() < mostSuggestions && plain.find(wanted) != std::string::npos)
            names.append(qs(name));
    };
    for (const Device& device : plan.devices)
        if (device.fitting == 0)
            consider(device.name);
    for (int id = 0; id < plan.cabinetCount(); ++id)
        consider(plan.cabinet(id).name);
    m_suggestions->setStringList(names);
}

void DeviceSearch::find(const QString& text)
{
    suggest(text);
    if (m_suggestions->rowCount() == 0) {
        emit m_document.refused(tr("No host, switch or rack has “%1” in its name.").arg(text));
        return;
    }
    const Plan& plan = m_document.evaluation().plan;
    const std::string name = m_suggestions->stringList().front().toStdString();
    if (const int device = plan.deviceNamed(name); device != noIndex)
        m_document.selectDevice(plan.keyOf(device));
    for (int id = 0; id < plan.cabinetCount(); ++id)
        if (plan.cabinet(id).name == name)
            selectCabinets(m_document, {id});
    emit found();
}

} // namespace spinewright
