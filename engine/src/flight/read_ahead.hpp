#pragma once

#include <span>

#include "flight/calendar.hpp"
#include "stage/stage.hpp"
#include "support/slot.hpp"

namespace carom {

/// In a world too big for the cache, each event is somewhere new in memory, and would wait for one
/// miss after another: its plan, its circles, their cells, their neighbours. This reads what a
/// stretch of events will need, a layer at a time, so that the misses of a layer overlap.
///
/// It affects the speed alone.
class ReadAhead {
 public:
  void operator()(const Stage& stage, const Calendar& plans, std::span<const Slot> due);

 private:
  /// The circles that will cross into a cell, and those that will look all round.
  Slots crossing_, looking_;
  Slots others_;
  std::vector<const Slot*> heads_, wallHeads_;
};

}  // namespace carom
