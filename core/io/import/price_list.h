#pragma once

#include "core/analysis/bom.h"

namespace spinewright {

struct TypedPrice {
    Money amount;
    std::string currency;
};

/// "1,234.50", "1.234,50 €", "USD 99". In "1,234" the mark could be either kind, so that is refused unless
/// `decimalMark` is given or a dollar or pound sign settles it.
Result<TypedPrice> parsePrice(std::string_view text, std::optional<char> decimalMark = std::nullopt);

struct PriceMatch {
    struct Row {
        int line = 0;
        std::string part;
    };
    std::vector<Price> prices;
    std::vector<Row> unmatched;
    int rows = 0; ///< That have a price.

    /// "12 of 14 rows matched the BOM", and a line for each that did not.
    std::string report() const;
};

/// Matches a price list's rows to the BOM's lines, by part id or else by part number. The error's place is a line.
Result<PriceMatch> matchPriceList(std::string_view text, const std::vector<BomLine>& bom);
/// Errors name the file as well.
Result<PriceMatch> loadPriceList(const std::string& path, const std::vector<BomLine>& bom);

} // namespace spinewright
