#include "mechanisms/blows.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

void absorbBlows(const Job& job, Linkage& linkage, Ordering& ordering) {
  const double speed = speedOf(job, linkage.joints);
  double mass = 0;
  for (const Slot circle : job.island.circles)
    mass += solvableMass(job.stage.circles.masses[circle]);
  const double compliance = System::complianceAt(mass);
  const auto targetOf = [&](const Joint& joint) {
    const Vec velocity = relativeVelocity(job, joint, &Stride::start) - joint.wallVelocity;
    return dot(joint.normal, joint.wallVelocity) - joint.grazingSpeed(velocity);
  };
  const auto isFirm = [](const Joint& joint) {
    return joint.isClosed() && joint.row->form != Row::Form::kSpring;
  };
  const auto isBroken = [&](const Joint& joint) {
    const double rate =
        dot(joint.normal, relativeVelocity(job, joint, &Stride::start)) - targetOf(joint);
    const double creep = std::abs(joint.row->load.normal) * joint.row->mass * compliance;
    return isFirm(joint) && !joint.row->isStruck &&
           (joint.isOneSided() ? -rate : std::abs(rate)) > kNewtonTolerance * speed + creep;
  };
  if (std::ranges::none_of(linkage.joints, isBroken)) return;

  System& system = linkage.system;
  linkage.addNodes(job, &Stride::start);
  for (Joint& joint : linkage.joints) {
    Constraint& constraint = linkage.constrain(joint, joint.normal, targetOf(joint), true);
    if (!isFirm(joint)) {
      constraint.least = constraint.most = 0;
      constraint.state = Constraint::State::kAtLeast;
    }
    linkage.addFriction(joint, joint.wallVelocity);
  }
  system.begin(ordering, speed);
  system.solve();
  for (Slot place = 0; place < job.strides.size(); ++place) {
    job.strides[place].start = pacingOf(system.velocityOf(place));
  }
  for (const Joint& joint : linkage.joints) {
    joint.row->blow = system.constraints[joint.constraint].impulse / joint.row->mass;
  }
}

void stiffen(const Job& job, Linkage& linkage, Ordering& ordering) {
  double momentum = 0;
  double inertia = 0;
  for (const Joint& joint : linkage.joints) {
    if (!joint.isStrained()) continue;
    momentum += joint.row->mass * cross(joint.offset, relativeVelocity(job, joint, &Stride::start));
    inertia += joint.row->mass * lengthSquared(joint.offset);
  }
  if (inertia == 0) return;

  System& system = linkage.system;
  linkage.addNodes(job, &Stride::start);
  for (Joint& joint : linkage.joints) {
    Constraint& across = linkage.constrain(joint, leftOf(joint.normal),
                                           joint.side * joint.distance * momentum / inertia, true);
    across.least = joint.isStrained() ? -kNever : 0;
    across.most = -across.least;
    if (!joint.isStrained()) across.state = Constraint::State::kAtLeast;
  }
  system.begin(ordering, speedOf(job, linkage.joints));
  system.improve();
  for (Slot place = 0; place < job.strides.size(); ++place) {
    job.strides[place].start = pacingOf(system.velocityOf(place));
  }
}

void beginProjection(const Job& job, Linkage& linkage, Ordering& ordering) {
  linkage.addNodes(job, nullptr);
  for (Joint& joint : linkage.joints) {
    const Row& row = *joint.row;
    Constraint& constraint = linkage.constrain(joint, joint.normal, 0, true);
    const bool holds =
        row.isOneSided() ? row.load.normal + row.blow > 0 : row.form != Row::Form::kSpring;
    constraint.least = holds ? -kNever : 0;
    constraint.most = holds ? kNever : 0;
    if (!holds) constraint.state = Constraint::State::kAtLeast;
  }
  linkage.system.begin(ordering, 0);
}

void project(System& system, std::span<Float4> velocities) {
  for (Slot place = 0; place < velocities.size(); ++place) {
    system.freeOf(place) = system.velocityOf(place) = {velocities[place][0], velocities[place][1]};
  }
  system.improve();
  for (Slot place = 0; place < velocities.size(); ++place) {
    for (int part = 0; part < 2; ++part)
      velocities[place][part] = static_cast<float>(system.velocityOf(place)[part]);
  }
}

}  // namespace carom
