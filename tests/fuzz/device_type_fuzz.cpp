#include "core/io/import/device_type.h"
#include "tests/fuzz/fuzz_target.h"

void readAnything(std::string_view text)
{
    spinewright::looksLikeDeviceType(text);
    static_cast<void>(spinewright::parseDeviceType(text));
}
