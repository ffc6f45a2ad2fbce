#pragma once

#include "core/catalog/part.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;

namespace spinewright {

class Table;

/// Lists the catalog, and creates, clones, edits and deletes the user's own parts, which are saved at once.
class CatalogDialog : public QDialog {
    Q_OBJECT
public:
    explicit CatalogDialog(QWidget* parent);

private:
    const Part* chosen() const;
    void refresh(const std::string& select = {});
    void enableButtons();
    void create(const Part& part, const QString& title);
    void edit();
    void remove();

    std::vector<SharedPart> m_listed;
    QLineEdit* m_filter;
    Table* m_table;
    QLabel* m_problem;
    QPushButton* m_edit;
    QPushButton* m_clone;
    QPushButton* m_remove;
};

/// Shows a part that is new to the catalog for the user to finish, and saves it. Returns its id, or "" if cancelled.
std::string addUserPart(const Part& part, const QString& title, const QString& introduction, QWidget* parent);

} // namespace spinewright
