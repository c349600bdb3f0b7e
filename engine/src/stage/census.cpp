#include "stage/census.hpp"

namespace carom {

Census Census::of(const Circles& circles, std::span<const FixedShape> fixed,
                  std::span<const StoredLink> links) {
  Census census;
  for (Slot slot = 0; slot < circles.size(); ++slot) {
    if (!circles.bodies[slot].isAlive()) continue;
    ++census.circles;
    census.count(circles.driveOf(slot), 1);
    census.count(circles.surfaces[slot], 1);
    census.count(circles.buildOf(slot), 1);
  }
  for (const FixedShape& shape : fixed) census.count(shape, 1);
  for (const StoredLink& link : links) {
    if (link.isAlive()) census.count(link, 1);
  }
  return census;
}

void Census::count(const Drive& drive, int change) { driven += drive != Drive{} ? change : 0; }

void Census::count(const Build& build, int change) {
  motors += build.motorTorque > 0 ? change : 0;
  charged += build.charge != 0 ? change : 0;
}

void Census::count(const Surface& surface, int change) {
  withMaterial += surface.material != Material{} ? change : 0;
  rolling += surface.material.rollingResistance > 0 ? change : 0;
  filtered += surface.isFiltered() ? change : 0;
}

void Census::count(const FixedShape& shape, int change) {
  count(shape.surface, change);
  sensors += shape.manner.isSensor ? change : 0;
  zones += shape.manner.isZone() ? change : 0;
  patches += shape.manner.patch ? change : 0;
  solids += shape.manner.isSolid ? change : 0;
  kickers += shape.manner.kick > 0 || shape.surface.material.restitution > 1 ? change : 0;
  belts += shape.manner.surfaceSpeed != 0 ? change : 0;
  vertices += change * shape.outline.vertices.size();
}

void Census::count(const StoredLink& link, int change) {
  links += change;
  drivenLinks += link.link.move || link.shape != kNoSlot ? change : 0;
  weakLinks += link.link.maxTension ? change : 0;
  looseLinks += link.link.collide ? 0 : change;
}

}  // namespace carom
