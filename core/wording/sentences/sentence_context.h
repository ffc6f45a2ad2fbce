#pragma once

#include "core/catalog/describe.h"
#include "core/evaluation/evaluation.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/rules/facts.h"

namespace spinewright {

/// What the sentence for a finding is made from. The files beside this one have the sentences, by subject.
struct SentenceContext {
    const Design& design;
    const Plan& plan;
    const Report& report;
    const Finding& finding;
    int count; ///< Of its subjects.

    std::string first() const { return finding.subjects.nameAt(plan, 0); }
};

} // namespace spinewright
