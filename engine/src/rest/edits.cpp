// What the stage's edits mean for held circles, and which circles they make held.

#include <algorithm>

#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"
#include "rest/forces.hpp"
#include "rest/rest.hpp"

namespace carom {

/// Whatever it held up must wake.
void Rest::forget(Stage& stage, Slot id) {
  const Pair pair = graph.pairs[id];
  graph.removePair(id);
  if (!pair.isLasting()) return;
  for (const Slot end : {pair.circle, pair.second}) {
    if (end != kNoSlot && stage.circles.bodies[end].isAlive()) stage.edits.note(end, kSteered);
  }
}

void Rest::forgetVoidPairs(Stage& stage) {
  if (isEmpty()) return;
  // It grows as pairs are forgotten.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < stage.edits.circles().size(); ++index) {
    const Slot circle = stage.edits.circles()[index];
    Body& body = stage.circles.bodies[circle];
    if (body.isFlying() || (stage.edits.changesOf(circle) & ~kSteered) == 0) continue;
    const std::vector<Node::Edge>& edges = graph.nodes[circle].edges;
    for (std::size_t at = edges.size(); at-- > 0;) {
      if (!body.isAlive() || graph.pairs[edges[at].pair].isVoid(stage))
        forget(stage, edges[at].pair);
    }
    if (body.isAlive()) continue;
    graph.dismiss(circle);
    body.gait = Gait::kFlying;
  }
  if (!stage.edits.hasReshaped) return;
  for (const Node& node : graph.nodes) {
    const std::vector<Node::Edge>& edges = node.edges;
    for (std::size_t at = edges.size();
         at-- > 0 && Other::kindOf(edges[at].key) == Partner::kWall;) {
      if (graph.pairs[edges[at].pair].isVoid(stage)) forget(stage, edges[at].pair);
    }
  }
}

/// Keeps the contacts of a held circle that still touch, as their shapes now are.
void Rest::refresh(Stage& stage, Slot circle, int changes) {
  const bool isPlaced = (changes & kPlaced) != 0;
  const Vec centre = stage.centreOf(circle);
  const double radius = stage.radiusOf(circle);
  const std::vector<Node::Edge>& edges = graph.nodes[circle].edges;
  for (std::size_t at = edges.size(); at-- > 0;) {
    const Slot id = edges[at].pair;
    Pair& pair = graph.pairs[id];
    graph.describe(id, stage);
    if (!isPlaced || pair.other.kind == Partner::kLink) continue;
    bool hasParted = false;
    if (pair.other.kind == Partner::kWall) {
      const PieceRef ref{pair.other.slot, pair.other.piece};
      pair.isPassing =
          isPassingThrough(stage.fixed[ref.shape], ref.piece, centre, radius, stage.now);
      hasParted = pair.isPassing || closestOn(stage.pieceOf(ref), centre, radius).distance >
                                        (1 + kPartedGap) * radius;
    } else {
      hasParted = overlapOf(stage, pair.circle, pair.second) < -kPartedGap;
      if (pair.isLasting()) roused_.push_back(pair.besides(circle));
    }
    if (hasParted && pair.isLasting()) graph.makeApart(id, stage);
  }
  for (const Slot other : roused_) wake(stage, other);
  roused_.clear();
  relist(stage, circle);
}

void Rest::catchUp(Run& run, bool isSubstepDue) {
  Stage& stage = run.stage;
  forgetVoidPairs(stage);
  spreadHeaps(stage);
  const Slots& edited = stage.edits.circles();
  for (const Slot circle : edited) {
    const Body& body = stage.circles.bodies[circle];
    const int changes = stage.edits.changesOf(circle);
    if (!body.isAlive()) continue;
    if (stage.census.sensors > 0 && (changes & ~kSteered) != 0) {
      run.sense(circle);
      run.sensors.catchUp(stage, run.log, circle);
    }
    if (!body.isFlying()) {
      wake(stage, circle);
      if ((changes & ~kSteered) != 0) refresh(stage, circle, changes);
    } else if (needsHolding(stage, circle) ||
               ((changes & kPlaced) != 0 && overlapsAnything(stage, circle, stage.centreOf(circle),
                                                             leastOverlapOfDropped(stage)))) {
      hold(run, circle);
    }
  }

  // Only now are both ends of each new link held.
  for (const Slot circle : edited) {
    if (stage.circles.bodies[circle].isFlying()) {
      unplanned.push_back(circle);
      continue;
    }
    for (const Slot link : stage.circles.linksOf(circle)) {
      const StoredLink& stored = stage.links[link];
      if (graph.find(circle, {Partner::kLink, link}) != kNoSlot) continue;
      hold(run, stored.a);
      if (stored.b != kNoSlot) hold(run, stored.b);
      graph.makeLasting(graph.addPair(stored.a, stored.b, {Partner::kLink, link}, stage), stage);
    }
    Node& node = graph.nodes[circle];
    node.lastMove = -1;
    node.steeredFor = stage.edits.changesOf(circle) == kSteered ? 2 : 0;
    if ((stage.edits.changesOf(circle) & kDropped) != 0) node.isDropped = hasDropped_ = true;
    if (!isSubstepDue) disturb(stage, circle);
  }
  stage.edits.clear();
}

void Rest::renumber(Stage& stage, const Renumbering& newSlots) {
  graph.renumber(newSlots);
  streaks.renumber(newSlots.circles);
  unplanned.clear();
  disturbed_.clear();
  jams.clear();
  reloadSleepers(stage);
}

}  // namespace carom
