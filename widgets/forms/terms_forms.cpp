#include "core/edits/procurement_edits.h"
#include "core/io/import/typed_price.h"
#include "core/language/text.h"
#include "core/language/units.h"
#include "core/model/currency.h"
#include "widgets/common/text.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/forms/pages.h"

#include <QDate>
#include <QRegularExpression>

namespace spinewright {
namespace {

template <class T>
Binding<T> bindBuying(const Document& document, T Procurement::*field)
{
    return {
        [&document, field] { return document.design().procurement.*field; },
        [field](const T& value) { return changeDesign([=](Design& design) { design.procurement.*field = value; }); }};
}

template <class T>
Binding<T> bindTerm(const Document& document, T RequestTerms::*field)
{
    return {[&document, field] { return document.design().procurement.request.*field; },
            [field](const T& value) {
                return changeDesign([=](Design& design) { design.procurement.request.*field = value; });
            }};
}

Edit currencyEdit(const std::string& text)
{
    const std::optional<std::string> code = currencyNamed(text);
    if (!code)
        return refusal(Words::tr("“%1” is not a currency code such as USD or EUR").arg(qs(text)).toStdString());
    return setCurrency(currencyMeant(*code, ""));
}

Edit freightEdit(const std::string& text)
{
    const bool isNone = qs(text).trimmed().isEmpty();
    TRY_OR(const TypedPrice typed, parsePrice(isNone ? "0" : text, decimalMark()), return refusal(error.message));
    return changeDesign([=](Design& design) {
        design.procurement.freight = isNone ? std::nullopt : std::optional(typed.amount);
        design.procurement.freightCurrency = typed.currency;
    });
}

/// For the design's foreign currency at this place in their list, while there is one.
void addRateField(Form& form, Document& document, int place)
{
    const auto foreign = [&document, place] {
        const Design& design = document.design();
        std::vector<std::string> all = foreignCurrencies(design.procurement);
        const std::string own = currencyOf(design.procurement);
        if (const std::string rented = currencyMeant(design.renting.currency, own);
            !own.empty() && rented != own && !contains(all, rented))
            all.push_back(rented);
        return place < countOf(all) ? all[place] : "";
    };
    const auto worded = [&document, foreign](const QString& rate) {
        return QString("1 %1 = %2 %3").arg(qs(foreign()), rate, qs(currencyOf(document.design().procurement)));
    };
    const auto get = [&document, foreign, worded] {
        const Procurement& buying = document.design().procurement;
        const std::optional<double> rate = rateBetween(buying, foreign(), currencyOf(buying));
        return rate ? worded(qs(formatNumber(*rate, 9))).toStdString() : "";
    };
    const auto set = [foreign](const std::string& text) {
        // No rate has thousands and no decimals, so a lone mark is a decimal mark.
        static const QRegularExpression other("[^0-9.,-]");
        const QString number = qs(text).section('=', -1).remove(other);
        if (qs(text).trimmed().isEmpty())
            return setExchangeRate(foreign(), std::nullopt);
        TRY_OR(const double rate, parseAmount(number.toStdString(), "", number.contains('.') ? '.' : ','),
               return refusal(Words::tr("“%1” is not a number").arg(qs(text)).toStdString()));
        return setExchangeRate(foreign(), rate);
    };
    form.addParsed(place == 0 ? Words::tr("Exchange rate") : Words::tr("Exchange rate %1").arg(place + 1),
                   [worded] { return worded("?"); }, {get, set})
        .onlyIf([foreign] { return !foreign().empty(); });
}

Binding<std::string> bindDate(const Document& document, std::string RequestTerms::*field)
{
    const Binding<std::string> stored = bindTerm(document, field);
    return {stored.get, [stored](const std::string& text) {
                for (const char* format :
                     {"yyyy-M-d", "yyyy/M/d", "d.M.yyyy", "d MMM yyyy", "d MMMM yyyy", "MMM d, yyyy", "MMMM d, yyyy"})
                    if (const QDate date = QDate::fromString(qs(text).simplified(), format); date.isValid())
                        return stored.set(date.toString(Qt::ISODate).toStdString());
                return stored.set(qs(text).trimmed().toStdString());
            }};
}

} // namespace

QString currencySectionTitle()
{
    return Words::tr("Currency, discount and tax");
}

Form* currencyForm(Document& document)
{
    constexpr int mostRates = 8;
    auto* form = new Form(document);
    form->addParsed(Words::tr("Order currency"), fixedText(Words::tr("such as USD")),
                    {[&document] { return currencyOf(document.design().procurement); }, currencyEdit})
        .explained(
            Words::tr("The total is in this currency. Prices in others are converted at the rates that you type."));
    for (int place = 0; place < mostRates; ++place)
        addRateField(*form, document, place);
    form->addNumber(Words::tr("Discount"), fixedText("%"), {0, 100, 2, 1},
                    bindBuying(document, &Procurement::discountPercent))
        .explained(Words::tr("Off all the goods, on top of any discount that is in their prices."));
    const auto freight = [&document] {
        const Procurement& buying = document.design().procurement;
        return buying.freight ? display(*buying.freight, currencyMeant(buying.freightCurrency, currencyOf(buying)))
                              : "";
    };
    form->addParsed(Words::tr("Freight"), fixedText(Words::tr("not given")), {freight, freightEdit});
    form->addNumber(Words::tr("Tax"), fixedText("%"), {0, 100, 3, 1}, bindBuying(document, &Procurement::taxPercent))
        .explained(Words::tr("On the discounted goods and the freight."));
    return form;
}

QString requestSectionTitle()
{
    return Words::tr("Request for quotes");
}

Form* requestForm(Document& document)
{
    const Form::Text notStated = fixedText(Words::tr("not stated"));
    auto* form = new Form(document);
    form->addText(Words::tr("Buyer"), notStated, bindTerm(document, &RequestTerms::buyer));
    form->addText(Words::tr("Ship to"), notStated, bindTerm(document, &RequestTerms::shipTo));
    form->addParsed(Words::tr("Wanted by"), fixedText(Words::tr("such as 2027-03-31")),
                    bindDate(document, &RequestTerms::wantedBy));
    form->addCount(Words::tr("Days valid"), 1, 1000, bindTerm(document, &RequestTerms::validDays))
        .explained(Words::tr("How long a quote has to hold."));
    form->addParsed(Words::tr("Date of request"), fixedText(Words::tr("day of export")),
                    bindDate(document, &RequestTerms::date));
    form->addText(Words::tr("Revision"), notStated,
                  {[&document] { return document.design().review.revision; },
                   [](const std::string& text) {
                       return changeDesign([text](Design& design) { design.review.revision = text; });
                   }});
    form->addText(Words::tr("PDU plug"), fixedText(Words::tr("IEC 60309, assumed")),
                  bindTerm(document, &RequestTerms::pduPlug));
    return form;
}

} // namespace spinewright
