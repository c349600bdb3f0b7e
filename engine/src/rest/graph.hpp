#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rest/row.hpp"
#include "stage/stage.hpp"

namespace carom {

/// A held circle, and something that it is linked to, touches, or could touch from its fat disc.
struct Pair {
  /// For `island`: it has no row, or it has one and is asleep.
  static constexpr Slot kApart = kNoSlot;
  static constexpr Slot kDormant = kNoSlot - 1;

  /// `kNoSlot` while the pair is free for reuse.
  Slot circle = kNoSlot;
  /// The other circle, if there is one.
  Slot second = kNoSlot;
  Other other{};
  /// Where its row is. One that is apart has a place in `Graph::apart` while it is awake.
  Slot island = kApart;
  Slot place = kNoSlot;
  /// Whether the circle is on its way through a one-way wall.
  bool isPassing = false;

  [[nodiscard]] bool isLasting() const { return island != kApart; }
  [[nodiscard]] Slot besides(Slot own) const { return own == circle ? second : circle; }
  /// Whether edits have taken away what it joins, or made its shapes ignore each other.
  [[nodiscard]] bool isVoid(const Stage& stage) const;
  /// Its key among the edges of one of its circles.
  [[nodiscard]] std::uint64_t keyAt(Slot own) const {
    return (other.kind == Partner::kCircle ? Other{other.kind, besides(own)} : other).key();
  }
};

/// What is kept for each circle that is held or asleep.
struct Node {
  struct Edge {
    std::uint64_t key;
    Slot pair;
  };

  /// In the order of their keys.
  std::vector<Edge> edges;
  /// `kNoSlot` unless it is held and awake.
  Slot island = kNoSlot;
  Slot place = 0;
  std::uint32_t rows = 0;
  /// How often its core has hit a wall, and in which substep.
  std::uint32_t wallStops = 0;
  std::int64_t stoppedIn = 0;
  /// Whether it has had a row since the last tick.
  bool wasTouching = true;
  /// Whether an edit has just put it there, so that what it overlaps is a hit.
  bool isDropped = false;
  /// Whether it is in a heap on one spot, and so is not paired with all that it overlaps.
  bool isBuried = false;

  /// Where it was at the last review for sleep, and how many radii it had moved since the one
  /// before.
  Vec reviewedAt{};
  double lastMove = -1;
  bool isCalm = false;
  /// For how many more reviews it counts as steered, after an edit of its velocity alone.
  std::uint8_t steeredFor = 0;
  /// Asleep in a large pile: the momentum that its rows carry in a substep. Otherwise zero.
  double depth = 0;
};

/// Circles that are awake and joined by rows. Islands merge at once, and split at reviews.
struct Island {
  /// Up to this many rows, an island is solved to the last digits in every substep.
  static constexpr std::size_t kMostSmall = 64;

  Slots circles;
  /// By `Partner`.
  std::array<std::vector<Row>, 3> rows;
  /// The usual acceleration that its circles bear on each other.
  double pressure = 0;
  /// What solving it again within this substep has cost so far.
  std::uint32_t resolved = 0;
  /// Whether any contact has borne a load since the last review.
  bool wasLoaded = false;
  /// Whether its last solve found circles deep in each other.
  bool isOverlapping = false;
  /// Whether it has just been solved again, while others are being.
  bool isFresh = false;

  std::vector<Row>& rowsOf(Partner kind) { return rows[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] std::size_t rowCount() const {
    return rows[0].size() + rows[1].size() + rows[2].size();
  }
  [[nodiscard]] bool isPile() const { return 2 * rows[0].size() > rowCount(); }
  [[nodiscard]] bool isSmall() const { return rowCount() <= kMostSmall; }
  /// From the sum of the usual impulses between its circles.
  void bear(double impulses) {
    pressure = impulses * kSubstepsPerSecond / static_cast<double>(rows[0].size() + 1);
  }
};

/// Who is near whom, who touches whom, and the islands that this makes. It only keeps the books.
class Graph {
 public:
  /// A pair with no row, as the search for new contacts reads it.
  struct Apart {
    Slot a, b, pair;
    double reach;
  };

  std::vector<Node> nodes;
  std::vector<Pair> pairs;
  /// Some are empty.
  std::vector<Island> islands;
  Island dormant;
  /// Those of two circles, then those with a wall.
  std::array<std::vector<Apart>, 2> apart;
  Slot awakeCount = 0;
  Slot sleeperCount = 0;

  [[nodiscard]] bool isAwake(Slot circle) const {
    return circle < nodes.size() && nodes[circle].island != kNoSlot;
  }
  [[nodiscard]] Slot find(Slot circle, Other other) const;
  Island& homeOf(const Pair& pair) {
    return pair.island == Pair::kDormant ? dormant : islands[pair.island];
  }
  Row& rowOf(Slot pair) {
    return homeOf(pairs[pair]).rowsOf(pairs[pair].other.kind)[pairs[pair].place];
  }

  /// Takes in a circle that has been flying, as an island of its own.
  void admit(Slot circle);
  /// Lets go of a circle, with all its pairs.
  void dismiss(Slot circle);
  void wake(Slot circle, const Stage& stage);
  void putToSleep(Slot circle, const Stage& stage);

  /// A new pair is apart.
  Slot addPair(Slot circle, Slot second, Other other, const Stage& stage);
  void removePair(Slot id);
  /// Gives a pair a row, and joins its islands.
  Row& makeLasting(Slot id, const Stage& stage);
  void makeApart(Slot id, const Stage& stage);
  /// Reads what a pair takes from its shapes: sizes, masses, materials, and who is asleep.
  void describe(Slot id, const Stage& stage);

  /// Drops the empty islands, keeping the order of the rest.
  void compact();
  /// Splits an island into its connected parts, and puts its rows in an order that solves quickly.
  void regroup(Slot index);
  void renumber(const Renumbering& newSlots);
  /// Everything, in its order. A graph that is read must be empty.
  void transfer(Archive& archive, const Stage& stage);

 private:
  std::vector<Apart>& apartListOf(const Pair& pair) {
    return apart[pair.second == kNoSlot ? 1 : 0];
  }
  [[nodiscard]] bool isAnyAwake(const Pair& pair) const {
    return isAwake(pair.circle) || isAwake(pair.second);
  }
  void enter(Slot circle, Slot island);
  void leave(Slot circle);
  void shelve(Slot id, const Stage& stage);
  Row unshelve(Slot id);
  Row& place(const Row& row, Slot island);
  Row& settle(const Row& row);
  Slot merge(Slot a, Slot b);
  Slot transferPair(Archive& archive, const Stage& stage, Slot id);
  void transferRows(Archive& archive, const Stage& stage, Slot index);

  Slots freePairs_;
};

}  // namespace carom
