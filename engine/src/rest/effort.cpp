// How many sweeps an island gets.

#include <algorithm>

#include "rest/island_solver.hpp"

namespace carom {
namespace {

/// Rows times sweeps, and sweeps, that an island may take to be solved to the last digits.
constexpr std::size_t kFineBudget = 1024;
constexpr std::size_t kMostFineSweeps = 64;
/// The same where every circle is given impulses, frame after frame, which would keep it ringing.
constexpr std::size_t kSteeredBudget = 1 << 15;
/// The same for the first solve of a pile that is loaded.
constexpr std::size_t kColdBudget = 1 << 20;
constexpr std::size_t kMostColdSweeps = 1024;
/// Of the island's speeds. A sweep that changes less has left nothing to solve.
constexpr double kFineChange = 1e-10;

/// Radii a substep, and sweeps. Past that budget it is swept until its rows change by less than
/// this on average, but only so often.
constexpr double kRoughChange = 2e-3;
constexpr std::size_t kMostSweeps = 16;
/// Of that change: enough for a small pile of more than these few rows.
constexpr double kStackChange = 0.01;
constexpr std::size_t kFewRows = 3;

}  // namespace

IslandSolver::Effort IslandSolver::effortFor(const Job& job) const {
  Island& island = job.island;
  const std::size_t rows = island.rowCount();
  const bool isExact = job.stage.settings.solver == Solver::kExact;
  Double2 speeds{};
  for (const Slot circle : isPacked_ ? std::span<const Slot>{} : island.circles) {
    speeds = greater(speeds, magnitude(particles[circle].unheld));
  }
  Effort effort{.fine = kFineChange * (speeds[0] + speeds[1]),
                .rough = (isExact ? 0.01 : 1) * kRoughChange * smallest_ * kSubstepsPerSecond,
                .fineSweeps = std::clamp<std::size_t>(kFineBudget / rows, 1, kMostFineSweeps),
                .mostSweeps = kMostSweeps * (isExact ? 4 : 1)};
  if (!island.isPile()) return effort;

  const auto isSteered = [&](Slot circle) { return job.graph.nodes[circle].steeredFor > 0; };
  if (isCold_) {
    effort.fineSweeps = std::min(kColdBudget / rows, kMostColdSweeps);
  } else if (rows <= kSteeredBudget / 8 && std::ranges::all_of(island.circles, isSteered)) {
    effort.fineSweeps = std::min(kSteeredBudget / rows, kMostFineSweeps);
  } else if (rows > kFewRows && island.isSmall() && slop_ > 0 && !hasMovingWall_ &&
             island.rowsOf(Partner::kCircle).front().friction > 0) {
    // A stack with slop and friction has no use for its last digits, but to tell of a jam.
    effort.fine = std::max(effort.fine, kStackChange * effort.rough);
  }
  // A pile that is swept twice stops ringing much sooner, and so sleeps.
  effort.fineSweeps = std::max<std::size_t>(effort.fineSweeps, 2);
  return effort;
}

}  // namespace carom
