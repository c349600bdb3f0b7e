#pragma once

#include <span>
#include <vector>

#include "contacts/contacts.hpp"
#include "impacts/streaks.hpp"

namespace carom {

struct Verdict {
  /// Whether they are left with no rebound at all, for a row to take over.
  bool isDead = false;
  /// Whether they get a row, as they also do if they rebound from an overlap.
  bool lasts = false;
  /// Whether it is the beginning of a touch.
  bool isHit = true;
};

/// Two shapes that meet now, and what is to come of it.
struct Meeting {
  Encounter encounter;
  Verdict verdict{};
  /// The impulse along the normal, as the change of velocity that it would make were they free.
  double change = 0;

  [[nodiscard]] double restitution() const {
    return verdict.isDead ? 0 : encounter.material.restitution;
  }
};

/// The rule of the timeline: a fast meeting is an impact, and a slow one is a lasting contact.
class Referee {
 public:
  /// Gives verdicts to the meetings of one instant, which count in their circles' streaks. All are
  /// counted before any is judged, so that their order does not matter.
  void judge(const Stage& stage, const Contacts& contacts, std::span<Meeting> meetings);
  /// Whether shapes, of which one is held, would rebound if they met as they are closing now.
  [[nodiscard]] bool wouldRebound(const Stage& stage, const Contacts& contacts,
                                  const Encounter& encounter) const;

  Streaks& streaks() { return streaks_; }

 private:
  [[nodiscard]] double lastTimeOf(const Stage& stage, Slot circle) const;
  [[nodiscard]] StreakImpact impactOf(const Stage& stage, const Encounter& encounter) const;
  /// Gives whether it only goes on from earlier impacts.
  bool count(const Stage& stage, const Encounter& encounter, StreakImpact impact);

  Streaks streaks_;
  std::vector<StreakImpact> impacts_;
};

/// Whether a moving wall or a kicker may be feeding impacts.
inline bool isDriven(const Stage& stage) {
  return !stage.moving.empty() || stage.census.kickers > 0;
}

/// The approach of a held circle that is no more than the error of its solver.
inline double tangentApproachOf(const Encounter& encounter) {
  return kTangentAngle * std::abs(encounter.passing) + kNewtonTolerance * encounter.speed +
         kRoundingOverlap * encounter.radius * kSubstepsPerSecond;
}

}  // namespace carom
