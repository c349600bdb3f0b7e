#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "carom/shapes.hpp"
#include "carom/vec.hpp"

namespace carom {

struct Filter {
  std::optional<Kind> kind{};
  /// Only shapes whose `group` shares a bit with this.
  std::optional<std::uint32_t> mask{};
};

/// A ray, or a circle of radius `r`, on its way from (x, y) to (x + dx, y + dy).
struct Cast {
  double x = 0;
  double y = 0;
  double dx = 0;
  double dy = 0;
  double r = 0;
  /// Only shapes whose `group` shares a bit with this.
  std::optional<std::uint32_t> mask{};
  std::span<const Id> ignore{};
};

struct CastHit {
  Id id = 0;
  /// How much of the way was free, 0 to 1.
  double fraction = 0;
  Vec point{};
  /// Faces the caster.
  Vec normal{};
};

}  // namespace carom
