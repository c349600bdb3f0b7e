#pragma once

#include <cstdint>

#include "contacts/graph.hpp"

namespace carom {

/// What an island is made of. It follows from the island alone, and is kept from step to step.
class Makeup {
 public:
  /// Chooses the cheaper way to solve an island that is accurate enough for it.
  Method chooseMethod(const Stage& stage, const Graph& graph, Island& island);

  /// As of the last choice.
  [[nodiscard]] bool hasFriction() const { return hasFriction_; }
  [[nodiscard]] bool hasLinks() const { return links_ > 0; }

 private:
  void update(const Stage& stage, const Island& island);

  std::uint64_t revision_ = 0;
  bool hasFriction_ = false;
  std::size_t rows_ = 0;
  /// Between circles that are awake, and those of them with friction.
  std::size_t contacts_ = 0;
  std::size_t rough_ = 0;
  std::size_t links_ = 0;
  std::size_t ropes_ = 0;
  /// Springs and pins, which sweeps do not know.
  std::size_t others_ = 0;
};

}  // namespace carom
