#pragma once

#include <functional>
#include <span>
#include <vector>

#include "contacts/stride.hpp"
#include "piles/sweeps.hpp"

namespace carom {

/// One step of an island by sweeps, each step starting from the loads of the last.
///
/// Rows are rigid, and ask that the velocities at the step's end close no more than their gaps. No
/// row pushes an overlap out with velocity: `ease` moves the circles instead.
class Pile {
 public:
  /// Takes from the velocities, by place, whatever the links of a mixed island forbid.
  using Block = std::function<void(std::span<Float4>)>;

  /// Takes the normals and the gaps. Gives the places of the rows that close so fast that they may
  /// be impacts, which `solve` leaves alone if they are then marked as struck.
  std::span<const Slot> measure(const Job& job, Packing& packing);
  /// How long it may step before circles that press on each other have slid too far for one normal.
  [[nodiscard]] double longestStep() const { return longestStep_; }

  /// Whether a link of a cloth is out by so much that its easing cannot wait.
  [[nodiscard]] bool isStretched() const { return isAny(isStretched_); }

  /// Puts right the ends of the strides, and writes the rows. Gives whether it met the tolerance.
  bool solve(const Job& job, Packing& packing, Sweeps::Law law, const Block& block,
             Findings& findings);
  /// After a solve: moves the circles out of some of their overlap beyond the slop.
  void ease(const Job& job, Packing& packing, const Block& block, double slop);

 private:
  void placeAnchor(const Job& job, const Row& row, std::int32_t place);
  void measurePack(const Job& job, Pack& pack, bool areWalls, Floats& fastest);
  void foreseeSprings(const Job& job);
  void foreseeLinks(const Job& job, Packing& packing);
  void writeRows(const Job& job, Packing& packing, double learning, Findings& findings) const;
  Sweeps::Aim aimOf(const Job& job, const Packing& packing, Sweeps::Law law);
  bool sweep(Packing& packing, const Block& block, const Sweeps::Aim& aim);
  Float4* positions() { return positions_.data() + first_; }
  Float4* velocities() { return velocities_.data() + first_; }

  /// By place, after the anchors. A position is x and y, and then what rounding took from each.
  std::vector<Float4> positions_, velocities_, free_;
  /// The velocities before the forces, if those differ from circle to circle.
  std::vector<Float4> starts_;
  std::size_t first_ = 0;
  Slots suspects_;
  std::vector<Sweeps::Drive> drives_;
  Whole4 isStretched_{};
  /// Whether it moves so fast that it is solved to the coarsest tolerance.
  bool isBrisk_ = false;
  double longestStep_ = 0;
  Sweeps sweeps_;
};

}  // namespace carom
