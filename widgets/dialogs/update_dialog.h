#pragma once

#include "core/io/design/user_catalog.h"

#include <QDialog>

class QCheckBox;
class QLabel;

namespace spinewright {

class Document;
class StudyRunner;

/// Offers the catalog's newer versions of a design's parts, with what each changes and what that does to the figures.
class UpdateDialog : public QDialog {
    Q_OBJECT
public:
    UpdateDialog(Document& document, QWidget* parent);

    void accept() override;

private:
    std::vector<PartUpdate> chosen() const;
    void showEffect();

    Document& m_document;
    std::vector<PartUpdate> m_updates;
    std::vector<QCheckBox*> m_boxes;
    QLabel* m_effect;
    StudyRunner* m_runner;
};

} // namespace spinewright
