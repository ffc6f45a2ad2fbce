#pragma once

#include "core/base/cancellation.h"

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <map>
#include <memory>

namespace spinewright {

/// The one way in which the window's work reaches another thread. It runs one piece of work at a time, and a newer one
/// cancels the one before. An exception becomes failed(). Destroying the runner cancels its work and waits for it.
class StudyRunner : public QObject {
    Q_OBJECT
public:
    /// Runs on the worker, and returns what is then to be done with its outcome on the runner's thread.
    using Work = std::function<std::function<void()>()>;

    explicit StudyRunner(QObject* parent = nullptr);
    ~StudyRunner() override;

    void start(Work work);

    /// Shows a study of an immutable subject: at once if this runner has made one of that name of it, and else once it
    /// has. So a change of units, which only words it again, needs no new one.
    template <class Subject, class Study, class Show>
    void study(const std::string& name, const std::shared_ptr<const Subject>& subject, const Study& make,
               const Show& show)
    {
        using Outcome = std::invoke_result_t<const Study&, const Subject&>;
        if (const Remembered& known = m_cache[name]; known.subject.lock() == subject) {
            cancel();
            const std::shared_ptr<const void> outcome = known.outcome;
            show(*subject, *static_cast<const Outcome*>(outcome.get()));
            return;
        }
        start([=, this, make = std::decay_t<Study>(make)] {
            return [=, this, outcome = std::make_shared<const Outcome>(make(*subject))] {
                m_cache[name] = {subject, outcome};
                show(*subject, *outcome);
            };
        });
    }

    /// For what takes longer than a frame to free.
    static void discard(std::function<void()> free);

    void cancel();
    /// Whether an outcome is still to come.
    bool isBusy() const { return m_current != nullptr; }
    /// From 0 to 1, or negative for work that does not say.
    double progress() const { return m_current ? m_current->progress() : -1; }
    /// Waits for the work and delivers its outcome. False if that would take longer.
    bool finish(int milliseconds = -1);

signals:
    void failed(const QString& reason);

private:
    struct Remembered {
        std::weak_ptr<const void> subject;
        std::shared_ptr<const void> outcome;
    };

    QThreadPool m_pool;
    std::shared_ptr<Cancellation> m_current;
    std::map<std::string, Remembered> m_cache;
};

} // namespace spinewright
