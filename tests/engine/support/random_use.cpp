#include "random_use.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

#include "scenes.hpp"
#include "source_text.hpp"

namespace carom::test {
namespace {

bool mentions(const Error& error, const char* words) {
  return std::string_view(error.what()).find(words) != std::string_view::npos;
}

/// A world, and a twin that is given the same changes but is never read, watched or sent a wrong
/// call. They must stay alike, bit for bit.
class Player {
 public:
  Player(const Style& style, std::string& transcript) : style_(style), transcript_(transcript) {
    watchSensors();
  }

  void configure(Choices& choices) {
    const Settings settings = choices.settings();
    change(choices, "configure(" + source(settings) + ")",
           [&](World& world) { world.configure(settings); });
  }

  void call(Choices& choices) {
    const std::size_t which = choices.below(32);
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
    return other(choices);
  }

  void finish() const {
    checkSavesAndLoads(world_);
    require(contentsOf(world_) == contentsOf(twin_) && world_.time() == twin_.time() &&
                world_.stats().collisions == twin_.stats().collisions,
            "reading, watching, copying and wrong calls change nothing");
  }

 private:
  void note(const std::string& call) { transcript_ += "world." + call + ";\n"; }

  void watchSensors() {
    for (const EventType type : {EventType::kEnter, EventType::kLeave}) world_.watch(type);
  }

  /// Mostly a shape's: the one with the nearest tag, which it still is when others are dropped.
  Id anyId(Choices& choices) const {
    const std::vector<Id> ids = idsOf(world_);
    if (choices.oneIn(32) || ids.empty()) return choices.among({0U, 1U, 1000U});
    const std::size_t tag = choices.below(256);
    return std::ranges::min(ids, {}, [&](Id id) { return tags_.at(id) ^ tag; });
  }

  void noteAdded(Id id, Choices& choices) {
    require(tags_.empty() || id > tags_.rbegin()->first, "ids rise", id);
    tags_[id] = choices.below(256);
  }

  /// Gives whether the call was accepted.
  bool change(const Choices& choices, const std::string& text,
              const std::function<void(World&)>& act, bool isValid = true) {
    note(text);
    isValid = isValid && !choices.isSpoilt();
    try {
      act(world_);
    } catch (const Error& error) {
      if (!isValid || mentions(error, "cannot honour") || mentions(error, "leaves the speed")) {
        return false;
      }
      throw Broken{"a valid call is accepted", error.what()};
    }
    require(isValid, "a wrong call is refused");
    act(twin_);
    return true;
  }

  template <class Shape>
  void addShape(Choices& choices, const Shape& shape) {
    const std::string text = source(shape);
    const std::string kind = text.substr(0, text.find('{'));
    Id id = 0;
    if (!change(choices, "add" + kind + "(" + text.substr(kind.size()) + ")",
                [&](World& world) { id = add(world, shape); })) {
      return;
    }
    noteAdded(id, choices);
    checkReadsBack(id, text);
  }

  void checkReadsBack(Id id, const std::string& text) const {
    withShape(world_, id, [&](const auto& shape) {
      require(source(shape) == text, "a shape reads back as it was written", id);
    });
  }

  void step(Choices& choices) {
    // The long step passes the time at which the exact solver restarts its clock. A moving shape
    // would make it 60,000 short ones.
    const bool isLong = choices.oneIn(64) && world_.settings().solver == Solver::kExact &&
                        std::ranges::all_of(Reading(world_).walls, [](const auto& entry) {
                          return entry.second.velocity == Vec{};
                        });
    const double dt = isLong ? 1030 : choices.seconds();
    if (choices.isSpoilt()) {
      change(choices, "step(" + source(dt) + ")", [&](World& world) { world.step(dt); });
      return;
    }
    const std::size_t count = dt > 0.02 ? 1 : choices.among({1, 1, 4, 12, 40});
    for (std::size_t index = 0; index < count && stepOnce(dt);) ++index;
  }

  bool stepOnce(double dt) {
    note("step(" + source(dt) + ")");
    const auto finishes = [dt](World& world) {
      try {
        world.step(dt);
        return true;
      } catch (const Error& error) {
        require(mentions(error, "maxCollisionsPerStep") || mentions(error, "the limit"),
                "a step throws only at a limit");
        return false;
      }
    };
    const Reading before(world_);
    const bool isWhole = finishes(world_);
    finishes(twin_);
    const Reading after(world_);
    require(isWhole ? after.time == before.time + dt
                    : after.time >= before.time && after.time <= before.time + dt,
            "a step takes its time", after.time);
    for (const auto& [id, circle] : after.circles) {
      if (!limits::allows(centreOf(circle) + velocityOf(circle))) checkSavesAndLoads(world_);
    }
    checkArrays(world_, after);
    checkEvents(world_.events(), before, after);
    sensors_.note(world_.events());
    if (style_.isWild) return isWhole;
    if (isWhole) sensors_.check(after);
    if (before.stats.solver != Solver::kTutorial) checkNothingCrosses(before, after);
    energy_.check(before, after);
    checkNoNewOverlap(before, after);
    return isWhole;
  }

  void drag(Choices& choices) {
    const Id id = anyId(choices);
    const Vec target = choices.point();
    const Reading before(world_);
    const bool isDone = change(
        choices, "dragTo(" + source(id) + ", " + source(target) + ")",
        [&](World& world) { world.dragTo(id, target); }, world_.has(id));
    if (!isDone || style_.isWild) return;
    const Reading after(world_);
    checkNothingCrosses(before, after);
    checkDrag(before, after);
  }

  void set(Choices& choices) {
    const Id id = anyId(choices);
    const bool isThere = world_.has(id);
    // Either the whole shape is new, or only its velocity.
    const bool isSteered = isThere && choices.oneIn(2);
    const auto write = [&](const auto& shape) {
      if (change(
              choices, "set(" + source(id) + ", " + source(shape) + ")",
              [&](World& world) { world.set(id, shape); }, isThere)) {
        checkReadsBack(id, source(shape));
      }
    };
    if (isSteered) {
      return withShape(world_, id, [&](auto shape) {
        const Vec velocity = choices.velocity();
        shape.vx = velocity.x;
        shape.vy = velocity.y;
        write(shape);
      });
    }
    const Kind kind = isThere ? world_.kindOf(id) : Kind::kCircle;
    if (kind == Kind::kCircle) write(choices.circle());
    if (kind == Kind::kFixedCircle) write(choices.fixedCircle());
    if (kind == Kind::kFixedPolygon) write(choices.fixedPolygon());
  }

  void push(Choices& choices) {
    const Id id = anyId(choices);
    const bool isCircle = world_.has(id) && world_.kindOf(id) == Kind::kCircle;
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
    if (choices.oneIn(3) && !idsOf(world_).empty()) id = idsOf(world_).back();
    const EventType type =
        id ? choices.among({EventType::kHit, EventType::kEnter}) : EventType::kHit;
    note((isUndone ? "unwatch(" : "watch(") + source(type) + (id ? ", " + source(*id) : "") + ")");
    isUndone ? world_.unwatch(type, id) : world_.watch(type, id);
  }

  void other(Choices& choices) {
    const std::size_t which = choices.below(8);
    if (which < 3) {
      for (const Id id : idsOf(world_)) {
        withShape(world_, id, [&](const auto& shape) { world_.set(id, shape); });
      }
      transcript_ += "// every shape is set to what it reads\n";
    } else if (which < 5) {
      finish();
      twin_ = world_;
      transcript_ += "// the twin is copied anew\n";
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
  std::string& transcript_;
  World world_;
  World twin_;
  SensorLedger sensors_;
  EnergyLedger energy_;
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
    player.finish();
    return std::nullopt;
  } catch (const Broken& broken) {
    return broken;
  }
}

}  // namespace carom::test
