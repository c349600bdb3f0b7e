#pragma once

#include "scenes.hpp"

namespace carom::test {

/// Elastic, weightless motion by brute force: at every collision it tries every pair and moves
/// every circle. Gives the number of collisions.
int runByBruteForce(Scene& scene, double seconds);

/// Where the first circle is after a second among fixed circles, under gravity and restitution: by
/// short steps, halved to find each touch.
Vec afterASecondAmongPegs(const Scene& scene);

}  // namespace carom::test
