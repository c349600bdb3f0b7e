#include <carom/world.hpp>
#include <cstdio>

int main() {
  carom::World world;
  world.addCircle({.cx = -20, .cy = 0, .r = 5, .vx = 10});
  const carom::Id target = world.addCircle({.cx = 0, .cy = 0, .r = 5});
  world.watch(carom::EventType::kHit);
  world.step(2);
  for (const carom::Event& hit : world.events()) std::printf("They met after %.2f s.\n", hit.time);
  std::printf("The second is now at x = %.2f.\n", world.circle(target).cx);
}
