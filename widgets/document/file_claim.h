#pragma once

#include <QString>
#include <memory>
#include <optional>

class QLockFile;

namespace spinewright {

/// Remembers what a design's file held, and tells the user's other windows and instances that it is open.
class FileClaim {
public:
    FileClaim();
    ~FileClaim();
    FileClaim(const FileClaim&) = delete;
    FileClaim& operator=(const FileClaim&) = delete;

    /// An empty path gives the claim up. Returns false if the file is open for editing elsewhere.
    bool take(const QString& path, bool isForEditing = true);
    /// The file is taken to have changed since it was read.
    void assumeChanged() { m_digest.reset(); }

    bool isOpenElsewhere(const QString& path) const;
    bool hasChanged(const QString& path) const;

private:
    QString m_path;
    std::optional<std::size_t> m_digest;
    std::unique_ptr<QLockFile> m_lock;
};

/// A folder among the user's own data, made if it is missing.
QString dataFolder(const QString& name);

} // namespace spinewright
