// Which pairs to watch, and which of those have come to touch.

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/circle_pairs.hpp"
#include "queries/heaps.hpp"
#include "queries/wall_guard.hpp"
#include "response/impulse.hpp"
#include "rest/rest.hpp"

namespace carom {
namespace {

/// Radii. Two that are further apart than this on straight lines cannot meet within the substep.
constexpr double kNear = 2 * kStraying;
/// Radii. The fat margin of a circle that is at rest.
constexpr double kLeastMargin = 0.45;
/// With fewer pairs than this, a fast circle may take a wider margin.
constexpr std::size_t kFewPairs = 8;

[[gnu::always_inline]] inline bool areNear(Disc a, const Disc& b) {
  const double reach = a.radius + b.radius;
  const Double2 offset = lanesOf(a.centre) - lanesOf(b.centre);
  return dotOf(offset, offset) <= reach * reach;
}

}  // namespace

[[gnu::noinline]] void Rest::relist(Stage& stage, Slot circle) {
  const Motion motion = stage.motionOf(circle);
  const Hold& hold = stage.circles.holds[circle];
  const double radius = stage.radiusOf(circle);
  const double speed = length(motion.velocity);

  // A moving one takes the margin that cells are cut for, or where that is free, room for a few
  // substeps.
  const double common = 0.999 * ((1 + kFatMargin) * stage.index.scale.radius - radius);
  const double usual =
      std::clamp(std::min(4 * kTick * speed, common), kLeastMargin * radius, 2 * radius);
  const double last = hold.fat.radius - radius;
  const double most = graph.nodes[circle].edges.size() < kFewPairs ? 2 * last : last / 2;
  const double margin = std::max(usual, std::min(4 * speed * kSubstep, most));
  // The disc is put ahead, so that the circle crosses all of it.
  const double lead = std::min(0.7 * margin / speed, 32 * kSubstep);
  stage.fileFat(circle, {motion.position + motion.velocity * lead, radius + margin});
  listCircles(stage, circle);
  listWalls(stage, circle);
}

void Rest::listCircles(Stage& stage, Slot circle) {
  const Circles& circles = stage.circles;
  const Disc fat = circles.holds[circle].fat;
  const Hold* const holds = circles.holds.data();
  Node& node = graph.nodes[circle];
  // Pairs are kept a while longer, or each new disc would drop some that the next one takes up.
  const Disc keeping{fat.centre, 2 * fat.radius - stage.radiusOf(circle)};
  isPaired_.resize(circles.holds.size());
  std::uint8_t* const isPaired = isPaired_.data();
  const auto markPairs = [&](std::uint8_t mark) {
    isPaired[circle] = mark;
    for (const Node::Edge edge : node.edges) {
      if (Other::kindOf(edge.key) == Partner::kCircle) isPaired[Other::slotOf(edge.key)] = mark;
    }
  };
  for (std::size_t index = node.edges.size(); index-- > 0;) {
    const auto [key, pair] = node.edges[index];
    if (Other::kindOf(key) != Partner::kCircle) continue;
    if (!areNear(keeping, holds[Other::slotOf(key)].fat) && !graph.pairs[pair].isLasting()) {
      graph.removePair(pair);
    }
  }

  // A heap on one spot has a pair for every two circles, so each takes only those that it sees
  // first.
  std::span<Slot> near = stage.circlesAround(circle, kMostPerHeap);
  node.isBuried = false;
  if (near.size() >= kMostPerHeap) {
    node.isBuried = isInHeap(stage, circle, near);
    if (!node.isBuried) near = stage.circlesAround(circle);
    if (!node.isBuried && near.size() > 8 * kMostPerHeap)
      stage.index.wastedLooks += static_cast<double>(near.size());
  }
  // Most are out of reach or paired already, which is sorted out with no branch.
  std::size_t count = 0;
  markPairs(1);
  for (const Slot other : near) {
    near[count] = other;
    count += circles.bodies[other].isFlying()
                 ? 1
                 : countIf(areNear(fat, holds[other].fat)) & countIf(isPaired[other] == 0);
  }
  markPairs(0);
  for (const Slot other : near.first(count)) {
    // Even one that is out of reach must look again, as it may think that this one flies.
    if (circles.bodies[other].isFlying()) {
      unplanned.push_back(other);
      continue;
    }
    if (node.isBuried && (node.edges.size() >= 2 * kHeap || overlapOf(stage, circle, other) < 0))
      continue;
    const Other partner{Partner::kCircle, other};
    if (graph.find(circle, partner) == kNoSlot && stage.meets(circle, other, false)) {
      graph.addPair(circle, other, partner, stage);
    }
  }
}

void Rest::listWalls(const Stage& stage, Slot circle) {
  const Disc fat = stage.circles.holds[circle].fat;
  const auto isNear = [&](PieceRef ref) {
    return stage.fixed[ref.shape].regionOf(ref.piece).touches(fat.centre, fat.radius);
  };
  const std::vector<Node::Edge>& edges = graph.nodes[circle].edges;
  for (std::size_t index = edges.size();
       index-- > 0 && Other::kindOf(edges[index].key) == Partner::kWall;) {
    const Pair& pair = graph.pairs[edges[index].pair];
    if (!pair.isLasting() && !isNear({pair.other.slot, pair.other.piece})) {
      graph.removePair(edges[index].pair);
    }
  }
  const Body& body = stage.circles.bodies[circle];
  const bool isCommon = body.level == 0 && fat.radius <= stage.index.wallMargin;
  if (isCommon && !stage.index.walls.mayHaveAnyAt(body.cell)) return;
  for (const PieceRef ref :
       stage.piecesNear(stage.index.walls, Region::disc(fat.centre, fat.radius))) {
    const Other partner{Partner::kWall, ref.shape, ref.piece};
    if (graph.find(circle, partner) != kNoSlot || !stage.isWallTo(circle, ref.shape) ||
        !isNear(ref)) {
      continue;
    }
    graph.pairs[graph.addPair(circle, kNoSlot, partner, stage)].isPassing = isPassingThrough(
        stage.fixed[ref.shape], ref.piece, stage.centreOf(circle), body.radius, stage.now);
  }
}

Outcome Rest::findContacts(Run& run) {
  const Stage& stage = run.stage;
  const Particle* const particles = solver_.particles.data();

  for (const Graph::Apart& entry : graph.apart[0]) {
    const Particle& a = particles[entry.a];
    const Particle& b = particles[entry.b];
    const Double2 offset = a.middle - b.middle;
    const Double2 way = magnitude(a.start - b.start);
    const double reach = entry.reach * (1 + kNear / 2) + (way[0] + way[1]) * (kSubstep / 2);
    if (dotOf(offset, offset) < reach * reach) examineCircles(stage, entry);
  }
  for (const Graph::Apart& entry : graph.apart[1]) examineWall(stage, entry);

  return makeContacts(run);
}

/// For one that is solved within a substep, and may roll onto another piece before the next.
Outcome Rest::findWallContacts(Run& run, Slot circle) {
  for (const Node::Edge edge : graph.nodes[circle].edges) {
    const Pair& pair = graph.pairs[edge.pair];
    if (Other::kindOf(edge.key) == Partner::kWall && !pair.isLasting())
      examineWall(run.stage, graph.apart[1][pair.place]);
  }
  return makeContacts(run);
}

Outcome Rest::makeContacts(Run& run) {
  Outcome outcome = Outcome::kDone;
  for (const auto& [pair, normal, approach, gap] : newContacts_) {
    outcome = std::max(outcome, makeContact(run, pair, normal, approach, gap));
  }
  newContacts_.clear();
  return outcome;
}

Outcome Rest::makeContact(Run& run, Slot pair, Vec normal, double approach, double gap) {
  Stage& stage = run.stage;
  for (const Slot end : {graph.pairs[pair].circle, graph.pairs[pair].second}) {
    if (end != kNoSlot && (graph.nodes[end].depth == 0 || gap < -kDeepOverlap)) wake(stage, end);
  }
  Row& row = graph.makeLasting(pair, stage);
  row.normal = lanesOf(normal);
  row.gap = gap * row.radius;
  row.isTouching = false;
  if (row.a == row.b && gap < kPartedGap) takeOverLoad(row);
  return gap <= kRoundingOverlap ? beginTouch(run, pair, approach) : Outcome::kDone;
}

/// From the piece before a seam. Sweeps would take long to move a load between rows so nearly
/// alike, and until then the corner would push the circle along.
void Rest::takeOverLoad(Row& row) {
  constexpr double kAlike = 0.99;
  for (const Node::Edge edge : graph.nodes[row.a].edges) {
    if (Other::kindOf(edge.key) != Partner::kWall || !graph.pairs[edge.pair].isLasting()) continue;
    Row& other = graph.rowOf(edge.pair);
    if (&other != &row && dotOf(other.normal, row.normal) > kAlike)
      row.impulse += std::exchange(other.impulse, Double2{});
  }
}

double Rest::pressureAround(Slot circle) const {
  return graph.isAwake(circle) ? graph.islands[graph.nodes[circle].island].pressure : 0;
}

bool Rest::isInLargePile(Slot circle) const {
  const Node& node = graph.nodes[circle];
  return node.island == kNoSlot ? node.depth > 0 : !graph.islands[node.island].isSmall();
}

// In a large pile, slow meetings are too many to be worth an event each, and become rows at once.
[[gnu::noinline]] void Rest::examineCircles(const Stage& stage, const Graph::Apart& entry) {
  const Particle& a = solver_.particles[entry.a];
  const Particle& b = solver_.particles[entry.b];
  const Vec offset = vecOf(a.position - b.position);
  const double distance = length(offset);
  const Vec normal = directionOf(offset, distance);
  const double radius = std::min(a.radius, b.radius);
  const double approach = dot(vecOf(b.start - a.start), normal);
  const double gap = (distance - entry.reach + roundingAt(vecOf(a.position))) / radius;
  if (gap - std::max(approach, 0.0) * kSubstep / radius > kNear) return;

  const double restitution = stage.materialOf(entry.a, entry.b, false).restitution;
  const Pressure pressure{0, std::max(pressureAround(entry.a), pressureAround(entry.b))};
  const double rebound = reboundOf(approach, restitution, 0);
  const bool isSlow = rebound <= 0 || isTooSlow(rebound, restitution, radius, pressure);
  const bool areDropped = graph.nodes[entry.a].isDropped && graph.nodes[entry.b].isDropped;
  const double least = areDropped ? leastOverlapOfDropped(stage) : kRoundingOverlap;
  if (isSlow && (-gap > least || isInLargePile(entry.a) || isInLargePile(entry.b))) {
    newContacts_.push_back({entry.pair, normal, approach, gap});
  } else {
    unplanned.push_back(graph.isAwake(entry.a) ? entry.a : entry.b);
  }
}

void Rest::examineWall(const Stage& stage, const Graph::Apart& entry) {
  Pair& pair = graph.pairs[entry.pair];
  const FixedShape& shape = stage.fixed[pair.other.slot];
  const Particle& particle = solver_.particles[entry.a];
  const double radius = particle.radius;
  const double time = stage.now + kSubstep / 2;
  const Vec centre = vecOf(particle.middle);
  const Piece piece = shape.pieceAt(pair.other.piece, time);
  const ClosestPoint closest = closestOn(piece, centre, radius);
  const Vec velocity = vecOf(particle.start) - shape.course.velocityAt(centre, time);
  const double gap = (closest.distance - radius) / radius;
  const double swept = (std::abs(velocity.x) + std::abs(velocity.y)) * (kSubstep / 2) / radius;
  if (shape.manner.isOneWay && (pair.isPassing || gap > 0)) {
    pair.isPassing =
        isPassingThrough(shape, pair.other.piece, vecOf(particle.position), radius, stage.now);
  }
  if (gap - swept * (1 + std::abs(shape.course.rates.spin) * kSubstep) > kNear) return;

  const double approach = -dot(velocity, closest.normal);
  const double closing = approach * kSubstep / radius;
  const double restitution = stage.materialOf(entry.a, pair.other.slot, true).restitution;
  const double rebound = reboundOf(std::max(approach, 0.0), restitution, shape.manner.kick);
  const bool isSlow =
      rebound <= 0 || isTooSlow(rebound, restitution, radius, {0, pressureAround(entry.a)});
  // One that rolls from one piece onto the next must have its row before it gets there.
  // In a hollow, a straight line to halfway has sunk in by up to half of this.
  const double sag = graph.nodes[entry.a].rows > 0
                         ? std::max(0.0, -closest.curvature) * radius * swept * swept
                         : 0;
  const bool isOnIt = std::abs(closing) <= 1e-6 * swept + 3 * sag + kRoundingOverlap &&
                      gap < 1e3 * kRoundingOverlap && shape.manner.kick == 0;
  const double gapNow = gap + closing / 2 + roundingAt(centre) / radius;
  const bool isOverlapping =
      gapNow < -std::max(kRoundingOverlap, std::abs(closest.curvature) * radius * swept * swept);
  const bool isMeeting = (isInLargePile(entry.a) && gap - std::abs(closing) < kNear) ||
                         (graph.nodes[entry.a].isDropped && -gapNow > leastOverlapOfDropped(stage));
  if (!pair.isPassing &&
      (isOnIt || gapNow < -kDeepOverlap - swept || (isSlow && (isOverlapping || isMeeting)))) {
    newContacts_.push_back({entry.pair, closest.normal, approach, gapNow});
  } else {
    unplanned.push_back(entry.a);
  }
}

}  // namespace carom
