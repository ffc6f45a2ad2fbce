#pragma once

#include "core/io/import/cable_columns.h"

namespace spinewright {

enum class ImportKind { Fabric, DeviceType };
/// By the content, whatever the file is called.
ImportKind kindOf(std::string_view text);

struct ImportChoices {
    CableChoices cables; ///< Columns that it leaves out are guessed. Its speeds serve a dump too.
    std::optional<int> leastAdapters;
};

/// What a file comes to under some choices, which a preview shows and a design is made from.
struct ImportDraft {
    std::vector<ListedLink> links;
    std::map<std::string, std::string> families;
    std::vector<std::string> notes;
    int usualAdapters = 0; ///< For a dump.

    /// "458 nodes, 11 service hosts, 204 leaves …; 3,675 host links, 8,511 switch links".
    std::string summary() const;
};

/// What a file of one of the formats that describe a fabric holds.
class FabricContent {
public:
    virtual ~FabricContent() = default;

    /// The error's place is a line.
    virtual Result<ImportDraft> draft(const ImportChoices& choices) const = 0;
    virtual const TextTable* table() const { return nullptr; }
    /// Sets what the format itself tells of a fabric.
    virtual void describe(Fabric&) const {}
};
using ReadFabric = Result<std::shared_ptr<const FabricContent>>;

/// A cable list or an ibnetdiscover dump, read once so that the user can try choices on it.
class FabricSource {
public:
    /// Errors name the file.
    static Result<FabricSource> read(const std::string& path, std::string_view text);

    /// Null for a dump.
    const TextTable* table() const { return m_content->table(); }
    Result<ImportDraft> draft(const ImportChoices& choices) const;
    /// Refuses links that still have no speed.
    Result<Design> design(const ImportDraft& draft, const PartList& catalog) const;

private:
    std::string m_path;
    std::shared_ptr<const FabricContent> m_content;
};

} // namespace spinewright
