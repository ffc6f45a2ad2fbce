#pragma once

#include "widgets/document/palette_entry.h"
#include "widgets/render/camera.h"
#include "widgets/render/network/network_painter.h"
#include "widgets/views/motion_cache.h"
#include "widgets/views/view.h"

#include <QWidget>

namespace spinewright {

struct MappedNetwork;
struct ExportOptions;

/// The network as a Clos drawing, laid out for the room that it has. Pods and units open in place.
class NetworkView : public QWidget, public View {
    Q_OBJECT
public:
    using Target = NetworkPicture::Target;

    explicit NetworkView(Document& document, QWidget* parent = nullptr);

    const NetworkPicture& picture() const { return m_picture; }
    const Camera& camera() const { return m_camera; }
    const NetworkEmphasis& emphasis() const { return m_emphasis; }
    const NetworkPlace& place() const { return m_options.place; }
    NetworkColouring colouring() const { return m_options.colouring; }

    bool isDrawing() const override { return true; }
    void fit() override;
    void zoomBy(double factor) override;
    QWidget* makeTools() override;

    /// Sets the options for a picture of what shows.
    void describe(ExportOptions& options) const;
    void goTo(const NetworkPlace& place);
    void setColouring(NetworkColouring colouring);
    /// Colours the links by load while that evaluation shows.
    void setLoads(const std::shared_ptr<const Evaluation>& healthy, std::shared_ptr<const LinkLoads> loads);
    /// Larger, for a projector.
    void setLeastScale(double scale) { m_leastScale = scale; }
    /// Opens the fabric, pod and unit of the selected device or link, or the fabric of the selected item.
    void revealSelection();

signals:
    /// Another picture shows.
    void rebuilt();
    void dropped(const spinewright::PaletteEntry& entry, const spinewright::DropSite& site);
    /// The user asked to edit the selection.
    void activated();
    void cardsAsked();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void rebuild();
    void followSelection();
    void emphasise();
    QRectF workArea() const;
    void settleCamera();
    void hover(std::optional<QPointF> pixel);
    void select(const Target& target, Qt::KeyboardModifiers modifiers);
    void open(const Target& target);
    void goUp();
    void step(QPointF direction);
    std::optional<PaletteEntry> entryDropped(const QDropEvent& event) const;

    Document& m_document;
    std::shared_ptr<const MappedNetwork> m_mapped;
    NetworkOptions m_options;
    std::weak_ptr<const Evaluation> m_loaded;
    std::shared_ptr<const LinkLoads> m_loads;
    NetworkPicture m_picture;
    NetworkEmphasis m_emphasis;
    Camera m_camera;
    MotionCache m_frame{*this};
    double m_leastScale = 1;
    double m_fitZoom = 1;
    std::string m_revealed;            ///< Names the selection that the view last went to.
    std::vector<Note> m_notes;         ///< As they were drawn.
    std::optional<DeviceKey> m_anchor; ///< The last device selected, which a Ctrl-click pairs with another.
    Target m_hovered;
    QString m_hint;
    QPointF m_pointer;
    std::optional<QPointF> m_pressedAt;
    bool m_isPanning = false;
    bool m_awaitsMap = false; ///< To reveal the selection in.
    bool m_hasClickOpened = false;
    std::optional<int> m_dropTier;
    std::optional<std::pair<QRectF, Target>> m_stop; ///< Where the keyboard is.
};

} // namespace spinewright
