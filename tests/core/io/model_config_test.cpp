#include "core/analysis/workload/model.h"
#include "core/io/design/reference_files.h"
#include "core/io/import/model_config.h"
#include "tests/support/checks.h"

#include <QTest>

namespace {

std::string presetOf(const std::string& json)
{
    const ModelPreset* preset = builtInReference().presetOf(must(parseModelConfig(json)));
    return preset ? preset->id : "none";
}

} // namespace

class ModelConfigTest : public QObject {
    Q_OBJECT

private slots:
    void aConfigGivesItsModelsShape()
    {
        QCOMPARE(
            presetOf(
                "{`model_type`: `deepseek_v3`, `num_hidden_layers`: 61, `hidden_size`: 7168, `num_attention_heads`: "
                "128, `num_key_value_heads`: 128, "
                "`vocab_size`: 129280, `intermediate_size`: 18432, `moe_intermediate_size`: 2048, `n_routed_experts`: "
                "256, `n_shared_experts`: 1, "
                "`num_experts_per_tok`: 8, `first_k_dense_replace`: 3, `moe_layer_freq`: 1, `q_lora_rank`: 1536, "
                "`kv_lora_rank`: 512, "
                "`qk_nope_head_dim`: 128, `qk_rope_head_dim`: 64, `v_head_dim`: 128, `tie_word_embeddings`: false}"_q),
            "deepseek-v3");
        QCOMPARE(
            presetOf(
                "{`model_type`: `llama`, `num_hidden_layers`: 80, `hidden_size`: 8192, `num_attention_heads`: 64, "
                "`num_key_value_heads`: 8, "
                "`head_dim`: 128, `vocab_size`: 128256, `intermediate_size`: 28672, `max_position_embeddings`: 131072}"_q),
            "llama3-70b");
        QCOMPARE(
            presetOf(
                "{`model_type`: `qwen3_moe`, `num_hidden_layers`: 48, `hidden_size`: 2048, `num_attention_heads`: 32, "
                "`num_key_value_heads`: 4, "
                "`head_dim`: 128, `vocab_size`: 151936, `intermediate_size`: 6144, `moe_intermediate_size`: 768, "
                "`num_experts`: 128, "
                "`num_experts_per_tok`: 8, `mlp_only_layers`: [], `sliding_window`: null, `use_sliding_window`: false}"_q),
            "qwen3-30b-a3b");
    }

    void mixtralHasItsPublishedSize()
    {
        const ModelShape shape = must(parseModelConfig(
            "{`model_type`: `mixtral`, `num_hidden_layers`: 32, `hidden_size`: 4096, `num_attention_heads`: 32, "
            "`num_key_value_heads`: 8, `vocab_size`: 32000, `intermediate_size`: 14336, `num_local_experts`: 8, `num_experts_per_tok`: 2}"_q));
        QCOMPARE(qRound(parametersOf(shape) / 1e8), 467);
        QCOMPARE(qRound(activeParametersOf(shape) / 1e8), 129);
    }

    void whatIsNotModelledIsRefusedByItsKey()
    {
        VERIFY_HOLDS(parseModelConfig("{`model_type`: `nemotron_h`}"_q).error().text(),
                     "/model_type: the architecture “nemotron_h” is not modelled");
        VERIFY_HOLDS(parseModelConfig("{`model_type`: `llama`, `num_hidden_layers`: 2}"_q).error().text(),
                     "/hidden_size");
        VERIFY_HOLDS(parseModelConfig("{`model_type`: `qwen3_moe`, `decoder_sparse_step`: 2}"_q).error().text(),
                     "/decoder_sparse_step");
        VERIFY_HOLDS(parseModelConfig("{\n`model_type`: }"_q).error().text(), "line 2");
    }
};

QTEST_GUILESS_MAIN(ModelConfigTest)
#include "model_config_test.moc"
