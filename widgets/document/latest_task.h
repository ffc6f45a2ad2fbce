#pragma once

#include "core/base/cancellation.h"

#include <QObject>
#include <QThreadPool>

namespace spinewright {

/// Runs the newest piece of work on a worker thread. Older work is cancelled, and its result never arrives.
class LatestTask : public QObject {
    Q_OBJECT
public:
    /// Runs on the worker, and returns what to do with its result on this object's thread.
    using Work = std::function<std::function<void()>()>;

    explicit LatestTask(QObject* parent = nullptr);
    ~LatestTask() override;

    void start(Work work);
    void cancel();
    bool isBusy() const { return m_current != nullptr; }
    /// Waits for the worker, for ever if `milliseconds` is negative. Then its result has arrived, if it returns true.
    bool finish(int milliseconds = -1);

signals:
    /// The work threw. The reason is a clause, such as "there is not enough memory".
    void failed(const QString& reason);

private:
    QThreadPool m_pool;
    std::shared_ptr<Cancellation> m_current;
};

} // namespace spinewright
