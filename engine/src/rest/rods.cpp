// An impact on a circle with rods moves all that they join, as one linkage.

#include <algorithm>
#include <vector>

#include "carom/limits.hpp"
#include "response/impulse.hpp"
#include "rest/rest.hpp"

namespace carom {
namespace {

constexpr int kSweeps = 64;
/// Of the circles' own response. A linkage that gives less is locked, and its rows take the blow.
constexpr double kLeastResponse = 1e-4;

}  // namespace

// The impulse changed the velocities by Δ as if the circles were free. Without what the rods
// forbid, Δ is smaller, and has w times the energy. So 1/w times that obeys the law of restitution.
// Sweeps that stop short only leave w too large, and never add energy.
double Rest::carryThroughRods(Run& run, Slot circle, Slot second, Vec change, double restitution) {
  Stage& stage = run.stage;
  struct Rod {
    const Row* row;
    Vec direction;
  };
  std::vector<Rod> rods;
  Slots moved;
  for (const Slot end : {circle, second}) {
    if (end == kNoSlot || std::ranges::count(moved, end) > 0) continue;
    moved.push_back(end);
    if (!graph.isAwake(end) || stage.circles.linksOf(end).empty()) continue;
    Island& island = graph.islands[graph.nodes[end].island];
    if (!island.isSmall()) return 1;
    for (const Slot member : island.circles) {
      if (std::ranges::count(moved, member) == 0) moved.push_back(member);
    }
    for (const Row& row : island.rowsOf(Partner::kLink)) {
      if (row.linkType != LinkType::kRod || row.reach == 0) continue;
      const Vec far = row.a == row.b ? stage.links[graph.pairs[row.pair].other.slot].point()
                                     : stage.centreOf(row.b);
      const Vec span = far - stage.centreOf(row.a);
      rods.push_back({&row, directionOf(span, length(span))});
    }
  }
  if (rods.empty()) return 1;

  // By place in `moved`. The last stays zero, for a wall or a sleeper.
  std::vector<Vec> changes(moved.size() + 1);
  const auto changeOf = [&](Slot slot) -> Vec& {
    return changes[std::ranges::find(moved, slot) - moved.begin()];
  };
  const auto energy = [&] {
    double sum = 0;
    for (const Slot slot : moved) sum += stage.circles.masses[slot] * lengthSquared(changeOf(slot));
    return sum;
  };
  const double share =
      second == kNoSlot ? 1 : shareOf(stage.circles.masses[circle], stage.circles.masses[second]);
  changeOf(circle) = change * share;
  if (second != kNoSlot) changeOf(second) = change * (share - 1);
  const std::vector<Vec> applied = changes;
  const double free = energy();

  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const auto [row, direction] : rods) {
      Vec& a = changeOf(row->a);
      Vec& b = changeOf(row->b);
      const Vec step = direction * (dot(&a == &b ? a : a - b, direction) * row->gain[0]);
      a -= step * row->shares[0];
      b += step * row->shares[1];
    }
  }
  const double response = energy() / free;
  if (!(response > kLeastResponse)) return 1;
  // Motion along the rods, as from friction, changes how fast the linkage approaches.
  double work = 0;
  for (std::size_t index = 0; index < moved.size(); ++index) {
    const Vec before = stage.motionOf(moved[index]).velocity - applied[index];
    work += stage.circles.masses[moved[index]] * dot(before, changes[index] - applied[index]);
  }
  const double factor = std::max(0.0, 1 - (1 + restitution) * work / free) / response;

  for (std::size_t index = 0; index < moved.size(); ++index) {
    const Slot slot = moved[index];
    Motion motion = stage.motionOf(slot);
    motion.velocity += changes[index] * factor - applied[index];
    if (!limits::allows(motion.velocity)) continue;
    run.sense(slot);
    stage.launch(slot, motion);
    if (graph.isAwake(slot)) disturb(stage, slot);
  }
  return factor;
}

}  // namespace carom
