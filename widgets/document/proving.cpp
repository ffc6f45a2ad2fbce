#include "widgets/document/proving.h"

#include "core/studies/proof.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/progress.h"

namespace spinewright {

void narrowBisections(Document& document, QWidget* parent)
{
    document.waitForEvaluation();
    const std::shared_ptr<const Evaluation> whole = document.wholeEvaluation();
    std::optional<Evaluation> proven = makeWithProgress<Evaluation>(
        parent, {Words::tr("Proving the bisection…"), Words::tr("The range was not narrowed")},
        [&] { return withBisectionsProven(*whole); });
    if (proven && document.wholeEvaluation() == whole && !document.isStale())
        document.adopt(std::make_shared<const Evaluation>(*std::move(proven)));
}

} // namespace spinewright
