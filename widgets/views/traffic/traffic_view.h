#pragma once

#include "widgets/views/view.h"

#include <QWidget>
#include <memory>

class QLabel;

namespace spinewright {

class ChartCard;
class NetworkView;
class SheetCard;
class StudyRunner;
class TrafficSettings;

/// Traffic on the drawn fabric: its links by load, what the flows get, and the same before the last change.
class TrafficView : public QWidget, public View {
    Q_OBJECT

public:
    explicit TrafficView(ViewHost& host);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Outcome;

    QWidget* makeSide();
    void run();
    void present();
    void showProgress();

    Document& m_document;
    StudyRunner* m_runner;
    TrafficSettings* m_settings;
    NetworkView* m_drawing;
    QWidget* m_waiting = nullptr;
    QLabel* m_remark;
    SheetCard* m_figures;
    SheetCard* m_hottest;
    ChartCard* m_shares;
    ChartCard* m_bandwidth;
    std::shared_ptr<const Outcome> m_outcome;
};

} // namespace spinewright
