#pragma once

#include "solvers/contact/bounces.hpp"
#include "solvers/contact/contact_finder.hpp"
#include "solvers/contact/sleep.hpp"
#include "solvers/contact/soft_step.hpp"
#include "solvers/run.hpp"

namespace carom {

/// Ticks of soft impulses, for things that rest on each other. A tick is worked out in `moves_`,
/// and changes the stage only once it is known to be good.
class ContactSolver {
 public:
  /// Any outcome but `kDone` leaves the tick still to be done.
  Outcome tick(Run& run);

  /// Notes the user's change to a circle's velocity.
  void notePull(const Stage& stage, Slot slot, Vec change);
  /// Lets a moving shape press on in the coming tick, as there is room ahead of it.
  void excuse(Slot shape) { excused_.push_back(shape); }
  /// Wakes what edits have disturbed. It must come before a renumbering, which forgets the removed.
  void takeUpEdits(Stage& stage);
  void renumber(const Renumbering& newSlots);

  /// Whether nothing has rested on anything for a while.
  [[nodiscard]] bool isUnloaded() const { return ticksUnloaded_ >= kSleepTicks; }
  /// Tells the log what is touching, so that another solver does not report it again.
  void shareTouches(const Stage& stage, EventLog& log) const;

 private:
  /// The lists that a tick fills afresh. A copy of a world has no use for them.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*unused*/) {}
    Scratch& operator=(const Scratch& /*unused*/) { return *this; }

    Slots awake;
    Contacts found;
    ContactFinder finder;
    SoftStep softStep;
    Bounces bounces;
  };

  void findContacts(Stage& stage);
  void flyFreely(const Stage& stage);
  Outcome guardWalls(Run& run);
  Outcome check(Run& run);
  void reportHits(Run& run);
  void commit(Run& run);
  void adaptSubsteps(const Stage& stage);

  Moves moves_;
  Contacts contacts_;
  Sleep sleep_;
  Slots excused_;
  int substeps_ = kFewestSubsteps;
  int ticksStrained_ = 0;
  int ticksUnloaded_ = 0;

  Scratch scratch_;
};

}  // namespace carom
