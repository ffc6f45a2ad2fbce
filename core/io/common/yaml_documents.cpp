#include "core/io/common/yaml_documents.h"

#include "core/language/translation.h"

#include <sstream>
#include <utility>
#include <yaml-cpp/eventhandler.h>

namespace spinewright {

namespace {

/// Throws once a document starts where the one before it did.
class ProgressCheck : public YAML::EventHandler {
public:
    void OnDocumentStart(const YAML::Mark& mark) override
    {
        if (std::exchange(m_lastStart, mark.pos) == mark.pos)
            throw YAML::ParserException(mark, tr("a comma or a bracket stands outside any list"));
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
    void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
    void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t, const std::string&) override {}
    void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t, YAML::EmitterStyle::value) override {}
    void OnMapEnd() override {}

private:
    int m_lastStart = -1;
};

} // namespace

std::vector<YAML::Node> loadYamlDocuments(std::string_view text)
{
    std::istringstream stream{std::string(text)};
    YAML::Parser parser(stream);
    for (ProgressCheck check; parser.HandleNextDocument(check);)
        ;
    std::vector<YAML::Node> documents;
    for (const YAML::Node& document : YAML::LoadAll(stream.str()))
        if (!document.IsNull())
            documents.push_back(document);
    return documents;
}

} // namespace spinewright
