#include "contacts/tension.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

double forceOf(const Stage& stage, const Row& row, double load) {
  return load * row.mass / stage.flight().weights(kSubstep).glide;
}

/// A mechanism's load is that of one moment of its step, and a pile's lags behind its impulse.
double loadAt(const Row& row, const Pace& pace, double time) {
  if (row.form == Row::Form::kPin) return length({row.load.normal, row.load.tangent});
  if (pace.method == Method::kSwept) return row.load.normal + row.blow;
  const double load =
      row.load.normal + row.trend * std::clamp(time - pace.loadTime, -kSubstep, kSubstep);
  return row.isOneSided() ? std::max(load, 0.0) : load;
}

}  // namespace

double tensionIn(const Stage& stage, const Graph& graph, Slot link) {
  const StoredLink& stored = stage.links[link];
  const double own = solvableMass(stage.circles.masses[stored.a]);
  const double mass =
      stored.b == kNoSlot ? own : reducedMass(own, solvableMass(stage.circles.masses[stored.b]));
  if (stored.isSpringFor(mass)) {
    const Motion near = stage.motionOf(stored.a);
    const Motion far = stage.farEndOf(stored);
    const double distance = length(near.position - far.position);
    const double rate =
        dot(directionOf(near.position - far.position, distance), near.velocity - far.velocity);
    const auto [stiffness, damping] = stored.springFor(mass);
    return stiffness * (distance - stored.lengthAt(stage.now)) +
           damping * (rate - stored.reelingAt(stage.now));
  }
  if (stage.circles.bodies[stored.a].isFlying()) return 0;
  const Slot pair = graph.find(stored.a, {Partner::kLink, link});
  if (pair == kNoSlot) return 0;
  const Row& row = graph.rowOf(pair);
  const Pace still{.loadTime = stage.now};
  return forceOf(
      stage, row,
      loadAt(row, graph.isAwake(stored.a) ? graph.islands()[graph.islandOf(stored.a)].pace : still,
             stage.now));
}

Break firstToBreak(const Stage& stage, const Island& island, double seconds) {
  Break first;
  double worst = 1;
  for (const Row& row : island.rows) {
    if (!row.isLink()) continue;
    const double most = stage.links[row.other.slot].link.maxTension.value_or(kNever);
    const auto shareAt = [&](double time) {
      return std::abs(forceOf(stage, row, loadAt(row, island.pace, time))) / most;
    };
    // A jerk counts as the force that would deal it in a substep.
    const double jerk =
        island.pace.method == Method::kSwept ? 0 : std::abs(forceOf(stage, row, row.blow)) / most;
    const double start = shareAt(stage.now);
    const double end = shareAt(stage.now + seconds);
    if (std::max(start, jerk) > worst) {
      worst = std::max(start, jerk);
      first = {row.other.slot, 0};
    } else if (const double wait = seconds * (1 - start) / (end - start);
               end > 1 && start <= 1 && wait < first.wait) {
      first = {row.other.slot, wait};
    }
  }
  return first;
}

}  // namespace carom
