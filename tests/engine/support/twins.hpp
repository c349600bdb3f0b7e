#pragma once

#include <functional>
#include <string>

#include "choices.hpp"
#include "promises.hpp"

namespace carom::test {

/// A world, and a twin that is given the same changes but is never read, watched or sent a wrong
/// call. They must stay alike, bit for bit.
class Twins {
 public:
  explicit Twins(std::string& transcript) : transcript_(transcript) {}

  void checkAlike() const;

 protected:
  void note(const std::string& call) { transcript_ += "world." + call + ";\n"; }
  /// Makes the call that `text` describes, and gives whether it was accepted.
  bool change(const Choices& choices, const std::string& text,
              const std::function<void(World&)>& act, bool isValid = true);
  /// Checks the promises of a step, or if `isWild` only its sanity. Gives whether it met no limit.
  bool stepBoth(double dt, bool isWild);
  void copyTwin();
  void restoreTwin();

  std::string& transcript_;
  World world_;

 private:
  World twin_;
  SensorLedger sensors_;
  TouchLedger touches_;
  EnergyLedger energy_;
};

}  // namespace carom::test
