// What the engine promises of any world, as checks that throw `Broken`.
#pragma once

#include <set>
#include <span>
#include <string>
#include <utility>

#include "reading.hpp"

namespace carom::test {

struct Broken {
  std::string promise;
  std::string detail;
};

inline void require(bool holds, const char* promise, double detail = 0) {
  if (!holds) throw Broken{promise, numberText(detail)};
}

/// Every number is finite and within the limits, and a world built from what is read reads alike.
void checkSavesAndLoads(const World& world);
void checkArrays(const World& world, const Reading& now);
void checkEvents(std::span<const Event> events, const Reading& before, const Reading& after);

/// No centre gets from one side of a ring or closed polygon to the other.
void checkNothingCrosses(const Reading& before, const Reading& after);
void checkSolidsAreEmpty(const Reading& now);
/// Flight makes no overlap, and a contact only a shallow one where there was no deep one.
void checkNoNewOverlap(const Reading& before, const Reading& after);
/// A drag changes no velocity, and deepens no overlap to more than 2% of a radius.
void checkDrag(const Reading& before, const Reading& after);

void checkTouching(const World& world, const Reading& now);
void checkQueries(const World& world, const Reading& now, Vec point, Vec other, double radius);

/// No step gains energy unless something drives it. Within a substep a speed on a curve reads a
/// little low, so a step may win back what earlier ones lost, up to `kEnergyDrift` of the energy.
class EnergyLedger {
 public:
  void check(const Reading& before, const Reading& after);

 private:
  double stored_ = 0;
};

/// Follows the enter and leave events, which must take turns and agree with the geometry.
class SensorLedger {
 public:
  void note(std::span<const Event> events);
  void check(const Reading& now) const;

 private:
  /// Circle and sensor.
  std::set<std::pair<Id, Id>> inside_;
};

/// Keeps who has hit whom and not yet parted, from the events alone.
class TouchLedger {
 public:
  void check(std::span<const Event> events, const World& world, const Reading& now);

 private:
  std::set<std::pair<Id, Id>> open_;
};

}  // namespace carom::test
