#pragma once

#include <optional>
#include <vector>

#include "impacts/referee.hpp"
#include "mechanisms/easing.hpp"
#include "piles/pile.hpp"
#include "step/jam.hpp"
#include "step/method.hpp"

namespace carom {

/// Finds one step of one island, as a mechanism or as a pile. It may ease the circles and writes
/// the rows, but it changes no velocity and nothing of the graph.
class IslandSolver {
 public:
  struct Task {
    Stage& stage;
    Contacts& contacts;
    const Referee& referee;
    /// Its circles are stored as they are at the start of the step.
    Slot island;
    /// Up to the end of the substep.
    double seconds;
    /// Whether even small errors of place are due to be put right.
    bool isEasingDue;
  };

  /// It lasts until the next solve.
  struct Solution {
    /// By place in the island.
    std::vector<Stride> strides;
    std::vector<Roll> rolls;
    double seconds = 0;
    Findings findings;
    /// With a jam the strides are of no use. With `sleepers`, it may only be those that are in the
    /// way.
    std::optional<Jam> jam;
    Slots sleepers;
    /// Whether circles have been moved by more than a pile's easing does. If partly, that is all.
    Eased eased = Eased::kNot;
  };

  const Solution& solve(const Task& task);
  /// Solves the last step of a mechanism again, to end after these seconds. Gives none if it
  /// cannot.
  const Solution* solveShorter(const Task& task);

  /// How often an island may be solved in a substep, if its accuracy calls for that.
  static std::size_t solvesAllowed(const Island& island);
  /// The step that would still get through these seconds within the solves that are left.
  static double shortestStepOf(const Island& island, double seconds);

 private:
  /// What follows from an island alone, and is costly to find again.
  struct Workspace {
    Makeup makeup;
    Ordering ordering;
    Packing packing;
  };

  Job begin(const Task& task);
  void chargeEffort(Island& island);
  void restart(Job& job, const Task& task);
  void solveRows(const Task& task, Job& job, Workspace& workspace);
  void solveMechanism(const Task& task, Job& job, Workspace& workspace);
  bool solvePile(const Task& task, Job& job, Workspace& workspace, Sweeps::Law law);
  void prepareLinkage(const Task& task, const Job& job, Workspace& workspace);
  void stepLinkage(const Task& task, Job& job, Workspace& workspace);
  void stepRoughly(const Job& job, Workspace& workspace);

  Solution solution_;
  /// By island.
  std::vector<Workspace> workspaces_;
  Linkage linkage_;
  Pile pile_;
};

}  // namespace carom
