#include "core/io/export/floor_dxf.h"

#include "core/io/export/dxf_drawing.h"
#include "core/language/units.h"
#include "core/model/structure.h"
#include "core/plan/cabling/tray_paths.h"
#include "core/plan/floor/dimensions.h"
#include "core/plan/floor/floor_geometry.h"
#include "core/wording/one_line.h"
#include <fmt/format.h>

namespace spinewright {

namespace {

constexpr std::array<DxfDrawing::Layer, 15> floorLayers{{{"0", 7},
                                                         {"WALLS", 7},
                                                         {"TILES", 9},
                                                         {"AISLES-COLD", 4},
                                                         {"AISLES-HOT", 1},
                                                         {"KEEP-OUT", 8},
                                                         {"RACKS", 5},
                                                         {"CDUS", 3},
                                                         {"FRONTS", 7},
                                                         {"TRAYS", 40},
                                                         {"LABELS", 7},
                                                         {"PIPES", 150},
                                                         {"DOORS", 30},
                                                         {"DIMENSIONS", 8},
                                                         {"ONE-LINE", 7}}};

class HallDrawer {
public:
    HallDrawer(DxfDrawing& drawing, const Evaluation& evaluation, int hall, bool isInFeet)
        : m_drawing(drawing), m_plan(evaluation.plan), m_report(evaluation.report), m_hall(hall),
          m_floor(floorOf(m_plan, hall)), m_isInFeet(isInFeet)
    {
    }

    void run(const std::vector<int>& cabinets)
    {
        drawGround();
        drawRows();
        drawTraysAndPipes();
        for (const int id : cabinets) {
            const Rack& rack = m_plan.cabinet(id);
            if (rack.hall != m_hall)
                continue;
            m_drawing.outline(rack.use == RackUse::Cooling ? "CDUS" : "RACKS", rack.outline());
            m_drawing.outline("FRONTS", stripBeside(rack.outline(), rack.facing, Metres(0.05)));
            label(rack.name, rack.outline());
        }
        for (const Dimension& dimension : dimensionsOf(m_plan, m_hall))
            draw(dimension);
    }

private:
    void label(const std::string& text, const Box& box)
    {
        m_drawing.text("LABELS", text, box.centre(),
                       std::clamp(std::max(box.width, box.height) / (static_cast<double>(text.size()) + 1), 0.04, 0.15),
                       box.height > box.width);
    }

    void drawGround()
    {
        const Design& design = m_plan.design;
        const double tile = design.hall.tile.value;
        if (hallBounds(design, m_hall))
            m_drawing.outline("WALLS", m_floor);
        if (!design.halls.empty())
            m_drawing.text("LABELS", design.hallName(m_hall), {m_floor.x, m_floor.y - 0.6}, 0.5, false, true);
        for (int i = 0; i * tile < m_floor.right() + Box::hair; ++i)
            m_drawing.line("TILES", {i * tile, m_floor.y}, {i * tile, m_floor.bottom()});
        for (int i = 0; i * tile < m_floor.bottom() + Box::hair; ++i)
            m_drawing.line("TILES", {m_floor.x, i * tile}, {m_floor.right(), i * tile});
        for (const KeepOut& keepOut : keepOutsIn(design, m_hall)) {
            m_drawing.outline("KEEP-OUT", keepOut.area);
            label(keepOut.name, keepOut.area);
            if (keepOut.kind != KeepOut::Kind::Door)
                continue;
            const std::vector<Point> swing = doorSwing(keepOut.area, m_floor);
            for (std::size_t i = 1; i < swing.size(); ++i)
                m_drawing.line("DOORS", swing[i - 1], swing[i]);
        }
    }

    void drawRows()
    {
        for (int index = 0; index < countOf(m_plan.rows); ++index) {
            const Row& row = m_plan.rows[index];
            if (row.cabinets.empty() || row.hall != m_hall)
                continue;
            const auto [cold, hot] = aislesOf(row.outline, row.facing, m_plan.design.hall);
            m_drawing.outline("AISLES-COLD", cold);
            m_drawing.outline("AISLES-HOT", hot);
            label(rowName(index),
                  stripBeside(row.outline, runsAcross(row.facing) ? Facing::West : Facing::North, Metres(0.5)));
        }
    }

    void drawTraysAndPipes()
    {
        for (const Tray& tray : m_plan.trays) {
            const std::vector<Point> corners =
                tray.hall == m_hall ? roundColumns(m_plan.design, m_hall, tray.from, tray.to) : std::vector<Point>();
            for (std::size_t i = 1; i < corners.size(); ++i)
                m_drawing.line("TRAYS", corners[i - 1], corners[i]);
        }
        for (const LoopAnalysis& loop : m_report.loops)
            for (const LineSection& pipe : loop.pipes)
                if (pipe.hall == m_hall)
                    m_drawing.line("PIPES", pipe.from, pipe.to);
    }

    /// As lines and text, which every program shows without a dimension style.
    void draw(Dimension dimension)
    {
        constexpr double tick = 0.08;
        const bool isUpright = dimension.from.x == dimension.to.x;
        const double height = dimension.isOverall ? 0.25 : 0.12;
        for (Point* end : {&dimension.from, &dimension.to}) {
            (isUpright ? end->x : end->y) += dimension.isOverall ? 0.5 : 0;
            m_drawing.line("DIMENSIONS", {end->x - tick, end->y + tick}, {end->x + tick, end->y - tick});
        }
        m_drawing.line("DIMENSIONS", dimension.from, dimension.to);
        const char* unit = m_isInFeet ? "ft" : "m";
        Point middle{(dimension.from.x + dimension.to.x) / 2, (dimension.from.y + dimension.to.y) / 2};
        (isUpright ? middle.x : middle.y) += height;
        m_drawing.text("DIMENSIONS",
                       fmt::format("{:.2f} {}", convertAmount(dimension.length().value, "m", unit).value_or(0), unit),
                       middle, height, isUpright);
    }

    DxfDrawing& m_drawing;
    const Plan& m_plan;
    const Report& m_report;
    int m_hall;
    Box m_floor;
    bool m_isInFeet;
};

void drawOneLine(DxfDrawing& drawing, const OneLine& diagram)
{
    constexpr const char* layer = "ONE-LINE";
    constexpr double scale = 0.025;
    const auto at = [](double x, double y) { return Point{scale * x, scale * y}; };
    for (const OneLine::Heading& heading : diagram.headings) {
        drawing.text(layer, heading.title, at(heading.box.x, heading.box.y + 10), 11 * scale, false, true);
        drawing.text(layer, heading.caption, at(heading.box.x, heading.box.y + 30), 7 * scale, false, true);
    }
    for (const OneLine::Wire& wire : diagram.wires)
        drawing.line(layer, at(wire.from.x, wire.from.y), at(wire.to.x, wire.to.y));
    for (const OneLine::Block& block : diagram.blocks) {
        const Box& box = block.box;
        drawing.outline(layer, {scale * box.x, scale * box.y, scale * box.width, scale * box.height});
        drawing.text(layer, block.title, at(box.x + 6, box.y + 13), 8 * scale, false, true);
        for (int line = 0; line < countOf(block.lines); ++line)
            drawing.text(layer, block.lines[line], at(box.x + 6, box.y + 32 + (15 * line)), 5.5 * scale, false, true);
    }
}

} // namespace

Result<std::string> floorDxf(const Evaluation& evaluation, bool isInFeet)
{
    const Plan& plan = evaluation.plan;
    const std::vector<Point> corners = hallCorners(plan);
    double baseline = 0;
    for (int hall = 0; hall < countOf(corners); ++hall)
        baseline = std::max(baseline, corners[hall].y + floorOf(plan, hall).bottom());
    return DxfDrawing::make(floorLayers, {baseline, isInFeet}, [&](DxfDrawing& drawing) {
        const std::vector<int> cabinets = cabinetsByName(plan);
        for (int hall = 0; hall < countOf(corners); ++hall) {
            drawing.setOrigin(corners[hall]);
            HallDrawer(drawing, evaluation, hall, isInFeet).run(cabinets);
        }
        drawing.setOrigin({0, baseline + 3});
        drawOneLine(drawing, oneLineOf(evaluation));
    });
}

} // namespace spinewright
