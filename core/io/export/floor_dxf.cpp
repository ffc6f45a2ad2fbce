#include "core/io/export/floor_dxf.h"

#include "core/base/cancellation.h"
#include "core/edits/hall_edits.h"
#include "core/io/common/files.h"
#include "core/language/translation.h"
#include "core/model/structure.h"
#include "core/plan/floor/floor_geometry.h"

#include <QRegularExpression>
#include <QString>

#include <dxflib/dl_dxf.h>
#include <fmt/format.h>

#include <numbers>

namespace spinewright {
namespace {

/// With AutoCAD's colour numbers.
constexpr std::array<std::pair<const char*, int>, 11> layers{{{"0", 7},
                                                              {"WALLS", 7},
                                                              {"TILES", 9},
                                                              {"AISLES-COLD", 4},
                                                              {"AISLES-HOT", 1},
                                                              {"KEEP-OUT", 8},
                                                              {"RACKS", 5},
                                                              {"CDUS", 3},
                                                              {"FRONTS", 7},
                                                              {"TRAYS", 40},
                                                              {"LABELS", 7}}};

/// This version of the format is not Unicode, and gives meanings to %%, ^ and \.
std::string dxfText(const std::string& text)
{
    constexpr int longest = 200;
    std::string plain;
    for (const QChar c : QString::fromStdString(text).simplified().left(longest)) {
        const char16_t code = c.unicode();
        if (code == '%')
            plain += "%%%";
        else if (code == '^')
            plain += "^ ";
        else if (code < ' ' || code > '~' || code == '\\')
            plain += fmt::format("\\U+{:04X}", static_cast<int>(code));
        else
            plain += static_cast<char>(code);
    }
    return plain;
}

class FloorDrawer {
public:
    FloorDrawer(const Plan& plan, const std::string& path)
        : m_plan(plan), m_floor(hallBounds(plan.design).value_or(floorExtent(plan))),
          m_out(m_dxf.out(path.c_str(), DL_Codes::AC1015))
    {
    }

    std::optional<Error> run()
    {
        if (!m_out)
            return Error{tr("the drawing's temporary file cannot be made")};
        writeHeader();
        writeTables();
        m_out->sectionBlocks();
        for (const char* name : {"*Model_Space", "*Paper_Space", "*Paper_Space0"}) {
            m_dxf.writeBlock(*m_out, DL_BlockData(name, 0, 0, 0, 0));
            m_dxf.writeEndBlock(*m_out, name);
        }
        m_out->sectionEnd();
        m_out->sectionEntities();
        drawGround();
        drawCabinets();
        m_out->sectionEnd();
        m_dxf.writeObjects(*m_out);
        m_dxf.writeObjectsEnd(*m_out);
        m_out->dxfEOF();
        m_out->close();
        return m_out->openFailed() ? std::optional(Error{tr("the drawing's temporary file cannot be written")})
                                   : std::nullopt;
    }

private:
    static DL_Attributes on(const char* layer) { return {layer, 256, -1, "BYLAYER", 1.0}; }
    double up(double y) const { return m_floor.bottom() - y; }

    void writeHeader()
    {
        constexpr int metres = 6;
        m_dxf.writeHeader(*m_out);
        m_out->dxfString(9, "$INSUNITS");
        m_out->dxfInt(70, metres);
        m_out->sectionEnd();
    }

    void writeTables()
    {
        m_out->sectionTables();
        m_dxf.writeVPort(*m_out);
        m_out->tableLinetypes(3);
        for (const char* name : {"BYBLOCK", "BYLAYER", "CONTINUOUS"})
            m_dxf.writeLinetype(*m_out, DL_LinetypeData(name, name, 0, 0, 0));
        m_out->tableEnd();
        m_out->tableLayers(countOf(layers));
        for (const auto& [name, colour] : layers)
            m_dxf.writeLayer(*m_out, DL_LayerData(name, 0), DL_Attributes("", colour, 18, "CONTINUOUS", 1.0));
        m_out->tableEnd();
        m_out->tableStyle(1);
        m_dxf.writeStyle(*m_out, DL_StyleData("Standard", 0, 0, 1, 0, 0, 0.15, "txt", ""));
        m_out->tableEnd();
        m_dxf.writeView(*m_out);
        m_dxf.writeUcs(*m_out);
        m_out->tableAppid(1);
        m_dxf.writeAppid(*m_out, "ACAD");
        m_out->tableEnd();
        m_dxf.writeDimStyle(*m_out, 1, 1, 1, 1, 1);
        m_dxf.writeBlockRecord(*m_out);
        m_out->tableEnd();
        m_out->sectionEnd();
    }

    void line(const char* layer, Point from, Point to)
    {
        m_dxf.writeLine(*m_out, DL_LineData(from.x, up(from.y), 0, to.x, up(to.y), 0), on(layer));
    }

    void outline(const char* layer, const Box& box)
    {
        stopIfCancelled();
        m_dxf.writePolyline(*m_out, DL_PolylineData(4, 0, 0, 1), on(layer));
        for (const Point corner :
             {Point{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}})
            m_dxf.writeVertex(*m_out, DL_VertexData(corner.x, up(corner.y)));
        m_dxf.writePolylineEnd(*m_out);
    }

    void label(const std::string& text, const Box& box)
    {
        const Point at{box.centre().x, up(box.centre().y)};
        const double height =
            std::clamp(std::max(box.width, box.height) / (static_cast<double>(text.size()) + 1), 0.04, 0.15);
        m_dxf.writeText(*m_out,
                        DL_TextData(at.x, at.y, 0, at.x, at.y, 0, height, 1, 0, 1, 2, dxfText(text), "Standard",
                                    box.height > box.width ? std::numbers::pi / 2 : 0),
                        on("LABELS"));
    }

    void drawGround()
    {
        const Hall& hall = m_plan.design.hall;
        if (hallBounds(m_plan.design))
            outline("WALLS", m_floor);
        for (int i = 0; i * hall.tile.value < m_floor.right() + Box::hair; ++i)
            line("TILES", {i * hall.tile.value, m_floor.y}, {i * hall.tile.value, m_floor.bottom()});
        for (int i = 0; i * hall.tile.value < m_floor.bottom() + Box::hair; ++i)
            line("TILES", {m_floor.x, i * hall.tile.value}, {m_floor.right(), i * hall.tile.value});
        for (const KeepOut& keepOut : m_plan.design.keepOuts) {
            outline("KEEP-OUT", keepOut.area);
            label(keepOut.name, keepOut.area);
        }
        for (int index = 0; index < countOf(m_plan.rows); ++index) {
            const Row& row = m_plan.rows[index];
            if (row.cabinets.empty())
                continue;
            const auto [cold, hot] = aislesOf(row.outline, row.facing, hall);
            outline("AISLES-COLD", cold);
            outline("AISLES-HOT", hot);
            label(rowName(index),
                  stripBeside(row.outline, runsAcross(row.facing) ? Facing::West : Facing::North, Metres(0.5)));
        }
        for (const Tray& tray : m_plan.trays)
            line("TRAYS", tray.from, tray.to);
    }

    void drawCabinets()
    {
        for (const int id : cabinetsByName(m_plan)) {
            const Rack& rack = m_plan.cabinet(id);
            outline(rack.use == RackUse::Cooling ? "CDUS" : "RACKS", rack.outline());
            const Box front = stripBeside(rack.outline(), rack.facing, Metres(0.05));
            outline("FRONTS", front);
            label(rack.name, rack.outline());
        }
    }

    const Plan& m_plan;
    Box m_floor;
    DL_Dxf m_dxf;
    std::unique_ptr<DL_WriterA> m_out;
};

/// dxflib leaves out each object's owner, which is the dictionary that lists it.
std::string withOwners(const std::string& drawing)
{
    const std::size_t start = drawing.rfind("\n  2\nOBJECTS");
    if (start == std::string::npos)
        return drawing;
    QString objects = QString::fromStdString(drawing.substr(start));
    static const QRegularExpression handle("\n(  5|350)\n([0-9A-F]+)(?=\n)");
    QString owner;
    for (const QRegularExpressionMatch& match : handle.globalMatch(QString(objects))) {
        const QString own = "\n  5\n" + match.captured(2) + '\n';
        if (match.captured(1) == "350")
            objects.replace(own, own + "330\n" + owner + '\n');
        else
            owner = match.captured(2);
    }
    return drawing.substr(0, start) + objects.toStdString();
}

} // namespace

Result<std::string> floorDxf(const Evaluation& evaluation)
{
    TRY(const std::string drawing,
        bytesWrittenBy([&](const std::string& path) { return FloorDrawer(evaluation.plan, path).run(); }));
    return withOwners(drawing);
}

} // namespace spinewright
