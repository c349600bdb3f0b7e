// carom::World as a JavaScript class. It is private to web/api, which checks names and types.

#include "carom/world.hpp"

#include <emscripten/bind.h>

#include <memory>
#include <span>
#include <string>

#include "arrays.hpp"
#include "circle_row.hpp"
#include "errors.hpp"

namespace carom::web {
namespace {

using emscripten::val;

// What JavaScript is given views of. It copies each out before its next call.
CircleRow row;
std::vector<Id> lastIds;

Float64Array circleRow() { return Float64Array(viewOf(row.numbers)); }

/// Their names, in the row's order, between spaces.
Text circleFields() {
  std::string names;
  const Circle circle;
  forEachField(circle, [&](const char* name, const auto& /*field*/) { (names += name) += ' '; });
  return Text(val::u8string(names.c_str()));
}

Id addCircle(World& world) { return world.addCircle(row.circle()); }

void setCircle(World& world, Id id) { world.set(id, row.circle()); }

/// Fills the row, if it is a circle.
bool readCircle(World& world, Id id) {
  if (world.kindOf(id) != Kind::kCircle) return false;
  row.put(world.circle(id));
  return true;
}

template <class Item>
void set(World& world, Id id, const Item& item) {
  world.set(id, item);
}

Target poseOf(World& world, Id id) {
  const auto pose = [](const auto& shape) { return Target{shape.cx, shape.cy, shape.angle}; };
  const Kind kind = world.kindOf(id);
  if (kind == Kind::kFixedPolygon) return pose(world.fixedPolygon(id));
  return kind == Kind::kFixedCircle ? pose(world.fixedCircle(id)) : pose(world.circle(id));
}

Uint32Array listed(std::vector<Id> ids) {
  lastIds = std::move(ids);
  return Uint32Array(viewOf(lastIds));
}

Uint32Array ids(World& world, Kind kind) { return listed(world.ids(kind)); }
Uint32Array touching(World& world, Id id) { return listed(world.touching(id)); }
Uint32Array linksOf(World& world, Id id) { return listed(world.linksOf(id)); }

using Mask = std::optional<std::uint32_t>;

Uint32Array queryCircle(World& world, double x, double y, double r, std::optional<Kind> kind,
                        Mask mask) {
  return listed(world.queryCircle({x, y}, r, {kind, mask}));
}

Uint32Array queryRect(World& world, double x1, double y1, double x2, double y2,
                      std::optional<Kind> kind, Mask mask) {
  return listed(world.queryRect({x1, y1}, {x2, y2}, {kind, mask}));
}

/// An array that may be `undefined`.
template <class Item>
std::optional<std::vector<Item>> columnOf(const val& array) {
  return array.isUndefined() ? std::nullopt : std::optional(vectorOf<Item>(array));
}

std::optional<CastHit> cast(World& world, double x, double y, double dx, double dy, double r,
                            Mask mask, const val& ignore) {
  return world.cast({x, y, dx, dy, r, mask, columnOf<Id>(ignore).value_or(std::vector<Id>())});
}

void setArrays(World& world, const val& columns) {
  const auto column = [&](const char* name) { return columnOf<double>(columns[name]); };
  world.setArrays({columnOf<Id>(columns["id"]), column("cx"), column("cy"), column("r"),
                   column("vx"), column("vy"), column("ax"), column("ay"), column("spinX"),
                   column("spinY")});
}

void applyImpulse(World& world, Id id, double x, double y) { world.applyImpulse(id, {x, y}); }

/// Gives whether a fixed shape or a link has changed, as one does that breaks.
bool step(World& world, double dt) {
  const std::uint64_t revision = world.revision();
  world.step(dt);
  return world.revision() != revision;
}

/// Ten numbers an event, in the order that web/api/listeners.ts reads them.
Float64Array events(World& world) {
  constexpr std::size_t kNumbersPerEvent = 10;
  std::vector<double> numbers(kNumbersPerEvent * world.events().size());
  double* at = numbers.data();
  for (const Event& event : world.events()) {
    *at++ = static_cast<double>(event.type);
    *at++ = event.time;
    *at++ = event.a;
    *at++ = event.b;
    *at++ = event.point.x;
    *at++ = event.point.y;
    *at++ = event.normal.x;
    *at++ = event.normal.y;
    *at++ = event.impulse;
    *at++ = event.link;
  }
  return Float64Array(copyOf(numbers));
}

std::size_t fill(CircleArrays& arrays, const World& world) {
  world.read(arrays);
  return arrays.id.size();
}

std::size_t spinCount(CircleArrays& arrays) { return arrays.spinX.size(); }

val views(CircleArrays& arrays) {
  val all = val::object();
  const auto add = [&](const char* name, const auto& column) { all.set(name, viewOf(column)); };
  add("id", arrays.id);
  add("cx", arrays.cx);
  add("cy", arrays.cy);
  add("r", arrays.r);
  add("vx", arrays.vx);
  add("vy", arrays.vy);
  add("angle", arrays.angle);
  add("spinX", arrays.spinX);
  add("spinY", arrays.spinY);
  return all;
}

/// A copy in the module's memory. A vector would first be cleared, a byte at a time.
class Bytes {
 public:
  explicit Bytes(const Numbers& array)
      : size_(array["length"].as<std::size_t>()),
        data_(std::make_unique_for_overwrite<std::uint8_t[]>(size_)) {
    viewOf(span()).call<void>("set", array);
  }
  [[nodiscard]] std::span<const std::uint8_t> span() const { return {data_.get(), size_}; }

 private:
  std::size_t size_;
  std::unique_ptr<std::uint8_t[]> data_;
};

Uint8Array snapshot(World& world, const Numbers& attachment) {
  return Uint8Array(copyOf(world.snapshot(Bytes(attachment).span())));
}

void restore(World& world, const Numbers& bytes) { world.restore(Bytes(bytes).span()); }

/// As text, up to its first zero byte.
Text attachmentOf(World& /*unused*/, const Numbers& bytes) {
  const Bytes whole(bytes);
  const std::span<const std::uint8_t> attachment = World::attachmentOf(whole.span());
  return Text(val::u8string(std::string(attachment.begin(), attachment.end()).c_str()));
}

Text hash(World& world) { return Text(val::u8string(world.hash().c_str())); }

}  // namespace

EMSCRIPTEN_BINDINGS(world) {
  row.put({});
  emscripten::function("circleRow", circleRow);
  emscripten::function("circleFields", circleFields);

  emscripten::class_<World>("World")
      .constructor<>()
      .constructor<const World&>()
      .function("reserve", guarded<&World::reserve>)
      .function("addCircle", guarded<addCircle>)
      .function("addFixedCircle", guarded<&World::addFixedCircle>)
      .function("addFixedPolygon", guarded<&World::addFixedPolygon>)
      .function("addLink", guarded<&World::addLink>)
      .function("addAttractor", guarded<&World::addAttractor>)
      .function("has", guarded<&World::has>)
      .function("kindOf", guarded<&World::kindOf>)
      .function("ids", guarded<ids>)
      .function("readCircle", guarded<readCircle>)
      .function("fixedCircle", guarded<&World::fixedCircle>)
      .function("fixedPolygon", guarded<&World::fixedPolygon>)
      .function("link", guarded<&World::link>)
      .function("attractor", guarded<&World::attractor>)
      .function("poseOf", guarded<poseOf>)
      .function("touching", guarded<touching>)
      .function("linksOf", guarded<linksOf>)
      .function("setCircle", guarded<setCircle>)
      .function("setFixedCircle", guarded<set<FixedCircle>>)
      .function("setFixedPolygon", guarded<set<FixedPolygon>>)
      .function("setLink", guarded<set<Link>>)
      .function("setAttractor", guarded<set<Attractor>>)
      .function("setArrays", guarded<setArrays>)
      .function("moveTo", guarded<&World::moveTo>)
      .function("moveLinkTo", guarded<&World::moveLinkTo>)
      .function("tensionOf", guarded<&World::tensionOf>)
      .function("remove", guarded<&World::remove>)
      .function("clear", guarded<&World::clear>)
      .function("step", guarded<step>)
      .function("time", &World::time)
      .function("configure", guarded<&World::configure>)
      .function("settings", &World::settings)
      .function("stats", &World::stats)
      .function("revision", &World::revision)
      .function("applyImpulse", guarded<applyImpulse>)
      .function("dragTo", guarded<&World::dragTo>)
      .function("queryCircle", guarded<queryCircle>)
      .function("queryRect", guarded<queryRect>)
      .function("cast", guarded<cast>)
      .function("watch", guarded<&World::watch>)
      .function("unwatch", guarded<&World::unwatch>)
      .function("events", guarded<events>)
      .function("snapshot", guarded<snapshot>)
      .function("restore", guarded<restore>)
      .function("attachmentOf", guarded<attachmentOf>)
      .function("hash", guarded<hash>);

  emscripten::class_<CircleArrays>("CircleArrays")
      .constructor<>()
      .function("fill", guarded<fill>)
      .function("spinCount", spinCount)
      .function("views", views);
}

}  // namespace carom::web
