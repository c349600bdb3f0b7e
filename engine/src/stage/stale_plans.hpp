#pragma once

#include "support/archive.hpp"
#include "support/slot.hpp"

namespace carom {

/// The circles whose plans no longer hold. The clock stands still for as long as there are any.
class StalePlans {
 public:
  void add(Slot circle) { circles_.push_back(circle); }
  [[nodiscard]] bool isEmpty() const { return circles_.empty(); }
  /// Some are there more than once.
  [[nodiscard]] const Slots& circles() const { return circles_; }

  void clear() {
    // A world that has just been loaded gives back the room for all its circles.
    constexpr std::size_t kMostKept = 65536;
    circles_.clear();
    if (circles_.capacity() > kMostKept) circles_ = Slots();
  }
  void transfer(Archive& archive, Slot circles) { archive.slots(circles_, circles); }

 private:
  Slots circles_;
};

}  // namespace carom
