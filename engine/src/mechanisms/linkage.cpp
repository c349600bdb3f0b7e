#include "mechanisms/linkage.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

void Linkage::measure(const Job& job) {
  joints.clear();
  const bool isWhole = job.island.pace.method == Method::kDirect;
  for (Row& row : job.island.rows) {
    if (isWhole || row.isLink()) appendJoints(job, row, joints);
  }
}

void Linkage::addNodes(const Job& job, Pacing Stride::*free) {
  system.clear();
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Slot circle = job.island.circles[place];
    system.addNode(solvableMass(job.stage.circles.masses[circle]), job.stage.rimPerCentreOf(circle),
                   free != nullptr ? tripleOf(job.strides[place].*free) : Triple{});
  }
}

Constraint& Linkage::constrain(Joint& joint, Vec direction, double target, bool isHolding) {
  const Row& row = *joint.row;
  joint.constraint = static_cast<Slot>(system.constraints.size());
  Constraint& constraint = system.constraints.emplace_back(
      Constraint{.a = joint.a, .b = joint.b, .direction = direction, .target = target});
  if (joint.isOneSided()) constraint.least = 0;
  if (row.isStruck) constraint.most = 0;
  if (row.isStruck || (row.isOneSided() && !isHolding))
    constraint.state = Constraint::State::kAtLeast;
  return constraint;
}

void Linkage::addFriction(const Joint& joint, Vec wallVelocity) {
  const double coefficient = joint.row->material.friction;
  if (coefficient == 0) return;
  Constraint friction =
      frictionOf(system.constraints[joint.constraint], joint.constraint, coefficient);
  friction.target = dot(friction.direction, wallVelocity) + joint.surface;
  if (friction.most == 0) friction.state = Constraint::State::kAtLeast;
  system.constraints.push_back(friction);
}

double speedOf(const Job& job, const std::vector<Joint>& joints) {
  double speed = length(job.stage.settings.gravity) * kSubstep;
  const auto consider = [&](Vec velocity, double rim) {
    speed = std::max({speed, std::abs(velocity.x), std::abs(velocity.y), std::abs(rim)});
  };
  for (const auto& [start, end] : job.strides) {
    consider(start.velocity, start.rim);
    consider(end.velocity, end.rim);
  }
  for (const Joint& joint : joints) {
    consider(joint.wallVelocity, joint.surface);
    speed = std::max(speed, kGraze * joint.row->radius * kSubstepsPerSecond);
  }
  return speed;
}

}  // namespace carom
