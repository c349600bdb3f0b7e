#pragma once

#include <cstddef>
#include <vector>

#include "stage/stage.hpp"
#include "support/key_table.hpp"

namespace carom {

/// The circles that make way for one hand. Each pushed circle gets clear of the hand and the walls,
/// and then pushes its neighbours wholly out of its own way, so a push runs down a chain in one
/// pass and comes back from a wall. Overlaps that were there before may stay, but not deepen.
class Crowd {
 public:
  Crowd(Stage& stage, ShapeRef hand);

  /// Takes note of a circle that the hand may now overlap.
  void alert(Slot circle);
  /// Pushes until nothing overlaps, and gives whether it got there.
  bool makeWay();
  /// Moves a circle off the walls, and gives whether it was clear already.
  bool leaveWalls(Slot circle);
  void push(Slot circle, Vec shift);

  /// Accepts the pushes so far, so that `undo` goes back no further.
  void keep() { moves_.clear(); }
  void undo();
  /// Puts every circle back where it was before the hand came.
  void undoAll();

  /// Whether the work that one drag may take is spent.
  [[nodiscard]] bool isSpent() const { return workLeft_ <= 0; }
  void spend(std::size_t work) { workLeft_ -= static_cast<double>(work); }
  /// Every circle that was pushed, even if put back.
  [[nodiscard]] Slots members() const;

 private:
  struct Place {
    Slot circle;
    Vec centre;
  };

  [[nodiscard]] Vec startOf(Slot circle) const;
  [[nodiscard]] Vec wayOut(Slot circle, Slot other) const;
  void clearAround(Slot circle);

  Stage& stage_;
  ShapeRef hand_;
  Vec handStart_;
  std::vector<Place> starts_;
  KeyTable<std::size_t> startIndex_;
  std::vector<Place> moves_;
  Slots queue_;
  KeyTable<bool> isQueued_;
  std::size_t everQueued_ = 0;
  double workLeft_;
};

}  // namespace carom
