#pragma once

#include "core/studies/what_fits.h"

#include <QFrame>

class QLabel;

namespace spinewright {

class Document;
class StudyRunner;
class Table;

/// "What fits?": for each kind of node, the most that the hall takes and the limit that binds first.
class FitsPanel : public QFrame {
    Q_OBJECT
public:
    explicit FitsPanel(Document& document, QWidget* parent = nullptr);

    bool isBusy() const { return m_fits.size() < m_classes.size(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void restart();
    void workOutNext();
    void showFits();

    Document& m_document;
    StudyRunner* m_runner;
    std::vector<SharedPart> m_classes;
    std::vector<Fit> m_fits;
    QLabel* m_status;
    Table* m_table;
};

} // namespace spinewright
