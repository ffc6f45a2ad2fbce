#include "widgets/shell/offers.h"

#include "core/catalog/describe.h"
#include "core/edits/asking.h"
#include "core/edits/connect.h"
#include "core/model/structure.h"
#include "core/sizing/networks.h"
#include "core/studies/cable_changes.h"
#include "widgets/common/text.h"
#include "widgets/dialogs/review_questions.h"
#include "widgets/forms/pages.h"
#include "widgets/shell/panels/notice_bar.h"
#include "widgets/views/topology/canvas.h"

namespace spinewright {

Offers::Offers(Document& document, NoticeBar& notices, Canvas& cards, QObject* parent)
    : QObject(parent), m_document(document), m_notices(notices), m_cards(cards)
{
    connect(&notices, &NoticeBar::dismissed, this, [this] {
        m_offersBaseline = false;
        m_offered = ItemId::None;
        m_cards.showOffer(ItemId::None, {});
    });
    connect(&document, &Document::changed, this, &Offers::refresh);
    connect(&document, &Document::changed, this, &Offers::offerBaseline, Qt::QueuedConnection);
    connect(&document, &Document::wasReset, this, [this] { m_hadPlaceholders = false; });
}

void Offers::drop(const PaletteEntry& entry, const DropSite& site)
{
    const auto* under = findItem<Group>(m_document.design(), site.over);
    if (under && isSwitch(under->role) && entry.kind == PaletteEntry::PartEntry && isSwitch(entry.role) &&
        under->part != entry.part)
        offerReplacing(*under, entry, site.at);
    else
        add(entry, site.at);
}

void Offers::add(const PaletteEntry& entry, std::optional<Point> at)
{
    m_notices.dismiss();
    if (!entry.addTo(m_document, at))
        return;
    m_cards.revealAdded();
    m_offered = m_document.selected();
    refresh();
    emit added();
}

void Offers::offerReplacing(const Group& switches, const PaletteEntry& entry, std::optional<Point> at)
{
    const Design& design = m_document.design();
    // On Auto, the tiers above follow the leaves.
    const Fabric* fabric = fabricOf(design, switches);
    const bool isWholeFabric = switches.role == Role::Leaf && fabric && fabric->asked &&
                               fabric->asked->upperSwitch.empty() && fabric->role != FabricRole::OutOfBand;
    const QString what =
        isWholeFabric ? tr("%1 fabric's switches").arg(qs(fabric->name)) : qs(labelOf(design, switches));
    m_notices.offer(tr("Change the %1 from %2 to %3?").arg(what, qs(design.partOf(switches).name), entry.title()),
                    tr("&Replace"), [this, id = switches.id, part = entry.part] {
                        m_notices.dismiss();
                        if (m_document.edit(tr("Replace the part"), choosePart(id, partFor(m_document.design(), part))))
                            m_document.select({id});
                    });
    m_notices.addAlternative(tr("&Add as new switches"), [this, entry, at] { add(entry, at); });
}

void Offers::offerBaseline()
{
    const Design& design = m_document.design();
    const bool had = std::exchange(m_hadPlaceholders, hasPlaceholders(design));
    if (m_offersBaseline && (design.frozen || m_hadPlaceholders))
        m_notices.dismiss();
    if (!had || m_hadPlaceholders || !hasExplicitLinks(design) || design.frozen || design.baseline)
        return;
    m_notices.offer(
        tr("Every device has a part. Approve this as what is built, so that later edits give a change order?"),
        tr("&Approve as built…"), [this] {
            m_notices.dismiss();
            askToApprove(m_document, m_notices.window());
        });
    m_offersBaseline = true;
}

void Offers::offerNetworks(const Group& group)
{
    const Design& design = m_document.design();
    const QString title = qs(titleOf(design, group));
    const bool isStorage = group.role == Role::Storage;
    QString question =
        tr("Build the network for the %1? This adds compute, storage, front-end and out-of-band fabrics.").arg(title);
    if (isStorage || !design.fabrics.empty())
        question =
            (isStorage ? tr("Add a storage fabric between the nodes and the %1?") : tr("Join the %1 to the fabrics?"))
                .arg(title);
    m_notices.offer(
        question, isStorage ? tr("&Add the storage fabric") : tr("Build the &network"),
        [this, isStorage, id = group.id] {
            if (m_document.edit(tr("Network"), (isStorage ? networkStorage : networkNodes)(id, availableParts())))
                m_cards.fit();
        });
    m_offered = group.id;
}

/// The offer follows the design, and lapses once there is nothing left to wire or its card is no longer selected.
void Offers::refresh()
{
    const ItemId group = std::exchange(m_offered, ItemId::None);
    if (group == ItemId::None)
        return;
    const Design& design = m_document.design();
    const bool stands = m_document.selected() == group && findItem<Group>(design, group);
    if (stands && canNetwork(design, itemOf<Group>(design, group))) {
        offerNetworks(itemOf<Group>(design, group));
        return;
    }
    const std::vector<ItemId> partners = stands ? likelyPartners(design, group) : std::vector<ItemId>();
    if (partners.empty()) {
        m_notices.dismiss();
        return;
    }
    TRY_OR(const Design wired, connectToLikelyPartners(group)(design), return m_notices.dismiss());
    QStringList names;
    for (std::size_t i = 0; i < partners.size(); ++i) {
        const Fabric& fabric = itemOf<Fabric>(wired, wired.connections[design.connections.size() + i].fabric);
        names << qs(titleOf(design, itemOf<Group>(design, partners[i])) + " (" + fabric.name + ")");
    }
    m_notices.offer(tr("Wire to %1?").arg(names.join(tr(" and "))), tr("&Wire"),
                    [this, group] { m_document.edit(tr("Wire"), connectToLikelyPartners(group)); });
    m_offered = group;
    m_cards.showOffer(group, partners);
    const QRectF card = m_cards.camera().transform().mapRect(m_cards.picture().rectOf(group));
    if (m_cards.isVisible() ? card.intersects(m_notices.geometry())
                            : tierOf(itemOf<Group>(design, group).role) >= tierOf(Role::Spine))
        m_notices.keepAtBottom();
}

} // namespace spinewright
