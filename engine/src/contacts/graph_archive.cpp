#include "contacts/graph_archive.hpp"

#include <algorithm>

#include "carom/limits.hpp"

namespace carom {

void GraphArchive::transfer(Archive& archive, Graph& graph, const Stage& stage) {
  GraphArchive books(archive, graph, stage);
  graph.nodes_.resize(stage.circles.holds.size());
  const Slot islands = archive.count(graph.islands_.size(), 16);
  graph.islands_.resize(islands);
  for (Slot index = 0; index < islands; ++index) books.transferIsland(index);
  for (Slot circle = 0; circle < graph.nodes_.size(); ++circle) books.transferCircle(circle);
  for (Slot index = 0; index < islands; ++index) books.transferRows(index);
  books.transferRows(kNoSlot);
  books.transferApart();
}

void GraphArchive::transferIsland(Slot index) {
  Island& island = graph_.islands_[index];
  archive_.bounded(island.pressure, island.deepest);
  archive_(island.reviewedOverlap);
  Slots circles = island.circles;
  archive_.slots(circles, graph_.nodes_.size());
  if (!archive_.isReading()) return;
  graph_.revise(island);
  for (const Slot circle : circles) {
    archive_.require(stage_.circles.bodies[circle].gait == Gait::kHeld && !graph_.isAwake(circle),
                     "a circle in the wrong island");
    graph_.enter(circle, index);
    ++graph_.awakeCount_;
  }
}

void GraphArchive::transferCircle(Slot circle) {
  const Body& body = stage_.circles.bodies[circle];
  if (body.isFlying()) return;
  Bearing& bearing = graph_.bearingOf(circle);
  archive_(bearing.wasTouching, bearing.isDropped, bearing.isBuried, bearing.coreStops);
  archive_.bounded(bearing.stoppedBy, bearing.reviewedAt, bearing.lastMove, bearing.burden);
  archive_.require(graph_.isAwake(circle) == (body.gait == Gait::kHeld) &&
                       (body.isAlive() || (stage_.edits.changesOf(circle) & kPlaced) != 0),
                   "a circle in no island");
  if (archive_.isReading() && !graph_.isAwake(circle)) ++graph_.sleeperCount_;
}

/// Gives the pair, which is made if it is being read.
Slot GraphArchive::transferPair(Slot id) {
  const std::size_t circles = graph_.nodes_.size();
  Pair pair = archive_.isReading() ? Pair{} : graph_.pair(id);
  archive_.slot(pair.circle, circles);
  archive_.choice(pair.other.kind, Partner::kWall);
  const Partner kind = pair.other.kind;
  const std::array ends{circles, stage_.links.size(), stage_.fixed.size()};
  archive_.slot(pair.other.slot, ends[static_cast<std::size_t>(kind)]);
  archive_.slot(pair.other.piece, kind == Partner::kWall ? limits::kVertices : 1);
  archive_(pair.second, pair.isPassing);
  if (!archive_.isReading()) return id;

  const auto isHeld = [&](Slot circle) {
    return circle < circles && !stage_.circles.bodies[circle].isFlying();
  };
  const auto isEdited = [&](Slot circle) {
    return (stage_.edits.changesOf(circle) & ~kSteered) != 0;
  };
  const bool isTwo = pair.second != kNoSlot;
  archive_.require(
      isHeld(pair.circle) && graph_.find(pair.circle, pair.other) == kNoSlot &&
          (kind == Partner::kCircle ? pair.second == pair.other.slot
                                    : kind == Partner::kLink || !isTwo) &&
          (!isTwo ||
           (isHeld(pair.second) && pair.second != pair.circle &&
            (kind == Partner::kCircle || graph_.find(pair.second, pair.other) == kNoSlot))) &&
          (!pair.isVoid(stage_) || isEdited(pair.circle) || (isTwo && isEdited(pair.second)) ||
           (kind == Partner::kWall && stage_.edits.hasReshaped)),
      "an impossible pair");
  id = graph_.addPair(pair.circle, pair.second, pair.other);
  graph_.setPassing(id, pair.isPassing);
  return id;
}

/// Of an island, and then its pace; or with `kNoSlot` the dormant ones.
void GraphArchive::transferRows(Slot index) {
  Island& island = index == kNoSlot ? graph_.dormant_ : graph_.islands_[index];
  for (Slot at = 0, count = archive_.count(island.rows.size(), 64); at < count; ++at) {
    const Slot id = transferPair(archive_.isReading() ? kNoSlot : island.rows[at].pair);
    const Pair& pair = graph_.pair(id);
    const Slot a = graph_.islandOf(pair.circle);
    const Slot b = pair.second == kNoSlot ? a : graph_.islandOf(pair.second);
    archive_.require(std::min(a, b) == index && (a == b || std::max(a, b) == kNoSlot),
                     "a contact between islands");
    Row& row = graph_.makeLasting(id, stage_);
    archive_.bounded(row.normal, row.gap, row.load.normal, row.load.tangent, row.load.rolling,
                     row.baseline, row.blow);
    if (row.isLink()) archive_.bounded(row.trend);
    archive_(row.isTouching, row.isStruck);
  }
  Pace& pace = island.pace;
  archive_.choice(pace.method, Method::kMixed);
  archive_(pace.until, pace.loadTime, pace.longestStep, pace.solves, pace.isCurved, pace.isStubborn,
           pace.isStuck, pace.isMeshed, pace.linksJudged);
  archive_.require(pace.until >= 0 && pace.longestStep > 0 && pace.loadTime >= 0, "a wrong time");
}

/// Those that are awake come first, in their order. The others have none, and go by their circles.
void GraphArchive::transferApart() {
  Slots ids;
  if (!archive_.isReading()) {
    for (const std::vector<Graph::Apart>& list : graph_.apart_) {
      for (const Graph::Apart& entry : list) ids.push_back(entry.pair);
    }
    for (Slot circle = 0; circle < graph_.nodes_.size(); ++circle) {
      for (const Edge edge : graph_.edgesOf(circle)) {
        const Pair& pair = graph_.pair(edge.pair);
        if (pair.place == kNoSlot && pair.circle == circle) ids.push_back(edge.pair);
      }
    }
  }
  ids.resize(archive_.count(ids.size(), 16));
  for (const Slot id : ids) {
    archive_.require(graph_.pair(transferPair(id)).other.kind != Partner::kLink,
                     "an impossible pair");
  }
}

}  // namespace carom
