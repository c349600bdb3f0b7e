#include "mechanisms/easing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

/// Links give way before contacts do, by this much.
constexpr double kLinkWeight = 1e-3;
/// Radians that a joint may turn in one round, within which it is nearly linear.
constexpr double kTrustedTurn = 0.4;
constexpr int kMostEasingRounds = 48;
/// Times the play. Links that have given way creep a little, and are left to come to rest.
constexpr double kStuckPlay = 5;
/// These cover what a hand does in a frame.
constexpr double kShortStages = 24;
/// Of the error. A round that mends less has found the least squares.
constexpr double kLeastProgress = 1e-4;

double playOf(const Row& row) { return row.isLink() ? kLinkPlay * row.reach : 0; }

/// How far a joint is from where it should be, beyond what is left alone.
double errorOf(const Job& job, const Joint& joint, double least) {
  const Row& row = *joint.row;
  if (row.form == Row::Form::kSpring) return 0;
  const double error = row.isOneSided() ? -joint.gap : std::abs(joint.gap);
  return error - std::max(playOf(row), least * row.radius) - roundingAt(job.positionOf(row.a));
}

class Easing {
 public:
  Easing(const Job& job, Linkage& linkage, Ordering& ordering)
      : job_(job), linkage_(linkage), ordering_(ordering), impulses_(linkage.joints.size()) {
    for (const Joint& joint : linkage.joints) {
      const Row& row = *joint.row;
      const bool isWrong = errorOf(job, joint, kRoundingOverlap / 2) > 0;
      const double eased = row.isLink() ? 0 : std::min(0.0, joint.gap + kMostEasing * row.radius);
      wanted_.push_back(isWrong ? eased
                                : (row.isOneSided() ? std::min(joint.gap, 0.0) : joint.gap));
    }
    for (const Slot circle : job.island.circles) positions_.push_back(job.positionOf(circle));
  }

  /// Gauss and Newton's method. No circle goes further than so many radii.
  Eased run(double farthest) {
    const std::vector<Vec> starts = positions_;
    const double first = cost();
    const double least = std::sqrt(costOfPlay()) * (job_.island.pace.isStuck ? kStuckPlay : 1);
    const auto isWorthIt = [&](double left) { return std::sqrt(first) - std::sqrt(left) > least; };
    double best = first;
    double trust = 1;
    for (int round = 0; round < kMostEasingRounds && !isDone(); ++round) {
      findShifts();
      const double share = trust * trustedShare();
      const double allowed = shareWithin(starts, farthest);
      move(std::min(share, allowed));
      const double now = cost();
      if (now < best && allowed < share) {
        if (isWorthIt(now)) return Eased::kPartly;
        // Its links are so long that a stage is lost in their play.
        farthest = kNever;
        move(0);
        continue;
      }
      if (now < best) {
        const bool hasEnded = now > best * (1 - kLeastProgress);
        keep();
        best = now;
        trust = std::min(1.0, 2 * trust);
        if (hasEnded) break;
      } else {
        move(0);
        trust /= 4;
        if (trust < kLeastProgress) break;
      }
    }
    if (best < first * (1 - kLeastProgress) && (isDone() || isWorthIt(best))) return Eased::kWholly;
    // Links that cannot all hold are left hanging. To lift them again and again would drive them.
    positions_ = starts;
    move(0);
    return Eased::kNot;
  }

 private:
  [[nodiscard]] double shortfallOf(std::size_t index) const {
    const Joint& joint = linkage_.joints[index];
    if (joint.row->form == Row::Form::kSpring) return 0;
    const double shortfall = wanted_[index] - joint.gap;
    return joint.row->isOneSided() ? std::max(shortfall, 0.0) : shortfall;
  }
  static double weightOf(const Joint& joint) { return joint.row->isLink() ? kLinkWeight : 1; }

  [[nodiscard]] double cost() const {
    double sum = 0;
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      sum += weightOf(linkage_.joints[index]) * shortfallOf(index) * shortfallOf(index);
    }
    return sum;
  }

  [[nodiscard]] double costOfPlay() const {
    double sum = 0;
    for (const Joint& joint : linkage_.joints) {
      sum += weightOf(joint) * playOf(*joint.row) * playOf(*joint.row);
    }
    return sum;
  }

  [[nodiscard]] bool isDone() const {
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      const Row& row = *linkage_.joints[index].row;
      const double close = (playOf(row) + kRoundingOverlap * row.radius) / 8;
      if (std::abs(shortfallOf(index)) > close + roundingAt(job_.positionOf(row.a))) return false;
    }
    return true;
  }

  void findShifts() {
    System& system = linkage_.system;
    linkage_.addNodes(job_, nullptr);
    double largest = 0;
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      Joint& joint = linkage_.joints[index];
      const bool isHeld = joint.row->form != Row::Form::kSpring;
      Constraint& constraint =
          linkage_.constrain(joint, joint.normal, wanted_[index] - joint.gap, joint.isClosed());
      constraint.stiffness = weightOf(joint) / kLinkWeight * kRigidity * system.totalMass();
      constraint.most = isHeld ? kNever : 0;
      constraint.least = isHeld && !joint.row->isOneSided() ? -kNever : 0;
      if (!isHeld) constraint.state = Constraint::State::kAtLeast;
      if (joint.distance > 0) constraint.bend = std::abs(impulses_[index]) / joint.distance;
      largest = std::max(largest, std::abs(shortfallOf(index)));
    }
    system.begin(ordering_, largest);
    system.improve();
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      impulses_[index] = system.constraints[index].impulse;
    }
  }

  [[nodiscard]] Vec shiftOf(Slot node) const {
    return node == System::kGround ? Vec{} : pacingOf(linkage_.system.velocityOf(node)).velocity;
  }

  [[nodiscard]] double trustedShare() const {
    double share = 1;
    for (const Joint& joint : linkage_.joints) {
      if (joint.row->form == Row::Form::kSpring) continue;
      const Vec shift = shiftOf(joint.a) - shiftOf(joint.b);
      const double across = std::abs(cross(joint.normal, shift));
      const double most = kTrustedTurn * std::max(joint.distance, joint.row->reach);
      if (joint.row->form != Row::Form::kPin && across * share > most) share = most / across;
    }
    return share;
  }

  [[nodiscard]] double shareWithin(const std::vector<Vec>& starts, double farthest) const {
    double share = kNever;
    for (Slot place = 0; place < starts.size(); ++place) {
      const double room = farthest * job_.stage.radiusOf(job_.island.circles[place]) -
                          length(positions_[place] - starts[place]);
      if (const double way = length(shiftOf(place)); way * share > room) share = room / way;
    }
    return share;
  }

  /// From where the circles were last kept.
  void move(double share) {
    for (Slot place = 0; place < positions_.size(); ++place) {
      const Slot circle = job_.island.circles[place];
      Vec& position = job_.stage.circles.bodies[circle].motion.position;
      position = positions_[place];
      const Vec shift = shiftOf(place) * share;
      if (share > 0 && shift != Vec{}) position += guarded(job_.stage, circle, shift);
    }
    linkage_.measure(job_);
  }

  void keep() {
    for (Slot place = 0; place < positions_.size(); ++place) {
      positions_[place] = job_.positionOf(job_.island.circles[place]);
    }
  }

  const Job& job_;
  Linkage& linkage_;
  Ordering& ordering_;
  /// By joint: the gap that it is to have, and what it bore in the last round.
  std::vector<double> wanted_, impulses_;
  std::vector<Vec> positions_;
};

}  // namespace

Eased ease(const Job& job, Linkage& linkage, Ordering& ordering, bool isThorough) {
  Pace& pace = job.island.pace;
  const double least = isThorough ? kRoundingOverlap : kGraze / 2;
  const auto isWrong = [&](const Joint& joint) { return errorOf(job, joint, least) > 0; };
  const bool isOwn = pace.method == Method::kDirect;
  if ((isOwn && pace.isStuck && !isThorough) || std::ranges::none_of(linkage.joints, isWrong)) {
    return Eased::kNot;
  }
  // A long way is gone in ever longer stages.
  const double lateness = std::max(1.0, pace.solves / kShortStages);
  const double farthest = kEasingStage * lateness * lateness * lateness;
  const Eased eased = Easing(job, linkage, ordering).run(farthest);
  if (isOwn) pace.isStuck = eased == Eased::kNot;
  return eased;
}

}  // namespace carom
