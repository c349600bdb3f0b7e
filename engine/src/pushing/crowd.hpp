#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "stage/stage.hpp"

namespace carom {

/// The circles that make way for one hand. A push first runs outward as a wave, each circle moving
/// the next wholly out of its way; what comes back from the walls is then relaxed between
/// neighbours. Overlaps that were there before may stay.
class Crowd {
 public:
  Crowd(Stage& stage, ShapeRef hand);

  /// Tries a hand that is a circle at a new place. Walls may move it, and circles cannot.
  void moveHand(Vec centre);
  /// Takes note of a circle that is near this piece of a hand that is a fixed shape.
  void alert(Slot circle, PieceRef piece);
  /// How near a circle must be for `alert`.
  [[nodiscard]] double margin() const { return 3 * leeway_; }

  /// Pushes until nothing overlaps, and gives whether it got there.
  bool makeWay();
  /// Accepts the pushes so far, so that `undo` goes back no further.
  void keep();
  void undo();

  /// From 0 to 1. Settling takes longer the bigger the crowd, so a few circles are held more
  /// finely.
  [[nodiscard]] double laxity() const;
  /// Whether the work that one drag may take is spent.
  [[nodiscard]] bool isSpent() const { return workLeft_ <= 0; }
  void spend(std::size_t work) { workLeft_ -= static_cast<double>(work); }

 private:
  /// Pushes are tried on `centre`, and reach the stage when a circle has strayed from where its
  /// limits were found, or all is settled.
  struct Member {
    Slot circle;
    double radius;
    Vec centre, kept, start, listedAt;
    Slot firstLimit = kNoSlot;
    bool isListed = false;
    bool isQueued = false;
    /// Since the last `keep` or `undo`.
    bool isStirred = false;
    bool hasPushed = false;
    bool isHeldBack = false;
  };

  /// Another member, or a wall, that a member must keep its distance from.
  struct Limit {
    Slot next;
    Slot member;
    PieceRef wall;
    /// Nearer than `least` it is always pushed back to `wanted`, and in a small crowd sooner.
    double least;
    double wanted;
    double reach;
  };

  Slot memberOf(Slot circle);
  void stir(Slot member);
  void addLimit(Slot member, Slot other, PieceRef wall);
  void findLimits(Slot member);
  void pullLinked(Slot member);
  void relax(Slot member);
  bool commit(Slot member);

  Stage& stage_;
  ShapeRef hand_;
  Pose handStart_;
  double leeway_;
  double workLeft_;
  std::vector<Member> members_;
  std::vector<Limit> limits_;
  /// By slot. Most are left over from earlier crowds, which the member's own circle shows.
  Slots& memberOfCircle_;
  Slots queue_, stirred_;
};

}  // namespace carom
