#pragma once

#include "widgets/views/view.h"

#include <QWidget>

class QLabel;

namespace spinewright {

class ChartCard;
class Form;
class SheetRow;
class StudyRunner;

/// Owning against renting, and what to rent from Google Cloud.
class RentingView : public QWidget, public View {
    Q_OBJECT

public:
    explicit RentingView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Document& m_document;
    StudyRunner* m_runner;
    Form* m_form;
    QLabel* m_hint;
    SheetRow* m_sheets;
    ChartCard* m_costs;
};

} // namespace spinewright
