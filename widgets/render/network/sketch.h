#pragma once

#include "widgets/render/network/network_picture.h"

namespace spinewright {

/// The heights at which the tiers are drawn, from the top down.
struct Levels {
    static constexpr double header = 32;
    static constexpr double switchHeight = 20;
    static constexpr double lineHeight = 18;

    QRectF area; ///< For what is wired.
    double coreTop = 0;
    double podTop = 0; ///< Under it come a header and the spines.
    double leafTop = 0;
    double hostTop = 0;
    double hostBottom = 0; ///< Under it comes a caption.

    double coreBottom() const { return coreTop + header + switchHeight + 8; }
    double spineTop() const { return podTop + header; }
    double spineBottom() const { return spineTop() + switchHeight; }
    double leafBottom() const { return leafTop + switchHeight + 2; }
};

/// Adds shapes to a picture. The layouts of one fabric and of all draw with it.
class Sketch {
public:
    using Label = NetworkPicture::Label;
    using Target = NetworkPicture::Target;

    Sketch(NetworkPicture& picture, const Evaluation& evaluation, const NetworkOptions& options);

    NetworkPicture& picture() const { return m_picture; }
    const NetworkMap& map() const { return *m_picture.map; }
    const Plan& plan() const { return m_evaluation.plan; }
    const NetworkOptions& options() const { return m_options; }
    /// Of what works, in a what-if.
    const Report& report() const;
    ItemId groupOf(const std::vector<int>& devices) const;
    QColor colourOfFabric(int fabric) const;
    /// Of the hottest link from the devices upwards if loads are shown, and else the fabric's.
    QColor colourAbove(const std::vector<int>& devices) const;

    /// The first of the texts that fits, which then takes its width from that side of `room`.
    bool label(QRectF& room, const QStringList& texts, Label label, Qt::Alignment alignment = Qt::AlignLeft);
    bool centred(QRectF room, const QStringList& texts, const Label& label);
    /// "32 × DGX B200" for each group among the devices, while there is room.
    void captions(QRectF& room, const std::vector<int>& devices, Label::Style style);
    /// "32 × DGX B200", "32 nodes" and "32".
    QStringList titlesOf(const Group& group, int count) const;
    /// "64 spines", or "70 hosts" where they are of several kinds.
    QStringList countsOf(const std::vector<int>& devices) const;

    /// In as few rows as can be told apart.
    void cells(const QRectF& area, const std::vector<int>& devices, QSizeF largest);
    void cell(const QRectF& rect, int device);
    /// With their number under it.
    void bar(const QRectF& rect, const std::vector<int>& devices, double captionWidth);
    void standFor(const QRectF& rect, const std::vector<int>& devices);

    /// Trunks are as wide as they may be at this capacity.
    void scaleTrunksTo(Gbps capacity) { m_fullTrunk = std::max(m_fullTrunk, capacity); }
    /// Down the middle of the room.
    void trunk(const QRectF& room, const LinkSum& links, int fabric, bool hasPill = true);
    /// The same for the links from these devices upwards, which may be coloured by their load.
    void trunkAbove(const QRectF& room, const LinkSum& links, const std::vector<int>& devices);
    bool pill(QRectF room, const LinkSum& links, int fabric, const QString& remark = {},
              Qt::Alignment alignment = Qt::AlignHCenter);

private:
    NetworkPicture& m_picture;
    const Evaluation& m_evaluation;
    const NetworkOptions& m_options;
    Gbps m_fullTrunk;
};

void layOutFabric(Sketch& sketch, const Levels& levels);
void layOutAllFabrics(Sketch& sketch, const Levels& levels);

} // namespace spinewright
