#include "widgets/dialogs/site_dialog.h"

#include "core/language/text.h"
#include "core/model/validate.h"
#include "core/wording/fit_words.h"
#include "widgets/common/amount_box.h"
#include "widgets/common/controls.h"
#include "widgets/common/painting.h"
#include "widgets/common/text.h"
#include "widgets/document/part_library.h"
#include "widgets/document/study_runner.h"
#include "widgets/render/hall/floor_painter.h"
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace spinewright {

namespace {

AmountBox* amountBox(double least, double most, double value, const QString& unit = {})
{
    auto* box = new AmountBox(least, most, unit.isEmpty() ? 0 : 1);
    box->setUnit(unit);
    box->showValue(value);
    return box;
}

QString describeFilled(const Fit& fit, const Evaluation& filled)
{
    const Totals& totals = filled.report.totals;
    return SiteDialog::tr("%1 in %2, with their networks on %3 switches at 1:1. The racks and CDUs draw %4.")
        .arg(qs(counted(totals.accelerators, "GPU")), qs(counted(totals.racks, "rack")),
             fit.fabricSwitch.empty() ? SiteDialog::tr("no") : qs(filled.plan.design.part(fit.fabricSwitch).name),
             qs(display(totals.withCdus())));
}

} // namespace

class SiteDialog::Preview : public QWidget {
public:
    std::shared_ptr<const Evaluation> shown;

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        const QRectF view = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
        paintPanel(painter, view, 8, currentTheme().canvas, currentTheme().border);
        if (!shown)
            return;
        const FloorPicture picture(*shown, overlayOf(shown->plan, Colouring::Power));
        Camera camera;
        camera.frame(picture.bounds(), view.marginsRemoved(picture.margins()).adjusted(8, 8, -8, -8), 60);
        picture.paint(painter, camera, view);
    }
};

SiteDialog::SiteDialog(QWidget* parent)
    : QDialog(parent), m_system(new QComboBox), m_redundancy(new QComboBox),
      m_halls(amountBox(1, size_limits::halls, 2)), m_length(amountBox(1, size_limits::floorMetres, 30, "m")),
      m_depth(amountBox(1, size_limits::floorMetres, 20, "m")),
      m_distance(amountBox(0, size_limits::floorMetres, 100, "m")),
      m_power(amountBox(1, size_limits::limitValue, 8000, "kW")), m_trains(amountBox(1, size_limits::trains, 4)),
      m_amperes(amountBox(1, 10'000, 60, "A")), m_circuits(amountBox(0, 8, 0)),
      m_rackPower(amountBox(0, size_limits::limitValue, 0, "kW")),
      m_floorLoad(amountBox(0, size_limits::limitValue, 0, "kg/m²")), m_headline(makeParagraph({}, "title")),
      m_details(makeParagraph()), m_preview(new Preview), m_runner(new StudyRunner(this))
{
    setWindowTitle(tr("New from a site"));
    resize(1120, 640);
    QVBoxLayout* results = makeColumn(nullptr, 0, 8);
    results->addWidget(m_headline);
    results->addWidget(m_details);
    results->addWidget(m_preview, 1);
    m_confirm = addDialogButtons(*this, results, tr("Create"));
    QHBoxLayout* columns = makeRow(this, 16, 16);
    columns->addWidget(makeFields(), 0, Qt::AlignTop);
    columns->addLayout(results, 1);
    connect(m_runner, &StudyRunner::failed, this,
            [this](const QString& reason) { showOutcome(nullptr, tr("What fits is not known"), reason); });
    search();
}

QWidget* SiteDialog::makeFields()
{
    for (const SharedPart& part : systemClasses({}, availableParts()))
        m_system->addItem(qs(part->name), qs(part->id));
    m_system->setCurrentIndex(m_system->findData("gb300-nvl72"));
    m_redundancy->addItems({tr("N: none"), tr("N+1: a spare, one bus"), tr("2N: in pairs"), tr("Distributed")});
    m_redundancy->setCurrentIndex(static_cast<int>(Redundancy::Distributed));
    auto* fields = new QWidget;
    fields->setFixedWidth(330);
    auto* form = new QFormLayout(fields);
    form->setContentsMargins(0, 0, 0, 0);
    const auto add = [&](const QString& label, QWidget* field, const QString& tooltip = {}) {
        field->setAccessibleName(label);
        field->setToolTip(tooltip);
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        form->addRow(makeLabel(label, "muted"), field);
    };
    add(tr("Fill it with"), m_system);
    add(tr("Halls"), m_halls);
    add(tr("Hall length"), m_length);
    add(tr("Hall depth"), m_depth);
    add(tr("Route between halls"), m_distance, tr("The length that cables run from each other hall to the first"));
    add(tr("Site power"), m_power,
        tr("For the racks and CDUs of all halls, without the cooling plant. The halls' trains share it equally"));
    add(tr("Redundancy"), m_redundancy);
    add(tr("Trains in each hall"), m_trains, tr("With the spare ones: distributed with 4 is 4-to-make-3"));
    add(tr("Circuit rating"), m_amperes, tr("Assumed to be of three phases at 415 V, loaded to 80%"));
    form->addRow(makeParagraph(tr("Leave these at 0 where the site sets no limit."), "small"));
    add(tr("Circuits per feed"), m_circuits, tr("The most that each of a rack's feeds brings to it"));
    add(tr("Power per rack"), m_rackPower);
    add(tr("Uniform floor load"), m_floorLoad);
    connect(m_system, &QComboBox::currentIndexChanged, this, &SiteDialog::search);
    connect(m_redundancy, &QComboBox::currentIndexChanged, this, &SiteDialog::followRedundancy);
    for (const AmountBox* box : fields->findChildren<AmountBox*>()) {
        connect(box, &AmountBox::valueChanged, this, &SiteDialog::search);
        connect(box, &AmountBox::textEdited, this, &SiteDialog::search);
    }
    return fields;
}

void SiteDialog::followRedundancy()
{
    m_trains->setValue(usualTrainCount(static_cast<Redundancy>(m_redundancy->currentIndex())));
    search();
}

Result<Design> SiteDialog::emptySite() const
{
    std::map<const AmountBox*, double> typed;
    for (const AmountBox* box : findChildren<AmountBox*>()) {
        TRY_OR(typed[box], box->typed(), return Error{error.message, box->accessibleName().toStdString()});
    }
    const SiteRequest request{.halls = qRound(typed[m_halls]),
                              .distance = typed[m_halls] > 1 ? std::optional(Metres(typed[m_distance])) : std::nullopt,
                              .hallSize = Point{typed[m_length], typed[m_depth]},
                              .power = Watts(1000 * typed[m_power]),
                              .redundancy = static_cast<Redundancy>(m_redundancy->currentIndex()),
                              .trains = qRound(typed[m_trains])};
    TRY_OR(Design site, applyEdit(emptyDesign(availableParts()), describeSite(request, availableParts())),
           return Error{error.message});
    for (PowerSystem& system : site.powerSystems)
        system.amperes = typed[m_amperes];
    if (typed[m_circuits] > 0)
        addLimit(site, {.kind = LimitKind::Feeds,
                        .value = typed[m_amperes],
                        .feeds = Feeds{.count = site.powerSystems.front().feeds().count,
                                       .circuits = qRound(typed[m_circuits])}});
    for (const auto& [kind, box] :
         {std::pair(LimitKind::RackPower, m_rackPower), {LimitKind::FloorUniform, m_floorLoad}})
        if (typed[box] > 0)
            addLimit(site, {.kind = kind, .value = typed[box]});
    return validated(std::move(site));
}

void SiteDialog::search()
{
    m_runner->cancel();
    m_confirm->setEnabled(false);
    TRY_OR(const Design site, emptySite(),
           return showOutcome(nullptr, tr("The site is not described yet"), qs(capitalised(error.text()) + '.')));
    m_headline->setText(tr("Working out what fits…"));
    const std::string id = m_system->currentData().toString().toStdString();
    m_runner->start([this, site, catalog = availableParts(), id]() -> std::function<void()> {
        const Fit fit = whatFits(site, *catalog.find(id), catalog);
        const QString name = qs(fit.node->name);
        const QString limit = qs(describeLimit(fit) + '.');
        TRY_OR(
            Design design, designOf(fit), return [=, this, isNone = fit.nodes == 0] {
                showOutcome(nullptr, (isNone ? tr("No %1 fits") : tr("How many %1 fit is not known")).arg(name), limit);
            });
        const auto filled = std::make_shared<const Evaluation>(evaluate(std::move(design)));
        const QString count = qs(formatNumber(divideRoundingUp(fit.nodes.value_or(0), fit.node->nodesPerItem())));
        const QString headline = (fit.incomplete ? tr("At most %1 × %2 fit") : tr("%1 × %2 fit")).arg(count, name);
        QString details = describeFilled(fit, *filled) + '\n' + tr("What stops one more: %1").arg(limit);
        if (filled->plan.design.hallCount() > 1)
            details +=
                '\n' +
                tr("Units are shared evenly among the halls. Moving some by hand may make room for a little more.");
        return [=, this] { showOutcome(filled, headline, details); };
    });
}

void SiteDialog::showOutcome(const std::shared_ptr<const Evaluation>& filled, const QString& headline,
                             const QString& details)
{
    m_preview->shown = m_filled = filled;
    m_preview->update();
    m_headline->setText(headline);
    m_details->setText(details);
    m_confirm->setEnabled(filled != nullptr);
}

} // namespace spinewright
