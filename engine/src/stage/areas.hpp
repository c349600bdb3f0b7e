// What zones and patches of cloth share: each acts on a circle whose centre is inside it.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "geometry/curved_impact.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Calls `visit(manner)` for each sensor that `isWanted`, in order, that a disc there is in or on.
template <class IsWanted, class Visit>
void forEachArea(const Stage& stage, Slot circle, Disc disc, double time, IsWanted isWanted,
                 Visit visit) {
  for (const PieceRef area :
       stage.piecesNear(stage.index.areas, Region::disc(disc.centre, disc.radius))) {
    const FixedShape& shape = stage.fixed[area.shape];
    if (isWanted(shape.manner) && stage.meets(circle, area.shape, true) &&
        shape.outline.touches(disc.centre, disc.radius, shape.course.poseAt(time))) {
      visit(shape.manner);
    }
  }
}

/// When a centre that starts on a path at `time` first crosses one of the edges into somewhere that
/// `isNew(place, time)`, if it does within these seconds.
template <class IsNew>
double timeToNewArea(const Stage& stage, std::span<const PieceRef> edges, const Path& path,
                     double time, double seconds, IsNew isNew) {
  std::vector<double> times{seconds};
  for (const PieceRef edge : edges) {
    const FixedShape& shape = stage.fixed[edge.shape];
    appendCrossings(shape.pieceAt(edge.piece, time), shape.pathOf(path.start, path.flight, time), 0,
                    seconds, times);
  }
  std::ranges::sort(times);
  // Nothing changes between two of those times, so the midpoint tells, clear of any rounding.
  for (std::size_t index = 1; index < times.size(); ++index) {
    const double middle = (times[index - 1] + times[index]) / 2;
    if (middle >= kShortestStep && isNew(path.at(middle), time + middle)) return times[index - 1];
  }
  return kNever;
}

}  // namespace carom
