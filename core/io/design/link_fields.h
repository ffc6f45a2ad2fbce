#pragma once

#include "core/io/design/hall_fields.h"
#include "core/io/design/packed_json.h"
#include "core/model/validate.h"

namespace spinewright {

// The JSON layout of links that are listed one by one, for design_file.cpp.

template <class Io>
void fields(Io& io, ExplicitEnd& end)
{
    io.optional("path", end.device.path);
    io.required("index", end.device.index);
    io.required("port", end.port);
}

template <class Io>
void fields(Io& io, ExplicitLink& link)
{
    io.required("lower", link.lower);
    io.required("upper", link.upper);
    io.required("gbps", link.gbps);
    io.optional("length_m", link.length);
    io.optional("medium", link.leastMedium);
}

/// A link with its ends' keys beside its own, as that packs into columns.
struct FlatLink : ExplicitLink {};

template <class Io>
void fields(Io& io, FlatLink& link)
{
    io.optional("a_path", link.lower.device.path);
    io.required("a", link.lower.device.index);
    io.required("a_port", link.lower.port);
    io.optional("b_path", link.upper.device.path);
    io.required("b", link.upper.device.index);
    io.required("b_port", link.upper.port);
    io.required("gbps", link.gbps);
    io.optional("length_m", link.length);
    io.optional("medium", link.leastMedium);
}

inline bool hasPackedLinks(const Connection& connection)
{
    constexpr int mostPlain = 20'000;
    return countOf(connection.links) > mostPlain;
}

inline void linkFields(ObjectReader& reader, Connection& connection)
{
    if (const Json* links = reader.take("links"); !links || !links->contains(packedFeature)) {
        reader.optional("links", connection.links);
        return;
    }
    std::vector<FlatLink> flat;
    readLongList(reader, "links", flat, size_limits::frozenRows);
    connection.links = std::vector<ExplicitLink>(std::move_iterator(flat.begin()), std::move_iterator(flat.end()));
}

inline void linkFields(ObjectWriter& writer, const Connection& connection)
{
    if (!hasPackedLinks(connection)) {
        writer.optional("links", connection.links);
        return;
    }
    std::vector<FlatLink> flat(connection.links.size());
    std::ranges::transform(connection.links, flat.begin(), [](const ExplicitLink& link) { return FlatLink{link}; });
    writeLongList(writer, "links", flat);
}

} // namespace spinewright
