// The exponential and the logarithm, from + − × ÷ and sqrt: each platform's own would round
// differently.

#include "geometry/flight.hpp"

#include <cmath>

#include "support/constants.hpp"

namespace carom {

Flight::Weights Flight::dampedWeights(double time) const {
  int halvings = 0;
  for (; damping * time > 0.125; ++halvings) time /= 2;

  // With x = λt, fall = t²·(1/2! − x/3! + x²/4! − …), which has no cancellation.
  const double x = damping * time;
  double series = 1;
  for (int term = 11; term > 2; --term) series = 1 - x / term * series;
  const double fall = time * time / 2 * series;
  const double glide = time - damping * fall;
  Weights result{1 - damping * glide, glide, fall};

  // The same flight twice over.
  for (; halvings > 0; --halvings) {
    result = {result.kept * result.kept, result.glide * (1 + result.kept),
              2 * result.fall + result.glide * result.glide};
  }
  return result;
}

double Flight::dampedTimeToGlide(double glide) const {
  // t = −ln(1 − lost) / λ. Each square root of 1 − lost halves the logarithm.
  double lost = damping * glide;
  if (!(lost < 1)) return kNever;
  double scale = glide;
  while (lost > 0.25) {
    const double shrink = 1 / (1 + std::sqrt(1 - lost));
    lost *= shrink;
    scale *= 2 * shrink;
  }

  // −ln(1 − y) = 2·(u + u³/3 + u⁵/5 + …), with u = y / (2 − y).
  const double u = lost / (2 - lost);
  double series = 0;
  for (int power = 19; power > 0; power -= 2) series = 1.0 / power + u * u * series;
  return scale * 2 / (2 - lost) * series;
}

}  // namespace carom
