#include "mechanisms/midpoint.hpp"

#include <algorithm>
#include <cmath>

#include "stage/motor.hpp"

namespace carom {
namespace {

using State = Constraint::State;

constexpr int kMostNewtonRounds = 12;
/// The matrix is made anew where a direction or a bend has changed by this share.
constexpr double kStaleMatrix = 0.02;
/// And where a round leaves over this share of the last one's change.
constexpr double kSlowProgress = 0.1;
/// Of the kinetic energy: what a step may show too much at its start.
constexpr double kMostHurry = 10 * kMostLoss;

/// The part of a row's load that is a joint's: a pin has a second one, across the first.
template <class AnyJoint>
auto& loadOf(AnyJoint& joint) {
  const bool isSecond = joint.row->form == Row::Form::kPin && joint.normal.y != 0;
  return isSecond ? joint.row->load.tangent : joint.row->load.normal;
}

/// How far a joint may close in a step. A rod makes up for its rounding, or a parallelogram would
/// soon be none, and would jerk each time that it lay flat.
double roomOf(const Joint& joint) {
  const Row& row = *joint.row;
  if (row.isOneSided()) return std::max(joint.gap, 0.0);
  const bool isRounding = row.form == Row::Form::kRod && std::abs(joint.gap) < kGraze * row.reach;
  const double most = isRounding ? kRoundingOverlap * row.reach : 0;
  return std::clamp(joint.gap, -most, most);
}

State stateOf(const Constraint& friction, double impulse) {
  if (std::abs(impulse) < friction.most * (1 - kTangentAngle)) return State::kHolding;
  return impulse > 0 ? State::kAtMost : State::kAtLeast;
}

}  // namespace

MidpointStep::MidpointStep(const Job& job, Linkage& linkage, Ordering& ordering)
    : job_(job), linkage_(linkage), system_(linkage.system), ordering_(ordering) {
  const Flight::Weights weights = job.stage.flight().weights(job.seconds);
  late_ = weights.fall / weights.glide;
  early_ = weights.glide - weights.kept * late_;
  glide_ = weights.glide;
  share_ = job.seconds * kSubstepsPerSecond;
  speed_ = speedOf(job, linkage.joints);
}

Spring MidpointStep::springOf(const Row& row) const {
  return job_.stage.links[row.other.slot].springFor(row.mass);
}

[[gnu::always_inline]] inline Vec MidpointStep::endVelocityOf(const Joint& joint) const {
  const auto velocityOf = [&](Slot node) {
    return node == System::kGround ? Vec{} : pacingOf(system_.velocityOf(node)).velocity;
  };
  return velocityOf(joint.a) - velocityOf(joint.b);
}

[[gnu::always_inline]] inline Vec MidpointStep::moveOf(const Joint& joint) const {
  return relativeVelocity(job_, joint, &Stride::start) * early_ + endVelocityOf(joint) * late_;
}

/// The last step's loads say which will hold, and how much friction there will be.
void MidpointStep::addConstraints(Joint& joint, Vec direction) {
  const Row& row = *joint.row;
  const double scale = row.isStruck ? 0 : row.mass * share_;
  const bool isPulled = row.isLink() && joint.isClosed() && row.blow > 0;
  linkage_.constrain(joint, direction, 0, row.load.normal > 0 || isPulled).impulse =
      loadOf(joint) * scale;
  linkage_.addFriction(joint, joint.endWallVelocity);
  std::vector<Constraint>& constraints = system_.constraints;
  if (row.material.friction > 0) {
    constraints.back().state = stateOf(constraints.back(), row.load.tangent * scale);
  }
  if (row.material.rollingResistance > 0) {
    Constraint rolling =
        frictionOf(constraints[joint.constraint], joint.constraint, row.material.rollingResistance);
    rolling.direction = {};
    rolling.rimA = row.radius / job_.stage.radiusOf(row.a);
    rolling.rimB = -row.radius / job_.stage.radiusOf(row.b);
    rolling.target = joint.wallSpin * row.radius;
    rolling.state = stateOf(rolling, row.load.rolling * scale);
    constraints.push_back(rolling);
  }
}

void MidpointStep::addMotors() {
  const Stage& stage = job_.stage;
  for (Slot place = 0; stage.census.motors > 0 && place < job_.strides.size(); ++place) {
    const Slot circle = job_.island.circles[place];
    if (!Motor::isLoaded(stage, circle)) continue;
    const auto [target, gain] = Motor::of(stage, circle, job_.seconds);
    const double most = gain * system_.massOf(place) * stage.inertiaOf(circle);
    const double lack = target - job_.strides[place].start.rim;
    const State state =
        std::abs(lack) < gain ? State::kHolding : (lack > 0 ? State::kAtMost : State::kAtLeast);
    system_.constraints.push_back({.a = place,
                                   .b = System::kGround,
                                   .rimA = 1,
                                   .target = target,
                                   .least = -most,
                                   .most = most,
                                   .state = state});
    speed_ = std::max(speed_, std::min(std::abs(lack), gain));
  }
}

// The system is linear, with the directions that its matrix was made with. What the true ones
// differ by is put in the targets and the free velocities, so that its fixed point is the true
// solution. Gives whether the matrix has become too unlike the truth.
bool MidpointStep::aim(bool mustTurn) {
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    system_.freeOf(place) = tripleOf(job_.strides[place].end);
  }
  bool isStale = false;
  for (const Joint& joint : linkage_.joints) {
    const Row& row = *joint.row;
    Constraint* constraint = &system_.constraints[joint.constraint];
    const Vec move = moveOf(joint);
    const Vec velocity = endVelocityOf(joint);
    const Joint::Ending ending = joint.after(move);
    const double bend = std::max(0.0, -joint.side * constraint->impulse) * ending.turning * late_;
    if (mustTurn) {
      constraint->direction = ending.mean;
      constraint->bend = bend;
    }
    const Vec turn = ending.mean - constraint->direction;
    isStale =
        isStale || (constraint->state == State::kHolding &&
                    (lengthSquared(turn) > kStaleMatrix * kStaleMatrix ||
                     std::abs(bend - constraint->bend) > 4 * kStaleMatrix * (bend + row.mass)));

    constraint->target =
        dot(constraint->direction, velocity) - (ending.rise + roomOf(joint)) / late_;
    Vec missed = turn * constraint->impulse;
    if (row.material.friction > 0) {
      Constraint& friction = *++constraint;
      if (mustTurn) friction.direction = leftOf(ending.mean);
      const Vec wallVelocity = joint.endWallVelocity + leftOf(move) * joint.wallSpin;
      friction.target = dot(friction.direction, velocity) -
                        cross(ending.normal, velocity - wallVelocity) + joint.surface;
      missed += leftOf(turn) * friction.impulse;
    }
    const auto push = [&](Slot node, Vec impulse) {
      if (node == System::kGround) return;
      const Vec change = impulse / system_.massOf(node);
      system_.freeOf(node)[0] += change.x;
      system_.freeOf(node)[1] += change.y;
    };
    if (missed == Vec{}) continue;
    push(joint.a, missed);
    push(joint.b, -missed);
  }
  if (mustTurn) system_.forgetFactor();
  return isStale;
}

// A preload that is more than its joint comes to bear draws the joint in, and that is work.
bool MidpointStep::solve() {
  for (const bool isTightened : {true, false}) {
    if (!converge(isTightened)) return false;
    keepResult();
    if (workOfJoints() > kMostHurry * energy()) continue;
    project();
    return true;
  }
  return false;
}

/// Twice the kinetic energy. Near rest there is none to compare with, and that of falling by a
/// diameter will do.
double MidpointStep::energy() const {
  double sum = 0;
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    const Stride& stride = linkage_.strides[place];
    const Vec forced = job_.strides[place].end.velocity - stride.start.velocity;
    const double fallen =
        4 * job_.stage.radiusOf(job_.island.circles[place]) * length(forced) / job_.seconds;
    sum += system_.massOf(place) * (lengthSquared(stride.end.velocity) + fallen);
  }
  return sum;
}

double MidpointStep::workOfJoints() const {
  double work = 0;
  for (const Joint& joint : linkage_.joints) {
    if (joint.row->form != Row::Form::kSpring)
      work += joint.impulses.normal * joint.after(moveOf(joint)).rise;
  }
  return work / glide_;
}

bool MidpointStep::converge(bool isTightened) {
  linkage_.addNodes(job_, &Stride::end);
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    const Flight last = job_.stage.flightOf(job_.island.circles[place]);
    const Pacing& start = job_.strides[place].start;
    system_.velocityOf(place) =
        tripleOf({last.after({{}, start.velocity}, job_.seconds).velocity, start.rim});
  }
  for (Joint& joint : linkage_.joints) {
    addConstraints(joint, joint.normal);
    if (joint.row->form != Row::Form::kSpring) continue;
    // Its force is that of the mean of its stretches at the two ends of the step.
    const auto [stiffness, damping] = springOf(*joint.row);
    Constraint& spring = system_.constraints.back();
    spring.stiffness = glide_ * late_ * (stiffness / 2 + damping / job_.seconds);
    spring.preload = -glide_ * stiffness * joint.gap;
    speed_ = std::max(speed_, std::abs(spring.preload) / joint.row->mass);
  }
  addMotors();
  system_.begin(ordering_, speed_);
  aim(true);

  double change = kNever;
  for (int round = 1; round <= kMostNewtonRounds; ++round) {
    const double last = std::exchange(change, system_.improve());
    // The next change would be smaller than this one as this is than the last.
    const double coming = change * std::min(1.0, change / (kStaleMatrix * last));
    if (round > 1 && !(coming > kNewtonTolerance * speed_)) return change < kNever;
    // Only once: links that lie in a straight line can bear no load until they have given a little.
    if (round == 1 && isTightened) system_.tighten();
    if (aim(false) || (round > 2 && change > kSlowProgress * last)) aim(true);
  }
  // Friction that has not quite found its bounds does no harm.
  return change <= std::sqrt(kNewtonTolerance) * speed_;
}

void MidpointStep::solveRoughly() {
  linkage_.addNodes(job_, &Stride::end);
  for (Joint& joint : linkage_.joints) {
    const Row& row = *joint.row;
    addConstraints(joint, joint.normal);
    Constraint& constraint = system_.constraints[joint.constraint];
    const double room = row.isOneSided() ? std::max(joint.gap, 0.0) : 0;
    constraint.target = dot(joint.normal, joint.wallVelocity) - room / job_.seconds;
    if (row.form != Row::Form::kSpring) continue;
    const auto [stiffness, damping] = springOf(row);
    constraint.stiffness = glide_ * (stiffness * job_.seconds + damping);
    constraint.preload = -glide_ * stiffness * joint.gap;
  }
  addMotors();
  system_.begin(ordering_, speed_);
  system_.solve();
  keepResult();
  for (Stride& stride : linkage_.strides) stride.start = stride.end;
}

void MidpointStep::keepResult() {
  linkage_.strides.clear();
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    linkage_.strides.push_back({job_.strides[place].start, pacingOf(system_.velocityOf(place))});
  }
  for (Joint& joint : linkage_.joints) {
    const Row& row = *joint.row;
    const Constraint* constraint = &system_.constraints[joint.constraint];
    joint.impulses = {constraint->impulse};
    joint.creep = system_.rateOf(*constraint) - constraint->target;
    if (row.material.friction > 0) joint.impulses.tangent = (++constraint)->impulse;
    if (row.material.rollingResistance > 0) joint.impulses.rolling = (++constraint)->impulse;
  }
}

// The speed that is left along the joints would ring from step to step. It is taken from the end of
// each stride and given to its start, so that the circles still end where the joints hold.
void MidpointStep::project() {
  std::vector<Constraint>& constraints = system_.constraints;
  constraints.clear();
  double squares = 0;
  bool isArriving = false;
  for (Joint& joint : linkage_.joints) {
    const Row& row = *joint.row;
    const Vec move = moveOf(joint);
    const Vec normal = joint.after(move).normal;
    const Vec wallVelocity = joint.endWallVelocity + leftOf(move) * joint.wallSpin;
    Constraint& constraint = linkage_.constrain(
        joint, normal, dot(normal, wallVelocity) - joint.reeling + joint.creep / 2, true);
    const bool holds =
        joint.isOneSided() ? joint.impulses.normal > 0 : row.form != Row::Form::kSpring;
    constraint.least = holds ? -kNever : 0;
    constraint.most = holds ? kNever : 0;
    if (!holds) constraint.state = State::kAtLeast;
    if (!holds) continue;
    const double rate = system_.rateOf(constraint) - constraint.target;
    squares += rate * rate;
    // What lands within the step truly loses its speed.
    isArriving = isArriving || (row.isOneSided() && row.load.normal + row.blow == 0);
  }
  const double noise = kTangentAngle * kTangentAngle * speed_;
  if (squares <= noise * noise) return;

  for (Slot place = 0; place < job_.strides.size(); ++place) {
    system_.freeOf(place) = system_.velocityOf(place);
  }
  system_.begin(ordering_, speed_);
  system_.improve();
  const auto takenFrom = [&](Slot place) {
    return linkage_.strides[place].end.velocity - pacingOf(system_.velocityOf(place)).velocity;
  };
  double lost = 0;
  double gained = 0;
  const double whole = energy();
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    const Stride& stride = linkage_.strides[place];
    const Vec taken = takenFrom(place);
    lost += system_.massOf(place) * lengthSquared(taken);
    gained += system_.massOf(place) * dot(taken, stride.start.velocity * 2 + taken);
  }
  if (!isArriving && lost > 0) loss_ = lost / whole;
  // What lands late in the step would have to start it faster. It is stopped as the next one
  // starts.
  if (gained > kMostHurry * whole) return;
  for (Slot place = 0; place < job_.strides.size(); ++place) {
    const Vec taken = takenFrom(place);
    linkage_.strides[place].end.velocity -= taken;
    linkage_.strides[place].start.velocity += taken * std::min(1.0, late_ / early_);
  }
}

void MidpointStep::accept() {
  std::ranges::copy(linkage_.strides, job_.strides.begin());
  Pace& pace = job_.island.pace;
  // A steady force leads to the same place as a growing one that equals it a third of the way in.
  const double loadTime = job_.time + job_.seconds / 3;
  const double since = loadTime - std::exchange(pace.loadTime, loadTime);
  bool isCurved = false;
  for (Joint& joint : linkage_.joints) {
    Row& row = *joint.row;
    const double scale = 1 / (row.mass * share_);
    // Between steps that are nearly the same, the difference is all rounding.
    if (std::abs(since) > kSubstep / 128 && row.isLink())
      row.trend = row.form == Row::Form::kPin
                      ? 0
                      : (joint.impulses.normal * scale - row.load.normal) / since;
    if (row.form == Row::Form::kPin) {
      loadOf(joint) = joint.impulses.normal * scale;
    } else {
      row.load = {joint.impulses.normal * scale, joint.impulses.tangent * scale,
                  joint.impulses.rolling * scale};
    }
    row.normal = joint.normal;
    row.gap = joint.gap;
    isCurved = isCurved || (row.load.normal != 0 && (joint.distance > 0 || joint.wallSpin != 0));
  }
  pace.isCurved = isCurved;
}

}  // namespace carom
