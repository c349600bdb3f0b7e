#pragma once

#include <cstdint>
#include <span>

#include "events/run.hpp"
#include "flight/plan.hpp"

namespace carom {

/// The sum, rounded down: a fast circle must not be carried into a wall by the clock's last bit.
double timeAfter(double now, double wait);

/// What the plans of all circles share.
struct Sight {
  /// What the innermost loops must allow for.
  enum class Mode : std::uint8_t { kStraight, kFalling, kGeneral };

  Mode mode = Mode::kStraight;
  /// The held circles that the plan in hand has come across.
  Slots held;
  Slots afar;
};

/// Looks, for one circle in flight, at what only some must: walls, timers, damping, held circles
/// and circles of other sizes. Each `consider` replaces the plan if it finds something sooner.
class Lookout {
 public:
  /// The plan so far is due after `wait`.
  Lookout(Run& run, Slot slot, Plan& plan, Sight& sight, double substepEnd, double wait = kNever);

  /// Makes a first plan, whatever the settings: a neighbour, the edge of its cell or a timer.
  void planAmong(std::span<const Slot> neighbours);
  /// Gives the wait of the finished plan.
  double lookFurther(bool isCrowded);

 private:
  void considerExit();
  void considerTimers();
  void considerAfar(bool isCrowded);
  void considerWallsOfCell();
  void considerWall(PieceRef ref, double horizon);
  void considerAttractors();
  void considerHeld();
  void meetAny(std::span<const Slot> others);
  void meetOnTable(std::span<const Slot> others);

  Run& run_;
  Stage& stage_;
  Slot slot_;
  const Body& body_;
  Flight flight_;
  /// As of now.
  Motion motion_;
  Plan& plan_;
  Sight& sight_;
  double substepEnd_;
  double wait_;
};

}  // namespace carom
