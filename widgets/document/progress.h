#pragma once

#include "core/edits/edits.h"

#include <QString>

class QWidget;

namespace spinewright {

class StudyRunner;

/// What the user is told while long work runs, and above the reason if it fails.
struct ProgressWords {
    QString doing;
    QString failed;
};

/// Waits for the task behind a modal dialog, which shows only if the wait is long. Returns false on Cancel.
bool waitWithProgress(QWidget* parent, const QString& label, StudyRunner& task);

/// Runs the work on a worker thread, and returns only once it has ended. Returns false if it was cancelled, or after
/// showing why it failed.
bool runWithProgress(QWidget* parent, const ProgressWords& words, const std::function<std::optional<Error>()>& work);

/// The same, for work that makes a value.
template <class T>
std::optional<T> makeWithProgress(QWidget* parent, const ProgressWords& words, const std::function<Result<T>()>& work)
{
    std::optional<T> made;
    const auto keep = [&]() -> std::optional<Error> {
        TRY(made, work());
        return std::nullopt;
    };
    return runWithProgress(parent, words, keep) ? std::move(made) : std::nullopt;
}

/// Works out a slow edit of this design at once, with progress. The edit that it returns has the same outcome and
/// takes no time; after Cancel it changes nothing.
Edit workedOut(QWidget* parent, const ProgressWords& words, const Edit& edit, const Design& design);

} // namespace spinewright
