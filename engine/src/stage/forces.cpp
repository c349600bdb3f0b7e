#include "stage/forces.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "stage/areas.hpp"

namespace carom {
namespace {

bool isZone(const Manner& manner) { return manner.isZone(); }

/// All that a circle would feel there, but for attractors.
Flight fieldAt(const Stage& stage, Slot circle, Vec centre, double time) {
  Flight field = stage.flight();
  if (stage.census.zones > 0) {
    forEachArea(stage, circle, {centre, 0}, time, isZone, [&](const Manner& zone) {
      field = {zone.gravity.value_or(field.gravity), zone.damping.value_or(field.damping)};
    });
  }
  const Drive drive = stage.circles.driveOf(circle);
  return {field.gravity * drive.gravityScale + drive.acceleration,
          drive.damping == kUnset ? field.damping : drive.damping};
}

Flight blendOf(const Flight& first, const Flight& second, double share) {
  return {first.gravity * share + second.gravity * (1 - share),
          first.damping * share + second.damping * (1 - share)};
}

/// The pieces of zones that the centre could reach within the step.
std::vector<PieceRef> zoneEdgesNear(const Stage& stage, const Outset& outset) {
  std::vector<PieceRef> edges;
  if (stage.census.zones == 0) return edges;
  const Path path{outset.motion, stage.flightOf(outset.circle)};
  const Region way = Region::along(path, outset.seconds, stage.radiusOf(outset.circle));
  for (const PieceRef ref : stage.piecesNear(stage.index.walls, way)) {
    if (stage.fixed[ref.shape].manner.isZone() && stage.meets(outset.circle, ref.shape, true))
      edges.push_back(ref);
  }
  return edges;
}

// Where both sides of an edge drive a circle back to it, and its bobbing is too small to be seen,
// it floats: it feels the mix of the two that keeps it there (Filippov's sliding motion).
std::optional<Flight> floatingField(const Stage& stage, const Outset& outset, PieceRef edge) {
  const FixedShape& zone = stage.fixed[edge.shape];
  const Vec centre = outset.motion.position;
  const Vec velocity = outset.motion.velocity;
  const double band = kUnseenRise * stage.radiusOf(outset.circle);
  const ClosestPoint closest = closestOn(zone.pieceAt(edge.piece, outset.time), centre, 0);
  if (std::abs(closest.distance) > band) return std::nullopt;

  const auto fieldBeside = [&](double side) {
    return fieldAt(stage, outset.circle, centre + closest.normal * (side * band - closest.distance),
                   outset.time);
  };
  const Flight above = fieldBeside(1);
  const Flight below = fieldBeside(-1);
  const double sinking = -dot(above.acceleration(velocity), closest.normal);
  const double rising = dot(below.acceleration(velocity), closest.normal);
  const double rate = dot(velocity - zone.course.velocityAt(centre, outset.time), closest.normal);
  if (!(rate * rate < 2 * std::min(sinking, rising) * (band - std::abs(closest.distance)))) {
    return std::nullopt;
  }
  const double share = (rising + rate / outset.seconds) / (rising + sinking);
  return blendOf(above, below, std::clamp(share, 0.0, 1.0));
}

/// The field that a circle starts a step in, and the next, if it crosses into one.
struct Passage {
  Flight first;
  Flight second{};
  double crossing = kNever;
};

Passage passageOf(const Stage& stage, const Outset& outset, const std::vector<PieceRef>& edges) {
  for (const PieceRef edge : edges) {
    if (const std::optional<Flight> field = floatingField(stage, outset, edge)) return {*field};
  }
  // It may start on an edge, and then is in the field that it is heading for.
  const Motion& motion = outset.motion;
  const Flight first =
      fieldAt(stage, outset.circle, motion.position + motion.velocity * kShortestStep,
              outset.time + kShortestStep);
  if (edges.empty()) return {first};

  const bool isFree = !outset.isGuided && stage.attractors.empty();
  const Flight flight = isFree ? first : stage.flightOf(outset.circle);
  Flight next;
  const double crossing = timeToNewArea(stage, edges, {motion, flight}, outset.time, outset.seconds,
                                        [&](Vec place, double time) {
                                          next = fieldAt(stage, outset.circle, place, time);
                                          return next != first;
                                        });
  return {first, next, crossing};
}

}  // namespace

bool needsHolding(const Stage& stage, Slot circle) {
  if (!stage.circles.linksOf(circle).empty()) return true;
  if (stage.settings.table && stage.settings.gravity != Vec{}) return true;
  if (!stage.hasForces()) return false;
  const Vec centre = stage.centreOf(circle);
  const double radius = (1 + kTouchGap) * stage.radiusOf(circle);
  bool isDriven = stage.circles.driveOf(circle) != Drive{} || stage.feelsCharges(circle) ||
                  stage.circles.buildOf(circle).motorTorque > 0;
  stage.forEachAttractorOf(circle, Region::disc(centre, radius),
                           [&](const StoredAttractor& attractor) {
                             isDriven = isDriven || attractor.reach().touches(centre, radius);
                           });
  if (!isDriven && stage.census.zones > 0) {
    forEachArea(stage, circle, {centre, radius}, stage.now, isZone,
                [&](const Manner& /*zone*/) { isDriven = true; });
  }
  return isDriven;
}

double timeToZoneEdge(const Stage& stage, const Outset& outset) {
  const std::vector<PieceRef> edges = zoneEdgesNear(stage, outset);
  return edges.empty() ? kNever : passageOf(stage, outset, edges).crossing;
}

Flight forcesOn(const Stage& stage, const Outset& outset) {
  // Where the step was not cut at the edge, each side acts for its share of it.
  const auto [first, second, crossing] = passageOf(stage, outset, zoneEdgesNear(stage, outset));
  Flight flight = crossing == kNever ? first : blendOf(first, second, crossing / outset.seconds);
  if (outset.circle < stage.circles.pairPulls.size() && stage.feelsCharges(outset.circle))
    flight.gravity += stage.circles.pairPulls[outset.circle].acceleration;
  const double radius = stage.radiusOf(outset.circle);
  const auto [centre, velocity] = outset.motion;
  const Region way{centre, centre + velocity * outset.seconds, radius};
  stage.forEachAttractorOf(outset.circle, way, [&](const StoredAttractor& attractor) {
    // The index lists some that are out of reach, and no bit may depend on which.
    if (way.touches(attractor.reach().from, attractor.reach().radius))
      flight.gravity += attractor.accelerationAlong(outset.motion, outset.seconds, radius);
  });
  return flight;
}

}  // namespace carom
