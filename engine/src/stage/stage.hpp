#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/settings.hpp"
#include "geometry/curved_impact.hpp"
#include "geometry/rolling.hpp"
#include "index/circle_grid.hpp"
#include "index/piece_index.hpp"
#include "index/scale.hpp"
#include "stage/census.hpp"
#include "stage/circles.hpp"
#include "stage/edits.hpp"
#include "stage/fixed_shape.hpp"
#include "stage/reaches.hpp"
#include "stage/ties.hpp"

namespace carom {

/// What says when the index is worth building again.
struct Upkeep {
  /// Things added, removed or resized since it was built, and how many it had then.
  std::uint64_t churn = 0;
  std::uint64_t circles = 0;
  std::uint64_t vertices = 0;
  double mostWastedLooks = 0;
  bool wasForStep = false;
  bool hasFatMargins = false;
};

/// Finds what is near a place. It can be derived from the shapes.
struct Index {
  Scale scale;
  CircleGrid grid;
  /// The pieces that change how circles move: those of walls and of zones.
  PieceIndex walls;
  PieceIndex sensorOutlines;
  /// Every fixed shape as a whole, inside too.
  PieceIndex areas;
  Reaches reaches;
  /// Each piece is listed in every cell from which a disc of this radius could touch it.
  double wallMargin = 0;
  /// Neighbours looked at in vain, as cells have become crowded.
  double wastedLooks = 0;
  Upkeep upkeep;
};

/// The shapes, their motion and their index: what stepping, queries and drags all work on. The
/// functions of `*_edits.hpp` change it, keep the index true, and note the circles that they
/// affect.
class Stage {
 public:
  Settings settings;
  /// The stage's clock, and the world's time when it read zero.
  double now = 0;
  double epoch = 0;

  Circles circles;
  std::vector<FixedShape> fixed;
  std::vector<StoredLink> links;
  std::vector<StoredAttractor> attractors;
  /// The fixed shapes that are under way, ascending.
  Slots moving;
  Census census;
  std::uint64_t revision = 0;
  Index index;
  Edits edits;
  /// For whoever needs a number for some circles, and cannot afford to clear one for each.
  Slots scratchBySlot;

  // Reading, at `now`

  [[nodiscard]] Flight flight() const { return {settings.gravity, settings.damping}; }
  [[nodiscard]] Flight flightOf(Slot circle) const {
    return {hasOwnPull(circle) ? circles.holds[circle].pull : settings.gravity, settings.damping};
  }
  /// Whether its `Hold` says how it goes on.
  [[nodiscard]] bool hasOwnPull(Slot circle) const {
    return !circles.bodies[circle].isFlying() || settings.table;
  }
  [[nodiscard]] [[gnu::noinline]] Motion motionOf(Slot circle) const {
    const Body& body = circles.bodies[circle];
    return flightOf(circle).after(body.motion, now - body.time);
  }
  [[nodiscard]] Vec centreOf(Slot circle) const { return motionOf(circle).position; }
  [[nodiscard]] double radiusOf(Slot circle) const { return circles.bodies[circle].radius; }
  [[nodiscard]] Rotation rotationOf(Slot circle) const;
  /// About the world's x and y axes.
  [[nodiscard]] Vec tumbleAt(Slot circle, double time) const;
  [[nodiscard]] Vec tumbleOf(Slot circle) const { return tumbleAt(circle, now); }
  [[nodiscard]] Ball ballOf(Slot circle) const;
  /// Its moment of inertia over m·r².
  [[nodiscard]] double inertiaOf(Slot circle) const {
    constexpr double kDisc = 0.5;
    constexpr double kSphere = 0.4;
    const Build build = circles.buildOf(circle);
    return build.inertia != kUnset ? build.inertia
                                   : (settings.table && !build.isPuck ? kSphere : kDisc);
  }
  /// A contact changes the speed of a circle's rim by this times what it changes the centre's.
  [[nodiscard]] double rimPerCentreOf(Slot circle) const {
    return circles.buildOf(circle).isRotationFixed ? 0 : 1 / inertiaOf(circle);
  }
  [[nodiscard]] Circle circleAt(Slot slot) const;
  /// Whether the finest cells are cut to its size, so that its own lists every wall that it can
  /// touch.
  [[nodiscard]] bool isCommon(const Body& body) const {
    return body.level == 0 && body.radius <= index.scale.radius;
  }
  [[nodiscard]] Piece pieceOf(PieceRef ref) const {
    return fixed[ref.shape].pieceAt(ref.piece, now);
  }

  [[nodiscard]] const Surface& surfaceOf(Slot slot, bool isFixed) const {
    return isFixed ? fixed[slot].surface : circles.surfaces[slot];
  }
  [[nodiscard]] Id idOf(Slot slot, bool isFixed) const {
    return isFixed ? fixed[slot].id : circles.ids[slot];
  }
  [[nodiscard]] bool meets(Slot circle, Slot other, bool isFixed) const {
    return (census.filtered == 0 || circles.surfaces[circle].meets(surfaceOf(other, isFixed))) &&
           (census.looseLinks == 0 || !isExcused(circle, other, isFixed));
  }
  [[nodiscard]] bool isWallTo(Slot circle, Slot shape) const {
    return !fixed[shape].manner.isSensor && meets(circle, shape, true);
  }
  [[nodiscard]] Material worldMaterial() const {
    return {settings.restitution, settings.friction, settings.rollingResistance};
  }
  [[nodiscard]] Material materialOf(Slot circle, Slot other, bool isFixed) const {
    const Material world = worldMaterial();
    if (census.withMaterial == 0) return world;
    return world.between(circles.surfaces[circle].material, surfaceOf(other, isFixed).material,
                         isFixed);
  }
  /// Whether any circle may feel more than the world's gravity and damping.
  [[nodiscard]] bool hasForces() const {
    return census.driven + census.zones + census.motors + census.charged + attractors.size() > 0;
  }
  [[nodiscard]] bool feelsCharges(Slot circle) const {
    return settings.pairForce && circles.buildOf(circle).charge != 0;
  }
  /// Where the end of a link is that is no circle.
  [[nodiscard]] Vec anchorOf(const StoredLink& link, double time) const;
  [[nodiscard]] Vec anchorVelocityOf(const StoredLink& link, double time) const;
  /// Of either kind, now.
  [[nodiscard]] Motion farEndOf(const StoredLink& link) const {
    return link.b != kNoSlot ? motionOf(link.b)
                             : Motion{anchorOf(link, now), anchorVelocityOf(link, now)};
  }
  [[nodiscard]] bool isUnderWay(const StoredLink& link) const {
    return link.isMovingAt(now) || (link.shape != kNoSlot && fixed[link.shape].course.isUnderWay());
  }

  /// The links that end on a fixed shape.
  [[nodiscard]] Slots linksOn(Slot shape) const;

  /// Whether its cells have become too full.
  [[nodiscard]] bool isCrowded() const { return index.wastedLooks > index.upkeep.mostWastedLooks; }
  /// What may touch the region. Each list lasts until the next call of its kind.
  [[nodiscard]] std::span<Slot> circlesNear(const Region& region,
                                            std::uint32_t mostPerChain = kNoSlot) const;
  /// Those that may touch a held circle's fat disc, and all others in the cells around its own.
  [[nodiscard]] std::span<Slot> circlesAround(Slot held,
                                              std::uint32_t mostPerChain = kNoSlot) const;
  [[nodiscard]] const std::vector<PieceRef>& piecesNear(const PieceIndex& pieces,
                                                        const Region& region) const;

  /// Calls `visit(attractor)` for those that pull on a circle, and may reach into the region.
  template <class Visit>
  void forEachAttractorOf(Slot circle, const Region& region, Visit visit) const {
    if (attractors.empty()) return;
    index.reaches.forEachNear(attractors, region, [&](const StoredAttractor& attractor) {
      if (attractor.pulls(circles.surfaces[circle].group)) visit(attractor);
    });
  }

  // Changing

  /// These note a change of every circle, and of every one that is not flying.
  void noteAll(int changes);
  void noteHeld(int changes);

  // How a circle's motion is stored. These are not edits.

  /// Starts it on a new motion, from now.
  [[gnu::always_inline]] void launch(Slot slot, const Motion& motion) {
    Body& body = circles.bodies[slot];
    body.setOff(motion, now);
    if (body.level > 0 && body.isFlying()) fileAsItStands(slot);
  }
  /// Its motion goes on as it was, but for a sleeper's.
  void setGait(Slot slot, Gait gait);
  void fileFat(Slot slot, Disc fat);
  void fileAsItStands(Slot slot);
  /// Its spin about x and y from now on. The rate stays.
  void storeTumble(Slot slot, Vec spin);
  /// Restarts the clock, storing every shape as it is now.
  void restartClock();

 private:
  /// Whether a link lets these two overlap.
  [[nodiscard]] bool isExcused(Slot circle, Slot other, bool isFixed) const;

  mutable Slots found_;
};

}  // namespace carom
