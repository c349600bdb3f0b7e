#pragma once

#include <span>
#include <vector>

#include "impacts/referee.hpp"
#include "mechanisms/system.hpp"

namespace carom {

/// Meetings of one instant that share a circle or a linkage, solved together by Poisson's law: the
/// impulses that stop them all are found, and then restitution times each is added. Rods and taut
/// ropes hold throughout.
class JointImpact {
 public:
  /// Sets the circles off anew, and fills in each meeting's `change`. Held ones must be awake.
  Outcome solve(Run& run, const Graph& graph, std::span<Meeting> meetings);
  /// All that it moved.
  [[nodiscard]] const Slots& circles() const { return circles_; }

 private:
  /// A link that can break, and what it bore as the meetings were stopped.
  struct Weak {
    Slot link;
    Slot constraint;
    double impulse = 0;
  };
  Slot nodeOf(const Stage& stage, Slot circle);
  void addLinks(const Stage& stage, const Graph& graph, Slot node);
  [[nodiscard]] Slot mostOverloaded(const Stage& stage) const;
  void rebound(std::span<Meeting> meetings, const std::vector<Triple>& before, double speed);
  [[nodiscard]] double energyBetween(const std::vector<Triple>& before);

  std::vector<Weak> weak_;
  System system_;
  Ordering ordering_;
  Slots circles_;
  /// By slot. An entry is true only if `circles_` has that slot there.
  Slots nodes_;
  /// Each meeting's first constraint.
  Slots firsts_;
};

/// Whether a blow on a circle is passed on at once through links. A cloth spreads it over its
/// sweeps.
bool isInLinkage(const Stage& stage, const Graph& graph, Slot circle);

}  // namespace carom
