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

    /// What this thread's work answers to, or null.
    static const Cancellation*& ofThisThread()
    {
        thread_local const Cancellation* current = nullptr;
        return current;
    }

private:
    std::atomic<bool> m_isRequested = false;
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

} // namespace spinewright
