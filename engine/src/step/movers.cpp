#include "step/movers.hpp"

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "stage/fixed_edits.hpp"
#include "stage/lookup.hpp"

namespace carom {
namespace {

/// A waiting shape tries to go on once a tick. If it is halted again this soon, that is no news.
constexpr double kSameHaltSeconds = 8 * kTick;

void stop(Stage& stage, Slot slot) {
  Course course = stage.fixed[slot].course.at(stage.now);
  course.abandonMove();
  course.rates = {};
  setCourse(stage, slot, course);
}

}  // namespace

void Movers::reschedule(Stage& stage) {
  if (stage.moving.empty()) {
    nextTick_ = kNever;
  } else if (nextTick_ == kNever) {
    nextTick_ = (std::floor(stage.now * kTicksPerSecond) + 1) / kTicksPerSecond;
  }
  due_ = nextTick_;
  for (std::size_t index = stage.moving.size(); index-- > 0;) {
    const Slot slot = stage.moving[index];
    const Course& course = stage.fixed[slot].course;
    const double soon = std::min(stage.now + 2 * kTick, course.arrival());
    if (!limits::allows(course.centreAt(soon)) ||
        std::abs(course.angleAt(soon)) > limits::kFixedAngle) {
      stop(stage, slot);
    }
    due_ = std::min(due_, std::max(stage.now, course.arrival()));
  }
}

void Movers::attend(Run& run, const Contacts& contacts) {
  Stage& stage = run.stage;
  const bool isTick = stage.now >= nextTick_;
  if (isTick) nextTick_ = (std::floor(stage.now * kTicksPerSecond + 0.5) + 1) / kTicksPerSecond;
  if (std::ranges::any_of(stage.moving,
                          [&](Slot slot) { return stage.fixed[slot].manner.isSensor; })) {
    run.senseAll();
  }

  for (std::size_t index = stage.moving.size(); index-- > 0;) {
    const Slot slot = stage.moving[index];
    const FixedShape& shape = stage.fixed[slot];
    if (shape.course.arrival() <= stage.now) {
      Course course = shape.course.at(stage.now);
      course.arrive();
      setCourse(stage, slot, course);
    } else if (isTick && shape.course.isWaiting) {
      const auto halt = std::ranges::find(halts_, shape.id, &Halt::shape);
      if (halt != halts_.end()) {
        halt->lastWaited = stage.now;
        const std::optional<ShapeRef> circle = find(stage, halt->circle);
        if (circle && !circle->isFixed && contacts.isSqueezed(stage, circle->slot)) continue;
      }
      Course course = shape.course.at(stage.now);
      course.isWaiting = false;
      setCourse(stage, slot, course);
    } else if (isTick) {
      keepFiled(stage, slot);
    }
  }
  std::erase_if(halts_,
                [&](const Halt& halt) { return halt.lastWaited + kSameHaltSeconds < stage.now; });
  reschedule(stage);
}

void Movers::halt(Run& run, const Jam& jam) {
  Stage& stage = run.stage;
  const FixedShape& shape = stage.fixed[jam.shape];
  if (!shape.isMoving()) return;
  const Halt halt{shape.id, stage.circles.ids[jam.circle], stage.now};
  bool isNews = true;
  if (shape.course.move || shape.course.rates.spin != 0) {
    isNews = std::erase_if(halts_, [&](const Halt& old) { return old.shape == shape.id; }) == 0;
    halts_.push_back(halt);
    Course course = shape.course.at(stage.now);
    course.isWaiting = true;
    setCourse(stage, jam.shape, course);
  } else {
    stop(stage, jam.shape);
  }
  reschedule(stage);
  if (isNews && stage.circles.bodies[jam.circle].isAlive())
    run.log.record({EventType::kBlocked, halt.circle, halt.shape, stage.epoch + stage.now});
}

void Movers::shiftClock(double by) {
  for (Halt& halt : halts_) halt.lastWaited += by;
  nextTick_ = kNever;
}

void Movers::transfer(Archive& archive, double now) {
  archive(nextTick_);
  archive.require(nextTick_ == kNever || (nextTick_ >= now && nextTick_ < now + 2 * kTick),
                  "a wrong time");
  halts_.resize(archive.count(halts_.size(), sizeof(Halt)));
  for (Halt& halt : halts_) {
    archive(halt.shape, halt.circle);
    archive.bounded(halt.lastWaited);
  }
}

}  // namespace carom
