#include "widgets/views/workload/page_columns.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace spinewright {

PageColumns addPageColumns(QWidget& page)
{
    auto* settings = new QScrollArea;
    QFrame* card = makeFrame("card");
    card->setFixedWidth(330);
    makeColumn(card, 1, 0)->addWidget(settings);
    auto* results = new QScrollArea;
    results->setFocusPolicy(Qt::TabFocus);
    QHBoxLayout* row = makeRow(&page, 0, 8);
    row->addWidget(card);
    row->addWidget(results, 1);
    return {scrollColumn(settings, 12, 6), scrollColumn(results, 0, 8)};
}

} // namespace spinewright
