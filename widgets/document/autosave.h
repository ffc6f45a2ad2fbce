#pragma once

#include "core/base/result.h"
#include "widgets/document/study_runner.h"

#include <QDateTime>
#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <memory>

namespace spinewright {

class Document;

/// Keeps a copy of unsaved work among the user's data, until it is saved or given up.
class Autosave : public QObject {
    Q_OBJECT

public:
    static constexpr int delayMs = 1000;

    explicit Autosave(Document& document);
    ~Autosave() override;

    /// Waits for the copy to be written, and returns whether it was.
    bool flush();

signals:
    void failed(const QString& reason);

private:
    void write();
    void conclude(const std::optional<Error>& error);

    Document& m_document;
    QString m_stem;
    QLockFile m_lock;
    QTimer m_delay;
    StudyRunner m_writer; ///< Of one thread, so that a removal cannot overtake a write.
    bool m_isFailing = false;
};

/// Work that a program left behind when it ended without closing.
struct Orphan {
    QString copyPath;
    QString originalPath; ///< Empty for a design that was never saved.
    QDateTime time;
    std::shared_ptr<QLockFile> lock; ///< So that two instances do not both offer it.

    void remove() const;
};
std::vector<Orphan> findOrphans();

} // namespace spinewright
