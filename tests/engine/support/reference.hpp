#pragma once

#include "scenes.hpp"

namespace carom::test {

/// Elastic, weightless motion by brute force: at every collision it tries every pair and moves
/// every circle. Gives the number of collisions.
int runByBruteForce(Scene& scene, double seconds);

}  // namespace carom::test
