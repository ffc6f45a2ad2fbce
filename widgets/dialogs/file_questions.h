#pragma once

#include <QString>

class QWidget;

namespace spinewright {

class Document;

/// The folder that the user last opened or saved a design in.
QString lastFolder();
void rememberFolderOf(const QString& path);
/// The design's own folder, or else the last.
QString folderFor(const Document& document);
/// What its file is called, or would be.
QString fileStemFor(const Document& document);

/// Empty if cancelled.
QString askWhereToSave(QWidget* window, const Document& document, const QString& title, const QString& suffix,
                       const QString& filter);

} // namespace spinewright
