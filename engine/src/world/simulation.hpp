#pragma once

#include <cstdint>
#include <optional>

#include "events/event_log.hpp"
#include "events/sensors.hpp"
#include "pushing/easing.hpp"
#include "solvers/contact/contact_solver.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "stage/stage.hpp"

namespace carom {

/// All the state of a world, and the conductor of a step: it picks the solver, runs it, eases
/// overlaps between its runs, and deals with whatever makes it come back early.
class Simulation {
 public:
  Stage stage;
  EventLog log;
  Sensors sensors;
  double time = 0;
  /// How far `time` is ahead of the stage: the part of a tick that is still to be run.
  double lag = 0;
  std::uint64_t collisions = 0;
  Id nextId = 1;

  /// Runs a change to the stage. If memory runs out on the way, all that can be derived from the
  /// shapes is dropped, and is built again when it is next needed.
  template <class Change>
  void change(Change change) {
    repair();
    try {
      const std::size_t disturbed = stage.disturbed.size();
      change();
      if (stage.disturbed.size() != disturbed) easing_.retry();
      if (stage.needsReindex(false)) reindex(false);
    } catch (...) {
      dropDerived();
      throw;
    }
  }

  /// Makes sure that the index can be used.
  void repair();
  void configure(const Settings& settings);
  void clear();
  void notePull(Slot circle, Vec change);
  void step(double dt);

  /// The solver that the next step will begin with.
  [[nodiscard]] Solver solver() const;

 private:
  Outcome advance(Run& run);
  Outcome runExact(Run& run);
  Outcome runTick(Run& run);
  void handOver();
  void stopShapesAtLimits();
  void keepMovingShapesFiled();
  void stopIfCrushing(Run& run, bool isCertain);
  void reindex(bool isAboutToStep);
  void restartSolver();
  void dropDerived();

  /// The solver whose state is kept: none at first.
  Solver running_ = Solver::kAuto;
  ExactSolver exact_;
  ContactSolver contact_;
  Easing easing_;
  /// Under the exact solver, when on its clock to ease overlaps and refile moving shapes next.
  double nextChores_ = 0;
  bool isJammed_ = false;
  bool isIndexLost_ = false;
};

}  // namespace carom
