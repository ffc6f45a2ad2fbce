#include "core/io/import/price_list.h"

#include "core/base/cancellation.h"
#include "core/io/common/files.h"
#include "core/io/common/table_reader.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/typed_number.h"

#include <QLocale>
#include <QRegularExpression>

#include <fmt/format.h>

#include <set>

namespace spinewright {
namespace {

std::string currencyCode(const QString& written)
{
    static const std::map<QString, QString> signs{{"€", "EUR"}, {"£", "GBP"}, {"US$", "USD"}};
    const QString upper = written.trimmed().toUpper();
    return (signs.contains(upper) ? signs.at(upper) : upper).toStdString();
}

const std::set<QString>& currencyCodes()
{
    static const std::set<QString> codes = [] {
        std::set<QString> known{QString()};
        for (const QLocale& locale :
             QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyCountry))
            known.insert(locale.currencySymbol(QLocale::CurrencyIsoCode));
        return known;
    }();
    return codes;
}

/// None, a sign such as "$" or "R$", or the ISO code of some country's money.
bool isCurrency(const std::string& code)
{
    static const QRegularExpression sign(R"(^[A-Z]{0,2}\p{Sc}$)");
    return currencyCodes().contains(QString::fromStdString(code)) ||
           sign.match(QString::fromStdString(code)).hasMatch();
}

struct Spelling {
    QString number; ///< Without the spaces and apostrophes that some countries group by.
    int exponent = 0;
    std::string currency;
};

std::optional<Spelling> spellingOf(std::string_view text)
{
    static const QRegularExpression form(
        R"(^([A-Za-z]{3}|[A-Z]{0,2}\p{Sc})?\s*(\d[\d.,'’\s]*|[.,]\d+)(?:[eE]([+-]?\d{1,2}))?\s*([A-Za-z]{3}|\p{Sc})?$)",
        QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match =
        form.match(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())).trimmed());
    if (!match.hasMatch())
        return std::nullopt;
    static const QRegularExpression grouping(R"(['’\s])", QRegularExpression::UseUnicodePropertiesOption);
    return Spelling{match.captured(2).remove(grouping), match.captured(3).toInt(),
                    currencyCode(match.captured(match.capturedLength(4) > 0 ? 4 : 1))};
}

std::optional<char> markIn(const Spelling& spelling)
{
    const std::string number = spelling.number.toStdString();
    return spelling.exponent == 0 ? provenMark(number) : markBeforeExponent(number);
}

/// "1.5" and 3 make "1500.".
QString shifted(QString decimal, int exponent)
{
    const QString zeros(std::abs(exponent), '0');
    decimal = zeros + decimal + (decimal.contains('.') ? "" : ".") + zeros;
    const qsizetype point = decimal.indexOf('.');
    return decimal.remove(point, 1).insert(point + exponent, '.');
}

constexpr auto idHeadings = "part|part_id|id";
constexpr auto numberHeadings = "part_number|vendor_part_number|part_no|sku|mpn";

/// Each may name its currency, as in "Price (EUR)".
std::string priceHeadings()
{
    std::string headings = "unit_price|price|unit_cost";
    std::set<QString> currencies = currencyCodes();
    currencies.insert({"€", "£", "$"});
    for (const QString& currency : currencies)
        headings += fmt::format("|unit_price_({0})|price_({0})|unit_cost_({0})", currency.toLower().toStdString());
    return headings;
}

class Matcher {
public:
    Matcher(const TextTable& table, const std::vector<BomLine>& bom)
        : m_table(table), m_bom(bom), m_priceKey(table.keyAmong(priceHeadings())),
          m_headingCurrency(currencyCode(QString::fromStdString(m_priceKey).section('(', 1).remove(')')))
    {
        // One row with an unmistakable decimal mark speaks for the rest, unless another contradicts it.
        std::vector<char> marks;
        for (const TableRow& row : table.rows)
            if (const std::optional<Spelling> spelling = spellingOf(table.cell(row, m_priceKey));
                spelling && markIn(*spelling))
                addOnce(marks, markIn(*spelling).value_or('.'));
        if (marks.size() == 1)
            m_mark = marks.front();
    }

    Result<PriceMatch> run()
    {
        for (const TableRow& row : m_table.rows)
            if (const std::optional<std::string> fault = take(row))
                return Error{*fault, tr("line {}", row.line)};
        if (m_match.rows == 0)
            return Error{tr("no row has a price")};
        return m_match;
    }

private:
    std::vector<const Part*> partsFor(const TableRow& row, std::optional<Metres> length) const
    {
        const auto key = [&](const char* headings) {
            const std::string cell = lowerCased(m_table.cell(row, headings));
            return cell.starts_with('\'') ? cell.substr(1) : cell;
        };
        const std::string id = key(idHeadings);
        const std::string number = key(numberHeadings);
        std::vector<const Part*> parts;
        for (const bool byId : {true, false}) {
            for (const BomLine& line : m_bom) {
                const std::string own = lowerCased(byId ? line.part->id : line.part->partNumber.value_or(""));
                if (!own.empty() && (own == id || (!byId && own == number)) && (!length || length == line.length))
                    addOnce(parts, line.part);
            }
            if (!parts.empty())
                break;
        }
        return parts;
    }

    Result<Price> priceIn(const TableRow& row) const
    {
        TRY(const TypedPrice typed, parsePrice(m_table.cell(row, m_priceKey), m_mark));
        const std::string inColumn = currencyCode(QString::fromStdString(m_table.cell(row, "currency")));
        if (!inColumn.empty() && !m_headingCurrency.empty() && m_headingCurrency != "$" &&
            inColumn != m_headingCurrency)
            return Error{tr("the heading says {}, and the currency column says {}", m_headingCurrency, inColumn)};
        const std::string stated = inColumn.empty() ? m_headingCurrency : inColumn;
        const bool isMereSign = typed.currency == "$" || typed.currency == "¥";
        if (!stated.empty() && !typed.currency.empty() && typed.currency != stated &&
            (!isMereSign || stated == "EUR" || stated == "GBP"))
            return Error{tr("the price is in {}, and its column or its row says {}", typed.currency, stated)};
        if (!isCurrency(stated))
            return Error{tr("“{}” is not a currency code such as EUR", stated)};
        Price price{.amount = typed.amount, .currency = stated.empty() ? typed.currency : stated};
        if (const std::string written = m_table.cell(row, "length_(m)|length_m|length"); !written.empty()) {
            TRY(const double metres, parseAmount(written, "m", m_mark.value_or('.')));
            price.length = Metres(metres);
        }
        return price;
    }

    std::optional<std::string> take(const TableRow& row)
    {
        stopIfCancelled();
        if (m_table.cell(row, m_priceKey).empty())
            return std::nullopt;
        TRY_OR(Price price, priceIn(row), return error.message);

        ++m_match.rows;
        const std::vector<const Part*> parts = partsFor(row, price.length);
        if (parts.empty()) {
            const std::string id = m_table.cell(row, idHeadings);
            m_match.unmatched.push_back({row.line, (id.empty() ? m_table.cell(row, numberHeadings) : id) +
                                                       (price.length ? ", " + displayStocked(*price.length) : "")});
        }
        for (const Part* part : parts) {
            price.part = part->id;
            const auto [entry, isNew] = m_seen.try_emplace({part, price.length}, price, row.line);
            if (isNew)
                m_match.prices.push_back(price);
            else if (entry->second.first != price)
                return tr("{} has another price on line {}", part->id, entry->second.second);
        }
        return std::nullopt;
    }

    const TextTable& m_table;
    const std::vector<BomLine>& m_bom;
    std::string m_priceKey;
    std::string m_headingCurrency;
    std::optional<char> m_mark;
    std::map<std::pair<const Part*, std::optional<Metres>>, std::pair<Price, int>> m_seen;
    PriceMatch m_match;
};

} // namespace

Result<TypedPrice> parsePrice(std::string_view text, std::optional<char> decimalMark)
{
    const Error notAPrice{tr("“{}” is not a price such as 1,250.50 or 1.250,50 EUR", text)};
    const std::optional<Spelling> spelling = spellingOf(text);
    if (!spelling || !isCurrency(spelling->currency))
        return notAPrice;
    if (!decimalMark && (spelling->currency == "$" || text.find("£") != std::string_view::npos))
        decimalMark = '.';
    const Error ambiguous{
        tr("“{}” could mean thousands or decimals; write it with two decimals, or without the separator", text)};
    TRY_OR(const std::string decimal,
           plainNumber(spelling->number.toStdString(), markIn(*spelling) ? markIn(*spelling) : decimalMark),
           return error == NumberFault::Ambiguous ? ambiguous : notAPrice);
    TRY(const Money amount, parseDecimal(shifted(QString::fromStdString(decimal), spelling->exponent).toStdString()));
    return TypedPrice{amount, spelling->currency};
}

std::string PriceMatch::report() const
{
    std::string text =
        tr("{} of {} matched the BOM.", formatNumber(rows - countOf(unmatched)), counted(rows, "priced row"));
    for (const Row& row : unmatched)
        text += tr("\nLine {} matches nothing: {}", row.line, row.part.empty() ? tr("it names no part") : row.part);
    return text;
}

Result<PriceMatch> matchPriceList(std::string_view text, const std::vector<BomLine>& bom)
{
    TRY(const TextTable table, readTable(text, {fmt::format("{}|{}", idHeadings, numberHeadings), priceHeadings()}));
    return Matcher(table, bom).run();
}

Result<PriceMatch> loadPriceList(const std::string& path, const std::vector<BomLine>& bom)
{
    TRY(const std::string text, readTextFile(path));
    TRY_OR(PriceMatch match, matchPriceList(text, bom), return inFile(path, error));
    return match;
}

} // namespace spinewright
