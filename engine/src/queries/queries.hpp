#pragma once

#include <optional>
#include <vector>

#include "carom/queries.hpp"
#include "stage/stage.hpp"

namespace carom {

std::vector<Id> shapesInDisc(const Stage& stage, Vec centre, double radius, const Filter& filter);
std::vector<Id> shapesInRect(const Stage& stage, Vec low, Vec high, const Filter& filter);
std::optional<CastHit> firstOnTheWay(const Stage& stage, const Cast& cast);
/// The ids, ascending, of the shapes that this one touches.
std::vector<Id> shapesTouching(const Stage& stage, ShapeRef shape);

}  // namespace carom
