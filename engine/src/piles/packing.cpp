#include "piles/packing.hpp"

#include <algorithm>
#include <limits>

namespace carom {
namespace {

/// A row goes in the first of the last so many packs that has room and none of its circles.
constexpr std::size_t kOpenPacks = 8;

/// Sums of squares must fit in single precision.
float narrowedMass(double mass) { return static_cast<float>(std::clamp(mass, 1e-9, 1e9)); }

Pack& packFor(std::vector<Pack>& packs, std::int32_t a, std::int32_t b) {
  for (std::size_t at = packs.size() - std::min(packs.size(), kOpenPacks); at < packs.size();
       ++at) {
    Pack& pack = packs[at];
    if (pack.count < 4 && !isAny((pack.a == a) | (pack.b == a) | (pack.a == b) | (pack.b == b)))
      return pack;
  }
  return packs.emplace_back();
}

}  // namespace

void Packing::update(const Stage& stage, const Graph& graph, const Island& island) {
  if (revision_ != island.revision || method_ != island.pace.method) {
    for (std::vector<Pack>& list : packs) list.clear();
    anchors.clear();
    masses.clear();
    mass = squaredMass = rowCount = radii = 0;
    unitMass_ = solvableMass(stage.circles.masses[island.circles.front()]);
    hasFriction = hasRolling = hasLinks = false;
    revision_ = island.revision;
    method_ = island.pace.method;
    lanes_.clear();
  }
  while (masses.size() < island.circles.size()) {
    const Slot circle = island.circles[masses.size()];
    const float own = narrowedMass(stage.circles.masses[circle] / unitMass_);
    masses.push_back(Float4{own, own, narrowedMass(own * stage.inertiaOf(circle)), 0});
    mass += own;
    squaredMass += static_cast<double>(own) * own;
  }
  for (auto place = static_cast<Slot>(lanes_.size()); place < island.rows.size(); ++place) {
    const Row& row = island.rows[place];
    lanes_.push_back(!row.isLink() || method_ == Method::kSwept ? add(stage, graph, row, place)
                                                                : kNoSlot);
  }
}

/// Gives its entry for `lanes_`.
Slot Packing::add(const Stage& stage, const Graph& graph, const Row& row, Slot place) {
  if (row.a == row.b || row.isOnSleeper) anchors.push_back(place);
  const auto placeOf = [&](Slot circle, bool isAnchor) {
    return isAnchor || !graph.isAwake(circle) ? placeOfAnchor(anchors.size() - 1)
                                              : static_cast<std::int32_t>(graph.placeOf(circle));
  };
  const std::int32_t a = placeOf(row.a, false);
  const std::int32_t b = placeOf(row.b, row.a == row.b);
  std::vector<Pack>& list = packs[countIf(row.isOnWall())];
  Pack& pack = packFor(list, a, b);
  const int lane = pack.count++;
  const auto set = [lane](Floats& floats, double value) {
    floats.lanes[lane] = static_cast<float>(value);
  };
  ++rowCount;
  pack.a[lane] = a;
  pack.b[lane] = b;
  pack.rows[lane] = static_cast<std::int32_t>(place);
  set(pack.shares.first, row.shares[0]);
  set(pack.shares.second, row.shares[1]);
  // A sleeper that is next to nothing holds nothing up, and is woken.
  const double shares = std::max(row.shares[0] + row.shares[1], kRoundingOverlap);
  const Double2 rims =
      row.shares * Double2{stage.rimPerCentreOf(row.a), stage.rimPerCentreOf(row.b)};
  set(pack.rims.first, rims[0]);
  set(pack.rims.second, rims[1]);
  set(pack.gain, 1 / shares);
  set(pack.slipGain, 1 / (shares + rims[0] + rims[1]));
  set(pack.friction, row.material.friction);
  hasFriction = hasFriction || row.material.friction > 0;
  set(pack.least, row.isOneSided() ? 0 : -std::numeric_limits<float>::max());
  set(pack.load.normal, row.load.normal);
  set(pack.load.tangent, row.load.tangent);
  set(pack.load.rolling, row.load.rolling);
  // A wall is stood in for by a circle of the same size behind it.
  set(pack.reach, row.isOnWall() ? 2 * row.reach : row.reach);
  radii += row.radius;
  set(pack.mass, narrowedMass(row.mass / unitMass_));
  set(pack.radius, row.radius);
  set(pack.weight, 1 / (row.radius * row.radius));
  hasLinks = hasLinks || row.isLink();
  set(pack.restitution, row.material.restitution);
  set(pack.side, row.isLink() ? -1 : 1);
  if (row.material.rollingResistance > 0) {
    hasRolling = true;
    set(pack.rollingResistance, row.material.rollingResistance);
    set(pack.levers.first, row.radius / stage.radiusOf(row.a));
    set(pack.levers.second, row.radius / stage.radiusOf(row.b));
  }
  return 4 * static_cast<Slot>(&pack - list.data()) + lane;
}

}  // namespace carom
