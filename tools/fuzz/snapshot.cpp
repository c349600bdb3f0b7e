// The libFuzzer target for the reader of snapshots. Each input is given a right length and
// checksum, so that the search gets behind them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "../../tests/engine/support/scenes.hpp"
#include "../../tests/engine/support/sealing.hpp"
#include "seeds.hpp"

namespace {

using namespace carom;
using namespace carom::test;

/// What a game does with a world. Any call may be refused, but none may crash or hang.
void use(World& world) {
  Settings settings = world.settings();
  settings.maxCollisionsPerStep = std::min(settings.maxCollisionsPerStep, 1e3);
  world.configure(settings);
  watchAll(world);
  runFrames(world, 2);
  CircleArrays arrays;
  world.read(arrays);
  for (const Id id : world.queryCircle({}, 50)) std::ignore = world.touching(id);
  if (!arrays.id.empty()) world.remove(arrays.id[0]);
  world.dragTo(world.addCircle({.r = 5}), {30, -90});
  world.step();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < kContentsAt + kChecksumSize) return 0;
  World world;
  try {
    world.restore(resealed({data, data + size}));
  } catch (const Error&) {
    if (world.hash() != World().hash()) std::abort();
    return 0;
  }
  try {
    use(world);
  } catch (const Error&) {
    // A step may meet a limit.
  }
  // Whatever came of it can be sent on.
  World().restore(world.snapshot());
  return 0;
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  std::vector<std::vector<std::uint8_t>> seeds;
  Scene plain = gas(2, 0.3, 1);
  plain.settings.solver = Solver::kTutorial;
  for (const Scene& scene : {fairground(3), pile(2, 3, 1), gas(2, 0.3, 1), plain}) {
    World world = scene.world();
    for (const double seconds : {0.0, 0.2003, 0.7, 5.0}) {
      world.step(seconds);
      seeds.push_back(world.snapshot());
    }
  }
  writeSeeds(seeds);
  return 0;
}
