#include "core/wording/traffic_facts.h"

#include "core/analysis/traffic/collectives.h"
#include "core/language/text.h"
#include "core/language/tr_format.h"
#include "core/language/units.h"

#include <algorithm>

namespace spinewright {

namespace {

class TrafficWords {
public:
    TrafficWords(const Plan& plan, const TrafficRequest& request, const TrafficStudy& study, const TrafficStudy* before)
        : m_plan(plan), m_request(request), m_study(study), m_before(before)
    {
    }

    FactSheet outcome()
    {
        const std::string what = m_request.flows.empty()
                                     ? tr("{} on {}", titleOf(m_request.pattern), counted(m_study.ranks, "GPU"))
                                     : counted(countOf(m_request.flows), "listed flow");
        m_sheet = {tr("{}, with {}", what, describeRouting(m_study.routing))};
        if (m_study.pathless > 0)
            m_sheet.lines.push_back({tr("Flows with no path"), formatNumber(m_study.pathless), WhyLine::Bad,
                                     m_study.pathlessSenders.empty()
                                         ? ""
                                         : tr("From {}", summariseNames(m_plan.deviceNames(m_study.pathlessSenders)))});
        if (m_request.flows.empty() && m_request.pattern != TrafficPattern::Permutation)
            addTimes();
        if (!m_study.shares.empty()) {
            add(tr("Mean share of the NIC's rate"),
                [](const TrafficDraw& draw, double) { return formatPercent(draw.meanShare); });
            add(tr("Slowest share"), [](const TrafficDraw& draw, double) { return formatPercent(draw.worstShare); });
        }
        m_sheet.method = method();
        return m_sheet;
    }

    FactSheet hottest() const
    {
        constexpr std::size_t mostShown = 5;
        const auto alike =
            m_study.hottest.empty() ? 0 : std::ranges::count(m_study.loads, m_study.loads[m_study.hottest.front()]);
        FactSheet sheet{tr("Hottest links")};
        for (const int arc : std::span(m_study.hottest).first(std::min(mostShown, m_study.hottest.size())))
            sheet.lines.push_back({describeArc(m_plan, arc), formatPercent(m_study.loads[arc]),
                                   m_study.loads[arc] > 1 ? WhyLine::Caution : WhyLine::Term});
        sheet.method = sheet.lines.empty()
                           ? tr("Nothing crosses the fabric.")
                           : tr("A load is what would cross a link if the NICs set the pace, over its speed.");
        if (alike > countOf(sheet.lines))
            sheet.method +=
                tr(" {} are as hot as the first, counting each direction.", formatNumber(static_cast<double>(alike)));
        return sheet;
    }

private:
    template <class Say>
    void add(const std::string& label, Say say, WhyLine::Style style = WhyLine::Term)
    {
        const std::string now = say(m_study, m_study.bytes);
        const std::string was = m_before ? say(*m_before, m_before->bytes) : now;
        m_sheet.lines.push_back({label, was == now || was.empty() ? now : fmt::format("{} → {}", was, now), style});
    }

    void addTimes()
    {
        const bool isWorkload = m_request.pattern == TrafficPattern::Workload;
        const bool isCollective = !isWorkload && m_request.pattern != TrafficPattern::Checkpoint;
        if (isCollective)
            add(
                tr("Bus bandwidth"),
                [](const TrafficDraw& draw, double bytes) {
                    return draw.time && draw.time->busFactor > 0
                               ? formatNumber(draw.time->busBandwidth(bytes).value, 1) + " GB/s"
                               : std::string();
                },
                WhyLine::Sum);
        if (!m_study.time)
            m_sheet.lines.resize(m_sheet.lines.size() - (isCollective ? 1 : 0));
        add(
            isWorkload ? tr("Time for a step's traffic")
                       : tr("Time for {} from each GPU", describeBytes(m_study.bytes)),
            [](const TrafficDraw& draw, double bytes) {
                return draw.time ? describeDuration(draw.time->seconds(bytes)) : tr("never");
            },
            isCollective ? WhyLine::Term : WhyLine::Sum);
        if (m_study.time && !isWorkload)
            m_sheet.lines.back().remark =
                std::array<std::string, 3>{tr("Set by the fabric"), tr("Set by the scale-up links"),
                                           tr("Set by the rate at which the storage writes")}
                    .at(m_study.time->limit) +
                (m_study.time->isSummedBySwitches ? tr(", with the switches summing") : "");
    }

    std::string method() const
    {
        std::string text;
        if (const std::vector<TrafficDraw>& draws = m_study.draws; draws.size() > 1) {
            const auto said = [&](const TrafficDraw& draw) {
                return draw.time ? describeDuration(draw.time->seconds(m_study.bytes))
                                 : tr("a mean of {}", formatPercent(draw.meanShare));
            };
            text = tr("The middle of {}, which range from {} to {}. ", counted(countOf(draws), "seed"),
                      said(draws.front()), said(draws.back()));
        }
        if (m_request.flows.empty() && m_request.pattern == TrafficPattern::Workload)
            text +=
                tr("All is sent at once here, while the step's estimate counts only what computing does not hide. ");
        if (m_study.isStatistical)
            text += tr("There are too many flows to hash each, so links between switches get the load that the fullest "
                       "is likely to have. ");
        if (m_study.time)
            text += tr("Links are assumed to give {} of their rate after headers and protocol. ",
                       formatPercent(collective_model::networkShare));
        return text + tr("A model of flows, with no packets, queues or pause frames.");
    }

    const Plan& m_plan;
    const TrafficRequest& m_request;
    const TrafficStudy& m_study;
    const TrafficStudy* m_before;
    FactSheet m_sheet;
};

} // namespace

std::string titleOf(TrafficPattern pattern)
{
    return std::array{tr("All-reduce"),  tr("All-gather"), tr("Reduce-scatter"), tr("All-to-all"),
                      tr("Permutation"), tr("Checkpoint"), tr("The workload")}
        .at(static_cast<std::size_t>(pattern));
}

std::string describeBytes(double bytes)
{
    constexpr auto units = nameList("B", "KiB", "MiB", "GiB", "TiB");
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fmt::format("{} {}", formatNumber(bytes, 1), units.at(unit));
}

std::string describeArc(const Plan& plan, int arc)
{
    const auto [from, to] = endsOfArc(plan, arc);
    return fmt::format("{} {} → {} {}", plan.devices[from.device].name, plan.portName(from),
                       plan.devices[to.device].name, plan.portName(to));
}

std::vector<FactSheet> trafficFacts(const Plan& plan, const TrafficRequest& request, const TrafficStudy& study,
                                    const TrafficStudy* before)
{
    TrafficWords words(plan, request, study, before);
    return {words.outcome(), words.hottest()};
}

} // namespace spinewright
