#pragma once

#include "core/rules/finding.h"
#include "core/wording/figure.h"

#include <QColor>
#include <QFont>

namespace spinewright {

struct Theme {
    QColor window, panel, canvas, field, border;
    QColor text, muted, faint;
    QColor accent, accentSoft, primary;
    QColor good, warning, error;
    QColor limitFill, limitBorder;
    QColor node;
    std::array<QColor, namesOf(FabricRole{}).size()> fabrics;

    QColor of(FabricRole role) const { return fabrics.at(static_cast<std::size_t>(role)); }
    QColor of(Status status) const;
    /// An outline that stands out from every colour of the floor plan.
    QColor selection() const { return fabrics.at(2); }
    /// For a kind of device that is not wired yet.
    QColor of(Role role) const;
};

enum class ThemeChoice { System, Light, Dark };
constexpr auto namesOf(ThemeChoice)
{
    return nameList("system", "light", "dark");
}

/// Sets the application's style, font, palette and style sheet.
void applyTheme(ThemeChoice choice);
/// The theme that goes with the application's palette.
const Theme& currentTheme();

/// Sets the application's font. applyTheme() does this too.
void useProgramFont();

/// While one lives, its thread paints in the light theme, whatever the window's is.
class PaperTheme {
public:
    PaperTheme();
    ~PaperTheme();
    PaperTheme(const PaperTheme&) = delete;
    PaperTheme& operator=(const PaperTheme&) = delete;

    static bool isInForce();
};

Status statusOf(Severity severity);
QFont uiFont(int pixels, QFont::Weight weight = QFont::Normal);
QColor withAlpha(QColor colour, double alpha);

} // namespace spinewright
