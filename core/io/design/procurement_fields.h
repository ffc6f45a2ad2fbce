#pragma once

#include "core/model/procurement.h"

namespace spinewright {

// The JSON layout of prices, spares and the like, for design_file.cpp.

template <class Io>
void fields(Io& io, Price& price)
{
    io.required("part", price.part);
    io.optional("length_m", price.length);
    io.required("amount", price.amount);
    io.optional("currency", price.currency);
}

template <class Io>
void fields(Io& io, Owned& owned)
{
    io.required("part", owned.part);
    io.optional("length_m", owned.length);
    io.optional("quantity", owned.quantity);
}

template <class Io>
void fields(Io& io, ExtraLine& line)
{
    io.required("part", line.part);
    io.required("quantity", line.quantity);
}

template <class Io>
void fields(Io& io, Procurement& procurement)
{
    io.optional("spare_percent", procurement.sparePercent);
    io.optional("licences", procurement.licences);
    io.optional("extras", procurement.extras);
    io.optional("owned", procurement.owned);
    io.optional("prices", procurement.prices);
}

} // namespace spinewright
