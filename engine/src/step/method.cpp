#include "step/method.hpp"

#include <algorithm>

#include "mechanisms/ordering.hpp"

namespace carom {
namespace {

bool areLinksFactorisedWithin(const Graph& graph, const Island& island, std::size_t work) {
  std::vector<Ordering::Edge> edges;
  for (const Row& row : island.rows) {
    if (row.a != row.b && !row.isOnSleeper && row.isLink())
      edges.emplace_back(graph.placeOf(row.a), graph.placeOf(row.b));
  }
  return Ordering().analyse(static_cast<Slot>(island.circles.size()), edges, work);
}

}  // namespace

void Makeup::update(const Stage& stage, const Island& island) {
  if (revision_ != island.revision) *this = {};
  revision_ = island.revision;
  for (; rows_ < island.rows.size(); ++rows_) {
    const Row& row = island.rows[rows_];
    const bool isContact = !row.isLink() && row.a != row.b && !row.isOnSleeper;
    contacts_ += countIf(isContact);
    rough_ += countIf(isContact && row.material.friction > 0);
    hasFriction_ = hasFriction_ || row.material.friction > 0;
    links_ += countIf(row.isLink());
    ropes_ += countIf(row.form == Row::Form::kRope);
    const bool isReeled = row.isLink() && stage.links[row.other.slot].reelingAt(
                                              stage.links[row.other.slot].time) != 0;
    others_ += countIf(row.form > Row::Form::kRod || isReeled);
  }
}

// A factorisation is exact, and costs several sweeps even where it is linear. Sweeps lose a little
// energy wherever a row turns, and fail where light circles bear heavy ones. So sweeps take what
// loses far more by itself, such as a rough pile or a net of ropes, for as long as they meet the
// tolerance.
Method Makeup::chooseMethod(const Stage& stage, const Graph& graph, Island& island) {
  update(stage, island);
  Pace& pace = island.pace;
  const std::size_t circles = island.circles.size();
  if (links_ == 0) {
    const bool isTree = contacts_ < circles;
    const bool isCheap = isTree || island.size() * island.size() <= kMechanismBudget;
    // Sweeps live on the loads of the last step. A rack on a table has none, and only takes blows.
    const bool isRack =
        stage.settings.gravity == Vec{} && island.size() <= kPileBudget &&
        std::ranges::none_of(island.rows, [](const Row& row) { return row.load.normal > 0; });
    return (isTree && rough_ == 0) || (pace.isStubborn && isCheap) || isRack ? Method::kDirect
                                                                             : Method::kSwept;
  }

  // Ordering a mesh is itself costly, so it is judged again only when it has changed by a quarter.
  if (4 * links_ > 5 * std::size_t{pace.linksJudged} ||
      4 * links_ < 3 * std::size_t{pace.linksJudged}) {
    const bool needsPrecision = pace.isStubborn || (ropes_ == 0 && stage.settings.damping == 0);
    const std::size_t work = std::max(kSparseWork * circles, needsPrecision ? kAffordableWork : 0);
    pace.isMeshed = !areLinksFactorisedWithin(graph, island, work);
    pace.linksJudged = static_cast<std::uint32_t>(links_);
  }
  if (pace.isMeshed && others_ == 0) return Method::kSwept;
  // Each contact may come or go, which takes another factorisation. A rough heap that has a few
  // links in it is still a heap.
  const bool isCheap = contacts_ * (circles + contacts_) <= kMechanismBudget / 2;
  return isCheap && (rough_ <= links_ || pace.isStubborn) ? Method::kDirect : Method::kMixed;
}

}  // namespace carom
