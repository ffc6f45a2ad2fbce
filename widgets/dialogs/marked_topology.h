#pragma once

#include "core/evaluation/evaluation.h"
#include "widgets/render/camera.h"
#include "widgets/render/topology/picture.h"

#include <QWidget>

#include <map>
#include <memory>

namespace spinewright {

enum class ItemMark { Added, Removed, Changed };

/// A topology with some of its items outlined and labelled. The wheel zooms, a drag pans and a double click fits.
class MarkedTopology : public QWidget {
    Q_OBJECT
public:
    MarkedTopology(const QString& title, std::shared_ptr<const Evaluation> evaluation,
                   std::map<ItemId, ItemMark> marks);

    void follow(const spinewright::Camera& camera);

signals:
    void moved(const spinewright::Camera& camera);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Evaluation> m_evaluation;
    Picture m_picture;
    Camera m_camera;
    QPointF m_pointer;
    std::map<ItemId, ItemMark> m_marks;
};

} // namespace spinewright
