#include "stage/stage_archive.hpp"

#include <cmath>

#include "carom/limits.hpp"
#include "stage/indexing.hpp"

namespace carom {
namespace {

void transferCircle(Archive& archive, Stage& stage, Slot slot) {
  Circles& circles = stage.circles;
  Body& body = circles.bodies[slot];
  Rotation& rotation = circles.rotations[slot];
  const Motion shown = body.motion;
  const double shownAngle = rotation.angle;

  // As bit-fields, these cannot be handed over themselves.
  std::uint32_t revision = body.revision;
  auto gait = static_cast<std::uint8_t>(body.gait);
  archive(revision);
  archive.choice(gait, static_cast<std::uint8_t>(Gait::kAsleep));
  body.revision = revision;
  body.gait = static_cast<Gait>(gait);
  archive.bounded(body.motion.position, body.motion.velocity, body.time);
  if (circles.hasTurned) archive(rotation.angle);
  if (circles.hasTurned) archive.bounded(rotation.spin, rotation.time);
  if (stage.hasOwnPull(slot)) {
    archive.require(slot < circles.holds.size(), "a reference to nothing");
    archive.bounded(circles.holds[slot].pull, circles.holds[slot].twist);
  }
  if (!body.isFlying()) {
    Disc& fat = circles.holds[slot].fat;
    archive.bounded(fat.centre, fat.radius);
    archive.require(fat.radius >= body.radius, "a circle that is wrongly filed");
  }
  if (stage.settings.table) {
    Tumble& tumble = circles.tumbles[slot];
    archive.bounded(tumble.spin, tumble.twist, tumble.time, tumble.push);
    archive(tumble.until, tumble.revision);
    archive.require(tumble.time >= 0 && tumble.time <= stage.now && !std::isnan(tumble.until),
                    "a wrong time");
  }
  if (!archive.isReading()) return;
  archive.require(
      body.time >= 0 && body.time <= stage.now && rotation.time >= 0 && rotation.time <= stage.now,
      "a wrong time");
  const Motion motion = stage.motionOf(slot);
  archive.require(
      !body.isAlive() || (motion.position == shown.position && motion.velocity == shown.velocity &&
                          stage.rotationOf(slot).angle == shownAngle),
      "a motion that is not its circle's");
}

void transferFixed(Archive& archive, FixedShape& shape, double now) {
  Course& course = shape.course;
  Filing& filing = shape.filing;
  const Course shown = course;
  archive.bounded(course.centre, course.angle, course.rates.velocity, course.rates.spin,
                  course.time, filing.centre, filing.angle, filing.margin, filing.span);
  archive(course.isWaiting);
  transferMove(archive, course.move);
  if (!archive.isReading()) return;

  const auto isAllowed = [](const std::optional<double>& target) {
    return limits::allows(target.value_or(0));
  };
  const Move move = course.move.value_or(Move{});
  archive.require(
      course.time >= 0 && course.time <= now && limits::allows(course.rates.velocity) &&
          std::abs(course.rates.spin) <= limits::kFixedSpin && limits::allows(course.centre) &&
          limits::allows(course.angle) && isAllowed(move.to.cx) && isAllowed(move.to.cy) &&
          isAllowed(move.to.angle) && move.seconds >= 0 && limits::allows(move.seconds) &&
          course.shownAt(now).centre == shown.centre && course.shownAt(now).angle == shown.angle,
      "a motion that is not its shape's");
  archive.require(limits::allows(filing.centre) && limits::allows(filing.angle) &&
                      filing.margin >= 0 && filing.margin < 1e24 && filing.span >= 0,
                  "a shape that is wrongly filed");
}

/// Where its move began, and when.
void transferLink(Archive& archive, StoredLink& stored, double now) {
  Link& link = stored.link;
  const Link shown = link;
  archive.bounded(stored.time);
  transferMove(archive, link.move);
  if (link.move) {
    archive.bounded(link.x, link.y, link.move->seconds);
    archive(link.length);
  }
  archive.require(
      !archive.isReading() ||
          (stored.time >= 0 && (!link.move || (stored.time <= now && link.move->seconds > 0)) &&
           stored.shownAt(now) == shown),
      "a motion that is not its link's");
}

}  // namespace

void transferMove(Archive& archive, std::optional<LinkMove>& move) {
  bool isGiven = move.has_value();
  LinkMove value = move.value_or(LinkMove{});
  archive(isGiven);
  if (isGiven) archive(value.to.x, value.to.y, value.to.length, value.seconds);
  move = isGiven ? std::optional(value) : std::nullopt;
}

void transferMove(Archive& archive, std::optional<Move>& move) {
  bool isGiven = move.has_value();
  Move value = move.value_or(Move{});
  archive(isGiven);
  if (isGiven) archive(value.to.cx, value.to.cy, value.to.angle, value.seconds);
  move = isGiven ? std::optional(value) : std::nullopt;
}

void transferMotion(Archive& archive, Stage& stage) {
  archive.bounded(stage.now, stage.index.scale.cellSize, stage.index.scale.radius,
                  stage.index.wastedLooks, stage.index.upkeep.mostWastedLooks);
  archive(stage.index.upkeep.churn, stage.index.upkeep.circles, stage.index.upkeep.vertices,
          stage.index.upkeep.wasForStep, stage.index.upkeep.hasFatMargins, stage.circles.hasTurned);
  const Scale scale = stage.index.scale;
  archive.require(stage.now >= 0 && stage.now <= kEpoch && scale.cellSize >= 1e-9 &&
                      scale.cellSize < 1e14 && scale.radius >= 0 &&
                      scale.radius <= scale.cellSize / 2,
                  "a wrong time or scale");

  auto held = static_cast<Slot>(stage.circles.holds.size());
  auto urged = static_cast<Slot>(stage.circles.urgedUntil.size());
  archive.slot(held, stage.circles.size() + 1);
  archive.slot(urged, stage.circles.size() + 1);
  stage.circles.holds.resize(held);
  stage.circles.urgedUntil.resize(urged);
  for (double& until : stage.circles.urgedUntil) archive.bounded(until);
  auto pulled = static_cast<Slot>(stage.circles.pairPulls.size());
  archive.slot(pulled, stage.circles.size() + 1);
  stage.circles.pairPulls.resize(pulled);
  for (PairPull& pull : stage.circles.pairPulls) archive(pull.acceleration, pull.place);
  for (StoredLink& link : stage.links) {
    if (link.isAlive()) transferLink(archive, link, stage.now);
  }
  for (Slot slot = 0; slot < stage.circles.size(); ++slot) transferCircle(archive, stage, slot);
  for (FixedShape& shape : stage.fixed) {
    if (shape.isAlive()) transferFixed(archive, shape, stage.now);
  }

  if (archive.isReading()) stage.edits.clear();
  archive(stage.edits.hasReshaped);
  for (Slot at = 0, count = archive.count(stage.edits.circles().size(), sizeof(Slot)); at < count;
       ++at) {
    Slot circle = archive.isReading() ? 0 : stage.edits.circles()[at];
    auto changes = static_cast<std::uint8_t>(stage.edits.changesOf(circle));
    archive.slot(circle, stage.circles.size());
    archive(changes);
    archive.require(changes != 0, "an edit of nothing");
    stage.edits.note(circle, changes);
  }

  std::vector<Disc> discs;
  if (archive.isReading()) {
    countAll(stage);
    fileAllFixed(stage);
    stage.index.grid = CircleGrid(scale.cellSize);
    discs.resize(stage.circles.size());
    for (Slot slot = 0; slot < stage.circles.size(); ++slot) {
      discs[slot] = stage.circles.bodies[slot].isFlying()
                        ? Disc{stage.centreOf(slot), stage.radiusOf(slot)}
                        : stage.circles.holds[slot].fat;
    }
  }
  stage.index.grid.transfer(archive, stage.circles.bodies, discs);
}

}  // namespace carom
