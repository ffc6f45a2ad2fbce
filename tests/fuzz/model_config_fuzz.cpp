#include "core/analysis/workload/model.h"
#include "core/io/import/model_config.h"
#include "tests/fuzz/fuzz_target.h"

using namespace spinewright;

void readAnything(std::string_view text)
{
    TRY_OR(const ModelShape shape, parseModelConfig(text), return );
    static_cast<void>(parametersOf(shape));
}
