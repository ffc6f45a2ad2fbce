#include "core/io/design/catalog_file.h"
#include "core/io/import/fabric_import.h"
#include "core/io/import/ib_dump.h"
#include "tests/fuzz/fuzz_target.h"

using namespace spinewright;

void readAnything(std::string_view text)
{
    TRY_OR(const FabricSource source, parseIbDump(text) ? FabricSource::read("dump.txt", text) : Error{}, return );
    TRY_OR(const ImportDraft draft, source.draft({}), return );
    static_cast<void>(source.design(draft, builtInCatalog()));
}
