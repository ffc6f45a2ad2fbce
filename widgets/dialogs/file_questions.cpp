#include "widgets/dialogs/file_questions.h"

#include "core/io/design/design_file.h"
#include "widgets/common/text.h"
#include "widgets/document/document.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>

namespace spinewright {
namespace {

constexpr auto folderKey = "files/folder";

} // namespace

QString lastFolder()
{
    return QSettings().value(folderKey, QDir::currentPath()).toString();
}

void rememberFolderOf(const QString& path)
{
    QSettings().setValue(folderKey, QFileInfo(path).path());
}

QString folderFor(const Document& document)
{
    return document.path().isEmpty() ? lastFolder() : QFileInfo(document.path()).path();
}

QString fileStemFor(const Document& document)
{
    if (!document.path().isEmpty())
        return QFileInfo(document.path()).fileName().remove(qs(designExtension));
    // A title is free text, and must not lead out of the folder.
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    const QString stem = document.displayName().toLower().split(other, Qt::SkipEmptyParts).join('-').left(60);
    return stem.isEmpty() ? "design" : stem;
}

QString askWhereToSave(QWidget* window, const Document& document, const QString& title, const QString& suffix,
                       const QString& filter)
{
    QFileDialog dialog(window, title, folderFor(document), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix.section('.', 1));
    dialog.selectFile(fileStemFor(document) + suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace spinewright
