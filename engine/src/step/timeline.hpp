#pragma once

#include <cstdint>
#include <vector>

#include "flight/planner.hpp"
#include "impacts/impacts.hpp"
#include "step/movers.hpp"
#include "step/stepper.hpp"

namespace carom {

/// Runs the clock. Impacts come from the calendar at their true times; between them, and only while
/// a circle is held and awake, the clock also stops for each step of an island.
class Timeline {
 public:
  /// Runs the clock up to `until`, unless something makes it come back early. It may stop short by
  /// rounding, so that an edit between two frames comes before the substep that starts there.
  Outcome run(Run& run, double until);

  /// Starts the stage's clock again from zero, and forgets every plan.
  void restart(Stage& stage);
  /// The same, with the stage's holes closed and its index built anew.
  void reindex(Stage& stage, bool isAboutToStep);

  /// Whether its books agree with each other and with the stage, which must have no edits waiting.
  [[nodiscard]] bool isValid(const Stage& stage) const { return contacts_.graph().isValid(stage); }
  void transfer(Archive& archive, Stage& stage);

  [[nodiscard]] const Contacts& contacts() const { return contacts_; }

 private:
  Outcome runCalendar(Run& run, double until);
  Outcome happen(Run& run, Slot slot);
  Outcome hit(Run& run, Slot slot);
  Outcome happenAlone(Run& run, Slot slot);
  [[nodiscard]] bool mayHaveCompany(const Stage& stage, Slot slot) const;
  bool takeCompany(const Stage& stage, Slot slot);
  [[nodiscard]] Appointment appointmentOf(Slot slot) const;

  void catchUp(Run& run);
  void replan(Run& run);
  void keepSubstepAhead(const Stage& stage);
  Outcome beginSubstep(Run& run);
  Stepper::Scene sceneOf(Run& run) {
    return {run, contacts_, impacts_.referee(), planner_.substepEnd};
  }

  Planner planner_;
  Contacts contacts_;
  Impacts impacts_;
  Stepper stepper_;
  Movers movers_;
  /// The hits of the instant in hand.
  std::vector<Appointment> company_;
  /// Whether an impact between flying circles involves nothing but their velocities.
  bool isPlain_ = false;
  /// The number of the substep that starts at `planner_.substepEnd`.
  std::int64_t nextSubstep_ = 0;
  /// How many of a review's substeps had gone by when the clock last restarted.
  std::int64_t substepsBefore_ = 0;
};

}  // namespace carom
