#include "world/require.hpp"

#include <array>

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

static Slot requireEnd(const Stage& stage, const char* field, Id id) {
  const std::optional<Thing> thing = findAny(stage, id);
  if (!thing || thing->kind != Kind::kCircle) refuse(field, "the id of a circle", id);
  return thing->slot;
}

StoredLink checked(const Stage& stage, Id id, Link link) {
  check(link);
  checkHonoured(stage.settings.solver, "a link");
  const Slot a = requireEnd(stage, "a", link.a);
  const Slot b = link.b ? requireEnd(stage, "b", *link.b) : kNoSlot;
  if (!link.length)
    link.length = length(stage.centreOf(a) - (link.b ? stage.centreOf(b) : Vec{link.x, link.y}));
  return {id, a, b, link};
}

}  // namespace carom
