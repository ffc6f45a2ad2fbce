#pragma once

#include <atomic>
#include <exception>
#include <utility>

namespace spinewright {

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Lets one thread stop another's long work. It belongs to the thread and not to the call, so that the innermost loop
/// of any reader, writer or search can ask stopIfCancelled().
class Cancellation {
public:
    void request() { m_isRequested = true; }
    bool isRequested() const { return m_isRequested; }
    /// From 0 to 1, as the work last reported it. Negative if it never has.
    double progress() const { return m_progress; }
    void setProgress(double share) const { m_progress = share; }

    /// What this thread's work answers to, or null.
    static const Cancellation*& ofThisThread()
    {
        thread_local const Cancellation* current = nullptr;
        return current;
    }

private:
    std::atomic<bool> m_isRequested = false;
    mutable std::atomic<double> m_progress = -1;
};

/// While it lives, this thread's work answers to the cancellation. With null, nothing stops it.
class CancellationScope {
public:
    explicit CancellationScope(const Cancellation* cancellation)
        : m_outer(std::exchange(Cancellation::ofThisThread(), cancellation))
    {
    }
    ~CancellationScope() { Cancellation::ofThisThread() = m_outer; }
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;

private:
    const Cancellation* m_outer;
};

inline bool isCancelled()
{
    const Cancellation* cancellation = Cancellation::ofThisThread();
    return cancellation && cancellation->isRequested();
}

/// Throws Cancelled once this thread's work is cancelled. It is cheap enough for every row and every link.
inline void stopIfCancelled()
{
    if (isCancelled())
        throw Cancelled();
}

/// Tells whoever waits for this thread's work how far it has come, and stops it if it is cancelled.
inline void reportProgress(std::size_t done, std::size_t all)
{
    stopIfCancelled();
    if (const Cancellation* cancellation = Cancellation::ofThisThread())
        cancellation->setProgress(static_cast<double>(done) / static_cast<double>(all));
}

} // namespace spinewright
