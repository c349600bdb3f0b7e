#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "scenes.hpp"

namespace carom::test {

/// Runs `check(world, runTo)` at 30 and at 144 frames a second. `runTo` steps to a time.
template <class Check>
void atTwoRates(const Scene& scene, Check check) {
  for (const double hertz : {30, 144}) {
    SCOPED_TRACE(hertz);
    World world = scene.world();
    check(world, [&](double time) {
      while (world.time() < time - 1e-12) world.step(std::min(1 / hertz, time - world.time()));
    });
  }
}

}  // namespace carom::test
