// The formulas of a row. With `Double2` and `double` they work on one row, and with `FloatPairs`
// and `Floats` on four at once.
#pragma once

#include "response/impulse.hpp"
#include "support/constants.hpp"
#include "support/floats.hpp"

namespace carom {

/// Radii. A contact ends when the gap is wider than this.
inline constexpr double kPartedGap = 0.03;
/// Radii a substep. A row that closes faster has been dealt a blow.
inline constexpr double kBlow = 1e-3;
/// Radii. Shapes that move this far against each other by halfway may be past each other there.
inline constexpr double kRush = 0.25;
/// The tangent of the angle by which a link may turn until halfway.
inline constexpr double kSharpestBend = 0.33;

template <class Vector>
[[gnu::always_inline]] inline auto dotOf(Vector a, Vector b) {
  const Vector products = a * b;
  return products[0] + products[1];
}

/// A vector's parts along a normal and to the left of it.
template <class Vector>
[[gnu::always_inline]] inline Vector resolved(Vector vec, Vector normal) {
  return bothFirst(normal) * vec + bothSecond(normal) * swapped(vec) * Vector{1, -1};
}

/// The vector that has these parts.
template <class Vector>
[[gnu::always_inline]] inline Vector composed(Vector parts, Vector normal) {
  return bothFirst(normal) * parts + bothSecond(normal) * swapped(parts) * Vector{-1, 1};
}

/// How the normal of a row turns in the second half of a substep. At a speed u along it, the row
/// may close by tilt·u + bend·u² more; round a hollow that is negative, and it must part.
template <class Number>
struct Curve {
  Number bend = 0;
  Number tilt = 0;
  /// It need part no faster than it was closing, but for what the substep's forces add. That is
  /// all that keeping energy asks for, and in a pinch any more would be fed back without end.
  Number least = 0;

  /// From the rates at the start, and the most that forces change a velocity by.
  template <class Vector>
  [[gnu::always_inline]] static Curve of(Number bend, Number tilt, Vector rates, Number forced) {
    const Number along = magnitude(rates[1]);
    const Number more = 2 * forced + 0.02 * along;
    const Number slack = (magnitude(bend) * (2 * along + more) + magnitude(tilt)) * more;
    return {bend, tilt, -atLeast(-rates[0], 0) - slack};
  }

  [[nodiscard]] Number turningAt(Number along) const { return (bend * along + tilt) * along; }

  /// The closing speed that it allows a circle which slides along it. Ending on the curve asks for
  /// r = bend·(r² + along²), and this is the series of that root.
  [[nodiscard]] [[gnu::always_inline]] Number allowedAt(Number along) const {
    const Number slope = bend * along;
    const Number squared = slope * slope;
    return atLeast(along * (tilt + slope * (1 + squared * (1 + 2 * squared))), least);
  }
};

/// Two circles that touch.
template <class Number>
struct Closing {
  /// Now.
  Number gap, approach;
  /// How fast they may close.
  Number allowance;

  /// From their rates along the normal, and the gap, of so many seconds `ahead`.
  template <class Vector>
  [[gnu::always_inline]] static Closing of(Vector rates, Number gap, Number curvature,
                                           double ahead) {
    // Sliding round each other, they part at this speed by that normal.
    const Number turning = rates[1] * rates[1] * curvature * ahead;
    return {gap - (rates[0] - turning * 0.5) * ahead, turning - rates[0],
            atLeast(gap * kSubstepsPerSecond, 0) + turning};
  }

  /// Not zero if they may be parting, or be dealt a blow of this many radii a substep, or rebound
  /// faster than `slowest`.
  [[nodiscard]] [[gnu::always_inline]] auto isUnusual(Number radius, Number restitution,
                                                      double blow, double slowest) const {
    return countIf(restitution * approach > slowest) | countIf(gap > kPartedGap * radius) |
           countIf(approach > blow * kSubstepsPerSecond * radius);
  }
};

/// Not zero if two circles with this relative velocity may be past each other by halfway.
template <class Vector, class Number>
[[gnu::always_inline]] inline auto isRushing(Vector velocity, Number radius) {
  const Number fastest = 2 * kRush * kSubstepsPerSecond * radius;
  return countIf(dotOf(velocity, velocity) > fastest * fastest);
}

/// The same for a link that may turn too far within so many seconds.
template <class Vector>
[[gnu::always_inline]] inline auto isWhirling(Vector velocity, Vector span, double ahead) {
  return countIf(dotOf(velocity, velocity) * (ahead * ahead) >
                 kSharpestBend * kSharpestBend * dotOf(span, span));
}

/// Not zero if a rod or a rope is so short that it holds its ends together, in every direction.
template <class Number>
[[gnu::always_inline]] inline auto isPin(Number length, Number radius) {
  return countIf(length < kDeepOverlap * radius);
}

/// A contact's next impulse, where it is short of the rates that it asks for by `excess`. No
/// contact pulls, and friction is within Coulomb's limit.
template <class Contact, class Vector>
[[gnu::always_inline]] inline Vector relaxedContact(const Contact& contact, Vector excess) {
  const Vector wanted = contact.impulse - excess * contact.gain;
  const Vector normal = greater(bothFirst(wanted), Vector{});
  const Vector most = normal * contact.friction;
  return firstsOf(normal, lesser(greater(bothSecond(wanted), -most), most));
}

/// The softness of a rod or a rope that is short of its length by `gap`. Rigid links that cannot
/// all hold would pull ever harder. As in Levenberg and Marquardt's method, the square of the error
/// bounds that, and is nothing to a link that holds.
template <class Number>
[[gnu::always_inline]] inline Number softnessAt(Number gap, Number length, Number radius) {
  const Number strain = gap / (length + magnitude(gap) + radius);
  return strain * strain;
}

/// What a link needs for one solve, besides its row.
template <class Number>
struct LinkTerms {
  Curve<Number> curve;
  /// The substep over its length.
  Number swing;
  /// The closing speed that each unit of impulse leaves.
  Number softness;
  /// Of its impulse: a rope does not push.
  Number least;
  /// What a unit of impulse does to the closing speed, and one over that and the softness.
  Number response, gain;
  /// How hard it damps motion across it, whatever its tension.
  Number grip = 0;

  /// Its next impulse, at these rates.
  template <class Link, class Vector>
  [[nodiscard]] [[gnu::always_inline]] Vector relaxed(const Link& link, Vector rates) const {
    const Number excess =
        rates[0] + link.allowance + curve.allowedAt(rates[1]) + softness * link.impulse[0];
    const Number tension = atLeast(link.impulse[0] - excess * gain, least);
    // A tension λ pulls its ends into line as a spring of λ/(h·length) would. Past this much of
    // what a substep can follow, it is made a damper too, or the ends would swing ever wider.
    constexpr double kStiffest = 0.25;
    const Number damper = 2 * atLeast(swing * magnitude(tension) - kStiffest, 0) + grip;
    return Vector{tension,
                  damper * (link.impulse[1] * response - rates[1]) / (1 + damper * response)};
  }
};

}  // namespace carom
