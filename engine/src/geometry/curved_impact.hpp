// When a circle on any path first touches a piece.
#pragma once

#include <vector>

#include "geometry/path.hpp"
#include "geometry/piece.hpp"
#include "geometry/straight_impact.hpp"

namespace carom {

/// Radians. A search past a turning piece gives up after about so many.
inline constexpr double kMostSearchedTurn = 256;

/// When a path first goes behind the line through `point`, if it does by `horizon`.
double timeToLine(const Path& path, Vec point, Vec normal, double horizon);

/// When a path first comes within `reach` of the origin, if it does by `horizon`.
double timeToOrigin(const Path& path, double reach, double horizon);

/// The first touch, if there is one by `horizon`. It misses no grazing hit, and where the search
/// would take too long it gives an earlier time, at which there is no touch yet.
///
/// A one-way piece is touched only from the front, by a circle that is not passing through it.
Impact firstImpact(const Piece& piece, const Path& path, double radius, double horizon,
                   bool isOneWay = false);

/// Appends every time before `horizon` at which touching the piece may begin or end.
void appendCrossings(const Piece& piece, const Path& path, double radius, double horizon,
                     std::vector<double>& times);

}  // namespace carom
