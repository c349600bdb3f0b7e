// The Embind layer: private to web/api, which gives it types, names and errors. Every call takes a
// world's address and numbers, and gives a number, or NaN if it failed. Anything longer is left in
// `list`. web/api/engine.ts declares the same calls.

#include <emscripten/bind.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <vector>

#include "carom/world.hpp"
#include "record.hpp"

/// JavaScript knows how to print a number, so the bits are left in the message for it to find.
std::string carom::numberText(double value) {
  std::string text = "#";
  for (int shift = 60; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[std::bit_cast<std::uint64_t>(value) >> shift & 15];
  }
  return text;
}

namespace carom::web {
namespace {

struct Engine {
  World world;
  CircleArrays arrays;
};

/// All that JavaScript reads and writes in place.
struct Exchange {
  double listAddress;
  double listLength;
  ShapeRecord shape;
} exchange;

std::vector<double> list;

double addressOf(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

/// Empties the list, and lets go of a long one's memory.
void resizeList(std::size_t size) {
  if (list.capacity() > 2 * size + 4096) list = std::vector<double>();
  list.resize(size);
  exchange.listAddress = addressOf(list.data());
  exchange.listLength = size;
}

template <class Numbers>
double answer(const Numbers& numbers) {
  resizeList(numbers.size());
  std::ranges::copy(numbers, list.begin());
  return 1;
}

double answer(std::initializer_list<double> numbers) { return answer<>(numbers); }

/// Leaves the message of the exception being handled in the list, a byte a number. An empty one
/// means that memory ran out.
double failure() {
  exchange.listLength = 0;
  try {
    try {
      throw;
    } catch (const Error& error) {
      answer(std::string_view(error.what()));
    }
  } catch (...) {
  }
  return std::numeric_limits<double>::quiet_NaN();
}

template <auto kCall>
struct Guarded;

template <class... Arguments, double (*kCall)(Engine&, Arguments...)>
struct Guarded<kCall> {
  static double call(std::uintptr_t address, Arguments... arguments) {
    try {
      return kCall(*reinterpret_cast<Engine*>(address), arguments...);
    } catch (...) {
      return failure();
    }
  }
};

/// A copy of the world at this address, or with 0 a new one.
double create(std::uintptr_t original) {
  try {
    return addressOf(original == 0 ? new Engine
                                   : new Engine{reinterpret_cast<Engine*>(original)->world, {}});
  } catch (...) {
    return failure();
  }
}

double exchangeAddress(std::uintptr_t /*unused*/) { return addressOf(&exchange); }

double destroy(Engine& engine) {
  delete &engine;
  return 0;
}

double makeList(Engine& /*unused*/, double length) {
  if (length > 2 * limits::kVertices) {
    throw Error("a world holds at most " + numberText(limits::kVertices) + " vertices");
  }
  resizeList(static_cast<std::size_t>(length));
  return 0;
}

/// Adds the record as a shape of its kind, or with an id replaces that shape.
double store(Engine& engine, Id id, int xCount) {
  World& world = engine.world;
  const ShapeRecord& shape = exchange.shape;
  const auto kind = static_cast<Kind>(shape.kind);
  if (kind == Kind::kCircle) {
    if (id == 0) return world.addCircle(shape.circle());
    world.set(id, shape.circle());
  } else if (kind == Kind::kFixedCircle) {
    if (id == 0) return world.addFixedCircle(shape.fixedCircle());
    world.set(id, shape.fixedCircle());
  } else {
    const FixedPolygon polygon = shape.fixedPolygon(list, xCount);
    if (id == 0) return world.addFixedPolygon(polygon);
    world.set(id, polygon);
  }
  return id;
}

/// Fills the record, and for a polygon the list.
double load(Engine& engine, Id id) {
  const World& world = engine.world;
  const Kind kind = world.kindOf(id);
  exchange.shape.kind = static_cast<double>(kind);
  if (kind == Kind::kCircle) exchange.shape.put(world.circle(id));
  if (kind == Kind::kFixedCircle) exchange.shape.put(world.fixedCircle(id));
  if (kind != Kind::kFixedPolygon) return 0;
  const FixedPolygon polygon = world.fixedPolygon(id);
  exchange.shape.put(polygon);
  resizeList(2 * polygon.x.size());
  std::ranges::copy(polygon.y, std::ranges::copy(polygon.x, list.begin()).out);
  return polygon.x.size();
}

double reserve(Engine& engine, Id count) { return engine.world.reserve(count), 0; }
double has(Engine& engine, Id id) { return engine.world.has(id) ? 1 : 0; }
double remove(Engine& engine, Id id) { return engine.world.remove(id) ? 1 : 0; }
double clear(Engine& engine) { return engine.world.clear(), 0; }
double ids(Engine& engine, Id kind) { return answer(engine.world.ids(static_cast<Kind>(kind))); }
double step(Engine& engine, double dt) { return engine.world.step(dt), 0; }
double time(Engine& engine) { return engine.world.time(); }
double revision(Engine& engine) { return static_cast<double>(engine.world.revision()); }

double arrays(Engine& engine) {
  const CircleArrays& all = engine.arrays;
  engine.world.read(engine.arrays);
  answer({addressOf(all.id.data()), addressOf(all.cx.data()), addressOf(all.cy.data()),
          addressOf(all.r.data()), addressOf(all.vx.data()), addressOf(all.vy.data()),
          addressOf(all.angle.data())});
  return all.id.size();
}

double settings(Engine& engine) {
  const Settings& now = engine.world.settings();
  return answer({static_cast<double>(now.solver), now.gravity.x, now.gravity.y, now.restitution,
                 now.friction, now.damping, now.stopSpeed, now.maxCollisionsPerStep});
}

/// Takes the list as `settings` gives it.
double configure(Engine& engine) {
  engine.world.configure({static_cast<Solver>(list[0]),
                          {list[1], list[2]},
                          list[3],
                          list[4],
                          list[5],
                          list[6],
                          list[7]});
  return 0;
}

double stats(Engine& engine) {
  const Stats now = engine.world.stats();
  return answer({static_cast<double>(now.circles), static_cast<double>(now.collisions),
                 now.kineticEnergy, now.potentialEnergy, now.momentum.x, now.momentum.y,
                 static_cast<double>(now.solver)});
}

double applyImpulse(Engine& engine, Id id, double x, double y) {
  return engine.world.applyImpulse(id, {x, y}), 0;
}

double dragTo(Engine& engine, Id id, double x, double y) {
  const Vec end = engine.world.dragTo(id, {x, y});
  return answer({end.x, end.y});
}

/// A negative number stands for none.
template <class Value>
std::optional<Value> unlessNegative(double number) {
  return number < 0 ? std::nullopt : std::optional(static_cast<Value>(number));
}

Filter filterOf(double kind, double mask) {
  return {unlessNegative<Kind>(kind), unlessNegative<std::uint32_t>(mask)};
}

double queryCircle(Engine& engine, double x, double y, double r, double kind, double mask) {
  return answer(engine.world.queryCircle({x, y}, r, filterOf(kind, mask)));
}

double queryRect(Engine& engine, double x1, double y1, double x2, double y2, double kind,
                 double mask) {
  return answer(engine.world.queryRect({x1, y1}, {x2, y2}, filterOf(kind, mask)));
}

/// Ignores the ids in the list.
double cast(Engine& engine, double x, double y, double dx, double dy, double r, double mask) {
  const std::vector<Id> ignore(list.begin(), list.end());
  const auto hit =
      engine.world.cast({x, y, dx, dy, r, unlessNegative<std::uint32_t>(mask), ignore});
  if (!hit) return 0;
  return answer({static_cast<double>(hit->id), hit->fraction, hit->point.x, hit->point.y,
                 hit->normal.x, hit->normal.y});
}

double watch(Engine& engine, Id type, double id, double isOn) {
  isOn != 0 ? engine.world.watch(static_cast<EventType>(type), unlessNegative<Id>(id))
            : engine.world.unwatch(static_cast<EventType>(type), unlessNegative<Id>(id));
  return 0;
}

double events(Engine& engine) {
  constexpr std::size_t kNumbersPerEvent = 9;
  resizeList(kNumbersPerEvent * engine.world.events().size());
  auto out = list.begin();
  for (const Event& event : engine.world.events()) {
    for (const double number :
         {static_cast<double>(event.type), event.time, static_cast<double>(event.a),
          static_cast<double>(event.b), event.point.x, event.point.y, event.normal.x,
          event.normal.y, event.impulse}) {
      *out++ = number;
    }
  }
  return 0;
}

template <auto kCall>
void bind(const char* name) {
  emscripten::function(name, &Guarded<kCall>::call);
}

}  // namespace

EMSCRIPTEN_BINDINGS(carom) {
  emscripten::function("create", &create);
  emscripten::function("exchangeAddress", &exchangeAddress);
  bind<destroy>("destroy");
  bind<makeList>("makeList");
  bind<store>("store");
  bind<load>("load");
  bind<reserve>("reserve");
  bind<has>("has");
  bind<remove>("remove");
  bind<clear>("clear");
  bind<ids>("ids");
  bind<step>("step");
  bind<time>("time");
  bind<revision>("revision");
  bind<arrays>("arrays");
  bind<settings>("settings");
  bind<configure>("configure");
  bind<stats>("stats");
  bind<applyImpulse>("applyImpulse");
  bind<dragTo>("dragTo");
  bind<queryCircle>("queryCircle");
  bind<queryRect>("queryRect");
  bind<cast>("cast");
  bind<watch>("watch");
  bind<events>("events");
}

}  // namespace carom::web
