#include "core/io/design/catalog_file.h"
#include "core/io/import/flow_list.h"
#include "core/sizing/sizer.h"
#include "tests/fuzz/fuzz_target.h"

using namespace spinewright;

void readAnything(std::string_view text)
{
    static const Evaluation cluster =
        evaluate(sizeDesign({.node = "dgx-h100", .nodes = 4, .fabricSwitch = "qm9700"}, builtInCatalog()).valueOr({}));
    TRY_OR(const std::vector<ListedFlow> flows, parseFlowList(text, cluster.plan), return );
    static_cast<void>(studyTraffic(cluster, {.flows = flows}));
}
