#pragma once

#include <cstdint>

#include "solvers/contact/contact.hpp"
#include "solvers/contact/islands.hpp"
#include "stage/stage.hpp"
#include "support/list.hpp"

namespace carom {

/// Puts islands of circles that have come to rest to sleep, where they cost nothing. An island
/// sleeps and wakes as one, and keeps its contacts, so it wakes already carrying its weight.
class Sleep {
 public:
  void grow(Slot count) { states_.resize(count); }
  [[nodiscard]] bool isAsleep(Slot slot) const { return states_[slot].island != kAwake; }
  [[nodiscard]] const Contacts& dormant() const { return dormant_; }
  [[nodiscard]] bool hasSleepers() const { return sleepers_ > 0; }

  /// Wakes these circles' islands, and moves their contacts into `contacts`.
  void wake(const Slots& slots, Contacts& contacts);

  /// After a tick: puts to sleep what has been at rest for long enough, with its contacts.
  void settle(Stage& stage, const Slots& awake, const Moves& moves, Contacts& contacts);

  void renumber(const Renumbering& newSlots);

 private:
  static constexpr std::uint32_t kAwake = 0;

  struct State {
    std::uint32_t island = kAwake;
    std::int32_t ticksAtRest = 0;
    /// Whether it, or for a root any circle of its island, is as slow as a lone sleeper.
    bool isAnchored = false;
  };

  List<State> states_;
  Contacts dormant_;
  Islands islands_;
  std::uint32_t lastIsland_ = kAwake;
  std::uint32_t sleepers_ = 0;
  std::uint32_t ticks_ = 0;
};

/// Gives contacts their shapes' new slots, and drops those of shapes that are gone.
void renumberContacts(Contacts& contacts, const Renumbering& newSlots);

}  // namespace carom
