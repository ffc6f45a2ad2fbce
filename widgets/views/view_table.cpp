#include "widgets/views/view_table.h"

#include "widgets/common/words.h"
#include "widgets/views/bom/bom_view.h"
#include "widgets/views/cables/cables_view.h"
#include "widgets/views/fabrics/fabrics_view.h"
#include "widgets/views/facility/facility_view.h"
#include "widgets/views/hall/floor_view.h"
#include "widgets/views/hall/racks_view.h"
#include "widgets/views/phases/phases_view.h"
#include "widgets/views/review/review_view.h"
#include "widgets/views/topology/canvas.h"
#include "widgets/views/workload/workload_view.h"

namespace spinewright {

namespace {

template <class Drawing>
QWidget* makeDrawing(ViewHost& host)
{
    auto* view = new Drawing(host.document);
    QObject::connect(view, &Drawing::activated, &host, &ViewHost::editAsked);
    return view;
}

template <class Sheet>
QWidget* make(ViewHost& host)
{
    return new Sheet(host);
}

} // namespace

std::span<const ViewRow> viewTable()
{
    using enum ViewRow::Trait;
    constexpr unsigned forEditing = HasPalette | HasInspector;
    static const std::array rows{
        ViewRow{"topology", Words::tr("Topology"), "Ctrl+1", forEditing | HasFindings | SuitsAProjector,
                makeDrawing<Canvas>},
        ViewRow{"racks", Words::tr("Racks"), "Ctrl+2", forEditing | SuitsAProjector, makeDrawing<RacksView>},
        ViewRow{"floor", Words::tr("Floor"), "Ctrl+3", forEditing | HasFindings | SuitsAProjector,
                makeDrawing<FloorView>},
        ViewRow{"facility", Words::tr("Facility"), "Ctrl+4", forEditing | SuitsAProjector, make<FacilityView>},
        ViewRow{"fabrics", Words::tr("Fabrics"), "Ctrl+5", forEditing, make<FabricsView>},
        ViewRow{"cables", Words::tr("Cables"), "Ctrl+6", HasInspector, make<CablesView>},
        ViewRow{"bom", Words::tr("BOM"), "Ctrl+7", HasInspector | SuitsAProjector, make<BomView>},
        ViewRow{"workload", Words::tr("Workload"), "Ctrl+8", SuitsAProjector, make<WorkloadView>},
        ViewRow{"phases", Words::tr("Phases"), "Ctrl+9", SuitsAProjector, make<PhasesView>},
        ViewRow{"review", Words::tr("Review"), "Ctrl+Shift+R", SuitsAProjector, make<ReviewView>},
    };
    return rows;
}

} // namespace spinewright
