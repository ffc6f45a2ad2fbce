#pragma once

#include <QLineEdit>

class QStringListModel;

namespace spinewright {

class Document;

/// Selects a device or a rack by its name.
class DeviceSearch : public QLineEdit {
    Q_OBJECT
public:
    explicit DeviceSearch(Document& document, QWidget* parent = nullptr);

    void takeFocus();

signals:
    /// It is selected, and should be shown.
    void found();

private:
    void suggest(const QString& text);
    void find(const QString& text);

    Document& m_document;
    QStringListModel* m_suggestions;
};

} // namespace spinewright
