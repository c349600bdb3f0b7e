#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "carom/queries.hpp"
#include "stage/stage.hpp"

namespace carom {

std::vector<Id> shapesInDisc(const Stage& stage, Vec centre, double radius, const Filter& filter);
std::vector<Id> shapesInRect(const Stage& stage, Vec low, Vec high, const Filter& filter);
std::optional<CastHit> firstOnTheWay(const Stage& stage, const Cast& cast);
/// Whether a circle is within so many radii of a shape that it could hit.
bool isWithinGap(const Stage& stage, Slot circle, ShapeRef other, double gap);

/// Whether a contact that has begun is still held, though it may have opened a little.
using IsHeld = std::function<bool(Slot circle, ShapeRef other)>;
/// The ids, ascending, of the shapes that this one touches.
std::vector<Id> shapesTouching(const Stage& stage, ShapeRef shape, const IsHeld& isHeld);

}  // namespace carom
