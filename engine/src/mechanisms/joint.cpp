#include "mechanisms/joint.hpp"

#include <algorithm>
#include <cmath>

#include "contacts/encounter.hpp"

namespace carom {
namespace {

void measureFrom(Joint& joint, Vec offset, double side, double reach) {
  joint.offset = offset;
  joint.distance = length(offset);
  joint.side = side;
  joint.normal = joint.endNormal = directionOf(offset, joint.distance) * side;
  joint.gap = (joint.distance - reach) * side;
}

void measureWall(const Job& job, Joint& joint) {
  const Row& row = *joint.row;
  const FixedShape& shape = job.stage.fixed[row.other.slot];
  const Piece piece = shape.pieceAt(row.other.piece, job.time);
  const Vec centre = job.positionOf(row.a);
  const Rates rates = shape.course.ratesNow();
  const Vec arm = centre - shape.course.centreAt(job.time);
  joint.wallVelocity = rates.velocityAt(arm);
  joint.wallSpin = rates.spin;
  joint.endWallVelocity = rates.velocityAt(arm - rates.velocity * job.seconds);

  const Vec velocity = job.strides[joint.a].start.velocity - joint.wallVelocity;
  const Part part = closestPart(piece, centre + velocity * kShortestStep, row.radius);
  const ClosestPoint closest = closestOnPart(piece, part, centre);
  joint.surface = shape.beltSpeed(piece, closest, centre) - rates.spin * closest.distance;
  const Vec turn = rates.spin == 0 ? Vec{1, 0} : directionAt(rates.spin * job.seconds);
  if (part == Part::kFace) {
    joint.normal = closest.normal;
    joint.endNormal = turned(closest.normal, turn);
    joint.lift = dot(joint.endNormal - joint.normal, arm) -
                 dot(joint.endNormal, rates.velocity) * job.seconds;
  } else {
    const Vec point = piece.centreOf(part) - shape.course.centreAt(job.time);
    measureFrom(joint, centre - piece.centreOf(part), part == Part::kInside ? -1 : 1, 0);
    joint.drift = rates.velocity * job.seconds + (turned(point, turn) - point);
  }
  const bool isCorner = part == Part::kFrom || part == Part::kTo;
  joint.gap = closest.distance - row.radius * (isCorner ? 1 - kGraze : 1);
}

/// For a link whose point or length is on the move.
void measureDrive(const Job& job, const StoredLink& link, Joint& joint) {
  const double end = job.time + job.seconds;
  // One that arrives just then still has its rates.
  const double late = end - std::min(kShortestStep, job.seconds / 2);
  if (link.b == kNoSlot) {
    joint.drift = job.stage.anchorOf(link, end) - job.stage.anchorOf(link, job.time);
    joint.wallVelocity = job.stage.anchorVelocityOf(link, job.time);
    joint.endWallVelocity = job.stage.anchorVelocityOf(link, late);
  }
  if (joint.distance == 0) joint.lift = -dot(joint.normal, joint.drift);
  if (joint.row->form == Row::Form::kPin) return;
  joint.lift += link.lengthAt(end) - joint.row->reach;
  joint.wallVelocity -= joint.normal * link.reelingAt(job.time);
  joint.reeling = link.reelingAt(late);
}

}  // namespace

double Joint::grazingSpeed(Vec velocity) const {
  if (distance == 0 || side < 0 || gap <= 0) return 0;
  return std::abs(cross(normal, velocity)) * std::sqrt(2 * gap / distance);
}

void appendJoints(const Job& job, Row& row, std::vector<Joint>& joints) {
  const auto nodeOf = [&](Slot circle) {
    return job.graph.isAwake(circle) ? job.graph.placeOf(circle) : System::kGround;
  };
  const bool isTwo = row.a != row.b;
  Joint& joint = joints.emplace_back(
      Joint{&row, nodeOf(row.a), isTwo ? nodeOf(row.b) : System::kGround, {}, 0});
  if (row.isOnWall()) return measureWall(job, joint);

  const StoredLink* const link = row.isLink() ? &job.stage.links[row.other.slot] : nullptr;
  const bool isDriven = link != nullptr && job.stage.census.drivenLinks > 0 &&
                        (link->link.move || link->shape != kNoSlot);
  if (isDriven) row.reach = link->lengthAt(job.time);
  const Vec offset = job.positionOf(row.a) -
                     (isTwo ? job.positionOf(row.b)
                            : job.stage.anchorOf(job.stage.links[row.other.slot], job.time));
  if (row.form != Row::Form::kPin) {
    measureFrom(joint, offset, row.isLink() ? -1 : 1, row.reach);
    if (isDriven) measureDrive(job, *link, joint);
    if (!row.isLink() && joint.distance < kRoundingOverlap * row.radius) {
      joint.normal = joint.endNormal = directionFor(job.stage, row.a, row.b);
      joint.distance = 0;
    }
    return;
  }
  const Vec wrong = offset - directionOf(offset, length(offset)) * row.reach;
  joint.normal = joint.endNormal = {1, 0};
  joint.gap = wrong.x;
  Joint second = joint;
  second.normal = second.endNormal = {0, 1};
  second.gap = wrong.y;
  if (isDriven) {
    measureDrive(job, *link, joint);
    measureDrive(job, *link, second);
  }
  joints.push_back(second);
}

}  // namespace carom
