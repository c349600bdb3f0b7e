#include "impacts/impacts.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "impacts/free_impact.hpp"
#include "impacts/rub.hpp"
#include "queries/heaps.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

/// The law for one pair, in closed form.
Outcome strike(Run& run, Meeting& meeting) {
  Stage& stage = run.stage;
  const Encounter& at = meeting.encounter;
  const Slot a = at.circle;
  const Slot b = at.second();
  Motion own = stage.motionOf(a);
  Motion other = at.isTwo() ? stage.motionOf(b) : Motion{{}, at.surface};
  const double rebound = meeting.verdict.isDead
                             ? 0
                             : std::max(reboundOf(at.approach, at.material.restitution, at.kick),
                                        kLeastParting * at.speed);
  const Rub rub = rubOf(stage, at);
  const Double2 shares = rub.shares;
  const Impulse impulse = impulseOf(std::max(at.approach, -rebound), rebound, rub.slip,
                                    at.material.friction, rub.rims[0] + rub.rims[1]);
  const double across = impulse.tangent * rub.way.x;
  const Vec change = at.normal * impulse.normal + leftOf(at.normal) * across;
  own.velocity += change * shares[0];
  other.velocity -= change * shares[1];
  if (!limits::allows(own.velocity)) return run.blame(a);
  if (at.isTwo() && !limits::allows(other.velocity)) return run.blame(b);

  run.launch(a, own);
  if (at.isTwo()) run.launch(b, other);
  if (across != 0) {
    twist(stage, a, -across * rub.rims[0]);
    if (at.isTwo()) twist(stage, b, -across * rub.rims[1]);
  }
  rubUpright(stage, at, rub, impulse.tangent * rub.way.y);
  meeting.change = impulse.normal;
  return Outcome::kDone;
}

/// Whether a foreseen meeting has come about, to within so many radii.
bool isKept(const Stage& stage, const Encounter& encounter, double gap) {
  const Bodies& bodies = stage.circles.bodies;
  const bool areFree = encounter.isTwo() && bodies[encounter.circle].isFlying() &&
                       bodies[encounter.second()].isFlying();
  // Only on a table can two in flight be brought together from rest.
  const bool isClosing = !areFree || encounter.approach > 0 || stage.settings.table;
  return encounter.gap - encounter.blur <= gap && isClosing;
}

/// Radii within which two shapes touch at the same instant as others. A held circle's path is not
/// as precise as a flight.
double sameInstantGap(const Stage& stage, const Encounter& encounter) {
  const Bodies& bodies = stage.circles.bodies;
  const bool areFlying =
      bodies[encounter.circle].isFlying() && bodies[encounter.second()].isFlying();
  const double way = encounter.approach * kTimeSlack / encounter.radius;
  return areFlying ? std::clamp(way, kRoundingOverlap, kGraze) : kGraze;
}

void setOff(const Stage& stage, Contacts& contacts, Slot circle) {
  if (stage.circles.bodies[circle].isFlying()) {
    contacts.stalePlans().add(circle);
  } else {
    contacts.disturb(stage, circle);
  }
}

}  // namespace

Outcome Impacts::meet(Run& run, Contacts& contacts, const Appointment& appointment) {
  const Stage& stage = run.stage;
  Meeting meeting{encounterOf(stage, appointment.circle, appointment.other, appointment.part)};
  const Encounter& at = meeting.encounter;
  if (!isKept(stage, at, kTouchGap)) {
    // The root finder gives up short of a touch if it takes too long. No collision is counted, so
    // its work must be, or a step could go on for hours.
    constexpr int kLooksOfALongSearch = 1024;
    run.workLeft -= kLooksOfALongSearch;
    return Outcome::kDone;
  }
  const Bodies& bodies = stage.circles.bodies;
  if (!bodies[at.circle].isFlying() || !bodies[at.second()].isFlying()) {
    add(at);
    return resolve(run, contacts);
  }
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;
  referee_.judge(stage, contacts, {&meeting, 1});
  const Outcome outcome = strike(run, meeting);
  if (outcome != Outcome::kDone) return outcome;
  conclude(run, contacts, meeting);
  // On a table, each must begin a new phase before either plans.
  if (stage.settings.table) {
    for (const Slot circle : {at.circle, at.second()}) contacts.stalePlans().add(circle);
  }
  return outcome;
}

Outcome Impacts::meetTogether(Run& run, Contacts& contacts,
                              std::span<const Appointment> appointments) {
  const Stage& stage = run.stage;
  for (const Appointment& appointment : appointments) {
    const Encounter at =
        encounterOf(stage, appointment.circle, appointment.other, appointment.part);
    // The first is due now, and must be got past. The others may be due a hair later.
    const bool isFirst = &appointment == appointments.data();
    if (isKept(stage, at, isFirst ? kTouchGap : sameInstantGap(stage, at))) add(at);
  }
  // It grows as they are gathered.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0; index < circles_.size(); ++index)
    gather(stage, contacts, circles_[index]);
  return resolve(run, contacts);
}

void Impacts::add(const Encounter& encounter) {
  meetings_.push_back({encounter});
  for (const Slot circle : {encounter.circle, encounter.second()}) {
    if (circle >= counts_.size()) counts_.resize(circle + 1);
    if (counts_[circle] == 0) circles_.push_back(circle);
    counts_[circle] = 1;
  }
}

void Impacts::gather(const Stage& stage, const Contacts& contacts, Slot circle) {
  const auto consider = [&](Other other) {
    const Encounter at = encounterOf(stage, circle, other);
    if (!isKept(stage, at, sameInstantGap(stage, at)) || !(at.approach > kLeastParting * at.speed))
      return;
    // What rests on it, and would not rebound, is for its row to stop.
    const bool isResting = contacts.rowBetween(stage, circle, other) != nullptr;
    if (!isResting || referee_.wouldRebound(stage, contacts, at)) add(at);
  };
  const Vec centre = stage.centreOf(circle);
  const double radius = stage.radiusOf(circle);
  const Region near = Region::disc(centre, radius * (1 + kTouchGap));
  for (const Slot other : stage.circlesNear(near, kMostPerHeap)) {
    if (other != circle && stage.meets(circle, other, false) && !areHeldApart(stage, circle, other))
      consider({Partner::kCircle, other});
  }
  for (const PieceRef ref : stage.piecesNear(stage.index.walls, near)) {
    if (stage.isWallTo(circle, ref.shape) &&
        !isPassingThrough(stage.fixed[ref.shape], ref.piece, centre, radius, stage.now)) {
      consider({Partner::kWall, ref.shape, ref.piece});
    }
  }
}

Outcome Impacts::resolve(Run& run, Contacts& contacts) {
  Stage& stage = run.stage;
  // Each pair once, and a corner once though it ends two pieces. Ties keep the order found.
  const auto keyOfPair = [](const Meeting& meeting) {
    const Encounter& at = meeting.encounter;
    const auto [low, high] = std::minmax(at.circle, at.other.slot);
    return at.isTwo() ? std::pair(keyOf(low, high), 0)
                      : std::pair(keyOf(at.circle, at.other.slot), 1);
  };
  std::vector<Meeting> meetings = std::exchange(meetings_, {});
  std::ranges::stable_sort(meetings, {}, keyOfPair);
  for (const Slot circle : circles_) counts_[circle] = 0;
  circles_.clear();
  auto end = meetings.begin();
  for (const Meeting& meeting : meetings) {
    bool isKnown = false;
    for (auto known = end; known != meetings.begin() && keyOfPair(known[-1]) == keyOfPair(meeting);
         --known) {
      isKnown = isKnown || meeting.encounter.isTwo() ||
                length(known[-1].encounter.normal - meeting.encounter.normal) < kGraze;
    }
    if (!isKnown) *end++ = meeting;
  }
  meetings.erase(end, meetings.end());
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  referee_.judge(stage, contacts, meetings);

  for (const Meeting& meeting : meetings) {
    const Encounter& at = meeting.encounter;
    contacts.wake(stage, at.circle);
    contacts.wake(stage, at.second());
    ++counts_[at.circle];
    counts_[at.second()] += countIf(at.isTwo());
  }
  const auto isShared = [&](Slot circle) {
    return counts_[circle] > 1 || isInLinkage(stage, contacts.graph(), circle);
  };
  const auto isAlone = [&](const Meeting& meeting) {
    return !isShared(meeting.encounter.circle) && !isShared(meeting.encounter.second());
  };
  const std::span shared(std::stable_partition(meetings.begin(), meetings.end(), isAlone),
                         meetings.end());
  for (const Meeting& meeting : meetings) {
    counts_[meeting.encounter.circle] = counts_[meeting.encounter.second()] = 0;
  }

  for (Meeting& meeting : std::span(meetings).first(meetings.size() - shared.size())) {
    if (const Outcome outcome = strike(run, meeting); outcome != Outcome::kDone) return outcome;
    conclude(run, contacts, meeting);
    if (meeting.verdict.lasts) continue;
    setOff(stage, contacts, meeting.encounter.circle);
    if (meeting.encounter.isTwo()) setOff(stage, contacts, meeting.encounter.second());
  }
  if (shared.empty()) return Outcome::kDone;
  if (const Outcome outcome = joint_.solve(run, contacts.graph(), shared);
      outcome != Outcome::kDone)
    return outcome;
  for (Meeting& meeting : shared) {
    // With no rebound, rounding would decide whether they meet again.
    if (meeting.restitution() == 0 && meeting.encounter.kick == 0) meeting.verdict.lasts = true;
    conclude(run, contacts, meeting);
  }
  for (const Slot circle : joint_.circles()) setOff(stage, contacts, circle);
  return Outcome::kDone;
}

/// After its impulse: it is counted and reported, and gets a row if it lasts.
void Impacts::conclude(Run& run, Contacts& contacts, const Meeting& meeting) {
  const Encounter& at = meeting.encounter;
  const auto [isDead, lasts, isHit] = meeting.verdict;
  if (!at.isTwo() || isHit || at.approach > 0) --run.collisionsLeft;
  const bool hasRow = lasts || contacts.rowBetween(run.stage, at.circle, at.other) != nullptr;
  const double rebound = reboundOf(at.approach, at.material.restitution, at.kick);
  const bool isHop = rebound * rebound <= 2 * std::max(at.pressure, 0.0) * at.radius * kHopGap;
  const ShapeRef other{at.other.slot, !at.isTwo()};
  const bool isStillOn = run.touches.isKept && contacts.isOn(run.stage, at.circle, other);
  const Touch touch{at.circle, other, at.normal, meeting.change, hasRow || isHop || isStillOn};
  isHit ? run.report(touch) : run.noteGoingOn(touch);
  if (!hasRow) return;
  Row& row = contacts.join(run, at);
  row.isTouching = true;
  if (isHit && isDead && run.log.wantsHits()) freshHits_.push_back(row.pair);
  contacts.disturb(run.stage, at.circle);
  if (at.isTwo()) contacts.disturb(run.stage, at.second());
}

void Impacts::completeHits(Run& run, const Graph& graph) {
  for (const Slot pair : std::exchange(freshHits_, {})) {
    if (!graph.pair(pair).isLasting()) continue;
    const Row& row = graph.rowOf(pair);
    if (!(row.blow > 0)) continue;
    // A pile's normals have only single precision.
    const Vec normal = directionOf(row.normal, length(row.normal));
    run.report({row.a, {row.other.slot, row.isOnWall()}, normal, row.blow, true});
  }
}

}  // namespace carom
