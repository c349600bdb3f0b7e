#include "twins.hpp"

#include <string_view>

#include "promises.hpp"

namespace carom::test {

bool mentions(const Error& error, const char* words) {
  return std::string_view(error.what()).find(words) != std::string_view::npos;
}

void Twins::checkAlike() const {
  checkSavesAndLoads(world_);
  require(contentsOf(world_) == contentsOf(twin_) && world_.time() == twin_.time() &&
              world_.stats().collisions == twin_.stats().collisions,
          "reading, watching, copying, snapshots and wrong calls change nothing");
}

bool Twins::change(const Choices& choices, const std::string& text,
                   const std::function<void(World&)>& act, bool isValid) {
  note(text);
  isValid = isValid && !choices.isSpoilt();
  try {
    act(world_);
  } catch (const Error& error) {
    if (!isValid || mentions(error, "cannot honour") || mentions(error, "leaves the speed") ||
        mentions(error, "long enough for a speed")) {
      return false;
    }
    throw Broken{"a valid call is accepted", error.what()};
  }
  require(isValid, "a wrong call is refused");
  act(twin_);
  return true;
}

void Twins::copyTwin() {
  checkAlike();
  transcript_ += "twin = world;\n";
  twin_ = world_;
}

void Twins::restoreTwin() {
  checkAlike();
  transcript_ += "twin.restore(world.snapshot());\n";
  try {
    twin_.restore(world_.snapshot());
  } catch (const Error& error) {
    throw Broken{"a snapshot is accepted", error.what()};
  }
  require(twin_.hash() == world_.hash(), "a snapshot keeps the hash");
}

}  // namespace carom::test
