#include "source_text.hpp"

#include <array>
#include <optional>
#include <vector>

namespace carom::test {
namespace {

/// Braces around the fields that differ from their defaults.
class Fields {
 public:
  Fields& add(const char* name, const std::string& value, const char* usual = "0") {
    if (value != usual) text_ += (text_.empty() ? "." : ", .") + (name + (" = " + value));
    return *this;
  }
  Fields& add(const char* name, double value, const char* usual = "0") {
    return add(name, source(value), usual);
  }
  Fields& add(const char* name, std::optional<double> value) {
    return value ? add(name, *value, "") : *this;
  }

  Fields& flag(const char* name, bool value) { return add(name, value ? "true" : "0"); }

  /// What fixed shapes share before their own fields, and after them.
  template <class Shape>
  Fields& addMotion(const Shape& shape) {
    return add("vx", shape.vx)
        .add("vy", shape.vy)
        .add("angle", shape.angle)
        .add("spin", shape.spin);
  }
  template <class Shape>
  std::string endFixed(const Shape& shape) {
    flag("oneWay", shape.oneWay).add("kick", shape.kick).add("surfaceSpeed", shape.surfaceSpeed);
    flag("sensor", shape.sensor);
    if (shape.gravity) add("gravity", "Vec" + source(*shape.gravity));
    add("damping", shape.damping);
    if (shape.move)
      add("move", "Move{" + source(shape.move->to) + ", " + source(shape.move->seconds) + "}");
    add("traits", source(shape.traits), "{}");
    if (const std::optional<Patch>& patch = shape.table) {
      Fields cloth;
      cloth.add("sliding", patch->sliding).add("rolling", patch->rolling);
      add("table", "Patch" + cloth.add("spinning", patch->spinning).end());
    }
    return flag("solid", shape.solid).end();
  }
  [[nodiscard]] std::string end() const { return "{" + text_ + "}"; }

 private:
  std::string text_;
};

}  // namespace

std::string source(double number) { return number == 0 ? "0" : numberText(number); }
std::string source(Vec vec) { return source(std::vector{vec.x, vec.y}); }

std::string source(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += (text.empty() ? "" : ", ") + source(number);
  return "{" + text + "}";
}

std::string source(const Traits& traits) {
  Fields fields;
  fields.add("restitution", traits.restitution).add("friction", traits.friction);
  fields.add("rollingResistance", traits.rollingResistance);
  fields.add("group", std::to_string(traits.group), "1");
  fields.add("mask", std::to_string(traits.mask), "4294967295");
  return fields.add("data", std::to_string(traits.data)).end();
}

std::string source(const Circle& circle) {
  Fields fields;
  fields.add("cx", circle.cx).add("cy", circle.cy).add("r", circle.r);
  fields.add("vx", circle.vx).add("vy", circle.vy).add("m", circle.m);
  fields.add("angle", circle.angle).add("spin", circle.spin);
  fields.add("ax", circle.ax).add("ay", circle.ay);
  fields.add("gravityScale", circle.gravityScale, "1").add("damping", circle.damping);
  fields.add("traits", source(circle.traits), "{}");
  fields.add("spinX", circle.spinX).add("spinY", circle.spinY).flag("puck", circle.puck);
  fields.add("inertia", circle.inertia).flag("fixedRotation", circle.fixedRotation);
  fields.add("motorSpin", circle.motorSpin)
      .add("motorTorque", circle.motorTorque)
      .add("charge", circle.charge);
  return "Circle" + fields.end();
}

std::string source(const FixedCircle& circle) {
  Fields fields;
  fields.add("cx", circle.cx).add("cy", circle.cy).add("r", circle.r).addMotion(circle);
  fields.add("startAngle", circle.startAngle).add("endAngle", circle.endAngle);
  return "FixedCircle" + fields.endFixed(circle);
}

std::string source(const FixedPolygon& polygon) {
  Fields fields;
  fields.add("x", source(polygon.x)).add("y", source(polygon.y)).flag("isClosed", polygon.isClosed);
  fields.add("cx", polygon.cx).add("cy", polygon.cy).addMotion(polygon).add("r", polygon.r);
  return "FixedPolygon" + fields.endFixed(polygon);
}

std::string source(const Link& link) {
  constexpr std::array kTypes{"0", "LinkType::kRope", "LinkType::kSpring"};
  Fields fields;
  fields.add("a", link.a);
  if (link.b) fields.add("b", std::to_string(*link.b), "");
  fields.add("x", link.x)
      .add("y", link.y)
      .add("type", kTypes.at(static_cast<std::size_t>(link.type)));
  fields.add("length", link.length).add("hertz", link.hertz, "2");
  fields.add("dampingRatio", link.dampingRatio).add("data", link.data);
  fields.add("stiffness", link.stiffness).add("maxTension", link.maxTension);
  fields.add("collide", link.collide ? "true" : "false", "true");
  if (link.move)
    fields.add("move",
               "LinkMove{" + source(link.move->to) + ", " + source(link.move->seconds) + "}");
  return "Link" + fields.end();
}

std::string source(const Attractor& attractor) {
  Fields fields;
  fields.add("cx", attractor.cx).add("cy", attractor.cy).add("strength", attractor.strength);
  fields.add("power", attractor.power, "-2").add("r", attractor.r);
  fields.add("mask", std::to_string(attractor.mask), "4294967295");
  return "Attractor" + fields.add("data", attractor.data).end();
}

std::string source(const Target& target) {
  return Fields().add("cx", target.cx).add("cy", target.cy).add("angle", target.angle).end();
}

std::string source(const LinkTarget& target) {
  return Fields().add("x", target.x).add("y", target.y).add("length", target.length).end();
}

std::string source(const Event& event) {
  Fields fields;
  fields.add("type", source(event.type))
      .add("a", event.a)
      .add("b", event.b)
      .add("time", event.time);
  fields.add("point", source(event.point)).add("normal", source(event.normal));
  return "Event" + fields.add("impulse", event.impulse).end();
}

std::string source(Solver solver) {
  constexpr std::array kSolvers{"Auto", "Exact", "Tutorial"};
  return std::string("Solver::k") + kSolvers.at(static_cast<std::size_t>(solver));
}

std::string source(const Settings& settings) {
  Fields fields;
  fields.add("solver", source(settings.solver), "Solver::kAuto");
  fields.add("gravity", source(settings.gravity), "{0, 0}");
  fields.add("restitution", settings.restitution, "1").add("friction", settings.friction);
  fields.add("rollingResistance", settings.rollingResistance);
  fields.add("damping", settings.damping).add("stopSpeed", settings.stopSpeed);
  fields.add("maxCollisionsPerStep", settings.maxCollisionsPerStep);
  if (const std::optional<Table>& table = settings.table) {
    fields.add("table", "Table" + source(std::vector{table->g, table->sliding, table->rolling,
                                                     table->spinning}));
  }
  if (const std::optional<PairForce>& force = settings.pairForce)
    fields.add("pairForce", "PairForce" + source(Vec{force->strength, force->power}));
  return fields.end();
}

std::string source(EventType type) {
  constexpr std::array kTypes{"EventType::kHit",     "EventType::kEnter", "EventType::kLeave",
                              "EventType::kBlocked", "EventType::kPart",  "EventType::kBreak"};
  return kTypes.at(static_cast<std::size_t>(type));
}

}  // namespace carom::test
