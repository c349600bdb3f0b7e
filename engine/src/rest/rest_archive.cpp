// Held circles in a snapshot. Pairs are read by making them again in their order, so the books are
// kept by the same code as ever, whatever the bytes say.

#include <algorithm>

#include "carom/limits.hpp"
#include "rest/rest.hpp"

namespace carom {

/// Gives the pair, which is made if it is being read.
Slot Graph::transferPair(Archive& archive, const Stage& stage, Slot id) {
  Pair pair = archive.isReading() ? Pair{} : pairs[id];
  archive.slot(pair.circle, nodes.size());
  archive.choice(pair.other.kind, Partner::kWall);
  const Partner kind = pair.other.kind;
  archive.slot(pair.other.slot,
               kind == Partner::kCircle
                   ? nodes.size()
                   : (kind == Partner::kLink ? stage.links.size() : stage.fixed.size()));
  archive.slot(pair.other.piece, kind == Partner::kWall ? limits::kVertices : 1);
  archive(pair.second, pair.isPassing);
  if (!archive.isReading()) return id;

  const auto isHeld = [&](Slot circle) {
    return circle < nodes.size() && !stage.circles.bodies[circle].isFlying();
  };
  const auto isEdited = [&](Slot circle) {
    return (stage.edits.changesOf(circle) & ~kSteered) != 0;
  };
  const bool isTwo = pair.second != kNoSlot;
  archive.require(
      isHeld(pair.circle) && find(pair.circle, pair.other) == kNoSlot &&
          (kind == Partner::kCircle ? pair.second == pair.other.slot
                                    : kind == Partner::kLink || !isTwo) &&
          (!isTwo || (isHeld(pair.second) && pair.second != pair.circle &&
                      (kind == Partner::kCircle || find(pair.second, pair.other) == kNoSlot))) &&
          (!pair.isVoid(stage) || isEdited(pair.circle) || (isTwo && isEdited(pair.second)) ||
           (kind == Partner::kWall && stage.edits.hasReshaped)),
      "an impossible pair");
  id = addPair(pair.circle, pair.second, pair.other, stage);
  pairs[id].isPassing = pair.isPassing;
  return id;
}

/// Of an island, or with `kNoSlot` the dormant ones.
void Graph::transferRows(Archive& archive, const Stage& stage, Slot index) {
  for (const Partner kind : {Partner::kCircle, Partner::kLink, Partner::kWall}) {
    const std::vector<Row>& rows = (index == kNoSlot ? dormant : islands[index]).rowsOf(kind);
    for (Slot at = 0, count = archive.count(rows.size(), 64); at < count; ++at) {
      const Slot id = transferPair(archive, stage, archive.isReading() ? kNoSlot : rows[at].pair);
      const Slot a = nodes[pairs[id].circle].island;
      const Slot b = pairs[id].second == kNoSlot ? a : nodes[pairs[id].second].island;
      archive.require(std::min(a, b) == index && (a == b || std::max(a, b) == kNoSlot),
                      "a contact between islands");
      Row& row = makeLasting(id, stage);
      Vec normal = vecOf(row.normal);
      Vec impulse = vecOf(row.impulse);
      Vec usual = vecOf(row.usual);
      archive.bounded(normal, impulse, usual, row.gap, row.shove, row.rollingImpulse, row.baseline);
      archive(row.isTouching);
      row.normal = lanesOf(normal);
      row.impulse = lanesOf(impulse);
      row.usual = lanesOf(usual);
    }
  }
}

void Graph::transfer(Archive& archive, const Stage& stage) {
  const bool isReading = archive.isReading();
  const Bodies& bodies = stage.circles.bodies;
  nodes.resize(stage.circles.holds.size());
  const Slot islandCount = archive.count(islands.size(), 16);
  islands.resize(islandCount);
  for (Slot index = 0; index < islandCount; ++index) {
    Island& island = islands[index];
    archive.bounded(island.pressure);
    archive(island.resolved, island.wasLoaded, island.isOverlapping);
    Slots circles = island.circles;
    archive.slots(circles, nodes.size());
    if (!isReading) continue;
    for (const Slot circle : circles) {
      archive.require(bodies[circle].gait == Gait::kHeld && !isAwake(circle),
                      "a circle in the wrong island");
      enter(circle, index);
      ++awakeCount;
    }
  }
  for (Slot circle = 0; circle < nodes.size(); ++circle) {
    if (bodies[circle].isFlying()) continue;
    Node& node = nodes[circle];
    archive(node.wallStops, node.stoppedIn, node.wasTouching, node.isDropped, node.isBuried,
            node.steeredFor);
    archive.bounded(node.reviewedAt, node.lastMove, node.depth);
    archive.require(
        isAwake(circle) == (bodies[circle].gait == Gait::kHeld) &&
            (bodies[circle].isAlive() || (stage.edits.changesOf(circle) & kPlaced) != 0),
        "a circle in no island");
    if (isReading && !isAwake(circle)) ++sleeperCount;
  }

  for (Slot index = 0; index < islandCount; ++index) transferRows(archive, stage, index);
  transferRows(archive, stage, kNoSlot);

  // Those that are awake come first, in their order. The others have none, and go by their circles.
  Slots loose;
  if (!isReading) {
    for (const std::vector<Apart>& list : apart) {
      for (const Apart& entry : list) loose.push_back(entry.pair);
    }
    for (Slot circle = 0; circle < nodes.size(); ++circle) {
      for (const Node::Edge edge : nodes[circle].edges) {
        if (pairs[edge.pair].place == kNoSlot && pairs[edge.pair].circle == circle)
          loose.push_back(edge.pair);
      }
    }
  }
  loose.resize(archive.count(loose.size(), 16));
  for (const Slot id : loose) {
    const Slot pair = transferPair(archive, stage, id);
    archive.require(pairs[pair].other.kind != Partner::kLink, "an impossible pair");
  }
}

void Rest::transfer(Archive& archive, Stage& stage) {
  const Slot circles = stage.circles.size();
  graph.transfer(archive, stage);
  streaks.transfer(archive, circles);
  archive(hasDropped_);
  archive.slots(unplanned, circles);
  disturbed_.resize(archive.count(disturbed_.size(), sizeof(Slot)));
  for (auto& [circle, isUrgent] : disturbed_) {
    archive.slot(circle, circles);
    archive(isUrgent);
  }
  jams.resize(archive.count(jams.size(), sizeof(Jam)));
  for (Jam& jam : jams) {
    archive.slot(jam.shape, stage.fixed.size());
    archive.slot(jam.circle, circles);
  }
  if (archive.isReading()) reloadSleepers(stage);
}

}  // namespace carom
