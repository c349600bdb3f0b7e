#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/settings.hpp"
#include "geometry/curved_impact.hpp"
#include "index/circle_grid.hpp"
#include "index/piece_index.hpp"
#include "index/scale.hpp"
#include "stage/circles.hpp"
#include "stage/fixed_shape.hpp"
#include "support/list.hpp"

namespace carom {

/// How many shapes there are of each sort that costs something, so that other scenes pay nothing.
struct Census {
  std::size_t circles = 0;
  std::size_t vertices = 0;
  std::size_t sensors = 0;
  std::size_t withMaterial = 0;
  std::size_t lossy = 0;
  std::size_t filtered = 0;
};

/// The shapes and their index: what solvers, queries and pushing all work on. Its edits keep the
/// index true, and list the circles that they affect for whoever must know.
class Stage {
 public:
  Settings settings;
  /// The solvers' clock, and the world's time when it read zero. Between ticks it stays at zero.
  double now = 0;
  double epoch = 0;

  Circles circles;
  std::vector<FixedShape> fixed;
  List<Wedge> wedges;
  /// The fixed shapes that have a velocity.
  Slots moving;
  Census census;
  std::uint64_t fixedRevision = 0;
  /// Whether circles rest on springs under gravity, so that some overlap is normal.
  bool isUnderLoad = false;

  Scale scale;
  CircleGrid grid;
  PieceIndex walls;
  PieceIndex sensorOutlines;
  /// Every fixed shape as a whole, inside too.
  PieceIndex areas;
  /// Neighbours looked at in vain, as cells have become crowded.
  double wastedLooks = 0;

  /// The circles with `kDisturbed`, `kUnsettled` and `kUnsensed`, and maybe removed ones.
  Slots disturbed, unsettled, unsensed;

  // Reading, at `now`

  [[nodiscard]] Flight flight() const { return {settings.gravity, settings.damping}; }
  [[nodiscard]] [[gnu::noinline]] Motion motionOf(Slot circle) const {
    const Body& body = circles.bodies[circle];
    return flight().after(body.motion, now - body.time);
  }
  [[nodiscard]] Vec centreOf(Slot circle) const { return motionOf(circle).position; }
  [[nodiscard]] double radiusOf(Slot circle) const { return circles.bodies[circle].radius; }
  /// Whether the finest cells are cut to its size, so that its own lists every wall that it can
  /// touch.
  [[nodiscard]] bool isCommon(const Body& body) const {
    return body.level == 0 && body.radius <= scale.radius;
  }
  /// With what a wedge has put aside.
  [[nodiscard]] Vec wholeVelocityOf(Slot circle) const;
  [[nodiscard]] Rotation rotationOf(Slot circle) const;
  [[nodiscard]] const Wedge* wedgeOf(Slot circle) const;
  [[nodiscard]] Piece pieceOf(PieceRef ref) const {
    const FixedShape& shape = fixed[ref.shape];
    return shape.outline.piece(ref.piece, shape.centreAt(now));
  }

  [[nodiscard]] const Surface& surfaceOf(Slot slot, bool isFixed) const {
    return isFixed ? fixed[slot].surface : circles.surfaces[slot];
  }
  [[nodiscard]] Id idOf(Slot slot, bool isFixed) const {
    return isFixed ? fixed[slot].id : circles.ids[slot];
  }
  [[nodiscard]] bool meets(Slot circle, Slot other, bool isFixed) const {
    return census.filtered == 0 || circles.surfaces[circle].meets(surfaceOf(other, isFixed));
  }
  [[nodiscard]] Material worldMaterial() const { return {settings.restitution, settings.friction}; }
  [[nodiscard]] Material materialOf(Slot circle, Slot other, bool isFixed) const {
    const Material world = worldMaterial();
    if (census.withMaterial == 0) return world;
    return world.between(circles.surfaces[circle], surfaceOf(other, isFixed), isFixed);
  }

  /// What may touch the region. Each list lasts until the next call of its kind.
  [[nodiscard]] std::span<Slot> circlesNear(const Region& region,
                                            std::uint32_t mostPerChain = kNoSlot) const;
  [[nodiscard]] const List<PieceRef>& piecesNear(const PieceIndex& index,
                                                 const Region& region) const;

  // Circles

  void addCircle(Id id, const Circle& circle);
  void setCircle(Slot slot, const Circle& circle);
  void removeCircle(Slot slot);
  /// Moves it there, keeping its velocity.
  void placeCircle(Slot slot, Vec centre);
  /// Sets the whole of its velocity.
  void setVelocity(Slot slot, Vec velocity);
  void setSpin(Slot slot, double spin);
  /// Wedges a circle, leaving it this velocity.
  void addWedge(const Wedge& wedge, Vec velocity);
  /// Gives a wedged circle back what was put aside.
  void release(Slot slot);
  /// Sets the flag, and lists the circle if that flag has a list.
  void mark(Slot slot, Flag flag);

  // Fixed shapes

  void addFixed(FixedShape shape);
  void setFixed(Slot slot, FixedShape shape);
  void removeFixed(Slot slot);
  void placeFixed(Slot slot, Vec centre);
  void setFixedVelocity(Slot slot, Vec velocity);
  /// Makes sure that the index will find a moving shape for this many seconds.
  void keepFiled(Slot slot, double seconds);
  /// Marks the circles that a fixed shape could touch on its leash.
  void markNear(Slot slot, Flag flag);

  // Upkeep

  /// Restarts the clock, storing every shape as it is now.
  void restartClock();
  /// Whether `reindex` would pay. It is readier before a step than in the middle of edits.
  [[nodiscard]] bool needsReindex(bool isAboutToStep) const;
  [[nodiscard]] bool isCrowded() const { return wastedLooks > mostWastedLooks_; }
  /// Closes holes, and builds the index afresh from the shapes alone. The clock must be at zero.
  Renumbering reindex(bool isAboutToStep);
  /// Forgets the shapes from this id on, which an edit that ran out of memory left half added.
  void dropFrom(Id id);

 private:
  void anchor(Slot slot, const Motion& motion);
  void count(const Surface& surface, int change);
  void count(const FixedShape& shape, int change);
  void markChanged(Slot slot);
  void markAround(Slot slot);
  void file(Slot slot, double seconds);
  void unfile(Slot slot);
  Renumbering closeHoles();

  /// Circles and vertices added, removed or resized since the index was built.
  std::size_t churn_ = 0;
  Census indexed_;
  double mostWastedLooks_ = 0;
  bool wasIndexedForStep_ = false;
  mutable Slots found_;
};

}  // namespace carom
