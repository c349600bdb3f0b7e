#include "mechanisms/cuts.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/curved_impact.hpp"
#include "mechanisms/linkage.hpp"

namespace carom {
namespace {

/// The path that foresees a cut is the last step's, and is a little out. So a step first ends this
/// much short of the cut, from where the next one finds it a thousand times as well.
constexpr double kLastApproach = kSubstep / 64;

/// When a circle comes onto a piece that it touches, or off it, at one of its ends.
double timeToJoin(const Job& job, Slot place, Other wall) {
  const Slot circle = job.island.circles[place];
  const FixedShape& shape = job.stage.fixed[wall.slot];
  const Piece piece = shape.pieceAt(wall.piece, job.time);
  if (piece.from == piece.to && !piece.isMajor) return kNever;
  const Motion motion{job.positionOf(circle), job.strides[place].start.velocity};
  const Path path = shape.pathOf(motion, job.stage.flightOf(circle), job.time);
  const double radius = job.stage.radiusOf(circle);
  const double reach = radius * (1 + kTouchGap) + piece.thickness;
  const double way = length(path.at(job.seconds) - motion.position);

  double first = kNever;
  for (const Part end : {Part::kFrom, Part::kTo}) {
    const Vec point = piece.centreOf(end);
    if (lengthSquared(motion.position - point) > (reach + 2 * way) * (reach + 2 * way)) continue;
    const Vec along = piece.alongAt(end);
    const bool isPast = dot(path.at(kShortestStep) - point, along) > 0;
    const double time = timeToLine(path, point, isPast ? along : -along, job.seconds);
    if (time > kShortestStep && time < first && length(path.at(time) - point) < reach) first = time;
  }
  return first;
}

}  // namespace

double evenStep(double seconds, double longest) {
  return longest >= seconds - kShortestStep
             ? seconds
             : seconds / std::ceil((seconds - kShortestStep) / longest);
}

double longestStepOf(const Job& job, const std::vector<Joint>& joints, double shortest) {
  double longest = job.island.pace.longestStep;
  double cut = kNever;
  bool isBent = false;
  for (const Joint& joint : joints) {
    const Row& row = *joint.row;
    const Vec velocity = relativeVelocity(job, joint, &Stride::start) - joint.wallVelocity;
    if (row.isLink() && job.stage.census.drivenLinks > 0) {
      const StoredLink& link = job.stage.links[row.other.slot];
      if (link.isMovingAt(job.time)) cut = std::min(cut, link.arrival() - job.time);
    }
    if (row.form == Row::Form::kSpring) {
      longest = std::min(longest, kMostPhase / job.stage.links[row.other.slot].omegaFor(row.mass));
    } else if (joint.isClosed() && !row.isStruck) {
      const bool isGuiding = joint.distance > 0 && (joint.side < 0 || row.load.normal > 0);
      const double turning =
          std::abs(joint.wallSpin) +
          (isGuiding ? std::abs(cross(joint.normal, velocity)) / joint.distance : 0);
      if (turning * longest > kMostTurn) longest = std::min(longest, stepForTurning(turning));
      isBent = isBent || turning > 0;
    } else if (row.form == Row::Form::kRope) {
      // A slower catch overshoots by under a quarter of its way in the step, which cannot be seen.
      const double closing = -dot(joint.normal, velocity);
      if (closing * job.seconds < kTouchGap * row.reach) continue;
      const double reach = row.reach;
      cut = std::min(cut, timeToClose((reach * reach - lengthSquared(joint.offset)) / 2,
                                      -dot(joint.offset, velocity), -lengthSquared(velocity)));
    }
  }
  for (Slot place = 0; job.island.pace.method == Method::kDirect && place < job.strides.size();
       ++place) {
    const std::vector<Edge>& edges = job.graph.edgesOf(job.island.circles[place]);
    for (auto edge = edges.rbegin(); edge != edges.rend() && edge->other().kind == Partner::kWall;
         ++edge) {
      const double time = timeToJoin(job, place, edge->other());
      cut = std::min(cut, isBent && time > 2 * kLastApproach ? time - kLastApproach : time);
    }
  }
  return std::min(evenStep(job.seconds, std::max(longest, shortest)), std::max(cut, kShortestStep));
}

}  // namespace carom
