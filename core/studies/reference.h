#pragma once

#include "core/model/design.h"

namespace spinewright {

// Facts about models and about Google Cloud. They age fast, so they are dated data in resources/workloads.

struct ModelPreset {
    std::string id;
    std::string name;
    ModelShape shape;
    int batch = 1;
    Source source;
    UnknownKeys unknown;
};

/// Words that describe a workload or a choice already made, such as "serving" or "tpu".
using Tags = std::vector<std::string>;

/// Something to choose where all of `when` holds. A tag that starts with "!" must be absent.
struct Option {
    std::string id;
    std::string name;
    Tags when;
    std::string why;
    UnknownKeys unknown;
};

struct Topic {
    std::string name;
    bool takesAll = false; ///< Otherwise the first option that holds is the choice.
    std::vector<Option> options;
    UnknownKeys unknown;
};

/// One of Cluster Toolkit's stock blueprints, with the variables that its deployment file sets.
struct Blueprint {
    std::string orchestrator;
    std::string path;
    std::string countVariable;
    std::string release; ///< Of Cluster Toolkit, which its variables were checked against.
    std::optional<int> mostInPool;
    std::string poolsVariable;                 ///< Empty where it makes one pool.
    std::map<std::string, std::string> values; ///< Variables that it reads and has no default for.
    std::vector<std::string> blanks;           ///< For the user to fill in, beyond those that all have.
    UnknownKeys unknown;
};

struct CloudSeries {
    std::string id;
    std::string name;
    std::string accelerator;
    Tags tags;
    std::string machineType;
    std::string oneChipMachineType; ///< For a TPU slice of 1x1.
    std::optional<int> perMachine;
    std::string like; ///< The catalog's part with the same accelerators, for estimates.
    std::vector<Blueprint> blueprints;
    std::optional<SharedPart> part;
    UnknownKeys unknown;
};

struct CapacityWay {
    std::string name;
    std::string terms;
    Tags openTo;
    Tags closedTo;
    std::optional<double> leastDays;
    std::optional<double> mostDays;
    UnknownKeys unknown;
};

struct Reference {
    std::string asOf;
    std::vector<ModelPreset> models;
    double largestModel = 0;    ///< From this many parameters on, a model counts among the largest.
    std::vector<Topic> systems; ///< By class of system, the catalog's nodes in order of preference.
    std::vector<CloudSeries> series;
    Topic seriesForWorkload;
    std::vector<CapacityWay> ways;
    std::vector<Topic> topics;

    const CloudSeries* seriesWith(std::string_view id) const;
    /// Whatever the case of its letters, or null.
    const ModelPreset* presetWith(std::string_view id) const;
    /// The preset with this shape, whatever its sequence length, or null.
    const ModelPreset* presetOf(const ModelShape& shape) const;
};

bool holds(const Tags& conditions, const Tags& tags);
/// What the design's workload and schedulers are tagged with.
Tags tagsOf(const Design& design, const Reference& reference);

} // namespace spinewright
