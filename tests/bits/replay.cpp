// Reads calls, one on each line: a name, and for each field its name, a count and that many
// numbers. Writes what it is asked to record as raw doubles. `replay` in calls.mjs does the same in
// wasm.

#include <cstdio>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "carom/world.hpp"

namespace {

using namespace carom;
using Numbers = std::vector<double>;

struct Fields {
  std::map<std::string, Numbers> lists;

  [[nodiscard]] std::optional<double> given(const char* name) const {
    return lists.contains(name) ? std::optional(lists.at(name)[0]) : std::nullopt;
  }
  double operator[](const char* name) const { return given(name).value_or(0); }
  [[nodiscard]] Id id(const char* name = "id") const { return static_cast<Id>((*this)[name]); }
};

template <class Shape>
Shape moving(Shape shape, const Fields& f) {
  shape.cx = f["cx"];
  shape.cy = f["cy"];
  shape.r = f["r"];
  shape.vx = f["vx"];
  shape.vy = f["vy"];
  shape.angle = f["angle"];
  shape.spin = f["spin"];
  shape.damping = f.given("damping");
  shape.traits.friction = f.given("friction");
  return shape;
}

template <class Shape>
Shape fixed(Shape shape, const Fields& f) {
  shape.sensor = f["sensor"] != 0;
  shape.oneWay = f["oneWay"] != 0;
  shape.kick = f["kick"];
  shape.surfaceSpeed = f["surfaceSpeed"];
  if (f.given("gx")) shape.gravity = Vec{f["gx"], f["gy"]};
  if (f.given("sliding")) shape.table = Patch{f["sliding"]};
  return moving(shape, f);
}

void add(World& world, const std::string& name, const Fields& f) {
  if (name == "circle") {
    const double scale = f.given("gravityScale").value_or(1);
    world.addCircle(moving(Circle{.ax = f["ax"],
                                  .ay = f["ay"],
                                  .gravityScale = scale,
                                  .puck = f["puck"] != 0,
                                  .inertia = f.given("inertia"),
                                  .motorTorque = f["motorTorque"],
                                  .charge = f["charge"]},
                           f));
  } else if (name == "ring") {
    world.addFixedCircle(fixed(
        FixedCircle{.startAngle = f.given("startAngle"), .endAngle = f.given("endAngle")}, f));
  } else if (name == "polygon") {
    world.addFixedPolygon(
        fixed(FixedPolygon{f.lists.at("x"), f.lists.at("y"), f["isClosed"] != 0}, f));
  } else if (name == "link") {
    world.addLink({f.id("a"), f.given("b") ? std::optional(f.id("b")) : std::nullopt, f["x"],
                   f["y"], static_cast<LinkType>(f.id("type")), f.given("length"),
                   f.given("hertz").value_or(2), f["dampingRatio"]});
  } else if (name == "attractor") {
    world.addAttractor({f["cx"], f["cy"], f["strength"], f["power"], f.given("r")});
  }
}

void edit(World& world, const std::string& name, const Fields& f) {
  if (name == "configure") {
    world.configure({.solver = static_cast<Solver>(f.id("solver")),
                     .gravity = {f["gx"], f["gy"]},
                     .restitution = f["restitution"],
                     .friction = f["friction"],
                     .rollingResistance = f["rollingResistance"],
                     .damping = f["damping"],
                     .table = f.given("g") ? std::optional(Table{f["g"]}) : std::nullopt,
                     .pairForce = f.given("g") ? std::optional(PairForce{f["g"]}) : std::nullopt});
  } else if (name == "anchor") {
    Link link = world.link(f.id());
    link.x = f["x"];
    world.set(f.id(), link);
  } else if (name == "setArrays") {
    const std::vector<Id> ids(f.lists.at("id").begin(), f.lists.at("id").end());
    world.setArrays({.id = ids, .r = f.lists.at("r"), .vx = f.lists.at("vx")});
  } else if (name == "restore") {
    world.restore(
        std::vector<std::uint8_t>(f.lists.at("bytes").begin(), f.lists.at("bytes").end()));
  }
  if (name == "moveTo") world.moveTo(f.id(), {f["cx"], {}, f["angle"]}, f["seconds"]);
  if (name == "remove") world.remove(f.id());
  if (name == "push") world.applyImpulse(f.id(), {f["x"], f["y"]});
  if (name == "drag") world.dragTo(f.id(), {f["x"], f["y"]});
}

void record(const World& world, Numbers& out) {
  for (const char digit : world.hash()) out.push_back(digit);
  for (const Id id : world.ids(Kind::kCircle)) {
    const Circle c = world.circle(id);
    const auto touched = static_cast<double>(world.touching(id).size());
    out.insert(out.end(), {touched, c.cx, c.cy, c.vx, c.vy, c.angle, c.spin});
  }
  const Stats stats = world.stats();
  out.insert(out.end(), {world.time(), stats.kineticEnergy, stats.potentialEnergy,
                         static_cast<double>(stats.collisions)});
}

Fields fieldsOf(std::istream& words) {
  Fields fields;
  std::size_t count = 0;
  for (std::string name; words >> name >> count;) {
    for (double& number : fields.lists[name] = Numbers(count)) words >> number;
  }
  return fields;
}

}  // namespace

int main() {
  World world;
  for (const EventType type :
       {EventType::kHit, EventType::kEnter, EventType::kLeave, EventType::kBlocked}) {
    world.watch(type);
  }
  Numbers out;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    const Fields fields = fieldsOf(words);
    add(world, name, fields);
    edit(world, name, fields);
    if (name == "record") record(world, out);
    if (name == "step") {
      world.step(fields["dt"]);
      for (const Event& event : world.events()) out.insert(out.end(), {event.time, event.impulse});
    } else if (name == "save") {
      const std::vector<std::uint8_t> bytes = world.snapshot();
      out.assign(bytes.begin(), bytes.end());
    }
  }
  std::fwrite(out.data(), sizeof(double), out.size(), stdout);
}
