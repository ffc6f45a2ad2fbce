#include "core/base/allocator.h"
#include "widgets/document/document.h"
#include "widgets/shell/commands/file_commands.h"
#include "widgets/shell/language.h"
#include "widgets/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTimer>

int main(int argc, char** argv)
{
    spinewright::tuneAllocator();
    const QApplication app(argc, argv);
    QApplication::setOrganizationName("Spinewright");
    QApplication::setApplicationName("Spinewright");
    QApplication::setApplicationVersion(SPINEWRIGHT_VERSION);

    spinewright::loadLanguage(QLocale());

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "Designs AI clusters."));
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption readOnly(
        "read-only", QApplication::translate("main", "Open the designs so that they cannot be edited."));
    parser.addOption(readOnly);
    parser.addPositionalArgument(
        "design", QApplication::translate("main", "A .spine.json file to open. Each gets a window."), "[design...]");
    parser.process(app);
    QApplication::setDesktopFileName("spinewright");

    spinewright::MainWindow& window = spinewright::MainWindow::openAnother();
    QTimer::singleShot(0, &window, [&] {
        window.offerRecovery();
        // Recovered work takes the place of its file, which is older.
        const QString recovered = window.document().path();
        bool isTaken = window.document().isModified();
        for (const QString& path : parser.positionalArguments())
            if (QFileInfo(path).absoluteFilePath() != recovered)
                (std::exchange(isTaken, true) ? spinewright::MainWindow::openAnother() : window)
                    .files()
                    .open(path, parser.isSet(readOnly));
    });
    return QApplication::exec();
}
