#pragma once

#include <span>
#include <vector>

#include "impacts/joint_impact.hpp"
#include "impacts/referee.hpp"

namespace carom {

/// A meeting that a circle's plan has foreseen for now.
struct Appointment {
  Slot circle;
  Other other;
  Part part;

  /// The other circle, or `kNoSlot`.
  [[nodiscard]] Slot partner() const {
    return other.kind == Partner::kCircle ? other.slot : kNoSlot;
  }
};

/// Carries out the meetings that are not between two free circles.
class Impacts {
 public:
  Referee& referee() { return referee_; }

  /// One that has nothing else at the same instant. It leaves circles that were in flight, and
  /// still are, for the caller to plan.
  Outcome meet(Run& run, Contacts& contacts, const Appointment& appointment);
  /// One round of the impacts of an instant: these, and all that touch and approach their circles.
  /// Those that approach after it are the next round (Smith and others, 2012).
  Outcome meetTogether(Run& run, Contacts& contacts, std::span<const Appointment> appointments);

  /// After their islands are solved: adds to the hits of contacts that have just begun to last the
  /// impulses that came to them through other contacts.
  void completeHits(Run& run, const Graph& graph);

 private:
  void add(const Encounter& encounter);
  void gather(const Stage& stage, const Contacts& contacts, Slot circle);
  Outcome resolve(Run& run, Contacts& contacts);
  void conclude(Run& run, Contacts& contacts, const Meeting& meeting);

  Referee referee_;
  JointImpact joint_;
  std::vector<Meeting> meetings_;
  /// The circles of those meetings, in the order found, and by slot how many each has.
  Slots circles_, counts_;
  Slots freshHits_;
};

}  // namespace carom
