#include "step/admission.hpp"

#include <algorithm>
#include <cmath>

#include "queries/circle_pairs.hpp"
#include "queries/heaps.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

/// Radii. Two that stay further apart than this on straight lines cannot meet unless they stray.
constexpr double kNear = 2 * kStraying;

bool isInPile(const Graph& graph, Slot circle) {
  return graph.isAwake(circle)
             ? graph.islands()[graph.islandOf(circle)].pace.method != Method::kDirect
             : graph.bearingOf(circle).burden > 0;
}

[[gnu::always_inline]] inline bool mayTouch(const Motion& a, const Motion& b, double reach) {
  const Double2 way = (lanesOf(a.velocity) - lanesOf(b.velocity)) * (kSubstep / 2);
  const Double2 offset = lanesOf(a.position) - lanesOf(b.position) + way;
  const Double2 sizes = magnitude(way);
  reach = reach * (1 + kNear / 2) + sizes[0] + sizes[1];
  return dotOf(offset, offset) < reach * reach;
}

/// The same with a wall, for a circle that is stored as it is now. One that lets circles through
/// must watch them all the way.
bool mayTouch(const Stage& stage, const Body& body, Other wall) {
  const FixedShape& shape = stage.fixed[wall.slot];
  const auto [centre, velocity] = body.motion;
  const Double2 way = magnitude(lanesOf(velocity - shape.course.velocityAt(centre, stage.now))) *
                      (2 * kSubstep * (1 + std::abs(shape.course.rates.spin) * kSubstep));
  const Region near = Region::around(shape.pieceAt(wall.piece, stage.now), way[0] + way[1]);
  return shape.manner.isOneWay || near.touches(centre, (1 + 2 * kNear) * body.radius);
}

}  // namespace

Outcome Admission::admitAll(Run& run, Contacts& contacts, const Referee& referee) {
  const Body* const bodies = run.stage.circles.bodies.data();
  for (const auto& [a, b, pair] : contacts.graph().apartCircles()) {
    if (mayTouch(bodies[a].motion, bodies[b].motion, bodies[a].radius + bodies[b].radius))
      examine(run.stage, contacts, referee, pair);
  }
  for (const Graph::Apart& entry : contacts.graph().apartWalls()) {
    if (mayTouch(run.stage, bodies[entry.a], contacts.graph().pair(entry.pair).other))
      examine(run.stage, contacts, referee, entry.pair);
  }
  return makeRows(run, contacts);
}

Outcome Admission::admitAround(Run& run, Contacts& contacts, const Referee& referee,
                               const Slots& circles) {
  const Stage& stage = run.stage;
  const Graph& graph = contacts.graph();
  for (const Slot circle : circles) {
    for (const Edge edge : graph.edgesOf(circle)) {
      const Pair& pair = graph.pair(edge.pair);
      if (pair.isLasting()) continue;
      const Slot other = pair.besides(circle);
      if (other == kNoSlot || mayTouch(stage.motionOf(circle), stage.motionOf(other),
                                       stage.radiusOf(circle) + stage.radiusOf(other))) {
        examine(stage, contacts, referee, edge.pair);
      }
    }
  }
  return makeRows(run, contacts);
}

void Admission::examine(const Stage& stage, Contacts& contacts, const Referee& referee, Slot id) {
  Graph& graph = contacts.graph();
  const Pair& pair = graph.pair(id);
  const Encounter at = encounterOf(stage, pair.circle, pair.other);
  double way = std::max(at.approach, 0.0);
  if (!at.isTwo()) {
    const FixedShape& shape = stage.fixed[pair.other.slot];
    way = (std::abs(at.approach) + std::abs(at.passing)) *
          (1 + std::abs(shape.course.rates.spin) * kSubstep);
    if (shape.manner.isOneWay && (pair.isPassing || at.gap > 0)) {
      graph.setPassing(id, isPassingThrough(shape, pair.other.piece, stage.centreOf(pair.circle),
                                            at.radius, stage.now));
    }
  }
  if (at.gap - way * kSubstep / at.radius > kNear) return;

  const bool areDropped =
      graph.bearingOf(at.circle).isDropped && graph.bearingOf(at.second()).isDropped;
  const bool isOverlapping =
      -at.gap > (areDropped ? leastOverlapOfDropped(stage) : kRoundingOverlap);
  // One that slides from one piece onto the next is handed over with no test of approach.
  const bool isOnIt =
      !at.isTwo() && at.gap < kClosedGap && std::abs(at.approach) <= tangentApproachOf(at);
  const bool isWanted =
      isOverlapping || isOnIt || isInPile(graph, at.circle) || isInPile(graph, at.second());
  if (!pair.isPassing && isWanted && !referee.wouldRebound(stage, contacts, at)) {
    admitted_.push_back(at);
  } else {
    contacts.stalePlans().add(graph.isAwake(at.circle) ? at.circle : at.second());
  }
}

Outcome Admission::makeRows(Run& run, Contacts& contacts) {
  Graph& graph = contacts.graph();
  Outcome outcome = Outcome::kDone;
  for (const Encounter& at : admitted_) {
    const Slot pair = graph.find(at.circle, at.other);
    if (graph.pair(pair).isLasting()) continue;
    // A sleeper in a pile wakes only if the row comes to bear enough.
    for (const Slot end : {at.circle, at.second()}) {
      if (graph.bearingOf(end).burden == 0) contacts.wake(run.stage, end);
    }
    Row& row = graph.makeLasting(pair, run.stage);
    row.normal = at.normal;
    row.gap = at.gap * at.radius;
    row.isTouching = false;
    if (at.gap - at.blur <= kRoundingOverlap) {
      outcome = std::max(outcome, contacts.beginTouch(run, row, at, at.approach));
    }
  }
  admitted_.clear();
  return outcome;
}

}  // namespace carom
