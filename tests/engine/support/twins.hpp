#pragma once

#include <functional>
#include <string>

#include "choices.hpp"

namespace carom::test {

bool mentions(const Error& error, const char* words);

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
  void copyTwin();
  void restoreTwin();

  std::string& transcript_;
  World world_;
  World twin_;
};

}  // namespace carom::test
