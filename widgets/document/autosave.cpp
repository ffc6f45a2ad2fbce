#include "widgets/document/autosave.h"

#include "core/io/common/files.h"
#include "core/io/design/design_file.h"
#include "widgets/common/text.h"
#include "widgets/document/document.h"
#include "widgets/document/file_claim.h"

#include <QDir>
#include <QUndoStack>
#include <QUuid>

namespace spinewright {

namespace {

void removeCopy(const QString& stem)
{
    QFile::remove(stem + qs(designExtension));
    QFile::remove(stem + ".path");
}

} // namespace

Autosave::Autosave(Document& document)
    : m_document(document), m_stem(dataFolder("recovery") + '/' + QUuid::createUuid().toString(QUuid::Id128)),
      m_lock(m_stem + ".lock")
{
    m_lock.tryLock(0);
    m_delay.setSingleShot(true);
    m_delay.setInterval(delayMs);
    // A copy that is on its way is left to finish, or steady editing of a large design would never leave one.
    connect(&m_delay, &QTimer::timeout, this, [this] { m_writer.isBusy() ? m_delay.start() : write(); });
    connect(&m_writer, &StudyRunner::failed, this,
            [this](const QString& reason) { conclude(Error{reason.toStdString()}); });
    connect(&document, &Document::fileStateChanged, this, &Autosave::write);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (!m_delay.isActive())
            m_delay.start();
    });
}

Autosave::~Autosave()
{
    m_writer.cancel();
    m_writer.finish();
    removeCopy(m_stem);
}

bool Autosave::flush()
{
    write();
    m_writer.finish();
    return !m_isFailing;
}

void Autosave::write()
{
    if (!m_document.isModified()) {
        m_writer.start([this] {
            removeCopy(m_stem);
            return [] {};
        });
        return;
    }
    m_writer.start([this, design = m_document.design(), path = m_document.path().toStdString()] {
        std::optional<Error> error = writeFileAtomically((m_stem + ".path").toStdString(), path);
        if (!error)
            error = saveDesign(design, (m_stem + qs(designExtension)).toStdString());
        return [this, error] { conclude(error); };
    });
}

void Autosave::conclude(const std::optional<Error>& error)
{
    if (!std::exchange(m_isFailing, error.has_value()) && error)
        emit failed(tr("Autosave is not working, so save often: %1").arg(qs(error->text())));
}

void Orphan::remove() const
{
    removeCopy(copyPath.chopped(countOf(designExtension)));
}

std::vector<Orphan> findOrphans()
{
    std::vector<Orphan> orphans;
    for (const QFileInfo& file :
         QDir(dataFolder("recovery")).entryInfoList({'*' + qs(designExtension)}, QDir::Files, QDir::Time)) {
        const QString stem = file.filePath().chopped(countOf(designExtension));
        const auto lock = std::make_shared<QLockFile>(stem + ".lock");
        lock->setStaleLockTime(0);
        if (!lock->tryLock(0))
            continue;
        const std::string original = readTextFile((stem + ".path").toStdString()).valueOr("");
        orphans.push_back({file.filePath(), qs(original), file.lastModified(), lock});
    }
    return orphans;
}

} // namespace spinewright
