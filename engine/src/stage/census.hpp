#pragma once

#include <cstddef>
#include <span>

#include "stage/circles.hpp"
#include "stage/fixed_shape.hpp"
#include "stage/ties.hpp"

namespace carom {

/// How many things there are of each sort that costs something, so that other scenes pay nothing.
struct Census {
  std::size_t circles = 0;
  std::size_t vertices = 0;
  std::size_t links = 0;
  /// Those that may be moving by themselves or on a shape, that can break, and that let their ends
  /// overlap.
  std::size_t drivenLinks = 0;
  std::size_t weakLinks = 0;
  std::size_t looseLinks = 0;
  std::size_t motors = 0;
  std::size_t charged = 0;
  std::size_t solids = 0;
  std::size_t sensors = 0;
  std::size_t zones = 0;
  std::size_t patches = 0;
  std::size_t kickers = 0;
  std::size_t belts = 0;
  std::size_t driven = 0;
  std::size_t withMaterial = 0;
  std::size_t rolling = 0;
  std::size_t filtered = 0;

  static Census of(const Circles& circles, std::span<const FixedShape> fixed,
                   std::span<const StoredLink> links);

  /// The change is 1 or −1.
  void count(const Drive& drive, int change);
  void count(const Build& build, int change);
  void count(const Surface& surface, int change);
  void count(const FixedShape& shape, int change);
  void count(const StoredLink& link, int change);
};

}  // namespace carom
