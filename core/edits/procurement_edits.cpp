#include "core/edits/procurement_edits.h"

#include "core/base/indexing.h"
#include "core/edits/hall_edits.h"
#include "core/language/tr_format.h"
#include "core/model/currency.h"

#include <fmt/format.h>

namespace spinewright {
namespace {

template <class Entry>
void forget(std::vector<Entry>& entries, const std::string& part, std::optional<Metres> length)
{
    if (const Entry* entry = entryOfPart(entries, part, length))
        entries.erase(entries.begin() + (entry - entries.data()));
}

template <class Entry>
void put(std::vector<Entry>& entries, const Entry& entry)
{
    const auto same = std::ranges::find_if(
        entries, [&](const Entry& other) { return other.part == entry.part && other.length == entry.length; });
    (same == entries.end() ? entries.emplace_back() : *same) = entry;
}

/// The first prices give the design its currency, which later ones must not change.
void settleCurrency(Procurement& buying)
{
    buying.currency = currencyOf(buying);
}

} // namespace

Edit setPrices(std::vector<Price> prices)
{
    return changeDesign([prices = std::move(prices)](Design& design) {
        settleCurrency(design.procurement);
        std::vector<Price>& known = design.procurement.prices;
        // A new price for all lengths would otherwise be hidden by the old ones for each.
        for (const Price& price : prices)
            std::erase_if(known,
                          [&](const Price& old) { return !price.length && old.length && old.part == price.part; });
        for (const Price& price : prices)
            put(known, price);
        settleCurrency(design.procurement);
    });
}

Edit clearPrice(std::string part, std::optional<Metres> length)
{
    return changeDesign(
        [part = std::move(part), length](Design& design) { forget(design.procurement.prices, part, length); });
}

Edit setOwned(Owned owned)
{
    return changeDesign([owned = std::move(owned)](Design& design) {
        if (owned.quantity == 0)
            forget(design.procurement.owned, owned.part, owned.length);
        else
            put(design.procurement.owned, owned);
    });
}

Edit setSparePercent(Category category, double percent)
{
    return changeDesign([key = std::string(nameOf(category)), percent](Design& design) {
        if (percent == 0)
            design.procurement.sparePercent.erase(key);
        else
            design.procurement.sparePercent[key] = percent;
        design.procurement.poolsSpares = !design.procurement.sparePercent.empty();
    });
}

Edit addOwnLine(std::string name)
{
    return changeDesign([name = std::move(name)](Design& design) {
        std::string id;
        for (int number = 1; id.empty() || design.parts.find(id); ++number)
            id = fmt::format("own-{}", number);
        // A line that was deleted must not hand its price on to this one.
        forget(design.procurement.prices, id, std::nullopt);
        forget(design.procurement.owned, id, std::nullopt);
        forget(design.procurement.orderNumbers, id, std::nullopt);
        Part part;
        part.id = id;
        part.category = Category::Other;
        part.name = name;
        part.source = {Grade::Assumed, tr("Entered for this design")};
        design.parts.put(SharedPart(std::move(part)));
        design.procurement.extras.push_back({id});
    });
}

Edit setBought(const SharedPart& part, bool isBought)
{
    return changeDesign([part, isBought](Design& design) {
        std::vector<std::string>& bought = part->addOn ? design.procurement.addOns : design.procurement.licences;
        std::erase_if(bought, [&](const std::string& id) {
            return id == part->id || (isBought && part->excludes(design.part(id)));
        });
        if (!isBought)
            return;
        bought.push_back(part->id);
        carry(design, part);
    });
}

Edit setOrderNumber(TypedOrderNumber typed)
{
    return changeDesign([typed = std::move(typed)](Design& design) {
        if (typed.number.empty())
            forget(design.procurement.orderNumbers, typed.part, typed.length);
        else
            put(design.procurement.orderNumbers, typed);
    });
}

Edit setCurrency(std::string currency)
{
    return changeDesign([currency = std::move(currency)](Design& design) {
        Procurement& buying = design.procurement;
        const std::string own = currencyOf(buying);
        if (own != currency && !own.empty()) {
            for (Price& price : buying.prices)
                price.currency = currencyMeant(price.currency, own);
            if (buying.freight)
                buying.freightCurrency = currencyMeant(buying.freightCurrency, own);
            for (Shared<Quote>& shared : buying.quotes) {
                Quote quote = *shared;
                for (QuoteRow& row : quote.rows)
                    row.currency = currencyMeant(row.currency, own);
                if (quote.freight)
                    quote.freightCurrency = currencyMeant(quote.freightCurrency, own);
                shared = Shared(std::move(quote));
            }
        }
        buying.currency = currency;
    });
}

Edit setExchangeRate(std::string currency, std::optional<double> rate)
{
    return changeDesign([currency = std::move(currency), rate](Design& design) {
        Procurement& buying = design.procurement;
        settleCurrency(buying);
        std::erase_if(buying.rates, [&](const ExchangeRate& old) {
            return std::minmax(old.from, old.to) == std::minmax(currency, buying.currency);
        });
        if (rate)
            buying.rates.push_back({currency, buying.currency, *rate});
    });
}

Edit addQuote(Quote quote)
{
    return changeDesign([added = Shared(std::move(quote))](Design& design) {
        Procurement& buying = design.procurement;
        const auto same =
            std::ranges::find(buying.quotes, added->bidder, [](const auto& each) { return each->bidder; });
        (same == buying.quotes.end() ? buying.quotes.emplace_back() : *same) = added;
        settleCurrency(buying);
        for (const QuoteRow& row : added->rows)
            if (buying.currency.empty())
                buying.currency = currencyMeant(row.currency, "");
    });
}

Edit awardAll(const Quote& quote, std::vector<Price> prices)
{
    return [freight = quote.freight, currency = quote.freightCurrency,
            priced = setPrices(std::move(prices))](Design design) {
        if (freight)
            std::tie(design.procurement.freight, design.procurement.freightCurrency) = std::tie(freight, currency);
        return priced(std::move(design));
    };
}

Edit removeQuote(std::string bidder)
{
    return changeDesign([bidder = std::move(bidder)](Design& design) {
        std::erase_if(design.procurement.quotes, [&](const Shared<Quote>& quote) { return quote->bidder == bidder; });
    });
}

Edit rememberMatch(QuoteMatch match)
{
    return changeDesign([match = std::move(match)](Design& design) {
        std::erase_if(design.procurement.matches, [&](const QuoteMatch& old) { return old.wording == match.wording; });
        design.procurement.matches.push_back(match);
    });
}

Edit forgetMatch(std::string wording)
{
    return changeDesign([wording = std::move(wording)](Design& design) {
        std::erase_if(design.procurement.matches, [&](const QuoteMatch& old) { return old.wording == wording; });
    });
}

Design withoutPrices(Design design)
{
    // A snapshot holds the prices of its day.
    design.review.snapshots.clear();
    design.review.decision = {};
    design.renting.hourlyPrice.reset();
    design.renting.monthlyCosts.reset();
    design.procurement.prices.clear();
    // One bidder is not to learn of another.
    design.procurement.quotes.clear();
    design.procurement.matches.clear();
    design.procurement.discountPercent = 0;
    design.procurement.freight.reset();
    design.hall.tariff.reset();
    if (design.baseline)
        design.baseline = Baseline(withoutPrices(**design.baseline));
    return design;
}

} // namespace spinewright
