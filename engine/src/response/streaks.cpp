#include "response/streaks.hpp"

#include <algorithm>

#include "support/constants.hpp"

namespace carom {
namespace {

/// A full bucket drains in this long, and one that overflows stays full for as long again.
constexpr double kDrainSeconds = 4 * kSubstep;

/// So many impacts fill it: dead ones, ones in an overlap, fed ones, and elastic ones with no room.
/// The last lets a blow bounce off a circle 10,000 times lighter, which takes 314.
constexpr double kDeadImpacts = 4;
constexpr double kOverlappingImpacts = 4;
constexpr double kDrivenImpacts = 32;
constexpr double kRoomlessImpacts = 512;
constexpr double kCoreHits = 8;

}  // namespace

Streaks::Streak& Streaks::at(Slot circle) {
  if (circle >= streaks_.size()) streaks_.resize(circle + 1);
  return streaks_[circle];
}

double Streaks::lastTimeOf(Slot circle) const {
  return circle < streaks_.size() ? streaks_[circle].time : kLongAgo;
}

double Streaks::levelOf(Slot circle, double now) const {
  if (circle >= streaks_.size()) return 0;
  return std::max(0.0, streaks_[circle].level - (now - streaks_[circle].time) / kDrainSeconds);
}

bool Streaks::count(Slot circle, double lastTime, double now, const TightImpact& impact,
                    bool isPressed) {
  Streak& streak = at(circle);
  if (streak.time != lastTime) streak = {};
  const bool hasNoRoom = impact.travel < kNoRoom;
  const bool isKnown = streak.partners[0] == impact.partner || streak.partners[1] == impact.partner;
  const bool goesOn = isKnown && hasNoRoom && (isPressed || streak.hadNoRoom);

  const double before = levelOf(circle, now);
  const double after = before + std::max({(1 - impact.restitution) / kDeadImpacts,
                                          impact.isOverlapping ? 1 / kOverlappingImpacts : 0,
                                          impact.isDriven ? 1 / kDrivenImpacts : 0,
                                          hasNoRoom ? 1 / kRoomlessImpacts : 0});
  streak = {after < 1 ? after : std::max(before, 2.0),
            now,
            {impact.partner, streak.partners[0]},
            hasNoRoom};
  return goesOn;
}

void Streaks::countCoreHit(Slot circle, double now) {
  const double level = std::max(levelOf(circle, now), 2.0) + 1 / kCoreHits;
  at(circle).level = std::min(level, 3.25);
  at(circle).time = now;
}

void Streaks::end(Slot circle, double now) { at(circle) = {0, now}; }

void Streaks::shiftClock(double by) {
  for (Streak& streak : streaks_) streak.time += by;
}

void Streaks::transfer(Archive& archive, Slot circles) {
  auto count = static_cast<Slot>(streaks_.size());
  archive.slot(count, circles + 1);
  streaks_.resize(count);
  for (Streak& streak : streaks_) {
    archive.bounded(streak.level, streak.time);
    archive(streak.partners[0], streak.partners[1], streak.hadNoRoom);
  }
}

}  // namespace carom
