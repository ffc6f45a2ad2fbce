#include "core/io/design/packed_json.h"

#include "core/base/indexing.h"
#include "core/io/common/files.h"
#include "core/language/tr_format.h"

#include <QByteArray>

#include <zlib.h>

namespace spinewright {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 20;
constexpr long long largestStepped = 2'000'000'000;

[[noreturn]] void throwDamaged(const std::string& place)
{
    throw InputError(tr("this packed data is damaged"), place);
}

/// Indices mostly rise by a few, so their differences repeat where they themselves do not.
Json steppedIfIndices(Json::array_t column)
{
    const bool areIndices = std::ranges::all_of(column, [](const Json& value) {
        return value.is_number_integer() && value.get<long long>() >= 0 && value.get<long long>() <= largestStepped;
    });
    if (!areIndices)
        return column;
    long long last = 0;
    for (Json& value : column) {
        const auto index = value.get<long long>();
        value = index - std::exchange(last, index);
    }
    return {{"steps", std::move(column)}};
}

void undoSteps(Json& column, const std::string& place)
{
    if (!column.contains("steps"))
        return;
    column = Json(std::move(column["steps"]));
    long long sum = 0;
    for (Json& step : column) {
        if (!step.is_number_integer() || std::abs(step.get<double>()) > largestStepped)
            throwDamaged(place);
        sum += step.get<long long>();
        step = sum;
    }
}

Json rowsOfColumns(Json block, const std::string& place)
{
    Json& tables = block.at("tables");
    for (Json& table : tables)
        for (Json& column : table)
            undoSteps(column, place);
    std::vector<std::size_t> taken(tables.size());
    Json rows = Json::array();
    for (const Json& number : block.at("order")) {
        if (!number.is_number_unsigned() || number.get<std::size_t>() >= taken.size() || rows.size() == rowsInABlock)
            throwDamaged(place);
        const auto table = number.get<std::size_t>();
        const std::size_t row = taken[table]++;
        JsonMembers members;
        for (auto& [key, column] : tables.at(table).get_ref<Json::object_t&>())
            members.emplace_back(key, std::move(column.at(row)));
        rows.push_back(objectOf(std::move(members)));
    }
    return rows;
}

} // namespace

namespace {

Json::array_t piecesOf(std::string_view text)
{
    Json::array_t pieces;
    for (; !text.empty(); text.remove_prefix(std::min(pieceBytes, text.size()))) {
        stopIfCancelled();
        const std::string_view piece = text.substr(0, pieceBytes);
        uLongf size = compressBound(piece.size());
        QByteArray deflated(static_cast<qsizetype>(size), Qt::Uninitialized);
        if (compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
                     reinterpret_cast<const Bytef*>(std::to_address(piece.begin())), piece.size()) != Z_OK)
            throw std::bad_alloc();
        pieces.emplace_back(deflated.first(static_cast<qsizetype>(size)).toBase64().toStdString());
    }
    return pieces;
}

} // namespace

Json packText(std::string_view text)
{
    const std::size_t half = text.size() / pieceBytes / 2 * pieceBytes;
    auto first = inBackground(half, [&] { return piecesOf(text.substr(0, half)); });
    Json::array_t rest = piecesOf(text.substr(half));
    Json::array_t pieces = first.get();
    std::ranges::move(rest, std::back_inserter(pieces));
    return pieces;
}

std::string unpackText(const Json& pieces, const std::string& place)
{
    std::vector<std::string> encoded;
    readValue(pieces, encoded, place);
    if (countOf(encoded) > maxSavedMegabytes)
        throw InputError(tr("this unpacks to more than {} MB, which is the limit", maxSavedMegabytes), place);
    std::string text;
    for (const std::string& piece : encoded) {
        stopIfCancelled();
        const QByteArray deflated = QByteArray::fromBase64(QByteArray::fromStdString(piece));
        const std::size_t start = text.size();
        uLongf size = pieceBytes;
        text.resize(start + size);
        if (uncompress(reinterpret_cast<Bytef*>(&text[start]), &size, reinterpret_cast<const Bytef*>(deflated.data()),
                       deflated.size()) != Z_OK)
            throwDamaged(place);
        text.resize(start + size);
    }
    return text;
}

std::string columnsOf(Json rows)
{
    // Rows with the same keys share a table.
    std::map<std::vector<std::string_view>, std::size_t> numbers;
    std::vector<JsonMembers> tables;
    Json order = Json::array();
    std::vector<std::string_view> keys;
    for (Json& row : rows) {
        auto& members = row.get_ref<Json::object_t&>();
        keys.clear();
        for (const auto& member : members)
            keys.emplace_back(member.first);
        const auto [entry, isNew] = numbers.try_emplace(keys, tables.size());
        JsonMembers& table = isNew ? tables.emplace_back() : tables[entry->second];
        for (std::size_t column = table.size(); column < keys.size(); ++column)
            table.emplace_back(keys[column], Json::array());
        auto column = table.begin();
        for (auto& member : members)
            (column++)->second.push_back(std::move(member.second));
        order.push_back(entry->second);
    }
    Json written = Json::array();
    for (JsonMembers& table : tables) {
        for (auto& [key, column] : table)
            column = steppedIfIndices(std::move(column.get_ref<Json::array_t&>()));
        written.push_back(objectOf(std::move(table)));
    }
    JsonMembers block;
    block.emplace_back("tables", std::move(written));
    block.emplace_back("order", std::move(order));
    return compactJson(objectOf(std::move(block))) + '\n';
}

void forEachBlockIn(const Json& pieces, const std::string& place, const std::function<void(const Json&)>& take)
{
    const std::string lines = unpackText(pieces, place);
    for (std::string_view rest = lines; !rest.empty();) {
        const std::size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
        Json rows;
        try {
            rows = rowsOfColumns(parseJson(rest.substr(0, end)), place);
        } catch (const Json::exception&) {
            throwDamaged(place);
        } catch (const InputError&) {
            throwDamaged(place);
        }
        take(rows);
        rest.remove_prefix(end);
    }
}

} // namespace spinewright
