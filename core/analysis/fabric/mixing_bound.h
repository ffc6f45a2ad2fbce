#pragma once

#include "core/analysis/fabric/fabric_graph.h"

namespace spinewright {

/// A lower bound on the bisection that tightens the longer it is worked on. Each class of nodes sends all that its
/// links carry into the switches, within the trunks' capacities, so as to end up spread as all the others are. Every
/// state gives a true bound, which docs/figures.md proves.
class MixingBound {
public:
    /// The graph must outlive it.
    explicit MixingBound(const FabricGraph& graph);

    /// The numbers that it keeps, and that one step visits.
    static double sizeFor(const FabricGraph& graph);

    /// One step of Chambolle and Pock's primal-dual method.
    void improve();
    /// In the graph's unit of capacity.
    double bound() const;
    /// For each class, how hard it is to mix with the given one. The near ones make a good half to try.
    std::vector<double> distancesFrom(int hostClass) const;

private:
    /// By switch and then by class: what is there once the flows have moved it.
    void sumHeld(const std::vector<double>& flows, std::vector<double>& held) const;

    const FabricGraph& m_graph;
    std::vector<FabricGraph::Trunk> m_trunks;
    int m_classes;
    double m_step = 0;
    std::vector<double> m_shares; ///< By class, of all the nodes.
    std::vector<double> m_degrees;
    std::vector<double> m_fed;    ///< By switch and class, from the nodes' links.
    std::vector<double> m_flows;  ///< By trunk and class, upwards.
    std::vector<double> m_common; ///< By switch: the spread that all classes aim at.
    std::vector<double> m_prices; ///< By switch and class, from -1 to 1.
    std::vector<double> m_excess; ///< By switch and class: how far it is from its share of m_common.
    std::vector<double> m_held;
};

} // namespace spinewright
