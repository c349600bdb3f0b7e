#include "contacts/edits.hpp"

#include "carom/limits.hpp"
#include "queries/circle_pairs.hpp"
#include "queries/heaps.hpp"
#include "queries/solids.hpp"
#include "queries/wall_guard.hpp"
#include "stage/forces.hpp"

namespace carom {
namespace {

/// Whatever it held up must wake.
void forget(Stage& stage, Graph& graph, Slot id) {
  const Pair pair = graph.pair(id);
  graph.removePair(id);
  if (!pair.isLasting()) return;
  const Change change = pair.other.kind == Partner::kWall ? kUnpropped : kSteered;
  for (const Slot end : {pair.circle, pair.second}) {
    if (end != kNoSlot && stage.circles.bodies[end].isAlive()) stage.edits.note(end, change);
  }
}

/// Whether a circle that has been put somewhere, or whose wall has, is still on that piece. What
/// stood on a one-way wall stays on it for as long as its centre is in front.
bool staysOnWall(const Stage& stage, Graph& graph, Slot id) {
  const Pair& pair = graph.pair(id);
  const FixedShape& shape = stage.fixed[pair.other.slot];
  const Piece piece = shape.pieceAt(pair.other.piece, stage.now);
  const Vec centre = stage.centreOf(pair.circle);
  const double radius = stage.radiusOf(pair.circle);
  const ClosestPoint closest = closestOn(piece, centre, radius);
  const bool hasStood = pair.isLasting() && isInFront(piece, closest, centre);
  graph.setPassing(
      id, !hasStood && isPassingThrough(shape, pair.other.piece, centre, radius, stage.now));
  return !pair.isPassing && closest.distance <= (1 + kPartedGap) * radius;
}

/// Keeps the contacts of a held circle that still touch, as their shapes now are.
void refresh(Stage& stage, Contacts& contacts, Slot circle, bool isPlaced) {
  Graph& graph = contacts.graph();
  Slots roused;
  for (const Edge edge : graph.edgesOf(circle)) {
    const Pair& pair = graph.pair(edge.pair);
    graph.refresh(edge.pair, stage);
    if (!isPlaced || pair.other.kind == Partner::kLink) continue;
    const bool isTwo = pair.other.kind == Partner::kCircle;
    const bool stays = isTwo ? overlapOf(stage, pair.circle, pair.second) >= -kPartedGap
                             : staysOnWall(stage, graph, edge.pair);
    if (!pair.isLasting()) continue;
    if (isTwo) roused.push_back(pair.besides(circle));
    if (!stays) graph.makeApart(edge.pair);
  }
  for (const Slot other : roused) contacts.wake(stage, other);
  contacts.relist(stage, circle);
}

void joinLinks(Run& run, Contacts& contacts, Slot circle) {
  Graph& graph = contacts.graph();
  for (const Slot link : run.stage.circles.linksOf(circle)) {
    const StoredLink& stored = run.stage.links[link];
    if (graph.find(circle, {Partner::kLink, link}) != kNoSlot) continue;
    contacts.hold(run, stored.a);
    if (stored.b != kNoSlot) contacts.hold(run, stored.b);
    graph.makeLasting(graph.addPair(stored.a, stored.b, {Partner::kLink, link}), run.stage);
  }
}

}  // namespace

void forgetVoidPairs(Stage& stage, Graph& graph) {
  if (graph.heldCount() == 0) return;
  // It grows as pairs are forgotten.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < stage.edits.circles().size(); ++index) {
    const Slot circle = stage.edits.circles()[index];
    Body& body = stage.circles.bodies[circle];
    if (body.isFlying() || (stage.edits.changesOf(circle) & ~kSteered) == 0) continue;
    const std::vector<Edge>& edges = graph.edgesOf(circle);
    for (std::size_t at = edges.size(); at-- > 0;) {
      const Slot id = edges[at].pair;
      if (!body.isAlive() || graph.pair(id).isVoid(stage)) forget(stage, graph, id);
    }
    if (body.isAlive()) continue;
    graph.dismiss(circle);
    body.gait = Gait::kFlying;
  }
  if (!stage.edits.hasReshaped) return;
  for (Slot circle = 0; circle < stage.circles.holds.size(); ++circle) {
    if (stage.circles.bodies[circle].isFlying()) continue;
    const std::vector<Edge>& edges = graph.edgesOf(circle);
    for (std::size_t at = edges.size(); at-- > 0 && edges[at].other().kind == Partner::kWall;) {
      if (graph.pair(edges[at].pair).isVoid(stage)) forget(stage, graph, edges[at].pair);
    }
  }
}

void takeUpEdits(Run& run, Contacts& contacts, bool isSubstepDue) {
  Stage& stage = run.stage;
  Graph& graph = contacts.graph();
  forgetVoidPairs(stage, graph);
  emptySolids(stage);
  spreadHeaps(stage);
  const Slots& edited = stage.edits.circles();
  for (const Slot circle : edited) {
    const Body& body = stage.circles.bodies[circle];
    const int changes = stage.edits.changesOf(circle);
    const bool isPlaced = (changes & kPlaced) != 0;
    if (!body.isAlive()) continue;
    if (stage.census.sensors > 0 && (changes & ~kSteered) != 0) {
      run.sense(circle);
      run.sensors.catchUp(stage, run.log, circle);
    }
    if (!body.isFlying()) {
      contacts.wakeAround(stage, circle,
                          (changes & kUnpropped) != 0 ? stage.census.circles : kWokenAround);
      if ((changes & ~kSteered) != 0) refresh(stage, contacts, circle, isPlaced);
    } else if (needsHolding(stage, circle) ||
               (isPlaced && overlapsAnything(stage, circle, stage.centreOf(circle),
                                             leastOverlapOfDropped(stage)))) {
      contacts.hold(run, circle);
    }
  }
  // Only now are both ends of each new link held.
  for (const Slot circle : edited) {
    if (stage.circles.bodies[circle].isFlying()) {
      if (stage.settings.table) stage.circles.tumbles[circle].until = stage.now;
      contacts.stalePlans().add(circle);
      continue;
    }
    joinLinks(run, contacts, circle);
    graph.bearingOf(circle).lastMove = -1;
    if ((stage.edits.changesOf(circle) & kDropped) != 0) contacts.noteDropped(circle);
    Pace& pace = graph.islands()[graph.islandOf(circle)].pace;
    pace.isStuck = pace.isCurved = false;
    // A substep that is due may still be a rounding away, in which a circle could pass the limit.
    const auto [centre, velocity] = stage.motionOf(circle);
    if (!isSubstepDue || !limits::allows(centre + velocity * kTimeSlack))
      contacts.disturb(stage, circle);
  }
  stage.edits.clear();
}

}  // namespace carom
