#include "contacts/graph.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

template <class Edges>
auto edgeFrom(Edges& edges, std::uint64_t key) {
  return std::ranges::lower_bound(edges, key, {}, &Edge::key);
}

std::uint64_t keyAt(const Pair& pair, Slot own) {
  const bool isTwo = pair.other.kind == Partner::kCircle;
  return (isTwo ? Other{Partner::kCircle, pair.besides(own)} : pair.other).key();
}

Row::Form formOf(const StoredLink& link, const Row& row) {
  if (link.isSpringFor(row.mass)) return Row::Form::kSpring;
  if (std::max(row.reach, link.lastLength()) < kDeepOverlap * row.radius) return Row::Form::kPin;
  return link.link.type == LinkType::kRope ? Row::Form::kRope : Row::Form::kRod;
}

}  // namespace

bool areHeldApart(const Stage& stage, Slot a, Slot b) {
  const double reach = (stage.radiusOf(a) + stage.radiusOf(b)) * (1 - kLinkPlay);
  return std::ranges::any_of(stage.circles.linksOf(a), [&](Slot slot) {
    const StoredLink& rod = stage.links[slot];
    return (rod.a == b || rod.b == b) && rod.link.type == LinkType::kRod &&
           std::min(rod.lengthAt(rod.time), rod.lastLength()) >= reach;
  });
}

bool Pair::isVoid(const Stage& stage) const {
  const auto [kind, slot, piece] = other;
  if (kind == Partner::kLink) return stage.links[slot].a != circle || stage.links[slot].b != second;
  if (kind == Partner::kCircle) {
    return !stage.meets(circle, slot, false) || areHeldApart(stage, circle, slot);
  }
  return piece >= stage.fixed[slot].outline.pieceCount() || !stage.isWallTo(circle, slot);
}

Slot Graph::find(Slot circle, Other other) const {
  const std::vector<Edge>& edges = nodes_[circle].edges;
  const auto edge = edgeFrom(edges, other.key());
  return edge != edges.end() && edge->key == other.key() ? edge->pair : kNoSlot;
}

void Graph::enter(Slot circle, Slot island) {
  if (island == islands_.size()) revise(islands_.emplace_back());
  nodes_[circle].island = island;
  nodes_[circle].place = static_cast<Slot>(islands_[island].circles.size());
  islands_[island].circles.push_back(circle);
}

void Graph::leave(Slot circle) {
  Island& island = islands_[std::exchange(nodes_[circle].island, kNoSlot)];
  const Slot place = nodes_[circle].place;
  island.circles[place] = island.circles.back();
  nodes_[island.circles[place]].place = place;
  island.circles.pop_back();
  revise(island);
  --awakeCount_;
}

void Graph::admit(Slot circle) {
  assert(!isAwake(circle));
  if (circle >= nodes_.size()) nodes_.resize(circle + 1);
  enter(circle, static_cast<Slot>(islands_.size()));
  Bearing& bearing = nodes_[circle].bearing;
  bearing.wasTouching = true;
  bearing.lastMove = -1;
  bearing.burden = 0;
  ++awakeCount_;
}

void Graph::dismiss(Slot circle) {
  while (!nodes_[circle].edges.empty()) removePair(nodes_[circle].edges.back().pair);
  if (isAwake(circle)) {
    leave(circle);
  } else {
    --sleeperCount_;
  }
  nodes_[circle].bearing = {};
}

void Graph::wake(Slot circle, const Stage& stage) {
  --sleeperCount_;
  admit(circle);
  for (const Edge edge : nodes_[circle].edges) {
    if (pairs_[edge.pair].isLasting()) {
      describe(settle(unshelve(edge.pair)), stage);
    } else if (pairs_[edge.pair].place == kNoSlot) {
      shelve(edge.pair);
    }
  }
}

void Graph::putToSleep(Slot circle, const Stage& stage) {
  leave(circle);
  ++sleeperCount_;
  for (const Edge edge : nodes_[circle].edges) {
    const bool isLasting = pairs_[edge.pair].isLasting();
    if (!isAnyAwake(pairs_[edge.pair])) {
      const Row row = unshelve(edge.pair);
      if (isLasting) settle(row);
    }
    if (isLasting) describe(rowOf(edge.pair), stage);
  }
}

/// Lists a pair that is apart, if it is awake.
void Graph::shelve(Slot id) {
  Pair& own = pairs_[id];
  if (!isAnyAwake(own)) return;
  std::vector<Apart>& list = apartListOf(own);
  own.place = static_cast<Slot>(list.size());
  list.push_back({own.circle, own.second, id});
}

/// Takes a pair out of whatever list it is in, and gives its row if it has one.
Row Graph::unshelve(Slot id) {
  Pair& own = pairs_[id];
  Row row;
  const auto takeOut = [&](auto& list) {
    list[own.place] = list.back();
    pairs_[list.back().pair].place = own.place;
    list.pop_back();
  };
  if (own.isLasting()) {
    row = rowOf(id);
    takeOut(homeOf(own).rows);
    revise(homeOf(own));
    --nodes_[own.circle].rows;
    if (own.second != kNoSlot) --nodes_[own.second].rows;
  } else if (own.place != kNoSlot) {
    takeOut(apartListOf(own));
  }
  own.island = Pair::kApart;
  own.place = kNoSlot;
  return row;
}

Row& Graph::place(const Row& row, Slot island) {
  Pair& own = pairs_[row.pair];
  own.island = island;
  Island& home = homeOf(own);
  own.place = static_cast<Slot>(home.rows.size());
  home.pace.isCurved = false;
  return home.rows.emplace_back(row);
}

/// Puts a row with whichever of its circles are awake.
Row& Graph::settle(const Row& row) {
  const Slot a = nodes_[row.a].island;
  const Slot b = nodes_[row.b].island;
  ++nodes_[row.a].rows;
  if (row.b != row.a) ++nodes_[row.b].rows;
  if (a != kNoSlot && b != kNoSlot) return place(row, merge(a, b));
  return place(row, a == b ? Pair::kDormant : std::min(a, b));
}

Slot Graph::merge(Slot a, Slot b) {
  if (a == b) return a;
  if (islands_[a].circles.size() < islands_[b].circles.size()) std::swap(a, b);
  const Island other = std::exchange(islands_[b], {});
  for (const Slot circle : other.circles) enter(circle, a);
  for (const Row& row : other.rows) place(row, a);
  Island& island = islands_[a];
  island.pace.until = std::min(island.pace.until, other.pace.until);
  island.pace.solves = std::max(island.pace.solves, other.pace.solves);
  island.deepest = std::max(island.deepest, other.deepest);
  return a;
}

Slot Graph::addPair(Slot circle, Slot second, Other other) {
  assert(find(circle, other) == kNoSlot);
  if (freePairs_.empty()) {
    freePairs_.push_back(static_cast<Slot>(pairs_.size()));
    pairs_.emplace_back();
  }
  const Slot id = freePairs_.back();
  freePairs_.pop_back();
  pairs_[id] = {circle, second, other};
  for (const Slot end : {circle, second}) {
    if (end == kNoSlot) continue;
    std::vector<Edge>& edges = nodes_[end].edges;
    const std::uint64_t key = keyAt(pairs_[id], end);
    edges.insert(edgeFrom(edges, key), {key, id});
  }
  shelve(id);
  return id;
}

void Graph::removePair(Slot id) {
  unshelve(id);
  for (const Slot end : {pairs_[id].circle, pairs_[id].second}) {
    if (end == kNoSlot) continue;
    std::vector<Edge>& edges = nodes_[end].edges;
    edges.erase(edgeFrom(edges, keyAt(pairs_[id], end)));
  }
  pairs_[id] = {};
  freePairs_.push_back(id);
}

Row& Graph::makeLasting(Slot id, const Stage& stage) {
  const Pair& own = pairs_[id];
  if (own.isLasting()) return rowOf(id);
  unshelve(id);
  Row& row = settle({.a = own.circle,
                     .b = own.second == kNoSlot ? own.circle : own.second,
                     .pair = id,
                     .other = own.other});
  describe(row, stage);
  return row;
}

void Graph::makeApart(Slot id) {
  unshelve(id);
  shelve(id);
}

void Graph::refresh(Slot id, const Stage& stage) {
  if (!pairs_[id].isLasting()) return;
  describe(rowOf(id), stage);
  revise(homeOf(pairs_[id]));
}

void Graph::describe(Row& row, const Stage& stage) const {
  const bool isTwo = row.a != row.b;
  const Double2 masses{solvableMass(stage.circles.masses[row.a]),
                       solvableMass(stage.circles.masses[row.b])};
  const Double2 shares = isTwo ? shareOf(masses, swapped(masses)) : Double2{1, 0};
  const bool wasOnSleeper = std::exchange(row.isOnSleeper, isAwake(row.a) != isAwake(row.b));
  if (row.isOnSleeper && !wasOnSleeper) row.baseline = row.load.normal;
  row.mass = masses[0] * shares[0];
  row.shares = row.isOnSleeper ? shares * (isAwake(row.a) ? Double2{1, 0} : Double2{0, 1}) : shares;
  row.radius = std::min(stage.radiusOf(row.a), stage.radiusOf(row.b));
  if (row.other.kind == Partner::kLink) {
    const StoredLink& link = stage.links[row.other.slot];
    row.reach = link.lengthAt(stage.now);
    row.form = formOf(link, row);
    row.material = {0, 0, 0};
  } else {
    row.reach = stage.radiusOf(row.a) + (isTwo ? stage.radiusOf(row.b) : 0);
    row.material = stage.materialOf(row.a, row.other.slot, !isTwo);
  }
}

void Graph::compact() {
  Slot count = 0;
  for (Slot index = 0; index < islands_.size(); ++index) {
    if (islands_[index].circles.empty()) continue;
    if (count < index) {
      islands_[count] = std::move(islands_[index]);
      for (const Slot circle : islands_[count].circles) nodes_[circle].island = count;
      for (const Row& row : islands_[count].rows) pairs_[row.pair].island = count;
    }
    ++count;
  }
  islands_.resize(count);
}

void Graph::split(Slot index) {
  Island old = std::exchange(islands_[index], {});
  revise(islands_[index]);
  std::ranges::sort(old.circles);

  // Union-find, with each circle's `place` as its parent.
  for (const Slot circle : old.circles) nodes_[circle].place = circle;
  const auto rootOf = [&](Slot circle) {
    while (nodes_[circle].place != circle) {
      circle = nodes_[circle].place = nodes_[nodes_[circle].place].place;
    }
    return circle;
  };
  for (const Row& row : old.rows) {
    if (row.isOnSleeper) continue;
    const Slot a = rootOf(row.a);
    const Slot b = rootOf(row.b);
    nodes_[std::max(a, b)].place = std::min(a, b);
  }
  Slots roots;
  for (const Slot circle : old.circles) roots.push_back(rootOf(circle));

  for (std::size_t at = 0; at < roots.size(); ++at) {
    const Slot circle = old.circles[at];
    const Slot fresh = at == 0 ? index : static_cast<Slot>(islands_.size());
    enter(circle, roots[at] == circle ? fresh : nodes_[roots[at]].island);
    Island& island = islands_[nodes_[circle].island];
    island.pace = old.pace;
    island.pressure = old.pressure;
    island.deepest = old.deepest;
    island.reviewedOverlap = old.reviewedOverlap;
  }
  for (const Slot circle : old.circles) {
    for (const Edge edge : nodes_[circle].edges) {
      const Pair& own = pairs_[edge.pair];
      const Slot other = own.besides(circle);
      if (own.isLasting() && !(other < circle && isAwake(other))) {
        place(old.rows[own.place], nodes_[circle].island);
      }
    }
  }
}

void Graph::renumber(const Renumbering& newSlots) {
  const auto renumberCircle = [&](Slot& circle) {
    if (circle != kNoSlot) circle = newSlots.circles[circle];
  };
  // By `Partner`. Slots keep their order, and so the edges keep theirs.
  const std::array<const Slots*, 3> tables{&newSlots.circles, &newSlots.links, &newSlots.fixed};
  moveToNewSlots(nodes_, newSlots.circles);
  for (Slot id = 0; id < pairs_.size(); ++id) {
    Pair& own = pairs_[id];
    if (own.circle == kNoSlot) continue;
    renumberCircle(own.circle);
    renumberCircle(own.second);
    own.other.slot = (*tables[static_cast<std::size_t>(own.other.kind)])[own.other.slot];
    if (own.isLasting()) {
      Row& row = rowOf(id);
      renumberCircle(row.a);
      renumberCircle(row.b);
      row.other = own.other;
    } else if (own.place != kNoSlot) {
      apartListOf(own)[own.place] = {own.circle, own.second, id};
    }
  }
  for (Island& island : islands_) {
    for (Slot& circle : island.circles) renumberCircle(circle);
    revise(island);
  }
  for (Slot circle = 0; circle < nodes_.size(); ++circle) {
    for (Edge& edge : nodes_[circle].edges) edge.key = keyAt(pairs_[edge.pair], circle);
  }
}

bool Graph::isValid(const Stage& stage) const {
  Slot awake = 0;
  Slot asleep = 0;
  for (Slot circle = 0; circle < nodes_.size(); ++circle) {
    const Node& node = nodes_[circle];
    const Gait gait = stage.circles.bodies[circle].gait;
    awake += countIf(gait == Gait::kHeld);
    asleep += countIf(gait == Gait::kAsleep);
    if (isAwake(circle) != (gait == Gait::kHeld) ||
        (gait == Gait::kFlying && !node.edges.empty()) ||
        (isAwake(circle) && islands_[node.island].circles[node.place] != circle) ||
        !std::ranges::is_sorted(node.edges, {}, &Edge::key)) {
      return false;
    }
    std::uint32_t rows = 0;
    for (const Edge edge : node.edges) {
      const Pair& own = pairs_[edge.pair];
      if (edge.key != keyAt(own, circle)) return false;
      if (!own.isLasting()) continue;
      ++rows;
      if (rowOf(edge.pair).pair != edge.pair || (isAwake(circle) && own.island != node.island)) {
        return false;
      }
    }
    if (rows != node.rows) return false;
  }
  return awake == awakeCount_ && asleep == sleeperCount_;
}

}  // namespace carom
