#include "core/formats/exports.h"

#include "core/base/translation.h"
#include "core/formats/design_file.h"
#include "core/formats/fabric_files.h"
#include "core/formats/floor_dxf.h"
#include "core/formats/installer_sheets.h"
#include "core/formats/netbox.h"
#include "core/formats/phase_sheet.h"
#include "core/formats/slurm.h"
#include "core/formats/workbook.h"
#include "core/formats/workload_output.h"

namespace spinewright {
namespace {

template <auto Write>
Output oneFile(const Evaluation& evaluation, const ExportOptions&)
{
    std::vector<OutputFile> files(1);
    TRY(files.front().bytes, Result<std::string>(Write(evaluation)));
    return files;
}

Output netboxFolder(const Evaluation& evaluation, const ExportOptions&)
{
    return netboxFiles(evaluation);
}

} // namespace

std::span<const ExportFormat> exportFormats()
{
    static const std::array formats{
        ExportFormat{"bom-xlsx", tr("BOM, racks and cables as a workbook"), "-bom.xlsx", oneFile<workbookOf>,
                     ExportFormat::Binary},
        ExportFormat{"bom-csv", tr("BOM as CSV"), "-bom.csv", oneFile<bomCsv>},
        ExportFormat{"phases-csv", tr("What to buy in each phase, as CSV"), "-phases.csv", oneFile<phasesCsv>},
        ExportFormat{"cables-csv", tr("Cable schedule as CSV"), "-cables.csv", oneFile<cablesCsv>},
        ExportFormat{"racks-csv", tr("Rack contents as CSV"), "-racks.csv", oneFile<racksCsv>},
        ExportFormat{"plan-json", tr("Plan as JSON"), "-plan.json", oneFile<planJson>},
        ExportFormat{"dxf", tr("Floor plan as DXF"), "-floor.dxf", oneFile<floorDxf>},
        ExportFormat{"netbox", tr("NetBox import files"), "-netbox", netboxFolder, ExportFormat::Folder},
        ExportFormat{"slurm", tr("Slurm topology.conf"), "-topology.conf", oneFile<slurmConf>},
        ExportFormat{"slurm-yaml", tr("Slurm topology.yaml"), "-topology.yaml", oneFile<slurmYaml>},
        ExportFormat{"dot", tr("Cabling as DOT, for PTM"), "-cabling.dot", oneFile<cablingDot>},
        ExportFormat{"ibsim", tr("Fabric for ibsim"), "-ibsim.net", oneFile<ibsimNet>},
        ExportFormat{"gcp", tr("Google Cluster Toolkit deployment"), "-deployment.yaml", oneFile<gcpDeployment>},
    };
    return formats;
}

const ExportFormat* findExportFormat(std::string_view id, std::span<const ExportFormat> formats)
{
    const auto found = std::ranges::find(formats, id, &ExportFormat::id);
    return found == formats.end() ? nullptr : &*found;
}

bool overwrites(const std::string& output, const std::string& designPath)
{
    return isSameFile(output, designPath) || isSameFile(output + "/design" + std::string(designExtension), designPath);
}

std::optional<Error> writeOutput(const std::vector<OutputFile>& files, const std::string& path)
{
    if (files.size() == 1 && files.front().name.empty())
        return writeFileAtomically(path, files.front().bytes);
    return writeFolder(path, files);
}

} // namespace spinewright
