#pragma once

#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

#include "carom/vec.hpp"

namespace carom {

/// Names a shape, a link or an attractor: positive, increasing and never reused.
using Id = std::uint32_t;

inline constexpr std::uint32_t kAllGroups = 0xffffffff;

enum class Kind : std::uint8_t { kCircle, kFixedCircle, kFixedPolygon, kLink, kAttractor };

/// What any shape may have.
struct Traits {
  /// The share of the approach speed that a bounce keeps: 0 to 1, or on a fixed shape to 2. By
  /// default the world's.
  std::optional<double> restitution{};
  /// Coulomb's coefficient. By default the world's.
  std::optional<double> friction{};
  /// A torque of this × the normal force × the radius opposes rolling. By default the world's.
  std::optional<double> rollingResistance{};
  /// Two shapes meet when each one's `group` shares a bit with the other's `mask`.
  std::uint32_t group = 1;
  std::uint32_t mask = kAllGroups;
  /// Your own: a colour, a tag or an index. The engine only keeps it.
  std::uint32_t data = 0;
};

/// A disc that moves and collides.
struct Circle {
  double cx = 0;
  double cy = 0;
  double r = 0;
  double vx = 0;
  double vy = 0;
  /// By default the area.
  std::optional<double> m{};
  /// Radians, and radians a second, anticlockwise.
  double angle = 0;
  double spin = 0;
  /// A steady acceleration of its own: thrust, steering, wind.
  double ax = 0;
  double ay = 0;
  /// Multiplies the gravity that it feels.
  double gravityScale = 1;
  /// By default its zone's, or the world's.
  std::optional<double> damping{};
  Traits traits{};
  /// On a table: its spin about the world's x and y axes, by the right hand.
  double spinX = 0;
  double spinY = 0;
  /// On a table: a flat disc, which never rolls.
  bool puck = false;
  /// Its moment of inertia over m·r². By default a disc's 0.5, or for a ball on a table 0.4.
  std::optional<double> inertia{};
  /// No contact changes its spin.
  bool fixedRotation = false;
  /// A torque of at most `motorTorque` drives its spin towards `motorSpin`.
  double motorSpin = 0;
  double motorTorque = 0;
  /// For the setting `pairForce`.
  double charge = 0;

  [[nodiscard]] double mass() const { return m.value_or(std::numbers::pi * r * r); }
};

/// Where a fixed shape is to go. What is left out keeps the rate that the shape has of its own.
struct Target {
  std::optional<double> cx{};
  std::optional<double> cy{};
  std::optional<double> angle{};

  friend bool operator==(const Target&, const Target&) = default;
};

/// What is left of a `moveTo`.
struct Move {
  Target to{};
  double seconds = 0;

  friend bool operator==(const Move&, const Move&) = default;
};

/// What replaces the table's own values in a sensor: sand, rough or ice.
struct Patch {
  std::optional<double> sliding{};
  std::optional<double> rolling{};
  std::optional<double> spinning{};

  friend bool operator==(const Patch&, const Patch&) = default;
};

/// A thin ring that no collision moves, hit from outside and from inside.
struct FixedCircle {
  double cx = 0;
  double cy = 0;
  double r = 0;
  double vx = 0;
  double vy = 0;
  /// It is turned about (`cx`, `cy`): radians, and radians a second, anticlockwise.
  double angle = 0;
  double spin = 0;
  /// Both or neither: only the arc from the first anticlockwise to the second, in its own frame.
  std::optional<double> startAngle{};
  std::optional<double> endAngle{};
  /// It stops only circles that come from outside.
  bool oneWay = false;
  /// A circle leaves it at restitution × approach + `kick` along the normal.
  double kick = 0;
  /// Its outline runs like a belt, anticlockwise. It acts through friction.
  double surfaceSpeed = 0;
  /// A sensor stops nothing, and reports the circles that enter and leave it.
  bool sensor = false;
  /// For a sensor: they replace the world's for a circle whose centre is inside.
  std::optional<Vec> gravity{};
  std::optional<double> damping{};
  /// It sets the rates of what it names, whatever `vx`, `vy` and `spin` say.
  std::optional<Move> move{};
  Traits traits{};
  /// For a sensor: the cloth under a circle whose centre is inside.
  std::optional<Patch> table{};
  /// It has no inside: a circle that finds itself there is moved out.
  bool solid = false;
  /// Read only: it is waiting for room, and so is not moving at its rates.
  bool isBlocked = false;
};

/// Thin edges and vertices that no collision moves: a segment with two, a point with one.
struct FixedPolygon {
  /// The vertices, relative to (`cx`, `cy`).
  std::vector<double> x{};
  std::vector<double> y{};
  bool isClosed = false;
  double cx = 0;
  double cy = 0;
  double vx = 0;
  double vy = 0;
  /// It is turned about (`cx`, `cy`): radians, and radians a second, anticlockwise.
  double angle = 0;
  double spin = 0;
  /// Its edges and vertices are thickened by this radius.
  double r = 0;
  /// It stops only circles that come from the left of its edges, walking its vertices in order.
  bool oneWay = false;
  /// A circle leaves it at restitution × approach + `kick` along the normal.
  double kick = 0;
  /// Its outline runs like a belt, from each vertex to the next. It acts through friction.
  double surfaceSpeed = 0;
  /// A sensor stops nothing, and reports the circles that enter and leave it.
  bool sensor = false;
  /// For a sensor: they replace the world's for a circle whose centre is inside.
  std::optional<Vec> gravity{};
  std::optional<double> damping{};
  /// It sets the rates of what it names, whatever `vx`, `vy` and `spin` say.
  std::optional<Move> move{};
  Traits traits{};
  /// For a sensor: the cloth under a circle whose centre is inside.
  std::optional<Patch> table{};
  /// It has no inside: a circle that finds itself there is moved out.
  bool solid = false;
  /// Read only: it is waiting for room, and so is not moving at its rates.
  bool isBlocked = false;
};

enum class LinkType : std::uint8_t {
  /// Holds the distance at `length`.
  kRod,
  /// Holds it at no more than `length`.
  kRope,
  /// As stiff as makes its two ends alone swing at `hertz`, with that `dampingRatio`.
  /// Over 480 hertz it is a rod.
  kSpring,
};

/// Where a link's point and length are to go. What is left out stays.
struct LinkTarget {
  std::optional<double> x{};
  std::optional<double> y{};
  std::optional<double> length{};

  friend bool operator==(const LinkTarget&, const LinkTarget&) = default;
};

/// What is left of a link's `moveTo`.
struct LinkMove {
  LinkTarget to{};
  double seconds = 0;

  friend bool operator==(const LinkMove&, const LinkMove&) = default;
};

/// Joins the centre of a circle to that of another, or to a point. It has no mass.
struct Link {
  Id a = 0;
  /// Another circle. Without it, the other end is (`x`, `y`); with a fixed shape, that point in the
  /// shape's own frame.
  std::optional<Id> b{};
  double x = 0;
  double y = 0;
  LinkType type = LinkType::kRod;
  /// By default the present distance.
  std::optional<double> length{};
  double hertz = 2;
  double dampingRatio = 0;
  /// Your own, as in `Traits`.
  std::uint32_t data = 0;
  /// A spring's force for each unit of stretch, in place of `hertz`.
  std::optional<double> stiffness{};
  /// Past this pull or push it breaks, and is removed.
  std::optional<double> maxTension{};
  /// Whether its two ends collide with each other.
  bool collide = true;
  std::optional<LinkMove> move{};

  friend bool operator==(const Link&, const Link&) = default;
};

/// Accelerates circles towards its centre by `strength` × distance^`power`.
struct Attractor {
  double cx = 0;
  double cy = 0;
  /// A negative one repels.
  double strength = 0;
  /// −2, −1, 0 or 1.
  double power = -2;
  /// How far it reaches. By default everywhere.
  std::optional<double> r{};
  /// It pulls the circles whose `group` shares a bit with this.
  std::uint32_t mask = kAllGroups;
  /// Your own, as in `Traits`.
  std::uint32_t data = 0;

  friend bool operator==(const Attractor&, const Attractor&) = default;
};

}  // namespace carom
