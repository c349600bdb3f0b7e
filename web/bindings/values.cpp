// The engine's enums and structs, which JavaScript sees as plain objects.

#include <emscripten/bind.h>

#include "arrays.hpp"
#include "carom/world.hpp"

namespace carom::web {
namespace {

using emscripten::enum_;
using emscripten::register_optional;
using emscripten::register_type;
using emscripten::value_object;

template <std::vector<double> FixedPolygon::*kAxis>
Numbers verticesOf(const FixedPolygon& polygon) {
  return Numbers(copyOf(polygon.*kAxis));
}

template <std::vector<double> FixedPolygon::*kAxis>
void setVertices(FixedPolygon& polygon, const Numbers& numbers) {
  polygon.*kAxis = vectorOf<double>(numbers);
}

template <class Item>
Item blank() {
  return {};
}

/// Adds the fields that both kinds of fixed shape have.
template <class Shape>
void addFixedFields(value_object<Shape>& fields) {
  fields.field("cx", &Shape::cx)
      .field("cy", &Shape::cy)
      .field("r", &Shape::r)
      .field("vx", &Shape::vx)
      .field("vy", &Shape::vy)
      .field("angle", &Shape::angle)
      .field("spin", &Shape::spin)
      .field("sensor", &Shape::sensor)
      .field("traits", &Shape::traits)
      .field("oneWay", &Shape::oneWay)
      .field("kick", &Shape::kick)
      .field("surfaceSpeed", &Shape::surfaceSpeed)
      .field("gravity", &Shape::gravity)
      .field("damping", &Shape::damping)
      .field("move", &Shape::move)
      .field("table", &Shape::table)
      .field("solid", &Shape::solid)
      .field("isBlocked", &Shape::isBlocked);
}

void bindEnums() {
  enum_<Kind>("Kind")
      .value("circle", Kind::kCircle)
      .value("fixedCircle", Kind::kFixedCircle)
      .value("fixedPolygon", Kind::kFixedPolygon)
      .value("link", Kind::kLink)
      .value("attractor", Kind::kAttractor);
  enum_<Solver>("Solver")
      .value("auto", Solver::kAuto)
      .value("exact", Solver::kExact)
      .value("tutorial", Solver::kTutorial);
  enum_<LinkType>("LinkType")
      .value("rod", LinkType::kRod)
      .value("rope", LinkType::kRope)
      .value("spring", LinkType::kSpring);
  enum_<EventType>("EventType")
      .value("hit", EventType::kHit)
      .value("enter", EventType::kEnter)
      .value("leave", EventType::kLeave)
      .value("blocked", EventType::kBlocked)
      .value("part", EventType::kPart)
      .value("break", EventType::kBreak);
}

void bindParts() {
  register_type<Uint8Array>("Uint8Array");
  register_type<Uint32Array>("Uint32Array");
  register_type<Float64Array>("Float64Array");
  register_type<Numbers>("ArrayLike<number>");
  register_type<Text>("string");
  value_object<Vec>("Vec").field("x", &Vec::x).field("y", &Vec::y);
  register_optional<double>();
  register_optional<std::uint32_t>();
  register_optional<Vec>();
  register_optional<Kind>();
  value_object<Traits>("Traits")
      .field("group", &Traits::group)
      .field("mask", &Traits::mask)
      .field("restitution", &Traits::restitution)
      .field("friction", &Traits::friction)
      .field("rollingResistance", &Traits::rollingResistance)
      .field("tag", &Traits::data);
  value_object<Target>("Target")
      .field("cx", &Target::cx)
      .field("cy", &Target::cy)
      .field("angle", &Target::angle);
  value_object<Move>("Move").field("to", &Move::to).field("seconds", &Move::seconds);
  register_optional<Move>();
  value_object<Patch>("Patch")
      .field("sliding", &Patch::sliding)
      .field("rolling", &Patch::rolling)
      .field("spinning", &Patch::spinning);
  register_optional<Patch>();
  value_object<Table>("Table")
      .field("g", &Table::g)
      .field("sliding", &Table::sliding)
      .field("rolling", &Table::rolling)
      .field("spinning", &Table::spinning);
  register_optional<Table>();
  value_object<PairForce>("PairForce")
      .field("strength", &PairForce::strength)
      .field("power", &PairForce::power);
  register_optional<PairForce>();
  value_object<LinkTarget>("LinkTarget")
      .field("x", &LinkTarget::x)
      .field("y", &LinkTarget::y)
      .field("length", &LinkTarget::length);
  value_object<LinkMove>("LinkMove")
      .field("to", &LinkMove::to)
      .field("seconds", &LinkMove::seconds);
  register_optional<LinkMove>();
}

void bindItems() {
  value_object<FixedCircle> circle("FixedCircle");
  addFixedFields(circle);
  circle.field("startAngle", &FixedCircle::startAngle).field("endAngle", &FixedCircle::endAngle);

  value_object<FixedPolygon> polygon("FixedPolygon");
  polygon.field("x", verticesOf<&FixedPolygon::x>, setVertices<&FixedPolygon::x>)
      .field("y", verticesOf<&FixedPolygon::y>, setVertices<&FixedPolygon::y>)
      .field("isClosed", &FixedPolygon::isClosed);
  addFixedFields(polygon);

  value_object<Link>("Link")
      .field("a", &Link::a)
      .field("b", &Link::b)
      .field("x", &Link::x)
      .field("y", &Link::y)
      .field("type", &Link::type)
      .field("length", &Link::length)
      .field("hertz", &Link::hertz)
      .field("dampingRatio", &Link::dampingRatio)
      .field("tag", &Link::data)
      .field("stiffness", &Link::stiffness)
      .field("maxTension", &Link::maxTension)
      .field("collide", &Link::collide)
      .field("move", &Link::move);
  value_object<Attractor>("Attractor")
      .field("cx", &Attractor::cx)
      .field("cy", &Attractor::cy)
      .field("strength", &Attractor::strength)
      .field("power", &Attractor::power)
      .field("r", &Attractor::r)
      .field("mask", &Attractor::mask)
      .field("tag", &Attractor::data);
}

void bindReports() {
  value_object<Settings>("Settings")
      .field("solver", &Settings::solver)
      .field("gravity", &Settings::gravity)
      .field("restitution", &Settings::restitution)
      .field("friction", &Settings::friction)
      .field("rollingResistance", &Settings::rollingResistance)
      .field("damping", &Settings::damping)
      .field("stopSpeed", &Settings::stopSpeed)
      .field("maxCollisionsPerStep", &Settings::maxCollisionsPerStep)
      .field("table", &Settings::table)
      .field("pairForce", &Settings::pairForce);
  value_object<Stats>("Stats")
      .field("circles", &Stats::circles)
      .field("collisions", &Stats::collisions)
      .field("kineticEnergy", &Stats::kineticEnergy)
      .field("potentialEnergy", &Stats::potentialEnergy)
      .field("momentum", &Stats::momentum);
  value_object<CastHit>("CastHit")
      .field("id", &CastHit::id)
      .field("fraction", &CastHit::fraction)
      .field("point", &CastHit::point)
      .field("normal", &CastHit::normal);
  register_optional<CastHit>();
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) {
  bindEnums();
  bindParts();
  bindItems();
  bindReports();
  // The API takes every default from these.
  emscripten::function("blankSettings", blank<Settings>);
  emscripten::function("blankTable", blank<Table>);
  emscripten::function("blankPairForce", blank<PairForce>);
  emscripten::function("blankFixedCircle", blank<FixedCircle>);
  emscripten::function("blankFixedPolygon", blank<FixedPolygon>);
  emscripten::function("blankLink", blank<Link>);
  emscripten::function("blankAttractor", blank<Attractor>);
  emscripten::constant("maxVertices", limits::kVertices);
}

}  // namespace carom::web
