#include "widgets/views/traffic/traffic_settings.h"

#include "core/language/text.h"
#include "core/model/structure.h"
#include "core/studies/failure.h"
#include "core/wording/traffic_facts.h"
#include "widgets/common/controls.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <cmath>

namespace spinewright {

namespace {

constexpr int listedFlowsChoice = static_cast<int>(namesOf(TrafficPattern{}).size());

double bytesOfChoice(int index)
{
    return std::exp2(21 + (2 * index));
}

} // namespace

TrafficSettings::TrafficSettings(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setVerticalSpacing(5);
    QStringList patterns;
    for (const TrafficPattern pattern : allOf<TrafficPattern>())
        patterns << qs(titleOf(pattern));
    m_pattern = addChoice(tr("Pattern"), patterns << tr("Flows from a file…"));
    connect(m_pattern, &QComboBox::activated, this, &TrafficSettings::choosePattern);
    m_routing = addChoice(tr("Routing"), {tr("As the fabric is set"), "ECMP", tr("Adaptive")});
    m_queuePairs = addCount(tr("Queue pairs"), 1, mostQueuePairs);
    m_queuePairs->setToolTip(tr("Under ECMP, each flow is divided into so many, which are hashed apart."));
    m_placement = addChoice(tr("Placement"), {tr("Packed"), tr("Scattered")});
    m_accelerators = addCount(tr("GPUs"), 0, 10'000'000);
    m_accelerators->setSpecialValueText(tr("all"));
    m_accelerators->setSingleStep(8);
    QStringList sizes;
    while (sizes.isEmpty() || bytesOfChoice(countOf(sizes) - 1) < TrafficRequest().bytes)
        sizes << qs(describeBytes(bytesOfChoice(countOf(sizes))));
    m_bytes = addChoice(tr("From each GPU"), sizes);
    m_bytes->setCurrentIndex(countOf(sizes) - 1);
    m_reduction =
        addChoice(tr("Summed by"), {tr("The GPUs alone"), tr("Scale-up switches"), tr("Fabric switches too")});
    m_reduction->setCurrentIndex(static_cast<int>(Reduction::ScaleUp));
    for (const QComboBox* box : {m_routing, m_placement, m_bytes, m_reduction})
        connect(box, &QComboBox::currentIndexChanged, this, &TrafficSettings::changed);
    m_failure = addChoice(tr("Fail"), {});
    m_failure->setEditable(true);
    m_failure->setInsertPolicy(QComboBox::NoInsert);
    m_failure->lineEdit()->setPlaceholderText(tr("a switch, node or rack"));
    connect(m_failure, &QComboBox::activated, this, [this](int index) { fail(m_failure->itemData(index).toString()); });
    connect(m_failure->lineEdit(), &QLineEdit::returnPressed, this, [this] {
        if (m_failure->findText(m_failure->currentText()) < 0)
            fail(m_failure->currentText().trimmed());
    });
    connect(this, &TrafficSettings::changed, this, &TrafficSettings::showWhatApplies);
    showWhatApplies();
}

QComboBox* TrafficSettings::addChoice(const QString& label, const QStringList& choices)
{
    auto* box = new QComboBox;
    box->setAccessibleName(label);
    box->addItems(choices);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(makeLabel(label, "muted"), box);
    return box;
}

QSpinBox* TrafficSettings::addCount(const QString& label, int least, int most)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(label);
    box->setRange(least, most);
    box->setKeyboardTracking(false);
    connect(box, &QSpinBox::valueChanged, this, &TrafficSettings::changed);
    m_form->addRow(makeLabel(label, "muted"), box);
    return box;
}

void TrafficSettings::choosePattern()
{
    const bool wantsFile = m_pattern->currentIndex() == listedFlowsChoice;
    m_flowsPath =
        wantsFile
            ? QFileDialog::getOpenFileName(this, tr("Open a list with the columns from, from_port, to and to_port"))
            : QString();
    if (wantsFile && m_flowsPath.isEmpty())
        m_pattern->setCurrentIndex(0);
    emit changed();
}

void TrafficSettings::showWhatApplies()
{
    const TrafficPattern pattern = request().pattern;
    const bool isJob = m_flowsPath.isEmpty();
    m_form->setRowVisible(m_placement, isJob);
    m_form->setRowVisible(m_accelerators, isJob && pattern != TrafficPattern::Workload);
    m_form->setRowVisible(m_bytes,
                          isJob && pattern != TrafficPattern::Workload && pattern != TrafficPattern::Permutation);
    m_form->setRowVisible(m_reduction, isJob && pattern == TrafficPattern::AllReduce);
}

TrafficRequest TrafficSettings::request() const
{
    return {.pattern = m_pattern->currentIndex() == listedFlowsChoice
                           ? TrafficPattern::Permutation
                           : static_cast<TrafficPattern>(m_pattern->currentIndex()),
            .routing = m_routing->currentIndex() == 0
                           ? std::nullopt
                           : std::optional(static_cast<Routing>(m_routing->currentIndex() - 1)),
            .queuePairs = m_queuePairs->value(),
            .bytes = bytesOfChoice(m_bytes->currentIndex()),
            .accelerators = m_accelerators->value() == 0 ? std::nullopt : std::optional(m_accelerators->value()),
            .placement = static_cast<Placement>(m_placement->currentIndex()),
            .reduction = static_cast<Reduction>(m_reduction->currentIndex())};
}

void TrafficSettings::refresh()
{
    offerFailures();
    const std::vector<std::string> failed = m_document.failureNames();
    m_failure->setCurrentText(failed.empty() ? m_failure->itemText(0) : qs(summariseNames(failed)));
}

/// One of each kind. Any other can be typed.
void TrafficSettings::offerFailures()
{
    const Plan& plan = m_document.healthyEvaluation()->plan;
    m_failure->clear();
    m_failure->addItem(tr("Nothing"), QString());
    std::vector<int> racks;
    for (const Role role : {Role::Spine, Role::Core, Role::Leaf, Role::Node}) {
        const auto first = std::ranges::find(plan.devices, role, &Device::role);
        if (first == plan.devices.end())
            continue;
        m_failure->addItem(qs(first->name), qs(first->name));
        addOnce(racks, first->rack);
    }
    for (const int rack : racks)
        m_failure->addItem(tr("Rack %1").arg(qs(plan.racks[rack].name)), qs(plan.racks[rack].name));
}

void TrafficSettings::fail(const QString& name)
{
    if (name.isEmpty()) {
        m_document.setFailures({});
        return;
    }
    TRY_OR(const FailureKey key, failureNamed(m_document.healthyEvaluation()->plan, name.toStdString()), {
        emit m_document.refused(qs(capitalised(error.message)) + '.');
        return;
    });
    m_document.setFailures({key});
}

} // namespace spinewright
