#pragma once

#include "core/io/import/fabric_import.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace spinewright {

/// Shows what a cable list or a dump comes to, while the user maps its columns and gives what it lacks.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    ImportDialog(FabricSource source, const QString& fileName, QWidget* parent);

    /// Once it is accepted.
    const Design& design() const { return m_design; }
    void accept() override;

private:
    void addColumnChoices(QVBoxLayout* column, const TextTable& table);
    void addAdapterChoice(QVBoxLayout* column);
    /// Makes the fields that depend on the columns: fabrics and missing speeds.
    void askForTheRest();
    void addFabricChoices(const ImportDraft& draft);
    void refresh();

    FabricSource m_source;
    ImportChoices m_choices;
    std::map<std::string, QString> m_typedSpeeds;
    ImportDraft m_draft; ///< Empty while the choices give none.
    Design m_design;
    QFormLayout* m_fabrics;
    QFormLayout* m_speeds;
    QLabel* m_summary;
    QLabel* m_notes;
    QLabel* m_problem;
    QPushButton* m_confirm = nullptr;
};

} // namespace spinewright
