#include "widgets/document/progress.h"

#include "widgets/common/controls.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/document/study_runner.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace spinewright {

bool waitWithProgress(QWidget* parent, const QString& label, StudyRunner& task)
{
    constexpr int patienceMs = 40;
    constexpr int pollMs = 10;
    if (task.finish(patienceMs))
        return true;
    QDialog dialog(parent);
    dialog.setObjectName("progress");
    dialog.setWindowTitle(label);
    dialog.setMinimumWidth(340);
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setAccessibleName(label);
    QVBoxLayout* column = makeColumn(&dialog, 16, 10);
    column->addWidget(makeLabel(label));
    column->addWidget(bar);
    column->addWidget(makeButton(Words::tr("Cancel"), "", [&dialog] { dialog.reject(); }), 0, Qt::AlignRight);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (task.progress() >= 0) {
            bar->setMaximum(100);
            bar->setValue(qRound(100 * task.progress()));
        }
        if (!task.isBusy())
            dialog.accept();
    });
    poll.start(pollMs);
    return dialog.exec() == QDialog::Accepted;
}

bool runWithProgress(QWidget* parent, const ProgressWords& words, const std::function<std::optional<Error>()>& work)
{
    std::optional<Error> error;
    bool hasRunToItsEnd = false;
    {
        // Its end cancels the work and waits for it, so the work may refer to the caller's variables.
        StudyRunner task;
        QObject::connect(&task, &StudyRunner::failed, [&](const QString& reason) { error = {reason.toStdString()}; });
        task.start([&] {
            error = work();
            hasRunToItsEnd = true;
            return [] {};
        });
        waitWithProgress(parent, words.doing, task);
    }
    if (error)
        showError(parent, words.failed, explanation(*error));
    return hasRunToItsEnd && !error;
}

Edit workedOut(QWidget* parent, const ProgressWords& words, const Edit& edit, const Design& design)
{
    Result<Design> outcome = design;
    runWithProgress(parent, words, [&] {
        outcome = edit(design);
        return std::nullopt;
    });
    return [outcome = std::move(outcome)](const Design&) { return outcome; };
}

} // namespace spinewright
