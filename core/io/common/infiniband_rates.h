#pragma once

#include <map>
#include <string_view>

namespace spinewright {

/// The Gb/s of one lane, by the generation's name.
inline const std::map<std::string_view, double>& infiniBandLaneRates()
{
    static const std::map<std::string_view, double> rates{{"SDR", 2.5},  {"DDR", 5},   {"QDR", 10},
                                                          {"FDR10", 10}, {"FDR", 14},  {"EDR", 25},
                                                          {"HDR", 50},   {"NDR", 100}, {"XDR", 200}};
    return rates;
}

} // namespace spinewright
