#include "widgets/document/part_library.h"

#include "core/io/design/user_catalog.h"

namespace spinewright {
namespace {

struct Library {
    PartList own;
    PartList all = withUserParts({});
};

Library& library()
{
    static Library instance;
    return instance;
}

} // namespace

const PartList& availableParts()
{
    return library().all;
}

const PartList& userParts()
{
    return library().own;
}

std::optional<Error> reloadUserParts()
{
    const Result<PartList> own = loadUserParts();
    library().own = own.valueOr({});
    library().all = withUserParts(library().own);
    return refusalOf(own);
}

} // namespace spinewright
