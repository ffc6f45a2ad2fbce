#include "widgets/document/network_watch.h"

#include "core/studies/failure.h"
#include "widgets/document/document.h"
#include "widgets/document/study_runner.h"

namespace spinewright {

MappedNetwork::MappedNetwork(std::shared_ptr<const Evaluation> evaluation, std::shared_ptr<const FailureStudy> study,
                             const MappedNetwork* earlier)
    : healthy(std::move(evaluation)), failure(std::move(study)),
      map(healthy->plan, failure ? &failure->after.plan : nullptr, earlier ? &earlier->map : nullptr)
{
}

struct NetworkWatch::NumberedCables {
    explicit NumberedCables(std::shared_ptr<const Evaluation> of)
        : evaluation(std::move(of)), schedule(evaluation->plan), firstRows(evaluation->plan.links.size())
    {
        for (int row = schedule.size() - 1; row >= 0; --row)
            if (schedule.linkAt(row) != noIndex)
                firstRows[schedule.linkAt(row)] = row;
    }

    std::shared_ptr<const Evaluation> evaluation;
    CableSchedule schedule;
    std::vector<int> firstRows; ///< By link.
};

NetworkWatch::NetworkWatch(Document& document)
    : QObject(&document), m_document(document), m_mapper(new StudyRunner(this)), m_pathFinder(new StudyRunner(this)),
      m_numberer(new StudyRunner(this))
{
    connect(&document, &Document::changed, this, &NetworkWatch::update);
    connect(&document, &Document::evaluated, this, &NetworkWatch::update);
    for (const StudyRunner* runner : {m_mapper, m_pathFinder, m_numberer})
        connect(runner, &StudyRunner::failed, this, [this](const QString& reason) {
            emit m_document.refused(tr("The drawing of the network is out of date, because %1.").arg(reason));
        });
}

void NetworkWatch::setShown(const QObject* drawing, bool isShown)
{
    if (isShown)
        m_drawings.insert(drawing);
    else
        m_drawings.erase(drawing);
    update();
}

bool NetworkWatch::isBusy() const
{
    return m_mapper->isBusy() || m_pathFinder->isBusy() || m_numberer->isBusy();
}

void NetworkWatch::update()
{
    const std::shared_ptr<const Evaluation> shown = m_document.sharedEvaluation();
    const bool isNew = m_asked.owner_before(shown) || shown.owner_before(m_asked);
    if (isNew && (!m_drawings.empty() || m_document.selectedDevice())) {
        m_asked = shown;
        m_mapper->start([this, healthy = m_document.healthyEvaluation(), failure = m_document.sharedFailureStudy(),
                         earlier = m_mapped] {
            return [this, mapped = std::make_shared<const MappedNetwork>(healthy, failure, earlier.get())] {
                m_mapped = mapped;
                m_pathEnds = {noIndex, noIndex};
                m_numberer->cancel();
                if (m_cables && m_cables->evaluation != mapped->healthy)
                    m_cables.reset();
                findPaths();
                numberCables();
                emit changed();
            };
        });
    } else if (isNew && m_mapped) {
        // It would keep a whole plan alive.
        for (StudyRunner* runner : {m_mapper, m_pathFinder, m_numberer})
            runner->cancel();
        m_mapped.reset();
        m_cables.reset();
        m_asked.reset();
    }
    findPaths();
    numberCables();
}

void NetworkWatch::findPaths()
{
    const auto find = [&](const std::optional<DeviceKey>& key) {
        return key && m_mapped ? m_mapped->map.plan().deviceWith(*key) : noIndex;
    };
    const std::pair ends(find(m_document.selectedDevice()), find(m_document.selectedPartner()));
    if (std::exchange(m_pathEnds, ends) == ends && ends.first != noIndex)
        return;
    m_paths.reset();
    m_pathFinder->cancel();
    if (ends.first != noIndex && ends.second != noIndex)
        m_pathFinder->start([this, ends, mapped = m_mapped] {
            return [this, paths = pathsBetween(mapped->map, ends.first, ends.second)] {
                m_paths = paths;
                emit changed();
            };
        });
}

void NetworkWatch::numberCables()
{
    if (!m_mapped || m_cables || m_numberer->isBusy() || !m_document.selectedDevice())
        return;
    m_numberer->start([this, healthy = m_mapped->healthy] {
        return [this, cables = std::make_shared<const NumberedCables>(healthy)] {
            m_cables = cables;
            emit changed();
        };
    });
}

std::vector<CableRun> NetworkWatch::cablesOf(int link) const
{
    std::vector<CableRun> runs;
    if (!m_cables || link == noIndex)
        return runs;
    for (int row = m_cables->firstRows[link]; m_cables->schedule.linkAt(row) == link; ++row)
        runs.push_back(m_cables->schedule.at(row));
    return runs;
}

int NetworkWatch::selectedLink() const
{
    const std::optional<PortKey>& port = m_document.selectedLink();
    return port && m_mapped ? m_mapped->map.linkAt(*port) : noIndex;
}

} // namespace spinewright
