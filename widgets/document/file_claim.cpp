#include "widgets/document/file_claim.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>

namespace spinewright {

namespace {

QString identityOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
}

/// It only has to notice a change, and must be quick: the window waits for it.
std::optional<std::size_t> digestOf(const QString& path)
{
    constexpr qint64 chunk = qint64{1} << 20;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    std::size_t digest = 1;
    for (QByteArray part = file.read(chunk); !part.isEmpty(); part = file.read(chunk))
        digest = qHash(part, digest);
    return digest;
}

/// Not beside the file, whose folder may be read-only or shared.
std::unique_ptr<QLockFile> lockFor(const QString& path)
{
    const QByteArray name = QCryptographicHash::hash(identityOf(path).toUtf8(), QCryptographicHash::Sha256).toHex();
    auto lock = std::make_unique<QLockFile>(dataFolder("open") + '/' + name + ".lock");
    lock->setStaleLockTime(0);
    return lock;
}

bool isHeld(QLockFile& lock)
{
    return !lock.tryLock(0) && lock.error() == QLockFile::LockFailedError;
}

} // namespace

QString dataFolder(const QString& name)
{
    QString path = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Spinewright/" + name;
    QDir().mkpath(path);
    return path;
}

FileClaim::FileClaim() = default;
FileClaim::~FileClaim() = default;

bool FileClaim::take(const QString& path, bool isForEditing)
{
    m_lock.reset();
    m_path = path.isEmpty() ? path : identityOf(path);
    m_digest = digestOf(path);
    if (path.isEmpty() || !isForEditing)
        return true;
    m_lock = lockFor(path);
    return !isHeld(*m_lock);
}

bool FileClaim::isOpenElsewhere(const QString& path) const
{
    const bool isMine = identityOf(path) == m_path && m_lock && m_lock->isLocked();
    return !isMine && isHeld(*lockFor(path));
}

bool FileClaim::hasChanged(const QString& path) const
{
    return identityOf(path) == m_path && QFileInfo::exists(path) && digestOf(path) != m_digest;
}

} // namespace spinewright
