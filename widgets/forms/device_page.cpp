#include "core/edits/floor_moves.h"
#include "core/language/text.h"
#include "widgets/common/table.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/forms/pages.h"

#include <QHeaderView>
#include <QMenu>

namespace spinewright {
namespace {

/// A device as the document's newest evaluation has it.
struct ShownDevice {
    Document* document;
    DeviceKey key;

    const Plan& plan() const { return document->healthyEvaluation()->plan; }
    int id() const { return plan().deviceWith(key); }
    /// Empty while an edit has taken the device away.
    template <class Describe>
    Form::Text text(Describe describe) const
    {
        return [*this, describe] { return id() == noIndex ? QString() : qs(describe(plan(), plan().devices[id()])); };
    }
};

Table* linkTable(const ShownDevice& subject)
{
    auto* table = new Table({Words::tr("Port"), Words::tr("Far end"), Words::tr("Speed")}, {2}, 1);
    table->setAccessibleName(Words::tr("Links of the device"));
    table->verticalHeader()->setDefaultSectionSize(24);
    table->setFixedHeight(250);
    table->setContextMenuPolicy(Qt::CustomContextMenu);
    const auto goToFarEnd = [subject](int row) {
        const std::vector<Link> links = subject.plan().linksAt(subject.id());
        if (row < countOf(links))
            subject.document->selectDevice(subject.plan().keyOf(links[row].upper.device));
    };
    QObject::connect(table, &Table::doubleClicked, table, [=](const QModelIndex& index) { goToFarEnd(index.row()); });
    QObject::connect(table, &Table::customContextMenuRequested, table, [=](QPoint position) {
        const int row = table->currentIndex().row();
        if (row < 0 || subject.id() == noIndex)
            return;
        const std::string name = subject.plan().devices[subject.id()].name + ':' + table->textAt(row, 0).toStdString();
        QMenu menu;
        menu.addAction(subject.document->hasFailed(name) ? Words::tr("Restore this link") : Words::tr("Fail this link"),
                       [&] { subject.document->toggleFailure(name); });
        menu.addAction(Words::tr("Go to the far end"), [&] { goToFarEnd(row); });
        menu.exec(table->viewport()->mapToGlobal(position));
    });
    return table;
}

void addSlotFields(Form& form, const ShownDevice& subject)
{
    const auto device = [subject] { return subject.id() == noIndex ? Device() : subject.plan().devices[subject.id()]; };
    const auto pin = [subject]() -> const DevicePin* {
        for (const DevicePin& each : subject.document->design().pins)
            if (each.group == subject.key.group && each.device == subject.key.address)
                return &each;
        return nullptr;
    };
    const auto moveTo = [subject](int rack, int u) {
        const Plan& plan = subject.plan();
        if (subject.id() == noIndex || rack >= countOf(plan.racks))
            return refusal(Words::tr("there is no such rack").toStdString());
        TRY_OR(const std::vector<DevicePin> pins, pinsForMove(plan, subject.id(), plan.keyOf(plan.racks[rack]), u),
               return refusal(error.message));
        return pinDevices(pins);
    };
    const auto racks = [subject, device] {
        constexpr int reach = 100;
        std::vector<Choice> choices;
        for (int id = std::max(0, device().rack - reach);
             id < std::min(countOf(subject.plan().racks), device().rack + reach); ++id)
            choices.push_back({std::to_string(id), qs(subject.plan().racks[id].name)});
        return choices;
    };
    form.addChoice(Words::tr("Rack"), racks,
                   {[device] { return std::to_string(device().rack); },
                    [=](const std::string& rack) { return moveTo(std::stoi(rack), device().u); }});
    // Not applied as it is typed: the 1 of 17 would change places with whatever is at U1.
    form.addChoice(Words::tr("Lowest unit"),
                   [subject, device] {
                       std::vector<Choice> choices;
                       const int top = device().rack == noIndex
                                           ? 0
                                           : subject.plan().racks[device().rack].cabinet.heightU - device().heightU + 1;
                       for (int u = 1; u <= std::max(top, device().u); ++u)
                           choices.push_back({std::to_string(u), QString::number(u)});
                       return choices;
                   },
                   {[device] { return std::to_string(device().u); },
                    [=](const std::string& u) { return moveTo(device().rack, std::stoi(u)); }})
        .asMain();
    form.addFlag(Words::tr("Pinned to this slot"), {[pin] { return pin() != nullptr; },
                                                    [=](bool pins) {
                                                        return pins ? moveTo(device().rack, device().u)
                                                                    : unpinDevice(subject.key.group,
                                                                                  subject.key.address);
                                                    }});
}

} // namespace

Page devicePage(Document& document, const DeviceKey& key)
{
    const ShownDevice subject{&document, key};
    auto* form = new Form(document);
    addSlotFields(*form, subject);
    form->addFact(Words::tr("Power"),
                  subject.text([](const Plan&, const Device& device) { return display(device.power); }));
    Table* links = linkTable(subject);
    form->addWidget(links, [subject, links, shown = std::weak_ptr<const Evaluation>(),
                            seen = std::weak_ptr<const Evaluation>(), working = std::vector<Link>()]() mutable {
        if (const auto now = subject.document->sharedEvaluation(); std::exchange(seen, now).lock() == now)
            return;
        std::vector<Link> nowWorking = subject.document->evaluation().plan.linksAt(subject.id());
        if (shown.lock() == subject.document->healthyEvaluation() && nowWorking.size() == working.size())
            return;
        shown = subject.document->healthyEvaluation();
        working = std::move(nowWorking);
        const auto isUp = [&](const Link& link) {
            return std::ranges::any_of(working, [&](const Link& other) { return other.lower.port == link.lower.port; });
        };
        const Plan& plan = subject.plan();
        links->clearRows();
        for (const Link& link : plan.linksAt(subject.id()))
            links->addRow({qs(plan.portName(link.lower)),
                           qs(plan.devices[link.upper.device].name + ' ' + plan.portName(link.upper)),
                           isUp(link) ? qs(formatSpeed(link.gbps)) : Words::tr("down")});
    });
    form->addNote(fixedText(Words::tr("Double-click a link to follow it. Its context menu fails it.")));
    const Form::Text name = subject.text([](const Plan&, const Device& device) { return device.name; });
    form->addButton(Words::tr("Fail or restore this device"),
                    [&document, name] { document.toggleFailure(name().toStdString()); });
    form->addButton(Words::tr("Back to its group"), [&document, key] { document.select({key.group}); });
    return {.title = name,
            .subtitle = subject.text([](const Plan&, const Device& device) {
                return device.part->name + " · " + std::string(nameOf(device.role));
            }),
            .form = form};
}

} // namespace spinewright
