#pragma once

#include "core/base/background.h"
#include "core/io/common/json_io.h"

#include <functional>
#include <span>

namespace spinewright {

// Long lists and texts in a fraction of the space. docs/files.md describes the format.

/// What a design names in `requires` when it holds anything packed.
inline constexpr std::string_view packedFeature = "packed";
/// A list of up to this many rows stays plain, to be read and compared as text.
inline constexpr std::size_t mostPlainRows = 500;
inline constexpr std::size_t rowsInABlock = 4096;

/// A list of strings, each a piece of the text that is deflated and in Base64.
Json packText(std::string_view text);
/// Throws an InputError.
std::string unpackText(const Json& pieces, const std::string& place);

/// A list of objects as columns, in which like values follow each other and so deflate well. It is one line of text.
std::string columnsOf(Json rows);
/// Calls `take` with the rows of each line of such columns. Throws an InputError.
void forEachBlockIn(const Json& pieces, const std::string& place, const std::function<void(const Json& rows)>& take);

template <class Row>
void writeLongList(ObjectWriter& writer, const char* key, const std::vector<Row>& rows)
{
    if (rows.size() <= mostPlainRows) {
        writer.required(key, rows);
        return;
    }
    const auto linesOf = [](std::span<const Row> some) {
        std::string lines;
        for (; !some.empty(); some = some.subspan(std::min(rowsInABlock, some.size()))) {
            Json block = Json::array();
            for (const Row& row : some.first(std::min(rowsInABlock, some.size())))
                block.push_back(writeValue(row));
            lines += columnsOf(std::move(block));
        }
        return lines;
    };
    const std::size_t half = rows.size() / rowsInABlock / 2 * rowsInABlock;
    auto first = inBackground(half, [&] { return linesOf(std::span(rows).first(half)); });
    const std::string second = linesOf(std::span(rows).subspan(half));
    writer.add(key, {{packedFeature, packText(first.get() + second)}});
}

/// Takes a plain list of any length too.
template <class Row>
void readLongList(ObjectReader& reader, const char* key, std::vector<Row>& rows, std::size_t most)
{
    const Json* list = reader.take(key);
    if (!list || !list->contains(packedFeature)) {
        reader.required(key, rows);
        return;
    }
    const std::string place = reader.placeOf(key);
    forEachBlockIn(list->at(packedFeature), place, [&](const Json& block) {
        if (rows.size() + block.size() > most)
            throw InputError(tr("the list has more rows than a design can hold"), place);
        for (const Json& row : block) {
            const std::string placeOfRow = place + '/' + std::to_string(rows.size());
            readValue(row, rows.emplace_back(), placeOfRow);
        }
    });
}

} // namespace spinewright
