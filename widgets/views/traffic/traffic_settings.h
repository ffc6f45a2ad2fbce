#pragma once

#include "core/studies/traffic_study.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace spinewright {

class Document;

/// What traffic to run, and what to fail. Like a failure, none of it is saved with the design.
class TrafficSettings : public QWidget {
    Q_OBJECT

public:
    explicit TrafficSettings(Document& document, QWidget* parent = nullptr);

    TrafficRequest request() const;
    const QString& flowsPath() const { return m_flowsPath; }
    /// Follows the design: its devices, and what has failed.
    void refresh();

signals:
    void changed();

private:
    QComboBox* addChoice(const QString& label, const QStringList& choices);
    QSpinBox* addCount(const QString& label, int least, int most);
    void showWhatApplies();
    void choosePattern();
    void offerFailures();
    void fail(const QString& name);

    Document& m_document;
    QFormLayout* m_form;
    QComboBox* m_pattern = nullptr;
    QComboBox* m_routing = nullptr;
    QSpinBox* m_queuePairs = nullptr;
    QComboBox* m_placement = nullptr;
    QSpinBox* m_accelerators = nullptr;
    QComboBox* m_bytes = nullptr;
    QComboBox* m_reduction = nullptr;
    QComboBox* m_failure = nullptr;
    QString m_flowsPath; ///< While a list of flows is chosen in place of a pattern.
};

} // namespace spinewright
