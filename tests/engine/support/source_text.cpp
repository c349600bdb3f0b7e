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

  template <class Shape>
  std::string endFixed(const Shape& shape) {
    add("vx", shape.vx).add("vy", shape.vy).add("sensor", shape.sensor ? "true" : "0");
    return add("traits", source(shape.traits), "{}").end();
  }
  [[nodiscard]] std::string end() const { return "{" + text_ + "}"; }

 private:
  std::string text_;
};

std::string listOf(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += (text.empty() ? "" : ", ") + source(number);
  return "{" + text + "}";
}

}  // namespace

std::string source(double number) { return number == 0 ? "0" : numberText(number); }
std::string source(Vec vec) { return listOf({vec.x, vec.y}); }

std::string source(const Traits& traits) {
  Fields fields;
  fields.add("restitution", traits.restitution).add("friction", traits.friction);
  fields.add("group", std::to_string(traits.group), "1");
  fields.add("mask", std::to_string(traits.mask), "4294967295");
  return fields.add("data", std::to_string(traits.data)).end();
}

std::string source(const Circle& circle) {
  Fields fields;
  fields.add("cx", circle.cx).add("cy", circle.cy).add("r", circle.r);
  fields.add("vx", circle.vx).add("vy", circle.vy).add("m", circle.m);
  fields.add("angle", circle.angle).add("spin", circle.spin);
  return "Circle" + fields.add("traits", source(circle.traits), "{}").end();
}

std::string source(const FixedCircle& circle) {
  return "FixedCircle" +
         Fields().add("cx", circle.cx).add("cy", circle.cy).add("r", circle.r).endFixed(circle);
}

std::string source(const FixedPolygon& polygon) {
  Fields fields;
  fields.add("x", listOf(polygon.x)).add("y", listOf(polygon.y));
  fields.add("isClosed", polygon.isClosed ? "true" : "0");
  return "FixedPolygon" + fields.add("cx", polygon.cx).add("cy", polygon.cy).endFixed(polygon);
}

std::string source(Solver solver) {
  constexpr std::array kSolvers{"Auto", "Exact", "Contact", "Tutorial"};
  return std::string("Solver::k") + kSolvers.at(static_cast<std::size_t>(solver));
}

std::string source(const Settings& settings) {
  Fields fields;
  fields.add("solver", source(settings.solver), "Solver::kAuto");
  fields.add("gravity", source(settings.gravity), "{0, 0}");
  fields.add("restitution", settings.restitution, "1").add("friction", settings.friction);
  fields.add("damping", settings.damping).add("stopSpeed", settings.stopSpeed);
  return fields.add("maxCollisionsPerStep", settings.maxCollisionsPerStep).end();
}

std::string source(EventType type) {
  constexpr std::array kTypes{"EventType::kHit", "EventType::kEnter", "EventType::kLeave"};
  return kTypes.at(static_cast<std::size_t>(type));
}

}  // namespace carom::test
