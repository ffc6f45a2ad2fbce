#pragma once

#include <QWidget>

class QLabel;
class QToolBar;

namespace spinewright {

class Document;

/// Chooses the phase that every view is as of, and says what has been failed and when the design cannot be edited.
/// It hides while it has nothing
/// to say.
class PhaseBar : public QWidget {
    Q_OBJECT

public:
    PhaseBar(Document& document, bool showsLocks, QWidget* parent = nullptr);

private:
    void refresh();

    Document& m_document;
    bool m_showsLocks;
    QLabel* m_caption;
    QWidget* m_chips;
    QLabel* m_state;
    QStringList m_names;
};

} // namespace spinewright
