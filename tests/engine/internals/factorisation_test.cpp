// The sparse solve, against dense elimination and against the conditions that define its answer.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "../support/scenes.hpp"
#include "mechanisms/system.hpp"

namespace carom::test {
namespace {

using Edges = std::vector<Ordering::Edge>;
/// Each row ends with its right-hand side.
using Dense = std::vector<std::vector<double>>;

Triple randomTriple(Random& random) { return {random(-1, 1), random(-1, 1), random(-1, 1)}; }

/// A tree, and so many more edges, of which some may be there already.
Edges randomGraph(Slot nodes, Slot more, Random& random) {
  Edges edges;
  for (Slot index = 1; index < nodes + more; ++index) {
    const Slot node = index < nodes ? index : static_cast<Slot>(random(1, nodes));
    edges.emplace_back(node, static_cast<Slot>(random(0, node)));
    if (random(0, 1) < 0.5) std::swap(edges.back().first, edges.back().second);
  }
  return edges;
}

/// Gauss's elimination. A positive matrix needs no pivoting.
std::vector<double> solveDense(Dense rows) {
  const std::size_t size = rows.size();
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    for (std::size_t row = 0; row < size; ++row) {
      const double share = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t at = pivot; at <= size; ++at) rows[row][at] -= share * rows[pivot][at];
    }
  }
  std::vector<double> solution(size);
  for (std::size_t row = 0; row < size; ++row) solution[row] = rows[row][size] / rows[row][row];
  return solution;
}

template <int kSize>
void expectSameAsDense(Ordering& ordering, Slot nodes, const Edges& edges, Random& random) {
  ASSERT_TRUE(ordering.analyse(nodes, edges));
  Cholesky<kSize> sparse;
  sparse.clear(ordering);
  Dense dense(nodes * kSize, std::vector<double>(nodes * kSize + 1));
  const auto addDense = [&](double weight, Slot a, const Triple& u, Slot b, const Triple& v) {
    for (int i = 0; i < kSize; ++i) {
      for (int j = 0; j < kSize; ++j) dense[a * kSize + i][b * kSize + j] += weight * u[i] * v[j];
    }
  };
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    auto [later, earlier] = edges[edge];
    if (ordering.turnOf(later) < ordering.turnOf(earlier)) std::swap(later, earlier);
    const double weight = random(1, 100);
    const Triple u = randomTriple(random);
    const Triple v = randomTriple(random);
    sparse.addToNode(later, weight, u);
    sparse.addToNode(earlier, weight, v);
    sparse.addToBlock(ordering.blockOfEdge(edge), weight, u, v);
    addDense(weight, later, u, later, u);
    addDense(weight, earlier, v, earlier, v);
    addDense(weight, later, u, earlier, v);
    addDense(weight, earlier, v, later, u);
  }
  std::vector<Triple> masses(nodes);
  std::vector<Triple> values(nodes);
  for (Slot at = 0; at < nodes * kSize; ++at) {
    dense[at][at] += masses[at / kSize][at % kSize] = random(1, 10);
    dense[at].back() = values[at / kSize][at % kSize] = random(-1, 1);
  }
  sparse.factorise(ordering, masses);
  sparse.solve(ordering, values);
  const std::vector<double> expected = solveDense(dense);
  // The condition number is under 1e4, which leaves 12 digits.
  for (Slot at = 0; at < nodes * kSize; ++at) {
    ASSERT_NEAR(values[at / kSize][at % kSize], expected[at], 1e-11) << at;
  }
}

TEST(Factorisation, AgreesWithDenseElimination) {
  Ordering ordering;
  for (Slot nodes = 2; nodes <= 24; ++nodes) {
    for (const Slot more : {Slot{0}, nodes / 2, 3 * nodes}) {
      SCOPED_TRACE(testing::Message() << nodes << " nodes, " << more << " more edges than a tree");
      Random random(100 * nodes + more);
      const Edges edges = randomGraph(nodes, more, random);
      expectSameAsDense<2>(ordering, nodes, edges, random);
      expectSameAsDense<3>(ordering, nodes, edges, random);
    }
  }
}

TEST(Factorisation, FillsNothingInATree) {
  for (const Slot nodes : {2, 3, 65, 1000}) {
    Random random(nodes);
    Ordering ordering;
    ASSERT_TRUE(ordering.analyse(nodes, randomGraph(nodes, 0, random)));
    EXPECT_EQ(ordering.blocks().size(), nodes - 1);
    EXPECT_TRUE(ordering.updates().empty());
  }
}

// Any order cuts a loop into triangles, which takes three chords fewer than it has nodes.
TEST(Factorisation, FillsALoopWithItsChordsAlone) {
  Edges edges;
  for (Slot node = 0; node < 100; ++node) edges.emplace_back(node, (node + 1) % 100);
  Ordering ordering;
  EXPECT_FALSE(ordering.analyse(100, edges, 100));
  ASSERT_TRUE(ordering.analyse(100, edges));
  EXPECT_EQ(ordering.blocks().size(), 100U + 97);
}

/// Solves constraints that some velocities are known to meet, and checks the conditions of Karush,
/// Kuhn and Tucker, which only the right answer meets.
void expectNearestAllowed(int seed, Slot more, double oneSided) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random(seed);
  const auto nodes = static_cast<Slot>(random(2, 12));
  System system;
  for (Slot node = 0; node < nodes; ++node) system.addNode(random(1, 10), 2, randomTriple(random));
  Edges edges = randomGraph(nodes, more * nodes, random);
  edges.emplace_back(0, System::kGround);
  for (const auto& [a, b] : edges) {
    Constraint constraint{.a = a, .b = b, .direction = heading(random(0, 7))};
    constraint.target = system.rateOf(constraint);
    if (random(0, 1) < oneSided) {
      constraint.least = 0;
      constraint.target -= std::max(0.0, random(-0.5, 0.5));
    }
    system.constraints.push_back(constraint);
    if (more > 0 && random(0, 1) < 0.2) system.constraints.push_back(constraint);
  }
  for (Slot node = 0; node < nodes; ++node) {
    system.velocityOf(node) = system.freeOf(node) = randomTriple(random);
  }
  Ordering ordering;
  system.begin(ordering, 1);
  system.solve();

  // It stops at a change of `kNewtonTolerance`, and a node sums those of its constraints.
  const double blur = 100 * kNewtonTolerance;
  std::vector<Vec> pushes(nodes);
  for (const Constraint& constraint : system.constraints) {
    const double excess = system.rateOf(constraint) - constraint.target;
    ASSERT_GE(constraint.impulse, constraint.least);
    ASSERT_GT(excess, -blur);
    ASSERT_TRUE(excess < blur || constraint.impulse == constraint.least) << excess;
    pushes[constraint.a] += constraint.direction * constraint.impulse;
    if (constraint.b == System::kGround) continue;
    pushes[constraint.b] -= constraint.direction * constraint.impulse;
  }
  for (Slot node = 0; node < nodes; ++node) {
    const Vec change{system.velocityOf(node)[0] - system.freeOf(node)[0],
                     system.velocityOf(node)[1] - system.freeOf(node)[1]};
    ASSERT_LT(length(change - pushes[node] / system.massOf(node)), blur) << node;
  }
}

TEST(Systems, MeetIndependentConstraints) {
  for (int seed = 1; seed <= 100 && !HasFailure(); ++seed) expectNearestAllowed(seed, 0, 0);
}

TEST(Systems, MeetRedundantConstraints) {
  for (int seed = 1; seed <= 100 && !HasFailure(); ++seed) expectNearestAllowed(seed, 2, 0);
}

TEST(Systems, LetGoOfOneSidedConstraintsThatWouldPull) {
  for (int seed = 1; seed <= 100 && !HasFailure(); ++seed) expectNearestAllowed(seed, 0, 0.7);
}

TEST(Systems, MeetConstraintsThatAreOneSidedAndRedundant) {
  for (int seed = 1; seed <= 100 && !HasFailure(); ++seed) expectNearestAllowed(seed, 2, 0.9);
}

}  // namespace
}  // namespace carom::test
