#pragma once

#include "core/io/design/part_form.h"

#include <QDialog>

#include <functional>

class QComboBox;
class QLabel;
class QLineEdit;
class QScrollArea;
class QVBoxLayout;

namespace spinewright {

/// Edits all the figures of one part, whether it is the catalog's or a design's own copy.
class PartDialog : public QDialog {
    Q_OBJECT
public:
    struct Purpose {
        QString title;
        QString introduction;
        QString usualReason; ///< For changed figures, where the user gives none.
        /// Keeps the part, or says why not, which leaves the dialog open.
        std::function<std::optional<Error>(const Part&)> keep;
    };

    PartDialog(Part part, Purpose purpose, QWidget* parent);

    void accept() override;

private:
    struct Input {
        PartField field;
        QWidget* widget;
        std::function<std::string()> text;
    };

    void build();
    Input makeInput(const PartField& field);
    Result<Part> edited() const;
    void refuse(const Error& error);
    /// Takes in what has been typed, changes the part's shape, and shows the fields that it has now.
    void reshape(const std::function<void(Part&)>& change);

    Part m_part;
    Purpose m_purpose;
    std::vector<Input> m_inputs;
    QScrollArea* m_area;
    QVBoxLayout* m_sections;
    QLineEdit* m_reason;
    QComboBox* m_grade;
    QLabel* m_refusal;
};

} // namespace spinewright
