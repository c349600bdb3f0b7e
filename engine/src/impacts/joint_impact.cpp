#include "impacts/joint_impact.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "impacts/free_impact.hpp"
#include "impacts/rub.hpp"
#include "mechanisms/linkage.hpp"

namespace carom {

bool isInLinkage(const Stage& stage, const Graph& graph, Slot circle) {
  return !stage.circles.linksOf(circle).empty() && graph.isAwake(circle) &&
         graph.islands()[graph.islandOf(circle)].pace.method != Method::kSwept;
}

Slot JointImpact::nodeOf(const Stage& stage, Slot circle) {
  if (circle >= nodes_.size()) nodes_.resize(circle + 1);
  Slot& node = nodes_[circle];
  if (node < circles_.size() && circles_[node] == circle) return node;
  circles_.push_back(circle);
  return node = system_.addNode(solvableMass(stage.circles.masses[circle]),
                                stage.rimPerCentreOf(circle),
                                tripleOf({stage.motionOf(circle).velocity, rimOf(stage, circle)}));
}

/// Those to points and to later nodes, which brings in the circles at their far ends.
void JointImpact::addLinks(const Stage& stage, const Graph& graph, Slot node) {
  const Slot circle = circles_[node];
  if (!isInLinkage(stage, graph, circle)) return;
  for (const Edge edge : graph.edgesOf(circle)) {
    if (edge.other().kind != Partner::kLink) continue;
    const Row& row = graph.rowOf(edge.pair);
    const Slot other = graph.pair(edge.pair).besides(circle);
    const StoredLink& stored = stage.links[row.other.slot];
    if (!stored.isAlive()) continue;
    const Motion end =
        other == kNoSlot ? stage.farEndOf(stored) : Motion{stage.centreOf(other), {}};
    const Vec span = end.position - stage.centreOf(circle);
    const double distance = length(span);
    const bool isSlack = row.form == Row::Form::kRope &&
                         stored.lengthAt(stage.now) - distance > kTouchGap * row.radius;
    if (row.form == Row::Form::kSpring || isSlack) continue;
    const Slot far = other == kNoSlot ? System::kGround : nodeOf(stage, other);
    if (far < node) continue;
    Constraint link{.a = node, .b = far, .direction = directionOf(span, distance)};
    if (row.form == Row::Form::kRope) link.least = 0;
    const auto add = [&](double reeling) {
      link.target = dot(link.direction, end.velocity) - reeling;
      if (stored.link.maxTension)
        weak_.push_back({row.other.slot, static_cast<Slot>(system_.constraints.size())});
      system_.constraints.push_back(link);
    };
    add(stored.reelingAt(stage.now));
    link.direction = leftOf(link.direction);
    if (row.form == Row::Form::kPin) add(0);
  }
}

/// After both halves. A jerk counts as the force that would deal it in a substep.
Slot JointImpact::mostOverloaded(const Stage& stage) const {
  Slot worst = kNoSlot;
  double most = 1;
  for (const auto [link, constraint, impulse] : weak_) {
    const double force = std::abs(impulse + system_.constraints[constraint].impulse) / kSubstep;
    const double share = force / stage.links[link].link.maxTension.value_or(kNever);
    if (share > most) worst = link;
    most = std::max(most, share);
  }
  return worst;
}

/// Twice the kinetic energy of the change from those velocities.
double JointImpact::energyBetween(const std::vector<Triple>& before) {
  double energy = 0;
  for (Slot node = 0; node < circles_.size(); ++node) {
    const Pacing now = pacingOf(system_.velocityOf(node));
    energy += system_.massOf(node) * lengthSquared(now.velocity - pacingOf(before[node]).velocity);
  }
  return energy;
}

/// The second half of the impact, from where all its meetings have stopped.
void JointImpact::rebound(std::span<Meeting> meetings, const std::vector<Triple>& before,
                          double speed) {
  std::vector<Triple> stopped;
  for (Slot node = 0; node < circles_.size(); ++node) {
    stopped.push_back(system_.freeOf(node) = system_.velocityOf(node));
  }
  const auto [softest, hardest] = std::ranges::minmax(meetings, {}, &Meeting::restitution);
  const double stored = energyBetween(before) * hardest.restitution() * hardest.restitution();

  const auto expand = [&](double share) {
    for (std::size_t index = 0; index < meetings.size(); ++index) {
      const Meeting& meeting = meetings[index];
      const Encounter& at = meeting.encounter;
      Constraint& contact = system_.constraints[firsts_[index]];
      contact.least = meeting.change * meeting.restitution() * share;
      contact.state = Constraint::State::kAtLeast;
      const double kicked =
          at.kick > 0 ? reboundOf(at.approach, meeting.restitution(), at.kick) : 0;
      contact.target = dot(at.normal, at.surface) + (meeting.verdict.isDead ? 0 : kicked);
    }
    system_.begin(ordering_, speed);
    system_.solve();
  };
  expand(1);
  // In a wedge, unlike restitutions could give back more than the blow put in.
  const double given = energyBetween(stopped);
  if (softest.restitution() != hardest.restitution() && given > stored)
    expand(std::sqrt(stored / given));
}

Outcome JointImpact::solve(Run& run, const Graph& graph, std::span<Meeting> meetings) {
  Stage& stage = run.stage;
  system_.clear();
  circles_.clear();
  firsts_.clear();
  weak_.clear();

  std::vector<Constraint>& constraints = system_.constraints;
  double speed = 0;
  std::vector<Rub> rubs;
  for (const Meeting& meeting : meetings) {
    const Encounter& at = meeting.encounter;
    const Slot a = nodeOf(stage, at.circle);
    const Slot b = at.isTwo() ? nodeOf(stage, at.second()) : System::kGround;
    firsts_.push_back(static_cast<Slot>(constraints.size()));
    constraints.push_back(
        {.a = a, .b = b, .direction = at.normal, .target = dot(at.normal, at.surface), .least = 0});
    speed = std::max(speed, at.speed + at.kick);
    const Rub& rub = rubs.emplace_back(rubOf(stage, at));
    if (at.material.friction == 0) continue;
    Constraint friction =
        frictionOf(constraints.back(), firsts_.back(), at.material.friction * std::abs(rub.way.x));
    friction.target = cross(at.normal, at.surface);
    friction.state = Constraint::State::kAtLeast;
    constraints.push_back(friction);
  }
  for (Slot node = 0; node < circles_.size(); ++node) addLinks(stage, graph, node);

  std::vector<Triple> before;
  for (Slot node = 0; node < circles_.size(); ++node) before.push_back(system_.freeOf(node));

  system_.begin(ordering_, speed);
  system_.solve();
  // The rebound goes by these impulses, and mirror images must stay in step for later impacts.
  if (meetings.size() > 1) system_.refine();
  for (std::size_t index = 0; index < meetings.size(); ++index) {
    meetings[index].change = constraints[firsts_[index]].impulse;
  }
  for (Weak& weak : weak_) weak.impulse = constraints[weak.constraint].impulse;
  rebound(meetings, before, speed);
  if (const Slot link = mostOverloaded(stage); link != kNoSlot) {
    run.breakLink(link);
    return solve(run, graph, meetings);
  }
  // A moving wall that wedges circles could throw them at any speed. Their rows must then decide
  // between slipping out and a jam.
  const double most = kMostLeverage * speed;
  if (!stage.moving.empty() && energyBetween(before) > system_.totalMass() * most * most) {
    for (Meeting& meeting : meetings) {
      meeting.change = 0;
      meeting.verdict.isDead = meeting.verdict.lasts = true;
    }
    return Outcome::kDone;
  }

  for (Slot node = 0; node < circles_.size(); ++node) {
    if (!limits::allows(pacingOf(system_.velocityOf(node)).velocity))
      return run.blame(circles_[node]);
  }
  for (Slot node = 0; node < circles_.size(); ++node) {
    const Slot circle = circles_[node];
    const Pacing after = pacingOf(system_.velocityOf(node));
    run.launch(circle, {stage.centreOf(circle), after.velocity});
    if (const double change = after.rim - rimOf(stage, circle); change != 0)
      twist(stage, circle, change);
  }
  for (std::size_t index = 0; index < meetings.size(); ++index) {
    const Constraint& contact = constraints[firsts_[index]];
    const double own = system_.massOf(contact.a);
    meetings[index].change =
        (meetings[index].change + contact.impulse) /
        (contact.b == System::kGround ? own : reducedMass(own, system_.massOf(contact.b)));
    // Up to three meetings may turn a ball the same way, and each ends only its part of the slip.
    const Rub& rub = rubs[index];
    const Encounter& at = meetings[index].encounter;
    const double part = rub.slip / static_cast<double>(std::min<std::size_t>(meetings.size(), 3));
    const Impulse friction = impulseOf(std::max(0.0, meetings[index].change), 0, part,
                                       at.material.friction, rub.rims[0] + rub.rims[1]);
    rubUpright(stage, at, rub, friction.tangent * rub.way.y);
  }
  return Outcome::kDone;
}

}  // namespace carom
