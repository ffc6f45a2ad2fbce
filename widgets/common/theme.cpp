#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace spinewright {
namespace {

const Theme& lightTheme()
{
    static const Theme theme{.window = 0xf4f6f8,
                             .panel = 0xffffff,
                             .canvas = 0xfafbfc,
                             .field = 0xffffff,
                             .border = 0xdfe3e9,
                             .text = 0x1b2330,
                             .muted = 0x5f6b7d,
                             .faint = 0x9aa4b2,
                             .accent = 0x2563eb,
                             .accentSoft = 0xe7effe,
                             .primary = 0x2563eb,
                             .good = 0x15964b,
                             .warning = 0xb86e00,
                             .error = 0xd92d20,
                             .limitFill = 0xfffaee,
                             .limitBorder = 0xf0d48f,
                             .node = 0x4f86f0,
                             .fabrics = {0x0f9488, 0x7f5af0, 0xd6488f, 0x6b7a90}};
    return theme;
}

const Theme& darkTheme()
{
    static const Theme theme{.window = 0x11151c,
                             .panel = 0x1a202a,
                             .canvas = 0x151a22,
                             .field = 0x141922,
                             .border = 0x2e3745,
                             .text = 0xe6eaf0,
                             .muted = 0x9ba7b8,
                             .faint = 0x657184,
                             .accent = 0x74a5ff,
                             .accentSoft = 0x223251,
                             .primary = 0x2f6bec,
                             .good = 0x3ec77a,
                             .warning = 0xf0ad3c,
                             .error = 0xff7066,
                             .limitFill = 0x272318,
                             .limitBorder = 0x65532a,
                             .node = 0x5b91f5,
                             .fabrics = {0x2fbfae, 0xa48bff, 0xf078b4, 0x93a1b5}};
    return theme;
}

thread_local int paperThemes = 0;

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.panel, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.canvas);
    palette.setColor(QPalette::ToolTipBase, theme.panel);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::Highlight, theme.primary);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme.accent);
    return palette;
}

QString styleSheetOf(const Theme& theme)
{
    QFile file(":/themes/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    // accentSoft comes before accent, which is the start of its name.
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme.window},         {"@panel", theme.panel},
        {"@canvas", theme.canvas},         {"@field", theme.field},
        {"@border", theme.border},         {"@text", theme.text},
        {"@muted", theme.muted},           {"@faint", theme.faint},
        {"@accentSoft", theme.accentSoft}, {"@accent", theme.accent},
        {"@primary", theme.primary},       {"@error", theme.error},
        {"@warning", theme.warning},       {"@goodSoft", withAlpha(theme.good, 0.18)}};
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

} // namespace

QColor Theme::of(Status status) const
{
    return std::array{faint, good, warning, error}.at(static_cast<std::size_t>(status));
}

QColor Theme::of(Role role) const
{
    if (role == Role::Node)
        return node;
    if (role == Role::Storage)
        return of(FabricRole::Storage);
    return of(isSwitch(role) ? FabricRole::Compute : FabricRole::OutOfBand);
}

PaperTheme::PaperTheme()
{
    ++paperThemes;
}

PaperTheme::~PaperTheme()
{
    --paperThemes;
}

void useProgramFont()
{
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPixelSize(13);
    // Shaping took over a third of a frame, and Inter's ligatures turn the x of a part id into a times sign.
    font.setStyleStrategy(QFont::PreferNoShaping);
    if (qobject_cast<QApplication*>(QCoreApplication::instance()))
        QApplication::setFont(font);
    else
        QGuiApplication::setFont(font);
}

void applyTheme(ThemeChoice choice)
{
    // Only the palette that the platform handed over at the start says what the system prefers.
    static const bool systemIsDark = [] {
        const bool dark = isDark(QApplication::palette());
        QApplication::setStyle("Fusion");
        useProgramFont();
        return dark;
    }();
    const bool dark = choice == ThemeChoice::System ? systemIsDark : choice == ThemeChoice::Dark;
    const Theme& theme = dark ? darkTheme() : lightTheme();
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
}

bool PaperTheme::isInForce()
{
    return paperThemes > 0;
}

const Theme& currentTheme()
{
    return paperThemes == 0 && isDark(QApplication::palette()) ? darkTheme() : lightTheme();
}

Status statusOf(Severity severity)
{
    return std::array{Status::Error, Status::Warning, Status::None}.at(static_cast<std::size_t>(severity));
}

QFont uiFont(int pixels, QFont::Weight weight)
{
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace spinewright
