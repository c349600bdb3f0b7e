// Turns bytes into shapes and settings. Zeros give the plainest, and many values lie on a grid, so
// that exact ties, repeated vertices and concentric rings are common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "carom/world.hpp"

namespace carom::test {

using Bytes = std::span<const std::uint8_t>;

/// What holds for a whole run.
struct Style {
  /// The common radius.
  double unit = 1;
  Vec origin{};
  /// Whether numbers may lie at the very limits, where only sanity is promised.
  bool isWild = false;
  /// Whether it keeps to what the tutorial's solver can honour.
  bool isPlain = false;
  /// Whether it has what turns, kicks, pulls and links. Without, more of its energy can be checked.
  bool isBusy = false;
};

/// The arguments of one call.
class Choices {
 public:
  Choices(Bytes bytes, const Style& style);

  std::size_t below(std::size_t count);
  bool oneIn(std::size_t count) { return below(count) == count - 1; }
  template <class Value>
  Value among(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

  Style style();
  Settings settings();
  Circle circle();
  FixedCircle fixedCircle();
  FixedPolygon fixedPolygon();
  /// With no ends yet.
  Link link();
  Attractor attractor();
  Target target();
  LinkTarget linkTarget(bool hasPoint);
  Traits traits();
  Vec point();
  Vec velocity();
  double radius();
  double seconds();

  /// Whether one of the numbers so far was not finite, which every call must refuse.
  [[nodiscard]] bool isSpoilt() const { return numbers_ > spoiltNumber_; }

 private:
  /// Mostly `usual`; in a wild run maybe one of the `extremes`.
  double number(double usual, std::initializer_list<double> extremes);
  double signedNumber(double usual);
  /// From −8 to 8.
  double step();
  double restitution();
  double friction();
  double damping();
  Vec acceleration();
  /// Whether to use one of the features of a busy run.
  bool sometimes(std::size_t count) { return oneIn(count) && style_.isBusy; }
  template <class Shape>
  void finish(Shape& shape);

  Bytes bytes_;
  Style style_;
  std::size_t next_ = 0;
  std::size_t numbers_ = 0;
  std::size_t spoiltNumber_ = SIZE_MAX;
};

}  // namespace carom::test
