#pragma once

#include "core/wording/bom_words.h"
#include "core/wording/figure.h"
#include "core/wording/findings.h"
#include "tests/support/designs.h"

#include <QTest>

/// Fails with both texts unless the first holds the second.
#define VERIFY_HOLDS(text, part) QCOMPARE(lacking(text, part), "")

namespace spinewright::test {

inline std::string lacking(const std::string& text, const std::string& part)
{
    return text.find(part) == std::string::npos ? '"' + text + "\" lacks \"" + part + '"' : "";
}

/// Text with a backtick for each double quote. Qt 6.4's moc misreads raw string literals.
inline std::string operator""_q(const char* text, std::size_t size)
{
    std::string result(text, size);
    std::ranges::replace(result, '`', '"');
    return result;
}

/// The severity and message of the rule's first finding, or "none".
inline std::string said(const Evaluation& evaluation, std::string_view rule)
{
    const Finding* finding = findingOf(evaluation, rule);
    return finding ? std::string(nameOf(finding->severity)) + ": " + messageOf(evaluation, *finding) : "none";
}

} // namespace spinewright::test

// So that a comparison that fails shows the values.
template <>
inline char* QTest::toString(const std::vector<int>& t)
{
    QByteArray text;
    for (const int value : t)
        text += QByteArray::number(value) + ' ';
    return qstrdup(text.constData());
}

template <>
inline char* QTest::toString(const std::string& t)
{
    return qstrdup(t.c_str());
}

using namespace spinewright;
using namespace spinewright::test;
