// What an impulse of a row does to its circles.
#pragma once

#include "response/impulse.hpp"
#include "rest/island_solver.hpp"

namespace carom {

/// Through their centres.
[[gnu::always_inline]] inline void IslandSolver::push(const Row& row, Double2 impulse) {
  const Double2 change = composed(impulse, row.normal);
  particles[row.a].velocity += change * bothFirst(row.shares);
  particles[row.b].velocity -= change * bothSecond(row.shares);
}

/// At their rims.
[[gnu::always_inline]] inline void IslandSolver::rub(const Row& row, Double2 impulse) {
  const Double2 rims = bothSecond(impulse) * kRimPerCentre * row.shares;
  push(row, impulse);
  particles[row.a].rim -= rims[0];
  particles[row.b].rim -= rims[1];
}

inline void IslandSolver::resistRolling(const Row& row, double impulse) {
  const Double2 rims = row.shares * (kRimPerCentre * impulse * row.radius);
  particles[row.a].rim += rims[0] / particles[row.a].radius;
  particles[row.b].rim -= rims[1] / particles[row.b].radius;
}

}  // namespace carom
