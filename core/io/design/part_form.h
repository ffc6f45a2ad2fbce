#pragma once

#include "core/base/result.h"
#include "core/catalog/part.h"

namespace spinewright {

/// One thing about a part that a person can read and type, by its place in the part's JSON.
struct PartField {
    enum Kind { Text, Number, Percent, Flag, Choice, Choices, Numbers, Modes, Words };

    std::string pointer;
    std::string section;
    std::string label;
    Kind kind = Number;
    std::string unit;                 ///< Metric.
    std::vector<std::string> choices; ///< For Choice and Choices.

    /// With the unit that it is shown in: "Weight, lb".
    std::string title() const;
};

/// All that can be edited of a part of this one's category and shape.
std::vector<PartField> fieldsOf(const Part& part);
/// Empty for what is unknown.
std::string textOf(const Part& part, const PartField& field);

/// The part with these texts in its fields, by pointer. What changes gets `source`. The error's place is a pointer.
Result<Part> withTexts(const Part& part, const std::map<std::string, std::string>& texts, const Source& source);

/// "Design power, W: 10200 → 10500", for each field that differs.
std::vector<std::string> differences(const Part& before, const Part& after);

/// The least that is a valid part of the category, with its figures unknown.
Part blankPart(Category category);
PortBank blankBank(const Part& part);
/// "acme-x1" for "Acme X1".
std::string idFor(std::string_view name);

} // namespace spinewright
