#include "world/require.hpp"

#include <array>

#include "carom/limits.hpp"
#include "world/checks.hpp"

namespace carom {

Thing requireAny(const Stage& stage, Id id) {
  const std::optional<Thing> thing = findAny(stage, id);
  if (!thing) fail("there is no shape with id ", id);
  return *thing;
}

ShapeRef require(const Stage& stage, Id id) {
  const Thing thing = requireAny(stage, id);
  if (thing.kind > Kind::kFixedPolygon) fail("id ", id, " is not a circle or a fixed shape");
  return {thing.slot, thing.kind != Kind::kCircle};
}

Slot require(const Stage& stage, Id id, Kind kind) {
  constexpr std::array kNotOfKind{" is not a circle", " is not a fixedCircle",
                                  " is not a fixedPolygon", " is not a link",
                                  " is not an attractor"};
  const Thing thing = requireAny(stage, id);
  if (thing.kind != kind) fail("the shape with id ", id, kNotOfKind[static_cast<int>(kind)]);
  return thing.slot;
}

StoredLink checked(const Stage& stage, Id id, const Link& link) {
  check(link);
  checkHonoured(stage.settings.solver, "a link");
  const std::optional<ShapeRef> a = find(stage, link.a);
  if (!a || a->isFixed) refuse("a", "the id of a circle", link.a);
  StoredLink stored{id, a->slot, kNoSlot, link, kNoSlot, stage.now};
  if (link.b) {
    const std::optional<ShapeRef> b = find(stage, *link.b);
    if (!b) refuse("b", "the id of a circle or a fixed shape", *link.b);
    (b->isFixed ? stored.shape : stored.b) = b->slot;
  }
  if (!link.length)
    stored.link.length = length(stage.centreOf(stored.a) - stage.farEndOf(stored).position);
  if (const std::optional<LinkMove>& move = link.move) {
    if (stored.b != kNoSlot && (move->to.x || move->to.y))
      throw Error("a link between two circles has no x or y to move");
    if (!limits::allows(stored.velocityAt(stage.now)) ||
        !limits::allows(stored.reelingAt(stage.now)))
      refuse("seconds", "long enough for a speed within ±1e12", move->seconds);
  }
  return stored;
}

}  // namespace carom
