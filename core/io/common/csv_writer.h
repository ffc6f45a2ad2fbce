#pragma once

#include <string>
#include <string_view>

namespace spinewright {

/// CSV for spreadsheets: a byte-order mark, commas and CRLF.
class CsvWriter {
public:
    /// Stays text: what a spreadsheet would run as a formula gets a leading apostrophe.
    CsvWriter& text(std::string_view value);
    /// The same, in quotation marks whether or not it needs them.
    CsvWriter& quoted(std::string_view value);
    /// Bare, with a decimal point.
    CsvWriter& number(double value);
    CsvWriter& blank() { return text(""); }
    void endRow();

    const std::string& bytes() const { return m_bytes; }

private:
    void startField();

    std::string m_bytes = "\xEF\xBB\xBF";
    bool m_atRowStart = true;
};

/// The text with an apostrophe in front where a spreadsheet would otherwise run it.
std::string inertText(std::string_view text);
/// The text that inertText() made this of.
std::string withoutInertMark(std::string text);

} // namespace spinewright
