#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "carom/error.hpp"
#include "carom/limits.hpp"
#include "carom/queries.hpp"
#include "carom/reports.hpp"
#include "carom/settings.hpp"
#include "carom/shapes.hpp"
#include "carom/vec.hpp"

namespace carom {

class Simulation;

/// A world of circles and fixed shapes.
///
/// A wrong call throws `Error` and leaves the world as it was. Worlds share nothing, so each may
/// have a thread of its own; one world serves one thread at a time, even for reading.
class World {
 public:
  explicit World(const Settings& settings = {});
  /// A copy has the same ids and time, watches nothing, and continues bit for bit as this would.
  World(const World& other);
  World& operator=(const World& other);
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  Id addCircle(const Circle& circle);
  Id addFixedCircle(const FixedCircle& circle);
  Id addFixedPolygon(const FixedPolygon& polygon);
  Id addSegment(Vec from, Vec to, const Traits& traits = {});
  Id addLink(const Link& link);
  Id addAttractor(const Attractor& attractor);
  /// Makes room for this many circles in all, so that adding them wastes no memory.
  void reserve(std::size_t circles);

  [[nodiscard]] bool has(Id id) const;
  [[nodiscard]] Kind kindOf(Id id) const;
  /// In the order added.
  [[nodiscard]] std::vector<Id> ids(Kind kind) const;
  [[nodiscard]] Circle circle(Id id) const;
  [[nodiscard]] FixedCircle fixedCircle(Id id) const;
  [[nodiscard]] FixedPolygon fixedPolygon(Id id) const;
  [[nodiscard]] Link link(Id id) const;
  [[nodiscard]] Attractor attractor(Id id) const;
  /// The ids, ascending, of the links on a shape.
  [[nodiscard]] std::vector<Id> linksOf(Id id) const;
  /// The ids, ascending, of the shapes that this one touches now. Sensors touch nothing.
  [[nodiscard]] std::vector<Id> touching(Id id) const;
  /// The force in a link now, negative when it pushes. That of a rod or a rope is found by
  /// stepping.
  [[nodiscard]] double tensionOf(Id link) const;
  /// Fills `arrays`, reusing their memory. Under `kTutorial` they are smoothed between frames.
  void read(CircleArrays& arrays) const;

  /// Replaces a shape of the same kind. A new position teleports; `dragTo` sweeps.
  void set(Id id, const Circle& circle);
  void set(Id id, const FixedCircle& circle);
  void set(Id id, const FixedPolygon& polygon);
  void set(Id id, const Link& link);
  void set(Id id, const Attractor& attractor);
  /// Sets many circles at once. It checks everything before it changes anything.
  void setArrays(const CircleColumns& columns);
  /// Takes a fixed shape there at a steady rate, and stops it exactly there after `seconds`.
  void moveTo(Id id, const Target& target, double seconds);
  /// The same for a link's point and length, which does work on its circles.
  void moveLinkTo(Id id, const LinkTarget& target, double seconds);
  /// Whether there was such a shape. Its links go with it.
  bool remove(Id id);
  /// Removes every shape. The settings, the time and what is watched stay.
  void clear();

  /// Throws where it would pass `maxCollisionsPerStep` or carry a circle out of the limits; the
  /// world is then at the time that it reached.
  void step(double dt = 1.0 / 60);
  [[nodiscard]] double time() const;
  void configure(const Settings& settings);
  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] Stats stats() const;
  /// Rises when a fixed shape, a link or an attractor is added, set, dragged, stopped or removed.
  [[nodiscard]] std::uint64_t revision() const;

  /// Adds impulse / mass to a circle's velocity.
  void applyImpulse(Id id, Vec impulse);
  /// Sweeps a shape there now, as a hand would, pushing circles aside. Gives where it ended.
  Vec dragTo(Id id, Vec target);

  /// The ids, ascending, of what is touched. Fixed circles and closed polygons are filled.
  [[nodiscard]] std::vector<Id> queryPoint(Vec point, const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Id> queryCircle(Vec centre, double r, const Filter& filter = {}) const;
  [[nodiscard]] std::vector<Id> queryRect(Vec corner, Vec opposite,
                                          const Filter& filter = {}) const;
  /// The first thing met. It skips sensors, and what it starts on but moves away from.
  [[nodiscard]] std::optional<CastHit> cast(const Cast& cast) const;

  /// Asks for events of a type: those of one shape, or all. Each `unwatch` undoes one `watch`.
  void watch(EventType type, std::optional<Id> id = {});
  void unwatch(EventType type, std::optional<Id> id = {});
  /// What was watched for and happened in the last step, in time order. Valid until the next step.
  [[nodiscard]] std::span<const Event> events() const;

  /// The whole state, with any bytes of your own attached. Taking one changes no bit.
  [[nodiscard]] std::vector<std::uint8_t> snapshot(
      std::span<const std::uint8_t> attachment = {}) const;
  /// Continues bit for bit as the snapshot's world did. What is watched stays.
  void restore(std::span<const std::uint8_t> snapshot);
  /// The part of a snapshot that was attached. It checks the mark, version, length and checksum.
  static std::span<const std::uint8_t> attachmentOf(std::span<const std::uint8_t> snapshot);
  /// Sixteen hexadecimal digits, equal for worlds in the same state.
  [[nodiscard]] std::string hash() const;

 private:
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace carom
