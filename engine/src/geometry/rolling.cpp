#include "geometry/rolling.hpp"

#include <algorithm>
#include <cmath>

#include "tuning.hpp"

namespace carom {
namespace {

Vec slipOf(const Ball& ball) { return ball.isPuck ? ball.velocity : ball.velocity - ball.roll; }

/// What friction does to the roll, and so to the slip, over what it does to the centre.
double rollPerCentre(const Ball& ball) { return ball.isPuck ? 0 : ball.rimPerCentre; }
double slipPerCentre(const Ball& ball) { return 1 + rollPerCentre(ball); }

double spinLoss(const Ball& ball, const Table& table) {
  return ball.rimPerCentre > 0 ? table.spinning : 0;
}

/// Friction at the foot, as much as takes this from the slip.
void grip(Ball& ball, Vec slip) {
  const Vec change = slip / slipPerCentre(ball);
  ball.velocity -= change;
  ball.roll += change * rollPerCentre(ball);
}

/// As much of a vector as is no longer than this.
Vec upTo(Vec vec, double most) {
  const double size = length(vec);
  return size <= most ? vec : vec * (most / size);
}

}  // namespace

// Friction is against the slip, and changes the slip along itself, so its direction is steady.
// Damping scales velocity and spin alike, which keeps that so.
Phase beginPhase(Ball& ball, const Table& table, double damping, double stopSpeed) {
  const auto timeToEnd = [&](double speed, double loss, double last = 0) {
    if (speed <= last) return 0.0;
    if (loss + damping * last == 0) return kNever;
    return Flight{{}, damping}.timeToGlide((speed - last) / (loss + damping * speed));
  };
  const double spinning = spinLoss(ball, table);
  Phase phase{{}, {}, 0, kNever};
  if (const double time = timeToEnd(std::abs(ball.spin), spinning); time > kTimeSlack) {
    phase.twist = ball.spin > 0 ? -spinning : spinning;
    phase.seconds = time;
  } else {
    ball.spin = 0;
  }

  const Vec slip = slipOf(ball);
  const double sliding = table.sliding * table.g;
  const double slipping = length(slip);
  const bool isRounding = slipping <= kLeastParting * length(ball.velocity);
  if (const double time =
          timeToEnd(slipping, sliding * slipPerCentre(ball), ball.isPuck ? stopSpeed : 0);
      time > kTimeSlack && !isRounding) {
    phase.pull = slip * (-sliding / slipping);
    phase.rollGain = phase.pull * -rollPerCentre(ball);
    phase.seconds = std::min(phase.seconds, time);
    return phase;
  }
  grip(ball, slip);
  if (ball.isPuck) return phase;

  const double rolling = table.rolling * table.g;
  const double speed = length(ball.velocity);
  if (const double time = timeToEnd(speed, rolling, stopSpeed); time > kTimeSlack) {
    phase.pull = phase.rollGain = ball.velocity * (-rolling / speed);
    phase.seconds = std::min(phase.seconds, time);
  } else {
    ball.velocity = {};
  }
  ball.roll = ball.velocity;
  return phase;
}

// Each friction takes what would end its motion by the step's end, or as much as it can. So a ball
// that the cloth can hold on a slope stays exactly still.
Ball rubbed(const Ball& start, Ball end, const Table& table, double seconds) {
  const double spinning = spinLoss(end, table) * seconds;
  end.spin -= std::clamp(end.spin, -spinning, spinning);
  const double most = table.sliding * table.g * slipPerCentre(end) * seconds;
  const Vec slip = slipOf(end);
  grip(end, upTo(slip, most));
  if (end.isPuck || !(length(slip) < most)) return end;
  const double rolled = seconds * std::max(0.0, 1 - length(slipOf(start)) / most);
  end.velocity -= upTo(end.velocity, table.rolling * table.g * rolled);
  end.roll = end.velocity;
  return end;
}

}  // namespace carom
