#include "widgets/shell/language.h"

#include "core/language/translation.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace spinewright {

namespace {

bool install(const QLocale& locale, const QString& name, const QString& folder)
{
    auto translator = std::make_unique<QTranslator>();
    if (!translator->load(locale, name, "_", folder))
        return false;
    translator->setParent(QCoreApplication::instance());
    return QCoreApplication::installTranslator(translator.release());
}

} // namespace

void translateCoreThroughQt()
{
    setTranslator([](const char* english, int count) {
        return QCoreApplication::translate("", english, nullptr, count).toStdString();
    });
}

bool loadLanguage(const QLocale& locale)
{
    if (std::ranges::none_of(QStandardPaths::standardLocations(QStandardPaths::GenericDataLocation),
                             [&](const QString& folder) {
                                 return install(locale, "spinewright", folder + "/Spinewright/translations");
                             }))
        return false;
    // Qt's buttons alone in another language would only confuse, so they wait for ours.
    install(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    translateCoreThroughQt();
    return true;
}

} // namespace spinewright
