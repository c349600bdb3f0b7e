#include "stage/course.hpp"

#include <algorithm>

namespace carom {
namespace {

/// Calls `visit(target, place, rate)` for each of x, y and the angle that the move names.
template <class Visit>
void forEachNamed(Course& course, Visit visit) {
  if (!course.move) return;
  const Target& to = course.move->to;
  if (to.cx) visit(*to.cx, course.centre.x, course.rates.velocity.x);
  if (to.cy) visit(*to.cy, course.centre.y, course.rates.velocity.y);
  if (to.angle) visit(*to.angle, course.angle, course.rates.spin);
}

}  // namespace

Course Course::at(double now) const {
  Course later = *this;
  later.centre = centreAt(now);
  later.angle = angleAt(now);
  later.time = now;
  if (move) later.move->seconds = std::max(0.0, move->seconds - runTime(now));
  return later;
}

Course Course::shownAt(double now) const {
  Course shown = at(now);
  if (move && shown.move->seconds <= std::min(kTimeSlack, move->seconds / 1024)) shown.arrive();
  return shown;
}

void Course::begin(const Move& next) {
  abandonMove();
  move = next;
  forEachNamed(*this, [&](double target, double place, double& rate) {
    rate = (target - place) / next.seconds;
  });
}

void Course::abandonMove() {
  forEachNamed(*this, [](double /*target*/, double /*place*/, double& rate) { rate = 0; });
  move.reset();
  isWaiting = false;
}

void Course::arrive() {
  forEachNamed(*this, [](double target, double& place, double /*rate*/) { place = target; });
  abandonMove();
}

}  // namespace carom
