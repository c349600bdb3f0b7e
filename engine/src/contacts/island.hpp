#pragma once

#include <cstdint>
#include <vector>

#include "contacts/row.hpp"
#include "tuning.hpp"

namespace carom {

/// How an island is solved.
enum class Method : std::uint8_t {
  /// As a mechanism.
  kDirect,
  /// As a pile.
  kSwept,
  /// Its contacts as a pile, with its links as one block of each sweep.
  kMixed,
};

/// What the solvers remember of an island from one step to the next.
struct Pace {
  Method method = Method::kDirect;
  /// When its motion runs out, if that is before the end of the substep.
  double until = kNever;
  /// When its rows had their loads, if its last step was as a mechanism.
  double loadTime = kNever;
  /// The longest step that has lately been accurate enough.
  double longestStep = kSubstep;
  /// How often it has been solved in this substep.
  std::uint32_t solves = 0;
  /// Whether its circles are on a curve that the motions of its last step only approach.
  bool isCurved = false;
  /// Whether sweeps have failed it since the last review.
  bool isStubborn = false;
  /// Whether easing has stopped helping.
  bool isStuck = false;
  /// Whether its links form a mesh too dense to factorise cheaply, and how many they then were.
  bool isMeshed = false;
  std::uint32_t linksJudged = 0;
};

/// Circles that are awake and joined by rows. Islands merge at once, and split at reviews.
struct Island {
  Slots circles;
  std::vector<Row> rows;
  /// Changes with anything but an addition at the end of those lists. No two islands have the same.
  std::uint64_t revision = 0;
  Pace pace;
  /// The mean acceleration that its circles bear on each other.
  double pressure = 0;
  /// Radii: its deepest overlap, and the sum of all at the last review.
  double deepest = 0;
  double reviewedOverlap = kNever;

  [[nodiscard]] std::size_t size() const { return circles.size() + rows.size(); }
};

}  // namespace carom
