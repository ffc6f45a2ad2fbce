#pragma once

#include "core/analysis/cable_schedule.h"
#include "core/evaluation/evaluation.h"
#include "core/studies/paths.h"

#include <QObject>
#include <set>

namespace spinewright {

class Document;
class StudyRunner;
struct FailureStudy;

/// A network's map, with what it is of.
struct MappedNetwork {
    MappedNetwork(std::shared_ptr<const Evaluation> evaluation, std::shared_ptr<const FailureStudy> study,
                  const MappedNetwork* earlier);

    std::shared_ptr<const Evaluation> healthy;
    std::shared_ptr<const FailureStudy> failure;
    NetworkMap map;
};

/// Keeps up to date what the views need to show the network and the selection in it, while any of them does.
class NetworkWatch : public QObject {
    Q_OBJECT
public:
    explicit NetworkWatch(Document& document);

    /// The newest, which may be of an earlier evaluation. Null until the first is made.
    const std::shared_ptr<const MappedNetwork>& mapped() const { return m_mapped; }
    /// Whether a drawing of it is on show. It is also mapped while a device is selected.
    void setShown(const QObject* drawing, bool isShown);
    bool isBusy() const;

    /// Between the two selected devices. Null until they are known.
    const std::vector<Paths>* paths() const { return m_paths ? &*m_paths : nullptr; }
    /// The rows of the cable schedule for a link of the mapped plan. Empty until they are known.
    std::vector<CableRun> cablesOf(int link) const;
    /// In the mapped plan, or noIndex.
    int selectedLink() const;

signals:
    void changed();

private:
    struct NumberedCables;

    void update();
    void findPaths();
    void numberCables();

    Document& m_document;
    StudyRunner* m_mapper;
    StudyRunner* m_pathFinder;
    StudyRunner* m_numberer;
    std::set<const QObject*> m_drawings; ///< Those on show.
    std::shared_ptr<const MappedNetwork> m_mapped;
    std::weak_ptr<const Evaluation> m_asked; ///< What the newest map is or will be of.
    std::shared_ptr<const NumberedCables> m_cables;
    std::optional<std::vector<Paths>> m_paths;
    std::pair<int, int> m_pathEnds{noIndex, noIndex};
};

} // namespace spinewright
