#include "core/io/import/model_config.h"

#include "core/io/common/files.h"
#include "core/io/common/json_io.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"

#include <fmt/ranges.h>

namespace spinewright {

namespace {

/// Decoder-only transformers with gated blocks, by their `model_type`.
constexpr auto modelledTypes =
    nameList("llama", "mistral", "mixtral", "qwen2", "qwen2_moe", "qwen3", "qwen3_moe", "deepseek_v2", "deepseek_v3",
             "kimi_k2", "gpt_oss", "glm4_moe", "phi3", "olmo2", "granite");

class ConfigReader {
public:
    explicit ConfigReader(const Json& root) : m_root(root), m_reader(root, "") {}

    ModelShape read()
    {
        checkArchitecture();
        ModelShape model{.layers = needed({"num_hidden_layers"}),
                         .hidden = needed({"hidden_size"}),
                         .heads = needed({"num_attention_heads"}),
                         .vocabulary = needed({"vocab_size"})};
        // Few train at the longest length that they can be served at.
        constexpr int usualSequence = 8192;
        model.sequence = std::min(usualSequence, count({"max_position_embeddings"}).value_or(usualSequence));
        m_reader.optional("tie_word_embeddings", model.sharesEmbedding);
        readAttention(model);
        readWindow(model);
        readExperts(model);
        if (!model.experts || model.experts->denseLayers > 0)
            model.feedForward = needed({"intermediate_size"});
        return model;
    }

private:
    /// The first of the keys that the file has, unless it is null or 0.
    std::optional<int> count(std::initializer_list<const char*> keys)
    {
        constexpr int largest = 10'000'000;
        for (const char* key : keys) {
            int value = 0;
            m_reader.optional(key, value);
            if (value < 0 || (value > largest && std::string_view(key) != "max_position_embeddings"))
                throw InputError(tr("it must be a whole number from 1 to {}", formatNumber(largest)),
                                 m_reader.placeOf(key));
            if (value > 0)
                return value;
        }
        return std::nullopt;
    }

    int needed(std::initializer_list<const char*> keys)
    {
        if (const std::optional<int> value = count(keys))
            return *value;
        throw InputError(tr("a model's config.json needs this key, with a number above 0"),
                         m_reader.placeOf(*keys.begin()));
    }

    void checkArchitecture()
    {
        m_reader.optional("model_type", m_type);
        if (m_type.empty())
            throw InputError(tr("this is not a model's config.json, which names its architecture in this key"),
                             "/model_type");
        if (!contains(modelledTypes, m_type))
            throw InputError(tr("the architecture “{}” is not modelled; these are: {}", m_type,
                                fmt::to_string(fmt::join(modelledTypes, ", "))),
                             "/model_type");
        for (const char* key : {"decoder_sparse_step", "moe_layer_freq"})
            if (count({key}) > 1)
                throw InputError(tr("layers of experts that take turns with dense ones are not modelled"),
                                 m_reader.placeOf(key));
    }

    void readAttention(ModelShape& model)
    {
        if (const std::optional<int> rank = count({"kv_lora_rank"})) {
            model.latent = {count({"q_lora_rank"}).value_or(0), *rank, needed({"qk_nope_head_dim"}),
                            count({"qk_rope_head_dim"}).value_or(0), needed({"v_head_dim"})};
            return;
        }
        model.keyValueHeads = count({"num_key_value_heads"});
        if (const std::optional<int> width = count({"head_dim"}); width && 1LL * *width * model.heads != model.hidden)
            model.headWidth = width;
    }

    void readWindow(ModelShape& model)
    {
        std::vector<std::string> layers;
        m_reader.optional("layer_types", layers);
        for (const std::string& layer : layers)
            if (layer != "sliding_attention" && layer != "full_attention")
                throw InputError(tr("layers of the type “{}” are not modelled", layer), "/layer_types");
        bool slides = !m_type.starts_with("qwen");
        m_reader.optional("use_sliding_window", slides);
        const std::optional<int> window = slides ? count({"sliding_window"}) : std::nullopt;
        const int sliding = layers.empty() ? model.layers - count({"max_window_layers"}).value_or(0)
                                           : static_cast<int>(std::ranges::count(layers, "sliding_attention"));
        if (window && sliding > 0)
            std::tie(model.window, model.windowLayers) = std::pair(*window, sliding);
    }

    void readExperts(ModelShape& model)
    {
        const std::optional<int> all = count({"n_routed_experts", "num_local_experts", "num_experts"});
        if (!all)
            return;
        Experts experts{*all, needed({"num_experts_per_tok", "experts_per_token"}),
                        needed({"moe_intermediate_size", "intermediate_size"})};
        if (experts.perToken > experts.count)
            throw InputError(tr("a token cannot go to more experts than there are"), "/num_experts_per_tok");
        const double shared = 1.0 * count({"n_shared_experts"}).value_or(0) * experts.width;
        experts.sharedWidth =
            count({"shared_expert_intermediate_size"}).value_or(static_cast<int>(std::min(shared, 1e9)));
        std::vector<int> dense;
        m_reader.optional("mlp_only_layers", dense);
        experts.denseLayers = count({"first_k_dense_replace"}).value_or(countOf(dense));
        const Json::json_pointer method("/quantization_config/quant_method");
        experts.areFourBit = m_root.contains(method) && m_root[method] == "mxfp4";
        model.experts = experts;
    }

    const Json& m_root;
    ObjectReader m_reader;
    std::string m_type;
};

} // namespace

Result<ModelShape> parseModelConfig(std::string_view json)
try {
    return ConfigReader(parseJson(json)).read();
} catch (const InputError& error) {
    return error.error();
}

Result<ModelShape> readModelConfig(const std::string& path)
{
    TRY(const std::string text, readTextFile(path));
    TRY_OR(ModelShape model, parseModelConfig(text), return inFile(path, error));
    return model;
}

} // namespace spinewright
