#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "carom/shapes.hpp"
#include "carom/vec.hpp"

namespace carom {

enum class EventType : std::uint8_t { kHit, kEnter, kLeave, kBlocked, kPart, kBreak };

struct Event {
  EventType type = EventType::kHit;
  /// A circle; of two, the lower id.
  Id a = 0;
  /// What it hit or parts from, the sensor, the fixed shape that it blocks, or the other end of its
  /// link, if that has an id.
  Id b = 0;
  double time = 0;
  /// For a hit: where, the normal from `b` to `a`, and the impulse along it.
  Vec point{};
  Vec normal{};
  double impulse = 0;
  /// For a break.
  Id link = 0;
};

struct Stats {
  std::size_t circles = 0;
  /// All so far, walls too.
  std::uint64_t collisions = 0;
  double kineticEnergy = 0;
  /// Of gravity, which has none at the origin, and of springs, attractors and charges.
  double potentialEnergy = 0;
  Vec momentum{};
};

/// Every circle, in the order added, for drawing.
struct CircleArrays {
  std::vector<Id> id;
  std::vector<double> cx, cy, r, vx, vy, angle;
  /// Empty in a world where no circle has had either, and there has been no table.
  std::vector<double> spinX, spinY;
};

/// New values for many circles. Each column that is given has one value for each circle.
struct CircleColumns {
  /// Without it, every circle, in the order added.
  std::optional<std::span<const Id>> id{};
  std::optional<std::span<const double>> cx{}, cy{}, r{}, vx{}, vy{}, ax{}, ay{}, spinX{}, spinY{};
};

}  // namespace carom
