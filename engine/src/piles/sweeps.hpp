#pragma once

#include <functional>
#include <span>
#include <vector>

#include "piles/packing.hpp"
#include "stage/motor.hpp"

namespace carom {

/// Gauss and Seidel's sweeps over the packs of a pile. Two are usually enough. Where they are not,
/// each further one is carried on in the direction of those before it, as in the method of
/// conjugate gradients (Silcowitz-Hansen, Niebe and Erleben, 2010), so that a blow reaches the foot
/// of a pile in about as many sweeps as it is deep.
class Sweeps {
 public:
  enum class Law : std::uint8_t {
    kFrictionless,
    kCoulomb,
    /// Friction lets a pile stand in many ways, and slip in others. Taking the nearest impulse in
    /// the cone of friction makes the solve convex (Anitescu, 2006), so the pile stands if it can.
    kCone,
  };

  struct Aim {
    Law law;
    /// Radii, in the unit of the velocities: what a row may still change by in a sweep.
    double tolerance;
    int mostSweeps;
    /// The greatest speed that the rows start from.
    double fastest;
    /// The rate that a row gives way at, for each unit of its impulse.
    float softness;
    /// Of the tolerance: how fast the pile may sink or spring as a whole.
    double driftShare = kDriftShare;

    [[nodiscard]] bool isSoft() const { return softness > 0; }
  };

  /// A circle's motor, and what it has given so far.
  struct Drive {
    Slot place;
    Motor motor;
    double given = 0;
  };

  struct Task {
    Packing& packing;
    /// By place: x, y and the rim, with the packs' impulses in them. Anchors come before the first.
    std::span<Float4> velocities;
    /// The same with no impulses but the motors'.
    std::span<Float4> free;
    std::span<Drive> drives;
    Aim aim;
    /// If there is one, it follows each sweep, and must be linear in the velocities.
    const std::function<void()>& block;
  };

  /// Gives whether it met the tolerances.
  bool run(const Task& task);
  /// Adds what the packs' impulses do to the velocities.
  static void apply(const Packing& packing, Float4* velocities);

 private:
  void remember(const Task& task);
  void carryOn(const Task& task, double share);

  /// Each as it was before the last sweep, and the direction in which it has been going.
  std::vector<std::array<Impulses, 2>> impulses_;
  std::vector<std::array<Float4, 2>> velocities_;
};

}  // namespace carom
