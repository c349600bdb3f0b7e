#pragma once

#include <optional>
#include <span>
#include <vector>

#include "events/run.hpp"
#include "response/lasting.hpp"
#include "response/streaks.hpp"
#include "rest/graph.hpp"
#include "rest/pack.hpp"
#include "rest/particle.hpp"
#include "rest/row_maths.hpp"

namespace carom {

/// Radii a substep. A large island spreads weaker blows over the substep.
inline constexpr double kBlowInPile = 50 * kBlow;
/// Radii. A held circle is planned in full if it may stray this far from a straight line in a
/// substep, or come this near to something that it does not yet touch.
inline constexpr double kStraying = 0.01;
/// Radii. Depenetration moves a circle no further in a substep.
inline constexpr double kMostShift = 0.1;

/// A moving shape, and a circle that it presses on and that has nowhere to go.
struct Jam {
  Slot shape;
  Slot circle;
};

/// What a solve leaves for others to deal with.
struct Findings {
  /// Circles that may hit something, or leave their fat discs, within the substep.
  Slots restless;
  /// Pairs that have begun to touch, and that have parted.
  Slots touched, parted;
  /// Sleepers whose load has changed.
  Slots roused;
  /// With any `roused`, it may only be those that are in the way.
  std::optional<Jam> jam;
  /// Whether the rows would be solved better if the island were regrouped.
  bool isOutOfOrder = false;

  void clear();
};

/// Whether the substep that starts now is the last of a run of so many.
inline bool isDueEvery(int substeps, const Stage& stage) {
  return static_cast<int>(stage.now * kSubstepsPerSecond + 1.5) % substeps == 0;
}

/// What keeps the shapes of a row together.
Pressure pressureOn(const Row& row, const Island& island, const Stage& stage);

/// Whether the shapes of a row are closing so fast that it is an impact, and not the row's to stop.
bool isBlow(const Row& row, const Island& island, const Stage& stage, const Streaks& streaks,
            double approach, double kick);

/// Gives each circle of an island its acceleration for the next substep: sequential impulses, warm
/// started, with one solve a substep.
///
/// Rows are rigid, and ask that nothing be closing at the substep's end. Their normals are taken
/// halfway, which makes the step the same forwards and backwards, so curves and links keep energy.
/// No row pushes an overlap out with velocity: `depenetrate` moves the circles instead.
class IslandSolver {
 public:
  /// By slot.
  std::vector<Particle> particles;
  Findings findings;
  /// Those loaded since `begin` that would leave their fat discs within the substep.
  Slots leaving;

  /// Comes before any `load`.
  void begin(const Stage& stage);
  /// Reads circles as they are now.
  void load(Stage& stage, std::span<const Slot> slots);
  void load(Stage& stage, Slot circle) { load(stage, {&circle, 1}); }
  /// All its circles must be loaded. A jam leaves their motions as they were.
  Outcome solve(Run& run, Graph& graph, const Streaks& streaks, Island& island, bool isWhole);

 private:
  /// A solve finds either the steady forces of a substep, or the blows that act at its start.
  enum class Phase : std::uint8_t { kForces, kBlows };

  /// What a row needs besides, for one solve, if it is not between two circles.
  struct WallTerms {
    /// Of the wall, or of the centre that it curves around.
    Double2 velocity;
    /// How fast its surface runs past that, and how fast a rim must run to turn as it does.
    double surface, rim;
    Curve<double> curve;
    /// How far out of it `depenetrate` wants the circle.
    double clearance;
  };
  /// What a sweep adds up.
  struct Sums {
    /// Of the squares of the changes that it made.
    double change = 0;
    /// The power of the impulses at the speeds that their rows ask for.
    double work = 0;
    /// What springs add to the cost of a larger impulse.
    double softness = 0;
    /// Of mass times impulse squared, for walls and links.
    double stress = 0;
  };

  /// Sweeps end at a change of `fine`; after `fineSweeps`, at one of `rough`; or at `mostSweeps`.
  struct Effort {
    double fine, rough;
    std::size_t fineSweeps, mostSweeps;
  };

  struct Job {
    const Stage& stage;
    Graph& graph;
    const Streaks& streaks;
    Island& island;
  };

  /// Whether circles are deeper in each other than a pile's own weight takes them.
  [[nodiscard]] bool isCrushed() const { return deepest_ > 2 * kDeepOverlap; }

  // preparing.cpp
  void prepare(const Job& job, Phase phase);
  [[nodiscard]] double slowestRebound(const Island& island) const;
  void measureContact(const Job& job, Row& row);
  LinkTerms<double> measureLink(const Job& job, Row& row);
  void prepareWalls(const Job& job);

  void examine(const Job& job, Row& row, double approach, double kick);
  void checkSleeper(const Job& job, const Row& row);

  // effort.cpp and sweeping.cpp
  [[nodiscard]] Effort effortFor(const Job& job) const;
  void iterate(const Job& job);
  void sweepCircles(Island& island, Sums& sums, double relaxation);
  void sweepLinks(Island& island, Sums& sums);
  void sweepWalls(Island& island, Sums& sums);
  void sweepRolling(Island& island, Sums& sums);
  [[nodiscard]] double bestScale(const Island& island, const Sums& sums) const;
  void scale(Island& island, double factor);
  void push(const Row& row, Double2 impulse);
  void rub(const Row& row, Double2 impulse);
  void resistRolling(const Row& row, double impulse);

  // packed_rows.cpp
  void pack(const Job& job);
  void packContacts(const Job& job);
  void packLinks(const Job& job);
  void packVelocity(Slot circle);
  void sweepPacks(Sums& sums, double relaxation);
  void unpackVelocity(Slot circle);
  void unpack(Island& island, Sums& sums);

  // jam.cpp, depenetration.cpp, blows.cpp and island_solver.cpp
  void findForces(const Job& job);
  std::optional<Jam> findJam(const Job& job);
  void slipOut(Stage& stage, const Job& job);
  void depenetrate(const Job& job);
  void absorbBlows(const Job& job);
  Outcome commit(Run& run, const Island& island);

  /// Of the world's damping over a substep.
  Flight::Weights weights_{};
  double gravity_ = 0;

  // For the island in hand.
  Phase phase_ = Phase::kForces;
  /// Seconds from now to where normals are taken.
  double ahead_ = 0;

  /// Radii. Circles that overlap by more are moved apart.
  double slop_ = 0;
  /// Radii. The deepest overlap.
  double deepest_ = 0;
  /// The smallest radius.
  double smallest_ = 0;
  /// Whether it is a pile that has just been put down, and so has no impulses to start from.
  bool isCold_ = false;
  bool hasBlow_ = false;
  bool hasMovingWall_ = false;
  bool hasRolling_ = false;
  bool isShifted_ = false;
  std::vector<WallTerms> wallTerms_;
  std::vector<LinkTerms<double>> linkTerms_;
  bool isPacked_ = false;
  /// Those of contacts, then those of links.
  std::vector<Pack> packs_;
  std::vector<LinkTerms<Floats>> packedTerms_;
  /// By slot: the velocity and the speed of the rim, while the island is packed.
  std::vector<Float4> velocities_;
  double crowding_ = 0;
  std::vector<Row*> overlaps_;
  /// By slot: how far depenetration moves each circle. All zero between solves.
  std::vector<Double2> shifts_;
  std::vector<Row> savedRows_;
  std::vector<Particle> savedParticles_;
};

}  // namespace carom
