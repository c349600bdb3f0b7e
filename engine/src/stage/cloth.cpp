#include "stage/cloth.hpp"

#include "stage/areas.hpp"

namespace carom {

namespace {

Table clothAt(const Stage& stage, Slot circle, Vec centre, double time) {
  Table cloth = stage.settings.table.value_or(Table{});
  if (stage.census.patches == 0) return cloth;
  const auto isPatch = [](const Manner& manner) { return manner.patch.has_value(); };
  forEachArea(stage, circle, {centre, 0}, time, isPatch, [&](const Manner& manner) {
    const auto [sliding, rolling, spinning] = manner.patch.value_or(Patch{});
    cloth = {cloth.g, sliding.value_or(cloth.sliding), rolling.value_or(cloth.rolling),
             spinning.value_or(cloth.spinning)};
  });
  return cloth;
}

}  // namespace

Table clothUnder(const Stage& stage, Slot circle, const Motion& motion, double time) {
  return clothAt(stage, circle, motion.position + motion.velocity * kShortestStep,
                 time + kShortestStep);
}

double timeToOtherCloth(const Stage& stage, Slot circle, const Path& path, double seconds) {
  const Region way = Region::along(path, seconds, stage.radiusOf(circle));
  std::vector<PieceRef> edges = stage.piecesNear(stage.index.sensorOutlines, way);
  std::erase_if(edges, [&](PieceRef edge) { return !stage.fixed[edge.shape].manner.patch; });
  if (edges.empty()) return kNever;
  const Table cloth = clothUnder(stage, circle, path.start, stage.now);
  return timeToNewArea(stage, edges, path, stage.now, seconds, [&](Vec place, double time) {
    return clothAt(stage, circle, place, time) != cloth;
  });
}

}  // namespace carom
