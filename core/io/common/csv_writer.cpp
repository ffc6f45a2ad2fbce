#include "core/io/common/csv_writer.h"

#include "core/base/cancellation.h"

#include <csv.h>
#include <fmt/format.h>

namespace spinewright {

std::string inertText(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(' ');
    const bool wouldRun =
        first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
    return (wouldRun ? "'" : "") + std::string(text);
}

std::string withoutInertMark(std::string text)
{
    if (text.starts_with('\'') && inertText(std::string_view(text).substr(1)) == text)
        text.erase(0, 1);
    return text;
}

void CsvWriter::startField()
{
    if (!m_atRowStart)
        m_bytes += ',';
    m_atRowStart = false;
}

CsvWriter& CsvWriter::text(std::string_view value)
{
    // Semicolons and tabs are quoted too, for spreadsheets that are set to split on them.
    if (value.find_first_of(",;\t\"\r\n") != std::string_view::npos)
        return quoted(value);
    startField();
    m_bytes += inertText(value);
    return *this;
}

CsvWriter& CsvWriter::quoted(std::string_view value)
{
    startField();
    const std::string field = inertText(value);
    std::string written(csv_write(nullptr, 0, field.data(), field.size()), '\0');
    csv_write(written.data(), written.size(), field.data(), field.size());
    m_bytes += written;
    return *this;
}

CsvWriter& CsvWriter::number(double value)
{
    startField();
    m_bytes += fmt::format("{}", value);
    return *this;
}

void CsvWriter::endRow()
{
    stopIfCancelled();
    m_bytes += "\r\n";
    m_atRowStart = true;
}

} // namespace spinewright
