#pragma once

#include <set>
#include <utility>
#include <vector>

#include "impacts/impacts.hpp"
#include "step/admission.hpp"
#include "step/island_solver.hpp"

namespace carom {

/// Gives the held circles their motions, an island and a step at a time. Every step ends with the
/// substep at the latest, and an island whose contacts change before that has a stop of its own.
class Stepper {
 public:
  /// What it works on. The substep in hand ends at `end`.
  struct Scene {
    Run& run;
    Contacts& contacts;
    const Referee& referee;
    double end;
  };

  /// Starts the substep with this number, now.
  Outcome beginSubstep(const Scene& scene, std::int64_t number);
  /// Solves the islands that have been disturbed or have come to a stop, for the rest of the
  /// substep.
  Outcome solveAgain(const Scene& scene);
  /// Before an impact: ends the steps of its circles now, with the forces of the part that was
  /// taken.
  void finishSteps(const Scene& scene, const Appointment& appointment);

  /// The time of the next stop.
  [[nodiscard]] double nextStop() const { return stops_.empty() ? kNever : stops_.begin()->first; }
  /// Shapes that must halt. Their islands are disturbed, and have no motions until they have.
  std::vector<Jam> takeJams() { return std::exchange(jams_, {}); }

  void restart();
  void transfer(Archive& archive, const Stage& stage);

 private:
  Outcome solve(const Scene& scene, Slot index, bool isEasingDue);
  Outcome takeFindings(const Scene& scene, Island& island, const IslandSolver::Solution& solution);
  void finishStep(const Scene& scene, Slot circle);
  void stopAt(Island& island, double time);
  void wakeRoused(const Scene& scene);

  IslandSolver solver_;
  Admission admission_;
  /// A time, and a circle of the island that stops then.
  std::set<std::pair<double, Slot>> stops_;
  std::vector<Jam> jams_;
  /// Sleepers to wake once every island is solved, as that changes the islands.
  Slots roused_;
};

}  // namespace carom
