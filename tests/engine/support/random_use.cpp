#include "random_use.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "measures.hpp"
#include "scenes.hpp"
#include "source_text.hpp"
#include "twins.hpp"

namespace carom::test {
namespace {

class Player : public Twins {
 public:
  Player(const Style& style, std::string& transcript) : Twins(transcript), style_(style) {
    for (const EventType type : {EventType::kEnter, EventType::kLeave, EventType::kBlocked,
                                 EventType::kHit, EventType::kPart}) {
      world_.watch(type);
    }
  }

  void configure(Choices& choices) {
    const Settings settings = choices.settings();
    change(choices, "configure(" + source(settings) + ")",
           [&](World& world) { world.configure(settings); });
  }

  void call(Choices& choices) {
    const std::size_t which = choices.below(style_.isBusy ? 41 : 33);
    if (which < 8) return step(choices);
    if (which < 15) return addShape(choices, choices.circle());
    if (which < 17) return addShape(choices, choices.fixedCircle());
    if (which < 20) return addShape(choices, choices.fixedPolygon());
    if (which < 23) return drag(choices);
    if (which < 25) return configure(choices);
    if (which < 27) return set(choices);
    if (which == 27) return push(choices);
    if (which == 28) return query(choices);
    if (which == 29) return remove(choices);
    if (which == 30) return watch(choices);
    if (which == 31) return other(choices);
    if (which == 32) return setArrays(choices);
    if (which < 36) return moveTo(choices);
    if (which < 39) return addLink(choices);
    if (which == 39) return moveLink(choices);
    return addShape(choices, choices.attractor());
  }

 private:
  /// Mostly one of these: that with the nearest tag, which it still is when others are dropped.
  Id anyOf(const std::vector<Id>& ids, Choices& choices) const {
    if (choices.oneIn(32) || ids.empty()) return choices.among({0U, 1U, 1000U});
    const std::size_t tag = choices.below(256);
    return std::ranges::min(ids, {}, [&](Id id) { return tags_.at(id) ^ tag; });
  }

  Id anyId(Choices& choices) const { return anyOf(idsOf(world_), choices); }
  Id anyCircle(Choices& choices) const { return anyOf(world_.ids(Kind::kCircle), choices); }

  Id anyFixed(Choices& choices) const {
    std::vector<Id> ids = idsOf(world_);
    std::erase_if(ids, [&](Id id) { return !isFixed(id); });
    return anyOf(ids, choices);
  }

  [[nodiscard]] bool is(Id id, Kind kind) const {
    return world_.has(id) && world_.kindOf(id) == kind;
  }
  [[nodiscard]] bool isFixed(Id id) const {
    return is(id, Kind::kFixedCircle) || is(id, Kind::kFixedPolygon);
  }

  void noteAdded(Id id, Choices& choices) {
    require(tags_.empty() || id > tags_.rbegin()->first, "ids rise", id);
    tags_[id] = choices.below(256);
  }

  template <class Shape>
  void addShape(Choices& choices, const Shape& shape, bool isValid = true) {
    const std::string text = source(shape);
    const std::string kind = text.substr(0, text.find('{'));
    Id id = 0;
    if (!change(
            choices, "add" + kind + "(" + text.substr(kind.size()) + ")",
            [&](World& world) { id = add(world, shape); }, isValid)) {
      return;
    }
    noteAdded(id, choices);
    checkReadsBack(id, shape);
  }

  template <class Shape>
  void checkReadsBack(Id id, Shape written) const {
    if constexpr (requires { written.length; }) {
      if (!written.length) written.length = world_.link(id).length;
    }
    const std::string text = source(written);
    withShape(world_, id, [&](const auto& shape) {
      require(source(shape) == text, "a shape reads back as it was written", id);
    });
  }

  Link anyLink(Choices& choices) const {
    Link link = choices.link();
    link.a = anyCircle(choices);
    if (choices.oneIn(3)) {
      const Vec anchor = choices.point();
      link.x = anchor.x;
      link.y = anchor.y;
    } else if (choices.oneIn(4)) {
      link.b = anyFixed(choices);
      if (isFixed(*link.b)) link.x = choices.radius();
    } else {
      link.b = anyCircle(choices);
    }
    return link;
  }

  [[nodiscard]] bool hasEnds(const Link& link) const {
    return is(link.a, Kind::kCircle) &&
           (!link.b || isFixed(*link.b) || (link.a != *link.b && is(*link.b, Kind::kCircle)));
  }

  void addLink(Choices& choices) {
    const Link link = anyLink(choices);
    addShape(choices, link, hasEnds(link));
  }

  void moveLink(Choices& choices) {
    const Id id = anyOf(world_.ids(Kind::kLink), choices);
    const bool isLink = is(id, Kind::kLink);
    const LinkTarget target = choices.linkTarget(isLink && !world_.link(id).b);
    const double seconds = choices.seconds() + 1e-3;
    change(
        choices, "moveLinkTo(" + source(id) + ", " + source(target) + ", " + source(seconds) + ")",
        [&](World& world) { world.moveLinkTo(id, target, seconds); }, isLink);
  }

  void moveTo(Choices& choices) {
    const Id id = anyFixed(choices);
    const Target target = choices.target();
    const double seconds = choices.seconds() + 1e-3;
    change(
        choices, "moveTo(" + source(id) + ", " + source(target) + ", " + source(seconds) + ")",
        [&](World& world) { world.moveTo(id, target, seconds); }, isFixed(id));
  }

  void setArrays(Choices& choices) {
    std::vector<Id> ids{anyCircle(choices)};
    if (const Id second = anyCircle(choices); second != ids[0]) ids.push_back(second);
    std::vector<double> cx, r, vy;
    std::string list;
    bool isValid = true;
    for (const Id id : ids) {
      cx.push_back(choices.point().x);
      r.push_back(choices.radius());
      vy.push_back(choices.velocity().y);
      list += (list.empty() ? "" : ", ") + source(id);
      isValid &= is(id, Kind::kCircle);
    }
    // One of the numbers that were not used may have been the wrong one.
    if (choices.isSpoilt()) vy.back() = NAN;
    change(
        choices,
        "setArrays({.id = std::vector<Id>{" + list + "}, .cx = std::vector<double>" + source(cx) +
            ", .r = std::vector<double>" + source(r) + ", .vy = std::vector<double>" + source(vy) +
            "})",
        [&](World& world) { world.setArrays({.id = ids, .cx = cx, .r = r, .vy = vy}); }, isValid);
  }

  void step(Choices& choices) {
    // The long step passes the time at which the calendar restarts its clock. Any force or moving
    // shape would make it half a million substeps.
    const bool isLong =
        choices.oneIn(64) && !style_.isBusy && world_.settings().gravity == Vec{} &&
        world_.settings().solver != Solver::kTutorial && isAllInFlight(Reading(world_)) &&
        std::ranges::all_of(Reading(world_).walls,
                            [](const auto& entry) { return entry.second.speed == 0; });
    const double dt = isLong ? 1030 : choices.seconds();
    if (choices.isSpoilt()) {
      change(choices, "step(" + source(dt) + ")", [&](World& world) { world.step(dt); });
      return;
    }
    const std::size_t count = dt > 0.02 ? 1 : choices.among({1, 1, 4, 12, 40});
    for (std::size_t index = 0; index < count && stepBoth(dt, style_.isWild);) ++index;
  }

  void drag(Choices& choices) {
    const Id id = anyId(choices);
    const Vec target = choices.point();
    const Reading before(world_);
    const bool isDone = change(
        choices, "dragTo(" + source(id) + ", " + source(target) + ")",
        [&](World& world) { world.dragTo(id, target); }, is(id, Kind::kCircle) || isFixed(id));
    if (!isDone || style_.isWild) return;
    const Reading after(world_);
    checkNothingCrosses(before, after);
    checkDrag(before, after);
  }

  void set(Choices& choices) {
    const Id id = anyId(choices);
    const bool isThere = world_.has(id);
    // Either the whole shape is new, or only its velocity.
    const bool isSteered = choices.oneIn(2) && (is(id, Kind::kCircle) || isFixed(id));
    const auto write = [&](const auto& shape, bool isValid = true) {
      if (change(
              choices, "set(" + source(id) + ", " + source(shape) + ")",
              [&](World& world) { world.set(id, shape); }, isThere && isValid)) {
        checkReadsBack(id, shape);
      }
    };
    if (isSteered) {
      const Vec velocity = choices.velocity();
      return withShape(world_, id, [&](auto shape) {
        if constexpr (requires { shape.move; }) shape.move.reset();
        if constexpr (requires { shape.vx; }) {
          shape.vx = velocity.x;
          shape.vy = velocity.y;
          write(shape);
        }
      });
    }
    const Kind kind = isThere ? world_.kindOf(id) : Kind::kCircle;
    if (kind == Kind::kCircle) write(choices.circle());
    if (kind == Kind::kFixedCircle) write(choices.fixedCircle());
    if (kind == Kind::kFixedPolygon) write(choices.fixedPolygon());
    if (kind == Kind::kAttractor) write(choices.attractor());
    if (kind != Kind::kLink) return;
    const Link link = anyLink(choices);
    write(link, hasEnds(link));
  }

  void push(Choices& choices) {
    const Id id = anyId(choices);
    const bool isCircle = is(id, Kind::kCircle);
    const Vec impulse = choices.velocity() * (isCircle ? world_.circle(id).mass() : 1);
    change(
        choices, "applyImpulse(" + source(id) + ", " + source(impulse) + ")",
        [&](World& world) { world.applyImpulse(id, impulse); }, isCircle);
  }

  void query(Choices& choices) {
    const Vec point = choices.point();
    const Vec other = choices.point();
    const double radius = choices.oneIn(2) ? choices.radius() : 0;
    transcript_ += "// queries " + source(point) + source(other) + source(radius) + "\n";
    try {
      checkQueries(world_, Reading(world_), point, other, radius);
      require(!choices.isSpoilt(), "a wrong call is refused");
      if (!style_.isWild) checkTouching(world_, Reading(world_));
    } catch (const Error& error) {
      if (!choices.isSpoilt()) throw Broken{"a valid call is accepted", error.what()};
    }
  }

  void remove(Choices& choices) {
    const Id id = anyId(choices);
    const bool wasThere = world_.has(id);
    change(choices, "remove(" + source(id) + ")", [&](World& world) {
      require(world.remove(id) == wasThere && !world.has(id), "what is removed is gone", id);
    });
  }

  void watch(Choices& choices) {
    const bool isUndone = choices.oneIn(4);
    std::optional<Id> id;
    if (choices.oneIn(3) && !tags_.empty()) id = tags_.rbegin()->first;
    if (id && !is(*id, Kind::kCircle) && !isFixed(*id)) id.reset();
    const EventType type =
        id ? choices.among({EventType::kHit, EventType::kEnter}) : EventType::kBreak;
    note((isUndone ? "unwatch(" : "watch(") + source(type) + (id ? ", " + source(*id) : "") + ")");
    isUndone ? world_.unwatch(type, id) : world_.watch(type, id);
  }

  void other(Choices& choices) {
    const std::size_t which = choices.below(12);
    if (which >= 8) {
      restoreTwin();
    } else if (which < 3) {
      for (const Id id : idsOf(world_)) {
        withShape(world_, id, [&](const auto& shape) { world_.set(id, shape); });
      }
      transcript_ += "// every shape is set to what it reads\n";
    } else if (which < 5) {
      copyTwin();
    } else if (which == 5) {
      change(choices, "reserve(100)", [](World& world) { world.reserve(100); });
    } else if (which == 6) {
      const Vec from = choices.point();
      const Vec to = choices.point();
      Id id = 0;
      if (change(choices, "addSegment(" + source(from) + ", " + source(to) + ")",
                 [&](World& world) { id = world.addSegment(from, to); })) {
        noteAdded(id, choices);
      }
    } else {
      change(choices, "clear()", [](World& world) { world.clear(); });
      require(idsOf(world_).empty(), "what is removed is gone");
    }
  }

  Style style_;
  std::map<Id, std::size_t> tags_;
};

}  // namespace

std::optional<Broken> play(Bytes bytes, std::string& transcript) {
  const auto record = [&](std::size_t index) {
    const Bytes rest = bytes.subspan(std::min(bytes.size(), index * kRecordSize));
    return rest.first(std::min(rest.size(), kRecordSize));
  };
  try {
    const Style style = Choices(record(0), {}).style();
    Player player(style, transcript);
    // Whatever the bytes say, a limit on collisions keeps each step short.
    Choices plainest({}, style);
    player.configure(plainest);
    for (std::size_t index = 1; !record(index).empty(); ++index) {
      Choices choices(record(index), style);
      index == 1 ? player.configure(choices) : player.call(choices);
    }
    player.checkAlike();
    return std::nullopt;
  } catch (const Broken& broken) {
    return broken;
  }
}

}  // namespace carom::test
