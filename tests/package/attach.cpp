// Prints, in hexadecimal, a snapshot of one circle with the program's argument attached.

#include <carom/world.hpp>
#include <cstdio>
#include <string_view>
#include <vector>

int main(int count, char** arguments) {
  const std::string_view text = count > 1 ? arguments[1] : "";
  const std::vector<std::uint8_t> attachment(text.begin(), text.end());
  carom::World world;
  world.addCircle({.r = 3, .traits = {.data = 77}});
  for (const std::uint8_t byte : world.snapshot(attachment)) std::printf("%02x", byte);
}
