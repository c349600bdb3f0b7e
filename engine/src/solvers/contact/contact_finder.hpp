#pragma once

#include "solvers/contact/contact.hpp"
#include "stage/stage.hpp"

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

  void findCircles(Stage& stage, Slot slot, const Moves& moves, Contacts& found, Slots& sleepers);
  void findWalls(const Stage& stage, Slot slot, Move& move, Contacts& found);
  [[nodiscard]] bool isCovered(const WallTouch& touch, double radius) const;
  void carryOver(const Stage& stage, const Moves& moves, const Contacts& previous,
                 Contact& contact) const;

  /// Each circle's first contact of the last tick.
  Slots firstPrevious_;
  std::vector<WallTouch> touches_;
};

}  // namespace carom
