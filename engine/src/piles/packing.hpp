#pragma once

#include <cstdint>
#include <vector>

#include "contacts/graph.hpp"
#include "support/floats.hpp"

namespace carom {

/// What a sweep works on: along the normal, across it, and against rolling.
struct Impulses {
  Floats normal, tangent, rolling;
};

/// Four rows that share no circle, so that they are solved side by side, in single precision.
struct Pack {
  // What the sweeps read.
  /// Places in the island. What never moves is negative: −1 for an empty lane, and then the
  /// anchors.
  Whole4 a{-1, -1, -1, -1}, b{-1, -1, -1, -1};
  FloatPairs normal;
  /// The rate that the row asks for at least, or for a rod exactly.
  Floats target;
  Impulses impulse;
  /// What a unit of impulse does to each centre, and to each rim.
  FloatPairs shares, rims;
  /// One over the sum of the shares, and over that of all four.
  Floats gain, slipGain;
  Floats friction;
  /// Of the normal impulse: zero, or for a rod no limit.
  Floats least;
  /// One over the square of the radius, by which changes are judged.
  Floats weight;
  /// The momentum that a unit of impulse carries.
  Floats mass;

  // What only the start and the end of a step read.
  Impulses load;
  Floats gap, reach, radius, restitution;
  /// 1 for a contact, and −1 for a link.
  Floats side;
  Floats rollingResistance;
  /// The smaller radius over each circle's own.
  FloatPairs levers;
  /// Places in the island's rows.
  Whole4 rows{};
  int count = 0;
};

/// The rows of a pile in the form that its sweeps want. It follows from the island alone, and is
/// kept from step to step: rows that are added at the end are only added here too.
class Packing {
 public:
  /// Brings it up to date with the island. Links are left out unless the island is all swept.
  void update(const Stage& stage, const Graph& graph, const Island& island);

  /// Those between circles, and then those with walls, which have the last word.
  std::array<std::vector<Pack>, 2> packs;
  /// The places of the rows that have a wall, a point or a sleeper at one end.
  Slots anchors;
  /// By place, in units of the first circle's: along x, along y and at the rim.
  std::vector<Float4> masses;
  /// Sums: of those, of their squares, of the rows, and of their radii.
  double mass = 0;
  double squaredMass = 0;
  double rowCount = 0;
  double radii = 0;
  bool hasFriction = false;
  bool hasRolling = false;
  bool hasLinks = false;

  template <class Visit>
  [[gnu::always_inline]] void forEach(Visit visit) {
    for (std::vector<Pack>& list : packs) {
      for (Pack& pack : list) visit(pack);
    }
  }

  /// Where the row at this place in the island is.
  std::pair<Pack&, Slot> laneOf(const Row& row, Slot place) {
    return {packs[countIf(row.isOnWall())][lanes_[place] / 4], lanes_[place] % 4};
  }

  /// The place that stands for the far end of the anchor with this number.
  static std::int32_t placeOfAnchor(std::size_t anchor) {
    return -2 - static_cast<std::int32_t>(anchor);
  }

 private:
  Slot add(const Stage& stage, const Graph& graph, const Row& row, Slot place);

  std::uint64_t revision_ = 0;
  Method method_ = Method::kSwept;
  /// By row: four times its pack, plus its lane.
  Slots lanes_;
  double unitMass_ = 1;
};

}  // namespace carom
