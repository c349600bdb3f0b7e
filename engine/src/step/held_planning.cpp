#include "step/held_planning.hpp"

#include <algorithm>

#include "carom/limits.hpp"
#include "geometry/curved_impact.hpp"
#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

/// A held circle as it is now, and who may judge its meetings.
struct HeldCircle {
  const Stage& stage;
  const Contacts& contacts;
  const Referee& referee;
  Slot circle;
  Motion motion;
  Flight flight;
  double radius;

  /// Whether its row is to stop it. It then meets the other only if it sinks in all the same, as
  /// when a blow has come after its pile was solved.
  [[nodiscard]] bool restsOn(Edge edge) const {
    return contacts.graph().pair(edge.pair).isLasting() &&
           !referee.wouldRebound(stage, contacts, encounterOf(stage, circle, edge.other()));
  }

  /// How near it may come to what it rests on. Each blow lets it sink less, the deeper it is: the
  /// hundreds that a hot gas deals in a substep add up to their fourth root. But none comes sooner
  /// than the shortest step.
  [[nodiscard]] double sunkReach(double reach, double distance, double smaller) const {
    const double deep = kDeepOverlap * smaller;
    const double share = deep / std::max(deep, reach - distance);
    const double least = std::clamp(length(motion.velocity) * kShortestStep, kClosedGap * smaller,
                                    kTouchGap * smaller);
    return std::min(reach, distance) - std::max(deep * share * share * share, least) -
           roundingAt({distance, 0});
  }

  [[nodiscard]] double timeToLeaveFatDisc(double horizon) const {
    const Disc fat = stage.circles.holds[circle].fat;
    const double room = fat.radius - radius - length(motion.position - fat.centre);
    if (!(room > 0) || !limits::allows(motion.position + motion.velocity * kSubstep)) return 0;
    const double farthest =
        (length(motion.velocity) + length(flight.gravity) * horizon / 2) * horizon;
    if (farthest < room) return kNever;
    return firstImpact(Piece::ring(fat.centre, fat.radius), {motion, flight}, radius, horizon).time;
  }

  [[nodiscard]] double timeToMeetCircle(Edge edge, double horizon) const {
    const Slot other = edge.other().slot;
    if (!mayMeet(stage, motion, flight.gravity, radius, other, horizon)) return kNever;
    const Body& body = stage.circles.bodies[other];
    const Flight pulled{stage.circles.holds[other].pull, flight.damping};
    const Motion its = pulled.after(body.motion, pulled.weights(stage.now - body.time));
    const Path path{{motion.position - its.position, motion.velocity - its.velocity},
                    {flight.gravity - pulled.gravity, flight.damping}};
    const double distance = length(path.start.position);
    const Vec normal = directionOf(path.start.position, distance);
    const double approach = std::max(0.0, -dot(path.start.velocity, normal));
    const double closing =
        (approach + std::max(0.0, -dot(path.flight.gravity, normal)) * horizon / 2) * horizon;
    double reach = radius + stage.radiusOf(other);
    if (distance - reach > closing || closing == 0) return kNever;
    if (restsOn(edge)) reach = sunkReach(reach, distance, std::min(radius, stage.radiusOf(other)));
    if (distance - reach > closing || reach <= 0) return kNever;
    return timeToOrigin(path, reach, horizon);
  }

  /// Gives too whether it is only the core that meets it.
  [[nodiscard]] std::pair<WallImpact, bool> timeToMeetWall(Edge edge, double horizon) const {
    const PieceRef ref{edge.other().slot, edge.other().piece};
    const ClosestPoint closest = closestOn(stage.pieceOf(ref), motion.position, radius);
    const double farthest =
        stage.fixed[ref.shape].isMoving()
            ? kNever
            : (length(motion.velocity) + length(flight.gravity) * horizon / 2) * horizon;
    if (closest.distance - radius > farthest) return {};
    const auto timeToReach = [&](double reach) {
      return closest.distance - reach > farthest
                 ? WallImpact{}
                 : timeToWall(stage, ref, motion, flight, reach, horizon);
    };
    if (!restsOn(edge)) {
      const WallImpact impact = timeToReach(radius);
      const bool isCorner = impact.part == Part::kFrom || impact.part == Part::kTo;
      return {isCorner ? timeToReach(radius * (1 - kGraze) - roundingAt(motion.position)) : impact,
              false};
    }
    if (const double sunk = sunkReach(radius, closest.distance, radius); sunk > kCore * radius) {
      return {timeToReach(sunk), false};
    }
    // A ring too small to hold the whole circle lets go of its core too.
    if (closest.part == Part::kOutside && closest.distance < 0) return {};
    // What is already deeper may sink only a little more.
    const double deeper =
        closest.distance - (closest.distance > kMostEasing * radius ? kTouchGap * radius : 0);
    return {timeToReach(closest.distance > (kCore - kGraze) * radius ? kCore * radius : deeper),
            true};
  }
};

}  // namespace

void planHeld(Run& run, const Contacts& contacts, const Referee& referee, Planner& planner,
              Slot circle) {
  const Stage& stage = run.stage;
  const HeldCircle held{stage,
                        contacts,
                        referee,
                        circle,
                        stage.motionOf(circle),
                        stage.flightOf(circle),
                        stage.radiusOf(circle)};
  const double rest = std::max(0.0, planner.substepEnd - stage.now);
  Plan& plan = planner.plans[circle];
  plan.next = Next::kLeaveFatDisc;
  plan.isTied = false;
  double wait = held.timeToLeaveFatDisc(rest);

  const std::vector<Edge>& edges = contacts.graph().edgesOf(circle);
  for (const Edge edge : edges) {
    const double horizon = std::min(wait, rest) + kTimeSlack;
    const Other other = edge.other();
    if (other.kind == Partner::kCircle) {
      const double time = held.timeToMeetCircle(edge, horizon);
      plan.noteRival(time, wait);
      if (time >= wait) continue;
      wait = time;
      plan.aim(Next::kHitCircle, other.slot, stage.circles.bodies[other.slot].revision);
    } else if (other.kind == Partner::kWall) {
      const auto [impact, isOnCore] = held.timeToMeetWall(edge, horizon);
      run.workLeft -= workOfTurning(stage.fixed[other.slot], horizon);
      plan.noteRival(impact.time, wait);
      if (impact.time >= wait) continue;
      wait = impact.time;
      const Next hit = isOnCore ? Next::kHitCore : Next::kHitWall;
      plan.aim(impact.isTouch ? hit : Next::kLookAgain, other.slot, other.piece);
      plan.side = static_cast<std::uint8_t>(impact.part);
    }
  }
  run.workLeft -= static_cast<std::int64_t>(edges.size());
  planner.plans.schedule(
      circle, wait <= rest ? std::min(timeAfter(stage.now, wait), planner.substepEnd) : kNever);
}

}  // namespace carom
