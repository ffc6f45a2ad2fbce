#include "widgets/document/study_runner.h"

#include "widgets/common/guarded.h"

#include <QCoreApplication>

#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace spinewright {

namespace {

/// So that the window gets a core when it wants one. Linux ignores Qt's priorities, but for one that can starve a
/// thread.
void yieldToWindow()
{
#ifdef Q_OS_LINUX
    [[maybe_unused]] thread_local const int loweredOnce = nice(5);
#endif
}

} // namespace

StudyRunner::StudyRunner(QObject* parent) : QObject(parent)
{
    m_pool.setMaxThreadCount(1);
}

StudyRunner::~StudyRunner()
{
    cancel();
    m_pool.waitForDone();
}

void StudyRunner::discard(std::function<void()> free)
{
    // There is no pool once the application has gone.
    if (QThreadPool* pool = QThreadPool::globalInstance())
        pool->start(std::move(free));
    else
        free();
}

void StudyRunner::cancel()
{
    if (m_current)
        std::exchange(m_current, nullptr)->request();
}

bool StudyRunner::finish(int milliseconds)
{
    if (!m_pool.waitForDone(milliseconds))
        return false;
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
    return true;
}

void StudyRunner::start(Work work)
{
    cancel();
    m_current = std::make_shared<Cancellation>();
    m_pool.start([this, work = std::move(work), cancellation = m_current] {
        yieldToWindow();
        std::function<void()> deliver;
        try {
            const CancellationScope scope(cancellation.get());
            stopIfCancelled();
            if (const std::optional<Error> error = failureOf([&] { deliver = work(); }))
                deliver = [this, reason = QString::fromStdString(error->message)] { emit failed(reason); };
        } catch (const Cancelled&) {
            return;
        }
        QMetaObject::invokeMethod(
            this,
            [this, deliver, cancellation] {
                if (cancellation != m_current)
                    return;
                m_current.reset();
                deliver();
            },
            Qt::QueuedConnection);
    });
}

} // namespace spinewright
