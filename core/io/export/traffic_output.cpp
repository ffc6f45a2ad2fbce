#include "core/io/export/traffic_output.h"

#include "core/io/common/json_text.h"
#include "core/io/export/plan_json.h"

namespace spinewright {

namespace {

Json endsJson(const Plan& plan, const LinkEnd& from, const LinkEnd& to)
{
    return {{"from", plan.devices[from.device].name},
            {"from_port", plan.portName(from)},
            {"to", plan.devices[to.device].name},
            {"to_port", plan.portName(to)}};
}

Json figuresJson(const TrafficStudy& study)
{
    // Traffic that stays in one scale-up domain has no flows, and so no shares.
    const auto share = [&](double value) {
        return study.shares.empty() && study.pathless == 0 ? Json() : jsonNumber(value);
    };
    return {{"routing", nameOf(study.routing)},
            {"seed", study.seed},
            {"gpus", study.ranks > 0 ? Json(study.ranks) : Json()},
            {"mean_share", share(study.meanShare)},
            {"worst_share", share(study.worstShare)},
            {"no_path", jsonNumber(study.pathless)},
            {"time_s", study.time ? Json(study.time->seconds(study.bytes)) : Json()},
            {"busbw_gb_s", study.time && study.time->busFactor > 0
                               ? outputNumber(study.time->busBandwidth(study.bytes).value)
                               : Json()}};
}

Json pathJson(const Plan& plan, const std::vector<int>& arcs)
{
    Json path = Json::array();
    for (const int arc : arcs) {
        const LinkEnd end = endsOfArc(plan, arc).first;
        path.push_back(Json::array({plan.devices[end.device].name, plan.portName(end)}));
    }
    return path;
}

} // namespace

std::string trafficJson(const Plan& plan, const TrafficRequest& request, const TrafficStudy& study,
                        const TrafficStudy* before)
{
    Json json = figuresJson(study);
    Json hottest = Json::array();
    for (const int arc : study.hottest) {
        const auto [from, to] = endsOfArc(plan, arc);
        Json& link = hottest.emplace_back(endsJson(plan, from, to));
        link["gbps"] = outputNumber(plan.links[arc / 2].gbps.value);
        link["load"] = outputNumber(study.loads[arc]);
    }
    json["hottest"] = std::move(hottest);
    Json flows = Json::array();
    for (std::size_t id = 0; id < request.flows.size(); ++id) {
        Json& flow = flows.emplace_back(endsJson(plan, request.flows[id].from, request.flows[id].to));
        flow["gbps"] = jsonNumber(study.rates[id].value);
        if (study.rates[id] == Gbps())
            flow["no_path"] = true;
        if (study.paths.empty())
            continue;
        flow["path"] = pathJson(plan, study.paths[id].front());
        for (std::size_t pair = 0; study.paths[id].size() > 1 && pair < study.paths[id].size(); ++pair)
            flow["paths"].push_back(pathJson(plan, study.paths[id][pair]));
    }
    if (!flows.empty())
        json["flows"] = std::move(flows);
    if (before)
        json["before"] = figuresJson(*before);
    return printJson(json);
}

} // namespace spinewright
