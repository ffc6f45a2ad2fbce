#include "core/formats/catalog_file.h"
#include "core/formats/fabric_import.h"
#include "tests/fuzz/fuzz_target.h"

using namespace spinewright;

void readAnything(std::string_view text)
{
    TRY_OR(const FabricSource source, parseIbDump(text) ? FabricSource::read("dump.txt", text) : Error{}, return );
    TRY_OR(const ImportDraft draft, source.draft({}), return );
    static_cast<void>(source.design(draft, builtInCatalog()));
}
