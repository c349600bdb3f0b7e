#pragma once

#include <array>
#include <span>

#include "index/neighbours.hpp"
#include "solvers/contact/contact.hpp"
#include "stage/stage.hpp"
#include "support/list.hpp"

namespace carom {

/// Finds a tick's contacts, and carries over what each had in the last tick.
class ContactFinder {
 public:
  /// Fills `found`, and lists in `sleepers` those that an awake circle has reached.
  void find(Stage& stage, const Slots& awake, Moves& moves, Contacts& previous, Contacts& found,
            Slots& sleepers);

 private:
  struct WallTouch {
    Slot shape;
    Vec normal;
    double gap;
    bool isVertex;
  };

  /// The circles that this one may touch and is the one to find. The list lasts until the next
  /// call.
  std::span<const Slot> partnersOf(Stage& stage, Slot slot, const Move* moves);
  void findCircles(Stage& stage, Slot slot, const Moves& moves, Contacts& found, Slots& sleepers);
  void findWalls(const Stage& stage, Slot slot, Move& move, Contacts& found);
  [[nodiscard]] bool isCovered(const WallTouch& touch, double radius) const;
  void carryOver(const Stage& stage, Moves& moves, const Contacts& previous,
                 Contact& contact) const;

  std::array<Slot, Neighbours::kMost> partners_;
  /// The heads of the chains of the last tick's contacts. All are empty between calls.
  Slots firstPrevious_;
  List<WallTouch> touches_;
};

}  // namespace carom
